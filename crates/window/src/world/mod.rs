//! Draws the world: Bevy's camera looks at the ground, and at the shapes that live on it.

mod ground;
mod noise;
mod shapes;

use bevy::{
    asset::{AssetEventSystems, RenderAssetUsages},
    camera::CameraUpdateSystems,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_egui::EguiPostUpdateSet;
use tidepool_view::Drawing;

/// It shows what egui's pass has just drawn, so the world and what floats over it are of one frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Upload;

pub(crate) fn plugin(app: &mut App) {
    let upload = Upload
        .after(EguiPostUpdateSet::EndPass)
        .before(AssetEventSystems)
        .before(CameraUpdateSystems)
        .before(TransformSystems::Propagate);
    app.add_plugins((ground::plugin, shapes::plugin))
        .configure_sets(PostUpdate, upload)
        .add_systems(Startup, spawn_camera)
        .add_systems(PostUpdate, aim_camera.in_set(Upload));
}

/// The shaders smooth their own edges.
fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
}

/// A unit of Bevy's world is a cell.
fn aim_camera(
    drawing: Res<Drawing>,
    camera: Single<(&mut Camera, &mut Transform, &mut Projection)>,
    window: Single<&Window>,
) {
    let (Some(viewpoint), (mut camera, mut transform, mut projection)) =
        (drawing.viewpoint, camera.into_inner())
    else {
        return;
    };
    let [red, green, blue, _] = viewpoint.beyond;
    camera.clear_color = Color::srgb_u8(red, green, blue).into();
    transform.translation = Vec2::from(viewpoint.centre).extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = window.scale_factor() / viewpoint.scale;
    }
}

/// Its bytes move to the GPU, and are not kept.
fn image([width, height]: [usize; 2], format: TextureFormat, bytes: Vec<u8>) -> Image {
    let size = Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 };
    Image {
        data: Some(bytes),
        ..Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD)
    }
}

fn add_shader(app: &mut App, handle: &Handle<Shader>, (name, source): (&str, &'static str)) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders.insert(handle, Shader::from_wgsl(source, name)).expect("a fixed handle never expires");
}

//! The ground: one rectangle, whose shader makes water, shores and light from the world's fields.

use bevy::{
    asset::uuid_handle,
    camera::visibility::NoFrustumCulling,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{AsBindGroup, ShaderType, TextureFormat},
    shader::ShaderRef,
    sprite_render::{Material2d, Material2dPlugin},
};
use tidepool_art::{Feature, Picture, gack_colours};
use tidepool_view::Drawing;

use super::{Upload, add_shader, image, noise};

const SHADER: Handle<Shader> = uuid_handle!("6f0c2a1e-8d3b-4c57-9a64-1b7e5d2f9c01");

pub(super) fn plugin(app: &mut App) {
    add_shader(app, &SHADER, ("ground.wgsl", tidepool_assets::GROUND_SHADER));
    app.add_plugins(Material2dPlugin::<Ground>::default())
        .add_systems(Startup, spawn)
        .add_systems(PostUpdate, update.in_set(Upload));
}

#[derive(Clone, Default, ShaderType)]
struct Conditions {
    /// Of each sort of Gack: its shore, its shallows and its depths.
    colours: [Vec4; 9],
    /// Whether there is Gack, an overlay and specks to show, and whether plain ground is land.
    has: Vec4,
    size: Vec2,
    time: f32,
    pixels_per_cell: f32,
    /// 1 in the light theme, and then padding.
    is_light: Vec4,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Ground {
    #[uniform(0)]
    conditions: Conditions,
    #[texture(1)]
    #[sampler(2)]
    water: Handle<Image>,
    #[texture(3)]
    #[sampler(4)]
    gack: Handle<Image>,
    #[texture(5)]
    #[sampler(6)]
    overlay: Handle<Image>,
    #[texture(7)]
    specks: Handle<Image>,
    #[texture(8)]
    #[sampler(9)]
    noise: Handle<Image>,
}

impl Material2d for Ground {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

/// Where it `wraps`, the GPU blends across the seam as it does anywhere else.
fn texture(picture: &Picture, wraps: bool) -> Image {
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(if wraps { ImageAddressMode::Repeat } else { ImageAddressMode::ClampToEdge });
    let bytes = picture.pixels().as_flattened().to_vec();
    Image {
        sampler: ImageSampler::Descriptor(sampler),
        ..image(picture.size(), TextureFormat::Rgba8Unorm, bytes)
    }
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Ground>>,
    mut images: ResMut<Assets<Image>>,
) {
    let [water, gack, overlay, specks] =
        [(); 4].map(|()| images.add(texture(&Picture::filled(1, 1, [0; 4]), false)));
    let material = Ground {
        conditions: default(),
        water,
        gack,
        overlay,
        specks,
        noise: images.add(texture(&noise::picture(), true)),
    };
    commands.spawn((
        Mesh2d(meshes.add(Rectangle::new(1.0, 1.0))),
        MeshMaterial2d(materials.add(material)),
        Transform::from_scale(Vec3::ZERO),
        NoFrustumCulling,
    ));
}

fn update(
    drawing: Res<Drawing>,
    ground: Single<(&MeshMaterial2d<Ground>, &mut Transform)>,
    mut materials: ResMut<Assets<Ground>>,
    mut images: ResMut<Assets<Image>>,
    mut uploaded: Local<(u64, (u64, bool))>,
) -> Result {
    let (handle, mut transform) = ground.into_inner();
    let (Some(view), Some(mut material), backdrop) =
        (drawing.viewpoint, materials.get_mut(handle), &drawing.backdrop)
    else {
        return Ok(());
    };
    let seen = Rect::from_corners(view.seen[0].into(), view.seen[1].into());
    let seen =
        if view.wraps { seen } else { seen.intersect(Rect::from_corners(Vec2::ZERO, view.size.into())) };
    *transform = Transform::from_translation(seen.center().extend(0.0)).with_scale(seen.size().extend(1.0));

    let now = (drawing.backdrops, (drawing.gacks, view.wraps));
    let before = std::mem::replace(&mut *uploaded, now);
    for (picture, handle, is_new) in [
        (&backdrop.water, &material.water, before.0 != now.0),
        (&backdrop.overlay, &material.overlay, before.0 != now.0),
        (&backdrop.specks, &material.specks, before.0 != now.0),
        (&backdrop.gack, &material.gack, before.1 != now.1),
    ] {
        if let Some(picture) = picture.as_ref().filter(|_| is_new) {
            images.insert(handle, texture(picture, view.wraps))?;
        }
    }
    let colours = gack_colours(view.style.palette);
    let has = [
        backdrop.gack.is_some() && view.style.shows(Feature::Gack),
        backdrop.overlay.is_some(),
        backdrop.specks.is_some(),
        view.is_land,
    ];
    material.conditions = Conditions {
        colours: std::array::from_fn(|at| Vec4::from(colours[at / 3][at % 3].map(f32::from)) / 255.0),
        has: has.map(f32::from).into(),
        size: view.size.into(),
        time: view.time,
        pixels_per_cell: view.scale,
        is_light: Vec4::splat(view.style.palette.light.into()),
    };
    Ok(())
}

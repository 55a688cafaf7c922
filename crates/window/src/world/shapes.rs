//! All that lives or lies on the ground, in one draw. WebGL2 has no storage buffers, so each shape is two
//! texels of a texture, and a square of a mesh that never changes looks its own up.

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    camera::visibility::NoFrustumCulling,
    image::ImageSampler,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::render_resource::{AsBindGroup, ShaderType, TextureFormat},
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};
use tidepool_art::Atlas;
use tidepool_view::{Drawing, Shape};

use super::{Upload, add_shader, image};

const SHADER: Handle<Shader> = uuid_handle!("b41d7e90-52c6-4a1f-8e33-0c9a6f4d7b02");
/// The shapes in a row of the texture.
const ROW: usize = 1_024;

pub(super) fn plugin(app: &mut App) {
    add_shader(app, &SHADER, ("shapes.wgsl", tidepool_assets::SHAPES_SHADER));
    app.add_plugins(Material2dPlugin::<Shapes>::default())
        .add_systems(Startup, spawn)
        .add_systems(PostUpdate, update.in_set(Upload));
}

#[derive(Clone, Default, ShaderType)]
struct Conditions {
    /// The columns and the rows of the atlas.
    slots: Vec2,
    time: f32,
    pixels_per_cell: f32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Shapes {
    #[uniform(0)]
    conditions: Conditions,
    #[texture(1, sample_type = "u_int")]
    list: Handle<Image>,
    #[texture(2)]
    #[sampler(3)]
    atlas: Handle<Image>,
}

impl Material2d for Shapes {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

/// How many rows of shapes its mesh has squares for.
#[derive(Component)]
struct Rows(usize);

/// Each corner's z is the number of its square.
fn squares(rows: usize) -> Mesh {
    let all = 0..(rows * ROW) as u32;
    let corners = all
        .clone()
        .flat_map(|at| [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| [x, y, at as f32]));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(corners))
        .with_inserted_indices(Indices::U32(
            all.flat_map(|at| [0, 1, 2, 0, 2, 3].map(|corner| 4 * at + corner)).collect(),
        ))
}

/// What is left over is clear, which the shader takes for nothing.
fn list(shapes: &[Shape], rows: usize) -> Image {
    let mut bytes = Vec::with_capacity(rows * ROW * size_of::<Shape>());
    bytes.extend_from_slice(bytemuck::cast_slice(shapes));
    bytes.resize(rows * ROW * size_of::<Shape>(), 0);
    image([2 * ROW, rows], TextureFormat::Rgba32Uint, bytes)
}

fn atlas() -> Image {
    let levels = Atlas::get().pictures();
    let bytes = levels.iter().map(|it| it.pixels().as_flattened()).collect::<Vec<_>>().concat();
    let mut atlas = Image {
        sampler: ImageSampler::linear(),
        ..image(levels[0].size(), TextureFormat::Rgba8Unorm, bytes)
    };
    atlas.texture_descriptor.mip_level_count = levels.len() as u32;
    atlas
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Shapes>>,
    mut images: ResMut<Assets<Image>>,
) {
    let material =
        Shapes { conditions: default(), list: images.add(list(&[], 1)), atlas: images.add(atlas()) };
    commands.spawn((
        Mesh2d(meshes.add(squares(1))),
        MeshMaterial2d(materials.add(material)),
        Rows(1),
        Transform::from_xyz(0.0, 0.0, 1.0),
        NoFrustumCulling,
    ));
}

fn update(
    drawing: Res<Drawing>,
    shapes: Single<(&MeshMaterial2d<Shapes>, &Mesh2d, &mut Rows)>,
    mut materials: ResMut<Assets<Shapes>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let (handle, mesh, mut rows) = shapes.into_inner();
    let (Some(view), Some(mut material)) = (drawing.viewpoint, materials.get_mut(handle)) else {
        return Ok(());
    };
    // It keeps some room to spare, so that it is seldom made again.
    let needed = drawing.shapes.len().div_ceil(ROW).max(1);
    if !(needed..=2 * needed + 2).contains(&rows.0) {
        rows.0 = (needed + needed / 4).min(tidepool_art::Picture::MAX_SIDE);
        meshes.insert(mesh, squares(rows.0))?;
    }
    images.insert(&material.list, list(&drawing.shapes[..drawing.shapes.len().min(rows.0 * ROW)], rows.0))?;
    let slots = vec2(Atlas::COLUMNS as f32, Atlas::get().rows() as f32);
    material.conditions = Conditions { slots, time: view.time, pixels_per_cell: view.scale };
    Ok(())
}

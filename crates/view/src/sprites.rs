//! Sprites and pictures as egui meshes and textures.

use std::sync::Arc;

use egui::{
    ColorImage, Context, Id, Mesh, Painter, Rect, Sense, TextureFilter, TextureHandle, TextureOptions, Ui,
    Vec2, epaint::Vertex, pos2, vec2,
};
use tidepool_art::{Atlas, Canvas, Palette, Picture, Rgba, Sprite, Stamp};
use tidepool_sim::{Kind, organism::Colour};

use crate::{camera::Camera, theme};

/// Collects stamps into one mesh.
pub(crate) struct SpriteMesh {
    camera: Camera,
    pixels_per_point: f32,
    atlas: &'static Atlas,
    mesh: Mesh,
}

impl SpriteMesh {
    pub(crate) fn new(context: &Context, camera: Camera) -> Self {
        let (atlas, id) = (Atlas::get(), Id::new("atlas"));
        let texture = context.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
            let crisp = TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
            let texture = context.load_texture("atlas", image(&atlas.picture()), crisp);
            context.data_mut(|data| data.insert_temp(id, texture.clone()));
            texture
        });
        Self {
            camera,
            pixels_per_point: context.pixels_per_point(),
            atlas,
            mesh: Mesh::with_texture(texture.id()),
        }
    }

    /// Takes over the memory of the last frame's. A crowd's is megabytes, which the system is slow to give.
    pub(crate) fn reusing(mut self, last: Option<Arc<Mesh>>) -> Self {
        if let Some(Mesh { mut indices, mut vertices, .. }) = last.and_then(Arc::into_inner) {
            indices.clear();
            vertices.clear();
            (self.mesh.indices, self.mesh.vertices) = (indices, vertices);
        }
        self
    }

    pub(crate) fn paint(self, painter: &Painter) -> Arc<Mesh> {
        let mesh = Arc::new(self.mesh);
        painter.add(mesh.clone());
        mesh
    }
}

impl Canvas for SpriteMesh {
    fn pixels_per_cell(&self) -> f32 {
        self.camera.scale
    }

    fn shows(&self, centre: [f32; 2], radius: f32) -> bool {
        let mut shows = false;
        self.camera.each_sight_of(centre, radius, |_| shows = true);
        shows
    }

    fn stamp(&mut self, stamp: Stamp) {
        // Never less than a pixel, or it would flicker and vanish when far away.
        let half = (stamp.size * self.camera.scale).max(1.0 / self.pixels_per_point) / 2.0;
        let up = vec2(stamp.forward[0], -stamp.forward[1]) * half;
        let right = vec2(-up.y, up.x);
        let Self { camera, atlas, mesh, .. } = self;
        camera.each_sight_of(stamp.centre, stamp.size, |centre| {
            let [[west, north], [east, south]] = atlas.corners(stamp.sprite);
            let (first, color) = (mesh.vertices.len() as u32, theme::colour(stamp.colour));
            mesh.vertices.extend_from_slice(&[
                Vertex { pos: centre + up - right, uv: pos2(west, north), color },
                Vertex { pos: centre + up + right, uv: pos2(east, north), color },
                Vertex { pos: centre - up + right, uv: pos2(east, south), color },
                Vertex { pos: centre - up - right, uv: pos2(west, south), color },
            ]);
            mesh.indices.extend_from_slice(&[first, first + 1, first + 2, first, first + 2, first + 3]);
        });
    }
}

pub(crate) fn image(picture: &Picture) -> ColorImage {
    ColorImage::from_rgba_unmultiplied(picture.size(), picture.pixels().as_flattened())
}

/// What stands for a kind, or with `own` for one organism of it.
pub(crate) fn emblem(ui: &mut Ui, kind: Kind, own: Option<Colour>, palette: Palette, side: f32) {
    let key = tidepool_art::emblem(kind, palette);
    icon(ui, key.sprite, own.map_or(key.colour, |own| palette.organism(own)), side);
}

/// One sprite as a widget.
pub(crate) fn icon(ui: &mut Ui, sprite: &'static Sprite, colour: Rgba, side: f32) {
    let rect: Rect = ui.allocate_exact_size(Vec2::splat(side), Sense::hover()).0;
    let mut mesh = SpriteMesh::new(ui.ctx(), Camera::framing(Vec2::ZERO, Vec2::splat(1.0), rect));
    mesh.stamp(Stamp::new(sprite, [0.0; 2], 1.0, colour));
    mesh.paint(ui.painter());
}

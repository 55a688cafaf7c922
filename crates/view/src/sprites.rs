//! Sprites and pictures as egui meshes and textures.

use std::{f32::consts::TAU, sync::Arc};

use egui::{
    Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, Rect, Sense, TextureFilter, TextureHandle,
    TextureOptions, Ui, Vec2, emath::Rot2, epaint::Vertex, pos2, vec2,
};
use tidepool_art::{Atlas, Canvas, Capsule, Palette, Picture, Rgba, Sprite, Stamp};
use tidepool_sim::{Species, organism::Colour};

use crate::{camera::Camera, theme};

/// Collects stamps and capsules into meshes.
pub(crate) struct SpriteMesh {
    camera: Camera,
    pixels_per_point: f32,
    atlas: &'static Atlas,
    /// The last sprite and its corners in the atlas. A crowd seen from afar is all of one sprite.
    last: Option<(&'static Sprite, [[f32; 2]; 2])>,
    /// Its indices depend only on the number of sprites, and are brought up to date when it is painted.
    mesh: Mesh,
    /// The first capsule and all that follows it, which keeps that order without slowing a crowd of sprites.
    above: Mesh,
    /// The colour of the last capsules, and the triangles inside them. Those go over all their soft edges,
    /// which would show as seams where a renderer blends in linear light.
    insides: (Rgba, Vec<u32>),
}

const TRIANGLES: [u32; 6] = [0, 1, 2, 0, 2, 3];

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
            last: None,
            mesh: Mesh::with_texture(texture.id()),
            above: Mesh::with_texture(texture.id()),
            insides: Default::default(),
        }
    }

    /// Takes over the memory of the last frame's. A crowd's is megabytes, which the system is slow to give.
    pub(crate) fn reusing(mut self, last: Option<Arc<Mesh>>) -> Self {
        if let Some(Mesh { indices, mut vertices, .. }) = last.and_then(Arc::into_inner) {
            vertices.clear();
            (self.mesh.indices, self.mesh.vertices) = (indices, vertices);
        }
        self
    }

    pub(crate) fn paint(mut self, painter: &Painter) -> Arc<Mesh> {
        self.above.indices.append(&mut self.insides.1);
        let above = std::mem::take(&mut self.above);
        let mesh = Arc::new(self.finish());
        painter.add(mesh.clone());
        if !above.is_empty() {
            painter.add(above);
        }
        mesh
    }

    fn finish(self) -> Mesh {
        let mut mesh = self.mesh;
        let (indexed, sprites) = (mesh.indices.len() / TRIANGLES.len(), mesh.vertices.len() / 4);
        mesh.indices.truncate(sprites * TRIANGLES.len());
        mesh.indices.extend((indexed..sprites).flat_map(|at| TRIANGLES.map(|corner| 4 * at as u32 + corner)));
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
        let Self { camera, atlas, last, mesh, above, insides, .. } = self;
        let [[west, north], [east, south]] = match *last {
            Some((sprite, corners)) if std::ptr::eq(sprite, stamp.sprite) => corners,
            _ => last.insert((stamp.sprite, atlas.corners(stamp.sprite))).1,
        };
        let color = theme::colour(stamp.colour);
        above.indices.append(&mut insides.1);
        let is_above = !above.is_empty();
        let mesh = if is_above { above } else { mesh };
        camera.each_sight_of(stamp.centre, stamp.size, |centre| {
            if is_above {
                mesh.indices.extend(TRIANGLES.map(|corner| mesh.vertices.len() as u32 + corner));
            }
            mesh.vertices.extend_from_slice(&[
                Vertex { pos: centre + up - right, uv: pos2(west, north), color },
                Vertex { pos: centre + up + right, uv: pos2(east, north), color },
                Vertex { pos: centre - up + right, uv: pos2(east, south), color },
                Vertex { pos: centre - up - right, uv: pos2(west, south), color },
            ]);
        });
    }

    fn capsule(&mut self, capsule: Capsule) {
        let (camera, (centre, reach)) = (self.camera, capsule.bounds());
        if std::mem::replace(&mut self.insides.0, capsule.colour) != capsule.colour {
            self.above.indices.append(&mut self.insides.1);
        }
        let [from, to] = capsule.ends.map(Vec2::from);
        let half = vec2(to.x - from.x, from.y - to.y) * camera.scale / 2.0;
        let (radii, paint) =
            (capsule.radii.map(|it| it * camera.scale), (self.atlas.white(), theme::colour(capsule.colour)));
        camera.each_sight_of(centre, reach, |centre| {
            add_capsule(
                (&mut self.above, &mut self.insides.1),
                [centre - half, centre + half],
                radii,
                1.0 / self.pixels_per_point,
                paint,
            );
        });
    }
}

/// A polygon whose edge fades out over one `pixel`, as nothing else smooths it.
fn add_capsule(
    (mesh, inside): (&mut Mesh, &mut Vec<u32>),
    ends: [Pos2; 2],
    radii: [f32; 2],
    pixel: f32,
    (uv, color): ([f32; 2], Color32),
) {
    let (way, first, uv) = (ends[1] - ends[0], mesh.vertices.len() as u32, uv.into());
    let along = if way.length() > 1e-3 { way.normalized() } else { Vec2::X };
    // The sides leave each end where they touch its circle.
    let parting = ((radii[0] - radii[1]) / way.length().max(1e-3)).clamp(-1.0, 1.0).acos();
    for (centre, radius, start, sweep) in
        [(ends[1], radii[1], -parting, 2.0 * parting), (ends[0], radii[0], parting, TAU - 2.0 * parting)]
    {
        let steps = ((radius / pixel).sqrt() * sweep * 0.6).ceil().clamp(2.0, 32.0);
        let (mut outward, turn) = (Rot2::from_angle(start) * along, Rot2::from_angle(sweep / steps));
        for _ in 0..=steps as u32 {
            mesh.vertices.extend([
                Vertex { pos: centre + outward * (radius - pixel / 2.0).max(0.0), uv, color },
                Vertex { pos: centre + outward * (radius + pixel / 2.0), uv, color: Color32::TRANSPARENT },
            ]);
            outward = turn * outward;
        }
    }
    let end = mesh.vertices.len() as u32;
    for at in (first..end).step_by(2) {
        let next = if at + 2 == end { first } else { at + 2 };
        inside.extend([first, at, next]);
        mesh.indices.extend([at, at + 1, next + 1, at, next + 1, next]);
    }
}

pub(crate) fn image(picture: &Picture) -> ColorImage {
    ColorImage::from_rgba_unmultiplied(picture.size(), picture.pixels().as_flattened())
}

/// What stands for a species, or with `own` for one organism of it. One of an added species is known by
/// the colour of that, as in the world.
pub(crate) fn emblem(ui: &mut Ui, species: Species, own: Option<Colour>, palette: Palette, side: f32) {
    let key = tidepool_art::emblem(species.kind(), palette);
    let own = own.filter(|_| !species.is_added());
    icon(ui, key.sprite, own.map_or(palette.species(species), |own| palette.organism(own)), side);
}

/// One sprite as a widget.
pub(crate) fn icon(ui: &mut Ui, sprite: &'static Sprite, colour: Rgba, side: f32) {
    let rect: Rect = ui.allocate_exact_size(Vec2::splat(side), Sense::hover()).0;
    let mut mesh = SpriteMesh::new(ui.ctx(), Camera::framing(Vec2::ZERO, Vec2::splat(1.0), rect));
    mesh.stamp(Stamp::new(sprite, [0.0; 2], 1.0, colour));
    mesh.paint(ui.painter());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capsule_reaches_half_a_pixel_past_its_circles_and_is_clear_there() {
        for (radii, far) in [([8.0, 2.0], 40.0), ([8.0, 2.0], 1.0), ([3.0, 3.0], 0.0)] {
            let mut mesh = Mesh::default();
            add_capsule(
                (&mut mesh, &mut Vec::new()),
                [Pos2::ZERO, pos2(far, 0.0)],
                radii,
                1.0,
                ([0.0; 2], Color32::RED),
            );
            let expected =
                Rect::from_x_y_ranges(-radii[0]..=radii[0].max(far + radii[1]), -radii[0]..=radii[0]);
            assert!(
                mesh.is_valid() && mesh.calc_bounds().contains_rect(expected.shrink(0.1)),
                "{radii:?} {far}"
            );
            assert!(expected.expand(0.51).contains_rect(mesh.calc_bounds()), "{radii:?} {far}");
            assert!(mesh.vertices.iter().skip(1).step_by(2).all(|it| it.color == Color32::TRANSPARENT));
        }
    }

    #[test]
    fn a_mesh_that_reuses_another_is_the_same_as_a_fresh_one() {
        let context = Context::default();
        let camera =
            Camera::framing(Vec2::ZERO, Vec2::splat(1.0), Rect::from_x_y_ranges(0.0..=9.0, 0.0..=9.0));
        let keys = tidepool_sim::Kind::ALL.iter().map(|&kind| tidepool_art::emblem(kind, Palette::default()));
        let stamps: Vec<Stamp> = keys.map(|key| Stamp::new(key.sprite, [0.0; 2], 1.0, key.colour)).collect();
        let mesh = |count: usize, last: Option<Arc<Mesh>>| {
            let mut mesh = SpriteMesh::new(&context, camera).reusing(last);
            (0..count).for_each(|at| mesh.stamp(stamps[at / 2 % stamps.len()]));
            mesh.finish()
        };
        let three = mesh(3, None);
        assert_eq!(three.indices[..12], [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7]);
        assert_eq!(three.vertices[0].uv, three.vertices[4].uv);
        assert_ne!(three.vertices[4].uv, three.vertices[8].uv);
        for (before, after) in [(0, 5), (2, 5), (5, 5), (5, 2), (5, 0)] {
            assert_eq!(mesh(after, Some(Arc::new(mesh(before, None)))), mesh(after, None));
        }
    }
}

//! Sprites and pictures as egui meshes and textures.

use std::f32::consts::TAU;

use egui::{
    Color32, ColorImage, Context, Mesh, Painter, Pos2, Rect, Sense, Ui, Vec2,
    emath::Rot2,
    epaint::{Vertex, WHITE_UV},
    vec2,
};
use tidepool_art::{Canvas, Capsule, Palette, Picture, Rgba, Sprite, Stamp, Style};
use tidepool_sim::{Simulation, Species, organism::Identity};

use crate::{camera::Camera, theme};

/// Collects capsules into a mesh, for a portrait or an icon in a panel.
pub(crate) struct SpriteMesh {
    camera: Camera,
    pixels_per_point: f32,
    mesh: Mesh,
    /// The colour of the last capsules, and the triangles inside them. Those go over all their soft edges,
    /// which would show as seams where a renderer blends in linear light.
    insides: (Rgba, Vec<u32>),
}

impl SpriteMesh {
    pub(crate) fn new(context: &Context, camera: Camera) -> Self {
        Self {
            camera,
            pixels_per_point: context.pixels_per_point(),
            mesh: Mesh::default(),
            insides: Default::default(),
        }
    }

    pub(crate) fn paint(mut self, painter: &Painter) {
        self.mesh.indices.append(&mut self.insides.1);
        painter.add(self.mesh);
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

    fn capsule(&mut self, capsule: Capsule) {
        let (camera, (centre, reach)) = (self.camera, capsule.bounds());
        if std::mem::replace(&mut self.insides.0, capsule.colour) != capsule.colour {
            self.mesh.indices.append(&mut self.insides.1);
        }
        let [from, to] = capsule.ends.map(Vec2::from);
        let half = vec2(to.x - from.x, from.y - to.y) * camera.scale / 2.0;
        let (radii, paint) = (capsule.radii.map(|it| it * camera.scale), theme::colour(capsule.colour));
        camera.each_sight_of(centre, reach, |centre| {
            add_capsule(
                (&mut self.mesh, &mut self.insides.1),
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
    color: Color32,
) {
    let (way, first, uv) = (ends[1] - ends[0], mesh.vertices.len() as u32, WHITE_UV);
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

/// What stands for a species.
pub(crate) fn emblem(ui: &mut Ui, species: Species, palette: Palette, side: f32) {
    icon(ui, tidepool_art::emblem(species.kind(), palette).sprite, palette.species(species), side);
}

/// An organism as it looks in the world, or its species once it is gone.
pub(crate) fn likeness(ui: &mut Ui, world: &Simulation, it: &Identity, style: Style, side: f32) {
    match tidepool_art::likeness(world, it.id, style) {
        Some(key) => icon(ui, key.sprite, key.colour, side),
        None => emblem(ui, it.species, style.palette, side),
    }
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
    use egui::pos2;

    use super::*;

    #[test]
    fn a_capsule_reaches_half_a_pixel_past_its_circles_and_is_clear_there() {
        for (radii, far) in [([8.0, 2.0], 40.0), ([8.0, 2.0], 1.0), ([3.0, 3.0], 0.0)] {
            let mut mesh = Mesh::default();
            add_capsule((&mut mesh, &mut Vec::new()), [Pos2::ZERO, pos2(far, 0.0)], radii, 1.0, Color32::RED);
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
}

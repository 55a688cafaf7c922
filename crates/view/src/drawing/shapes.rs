//! Capsules and sprites, packed as the shader reads them.

use tidepool_art::{Atlas, Canvas, Capsule, Stamp};

use crate::camera::Camera;

/// Two texels. A capsule is its ends, its radii, its colour and 0. A sprite is its centre, the way to its top,
/// two unused words, its colour, and 1 more than its slot in the atlas, with [`SWAYS`] if it does.
pub type Shape = [u32; 8];

const SWAYS: u32 = 1 << 16;
/// What the largest texture that every GPU takes can hold.
const MOST: usize = 1 << 21;

pub(super) struct Shapes<'a> {
    camera: Camera,
    atlas: &'static Atlas,
    list: &'a mut Vec<Shape>,
}

impl<'a> Shapes<'a> {
    pub(super) fn new(camera: Camera, list: &'a mut Vec<Shape>) -> Self {
        Self { camera, atlas: Atlas::get(), list }
    }

    #[inline]
    fn add(
        &mut self,
        (centre, reach): ([f32; 2], f32),
        numbers: impl Fn([f32; 2]) -> [f32; 6],
        colour: [u8; 4],
        look: u32,
    ) {
        if self.list.len() < MOST {
            self.camera.each_repeat_of(centre, reach, |place| {
                let [a, b, c, d, e, f] = numbers(place).map(f32::to_bits);
                self.list.push([a, b, c, d, e, f, u32::from_le_bytes(colour), look]);
            });
        }
    }
}

impl Canvas for Shapes<'_> {
    fn pixels_per_cell(&self) -> f32 {
        self.camera.scale
    }

    fn shows(&self, centre: [f32; 2], radius: f32) -> bool {
        let mut shows = false;
        self.camera.each_repeat_of(centre, radius, |_| shows = true);
        shows
    }

    fn stamp(&mut self, stamp: Stamp) {
        let Some(slot) = self.atlas.slot(stamp.sprite) else {
            return stamp.capsules().for_each(|capsule| self.capsule(capsule));
        };
        let [east, north] = stamp.forward.map(|it| it * stamp.size * Atlas::SPAN / 2.0);
        let look = (slot as u32 + 1) | if stamp.sways { SWAYS } else { 0 };
        self.add((stamp.centre, stamp.size), |[x, y]| [x, y, east, north, 0.0, 0.0], stamp.colour, look);
    }

    #[inline]
    fn capsule(&mut self, Capsule { ends: [from, to], radii, colour, .. }: Capsule) {
        let [east, north] = [to[0] - from[0], to[1] - from[1]];
        let reach = east.abs().max(north.abs()) + radii[0].max(radii[1]);
        self.add((from, reach), |[x, y]| [x, y, x + east, y + north, radii[0], radii[1]], colour, 0);
    }
}

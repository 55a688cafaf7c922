//! The brief signs of a birth, a death and a kill.

use crate::{
    Canvas, Capsule, Rgba, Stamp,
    palette::{faded, shade},
    sprite::{BURST, RING, around},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happened {
    Birth,
    Death,
    /// It was eaten, or died of its wounds.
    Kill,
}

/// Something that has happened to an organism of this place, radius and colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub happened: Happened,
    pub centre: [f32; 2],
    pub radius: f32,
    pub colour: Rgba,
}

impl Effect {
    /// `age` runs from 0 to 1, when it is gone.
    pub fn draw(&self, age: f32, canvas: &mut dyn Canvas) {
        let (spread, left) =
            (1.0 - (1.0 - age).powi(2), |colour, most: f32| faded(colour, (most * (1.0 - age)) as u8));
        let size = self.radius.min(0.9) * (1.2 + 2.0 * spread);
        match self.happened {
            Happened::Birth => {
                return canvas.stamp(Stamp::new(
                    &RING,
                    self.centre,
                    size,
                    left(shade(self.colour, 0.5), 150.0),
                ));
            }
            Happened::Kill => {
                canvas.stamp(Stamp::new(&BURST, self.centre, 1.3 * size, left([255, 80, 56, 255], 240.0)))
            }
            Happened::Death => {}
        }
        for crumb in 0..5_u8 {
            let way =
                around(f32::from(crumb) / 5.0 + self.centre[0], size * (0.25 + 0.06 * f32::from(crumb % 3)));
            let place = [0, 1].map(|axis| self.centre[axis] + way[axis]);
            canvas.capsule(Capsule::disc(place, 0.13 * (1.0 - 0.6 * age), left(self.colour, 190.0)));
        }
    }
}

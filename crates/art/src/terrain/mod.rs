//! How Gack and Stuff look. Stuff is always green; its shape and shade tell its flavour.

mod gack;

use tidepool_sim::{
    Simulation,
    world::{
        gack::Ground,
        stuff::{Flavour, Stuff},
    },
};

use crate::{Canvas, Key, Rgba, Sprite, Stamp, canvas::Layer, sprite::SQUARE};
pub use gack::terrain;

/// Stubble, half grown and mature.
#[rustfmt::skip]
static GRASS: [Sprite; 3] = [
    Sprite::new(&[
        "........",
        "........",
        "........",
        "........",
        "........",
        "...+.+..",
        "...--...",
        "........",
    ]),
    Sprite::new(&[
        "........",
        "........",
        "........",
        "...#.#..",
        ".+.+.+..",
        "..+++...",
        "...--...",
        "........",
    ]),
    Sprite::new(&[
        "........",
        "...#..#.",
        "#..#.#..",
        ".#.#.#.#",
        ".+.+.++.",
        "..++++..",
        "..----..",
        "........",
    ]),
];

#[rustfmt::skip]
static LILY: [Sprite; 3] = [
    Sprite::new(&[
        "........",
        "........",
        "........",
        "...++...",
        "...--...",
        "........",
        "........",
        "........",
    ]),
    Sprite::new(&[
        "........",
        "........",
        "...#....",
        "..##.+..",
        "..++++..",
        "...--...",
        "........",
        "........",
    ]),
    Sprite::new(&[
        "........",
        "..##....",
        ".###..+.",
        ".###.++.",
        ".++++++.",
        "..----..",
        "........",
        "........",
    ]),
];

#[rustfmt::skip]
static CACTUS: [Sprite; 3] = [
    Sprite::new(&[
        "........",
        "........",
        "........",
        "........",
        "........",
        "...#+...",
        "...+-...",
        "........",
    ]),
    Sprite::new(&[
        "........",
        "........",
        "........",
        "...#+...",
        "...#+.#.",
        "...#++..",
        "...+-...",
        "........",
    ]),
    Sprite::new(&[
        "........",
        "...#+...",
        ".#.#+...",
        ".#.#+.#.",
        "..+#+.#.",
        "...#++..",
        "...+-...",
        "........",
    ]),
];

/// In the order of [`Flavour::ALL`].
static PLANTS: [(&[Sprite; 3], Rgba, &str); 3] = [
    (&GRASS, [84, 150, 66, 255], "Stuff; it grows from stubble"),
    (&LILY, [62, 168, 140, 255], "Wet Stuff: rich, slow to spread"),
    (&CACTUS, [88, 122, 48, 255], "Dry Stuff: poor, quick to spread"),
];

pub(crate) struct Vegetation;

impl Layer for Vegetation {
    fn sprites(&self) -> Vec<&'static Sprite> {
        PLANTS.iter().flat_map(|&(stages, ..)| stages).collect()
    }

    fn draw(&self, world: &Simulation, _: f32, canvas: &mut dyn Canvas) {
        let detailed = canvas.is_detailed();
        world.each_stuff(|plant| {
            if canvas.shows(plant.cell.centre(), 1.0) {
                canvas.stamp(look(plant, detailed));
            }
        });
    }

    fn legend(&self, world: &Simulation) -> Vec<Key> {
        let stuff = &world.settings().stuff;
        let has_stuff = stuff.coverage > 0.0 || stuff.sprout_chance > 0.0;
        let has = |ground: Ground| ground == Ground::Plain || world.ground().contains(&ground);
        let plants =
            [(Flavour::Plain, Ground::Plain), (Flavour::Wet, Ground::Wet), (Flavour::Dry, Ground::Dry)];
        let plants =
            plants.into_iter().filter(|&(_, ground)| has_stuff && has(ground)).map(|(flavour, _)| {
                let (stages, colour, label) = PLANTS[flavour as usize];
                Key { sprite: &stages[2], colour, label }
            });
        let gack = [
            (Ground::Wet, "Wet Gack slows"),
            (Ground::Dry, "Dry Gack tires"),
            (Ground::Bad, "Bad Gack mutates"),
        ];
        let gack = gack.into_iter().filter(|&(ground, _)| has(ground));
        plants
            .chain(gack.map(|(ground, label)| Key { sprite: &SQUARE, colour: gack::colour(ground), label }))
            .collect()
    }
}

fn look(plant: Stuff, detailed: bool) -> Stamp {
    let (stages, [red, green, blue, _], _) = PLANTS[plant.flavour as usize];
    if !detailed {
        // A wash of green. Dots of a few pixels would beat against the screen's own grid.
        let opacity = (20.0 + 110.0 * plant.maturity) as u8;
        return Stamp::new(&SQUARE, plant.cell.centre(), 1.0, [red, green, blue, opacity]);
    }
    let stage = [0.2, 0.6].iter().filter(|&&share| plant.maturity >= share).count();
    // Off the centre, so that a meadow does not look planted in rows.
    let grain = gack::grain(plant.cell.x.into(), plant.cell.y.into());
    let [x, y] = plant.cell.centre();
    let nudge = |bits: u32| ((bits % 3) as f32 - 1.0) / 8.0;
    Stamp::new(&stages[stage], [x + nudge(grain), y + nudge(grain >> 8)], 1.0, [red, green, blue, 255])
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Settings;

    use super::*;

    #[test]
    fn stuff_shows_its_flavour_and_grows_on_the_screen_from_near_and_far() {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height, settings.stuff.coverage) = (1, 1, 1.0);
        let mut plants = Vec::new();
        Simulation::new(&settings, 1).unwrap().each_stuff(|plant| plants.push(plant));
        let ink = |stamp: Stamp| {
            let side = stamp.sprite.side();
            let filled =
                (0..side * side).filter(|at| stamp.sprite.pixel(at % side, at / side)[3] > 0).count();
            filled * usize::from(stamp.colour[3])
        };
        for detailed in [false, true] {
            let mut shades = std::collections::BTreeSet::new();
            for &flavour in Flavour::ALL {
                let [young, middling, mature] = [0.0, 0.4, 1.0].map(|maturity| {
                    (plants[0].flavour, plants[0].maturity) = (flavour, maturity);
                    look(plants[0], detailed)
                });
                assert!(ink(young) < ink(middling) && ink(middling) < ink(mature), "{flavour:?}");
                shades.insert(mature.colour);
            }
            assert_eq!(shades.len(), 3);
        }
    }
}

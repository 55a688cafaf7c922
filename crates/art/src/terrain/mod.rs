//! How Gack and Stuff look. Stuff is always green; its shape and shade tell its flavour.

mod gack;

use tidepool_sim::{
    Simulation,
    world::stuff::{Flavour, Stuff},
};

use crate::{
    Canvas, Detail, Feature, Key, Palette, Rgba, Sprite, Stamp,
    canvas::{Layer, Shot},
    palette::rgb,
};
pub use gack::{Patch, Terrain};
pub(crate) use gack::{bed, legend};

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
static PLANTS: [(&[Sprite; 3], &str); 3] = [
    (&GRASS, "Stuff; it grows from stubble"),
    (&LILY, "Wet Stuff, on Wet Gack"),
    (&CACTUS, "Dry Stuff, on Dry Gack"),
];

/// Quiet, so that whatever moves stands out.
fn colour(flavour: Flavour, palette: Palette) -> Rgba {
    rgb(palette.by_theme([0x3c7048, 0x2c8078, 0x647838], [0x84b878, 0x60b8a4, 0x98a858])[flavour as usize])
}

/// From far away a meadow is a wash of this colour on the water.
pub(crate) fn wash_colour(palette: Palette) -> Rgba {
    palette.by_theme(rgb(0x348050), rgb(0x84c070))
}

/// How much of it one plant gives, out of 255.
pub(crate) fn wash(plant: Stuff) -> u8 {
    (16.0 + 84.0 * plant.maturity) as u8
}

pub(crate) struct Vegetation;

impl Layer for Vegetation {
    fn feature(&self) -> Feature {
        Feature::Stuff
    }

    fn sprites(&self) -> Vec<&'static Sprite> {
        PLANTS.iter().flat_map(|&(stages, _)| stages).collect()
    }

    fn draw(&self, shot: &mut Shot, canvas: &mut dyn Canvas) {
        if shot.detail == Detail::Near {
            shot.world.each_stuff(|plant| {
                if canvas.shows(plant.cell.centre(), 1.0) {
                    canvas.stamp(look(plant, shot.palette));
                }
            });
        }
    }

    fn legend(&self, world: &Simulation, palette: Palette) -> Vec<Key> {
        let (stuff, gack) = (&world.settings().stuff, &world.settings().gack);
        let grows = [true, gack.wet_coverage > 0.0, gack.dry_coverage > 0.0];
        let key = |&flavour: &Flavour| {
            let (stages, label) = PLANTS[flavour as usize];
            let sown = grows[flavour as usize] && (stuff.coverage > 0.0 || stuff.sprout_chance > 0.0);
            sown.then(|| Key { sprite: &stages[2], colour: colour(flavour, palette), label })
        };
        Flavour::ALL.iter().filter_map(key).collect()
    }
}

fn look(plant: Stuff, palette: Palette) -> Stamp {
    let stage = [0.2, 0.6].iter().filter(|&&share| plant.maturity >= share).count();
    // Off the centre, so that a meadow does not look planted in rows.
    let grain = gack::grain(plant.cell.x.into(), plant.cell.y.into());
    let [x, y] = plant.cell.centre();
    let nudge = |bits: u32| ((bits % 5) as f32 - 2.0) / 9.0;
    let sprite = &PLANTS[plant.flavour as usize].0[stage];
    Stamp::new(sprite, [x + nudge(grain), y + nudge(grain >> 8)], 0.8, colour(plant.flavour, palette))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::mixed_world;

    #[test]
    fn stuff_shows_its_flavour_and_grows_on_the_screen_from_near_and_far() {
        let (mut plants, palette) = (Vec::new(), Palette::default());
        mixed_world(0).each_stuff(|plant| plants.push(plant));
        let mut shades = std::collections::BTreeSet::new();
        for &flavour in Flavour::ALL {
            let [young, middling, mature] = [0.0, 0.4, 1.0].map(|maturity| {
                (plants[0].flavour, plants[0].maturity) = (flavour, maturity);
                let Stamp { sprite, colour, .. } = look(plants[0], palette);
                shades.insert(colour);
                ((0..64).filter(|at| sprite.pixel(at % 8, at / 8)[3] > 0).count(), wash(plants[0]))
            });
            assert!(young.0 < middling.0 && middling.0 < mature.0, "{flavour:?}");
            assert!(young.1 < middling.1 && middling.1 < mature.1, "{flavour:?}");
        }
        assert_eq!(shades.len(), 3);
    }
}

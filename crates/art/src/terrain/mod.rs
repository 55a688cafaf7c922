//! How Gack and Stuff look. Stuff is always green; its shape and shade tell its flavour.

mod gack;

use std::sync::LazyLock;

use tidepool_sim::{
    Internal, Simulation,
    world::stuff::{Flavour, Stuff},
};

use crate::{
    Canvas, Detail, Feature, Key, Palette, Rgba, Sprite, Stamp,
    canvas::{Layer, Shot},
    palette::rgb,
    sprite::Sketch,
};

pub(crate) use gack::{bed, legend, paint};
pub use gack::{gack, gack_colours, is_land};

/// A tuft, a pad or a cactus, each as stubble, half grown and mature, in the order of [`Flavour::ALL`].
static PLANTS: LazyLock<[[Sprite; 3]; 3]> = LazyLock::new(|| {
    [tuft, pad, cactus].map(|plant: fn(f32) -> Sketch| [0.35, 0.65, 1.0].map(|it| plant(it).into()))
});

const LABELS: [&str; 3] = [
    "Stuff: plants, which grow from stubble",
    "Wet Stuff: plants in the water",
    "Dry Stuff: plants in the desert",
];

fn tuft(grown: f32) -> Sketch {
    let blades =
        [(-0.4, 0.5, -0.3), (0.4, 0.55, -0.2), (-0.2, 0.75, -0.05), (0.22, 0.7, 0.0), (0.02, 0.85, 0.14)];
    blades.into_iter().fold(Sketch::default(), |tuft, (lean, height, light)| {
        let (tip, root) = ([lean * grown, height * grown - 0.4], [lean * 0.2, -0.4]);
        tuft.curve([root, [root[0], tip[1] - 0.15 * grown], tip], [0.05, 0.012], light)
    })
}

fn pad(grown: f32) -> Sketch {
    let radius = 0.36 * grown;
    let leaf = Sketch::default().disc([0.0; 2], radius, -0.25).disc([0.0; 2], radius * 0.86, 0.0);
    let leaf = leaf.rays(5, [0.0, radius * 0.7], [0.014, 0.006], 0.2);
    if grown < 1.0 { leaf } else { leaf.disc([0.12, 0.1], 0.08, 0.75) }
}

fn cactus(grown: f32) -> Sketch {
    let top = 0.7 * grown - 0.36;
    let arm = |it: Sketch, side: f32| match grown + 0.2 * side > 0.7 {
        true => it.curve(
            [[0.0, -0.15], [0.26 * side, -0.17], [0.25 * side, 0.08 + 0.06 * side]],
            [0.055; 2],
            -0.12,
        ),
        false => it,
    };
    let trunk = [[0.0, -0.36], [0.0, top]];
    Sketch::default().pair(arm).line(trunk, [0.09; 2], 0.0).line(trunk, [0.025; 2], 0.18)
}

/// Quiet, so that whatever moves stands out.
fn colour(flavour: Flavour, palette: Palette) -> Rgba {
    rgb(palette.by_theme([0x448450, 0x2c8878, 0x5c8040], [0x84b878, 0x60b8a4, 0x98a858])[flavour as usize])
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
        PLANTS.iter().flatten().collect()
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
            let (stages, label) = (&PLANTS[flavour as usize], LABELS[flavour as usize]);
            let sown = grows[flavour as usize] && (stuff.coverage > 0.0 || stuff.sprout_chance > 0.0);
            sown.then(|| Key { sprite: &stages[2], colour: colour(flavour, palette), label })
        };
        Flavour::ALL.iter().filter_map(key).collect()
    }
}

/// Bits that look random, and are the same for a place every time.
pub fn grain(x: u32, y: u32) -> u32 {
    let mixed = (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77)).wrapping_mul(0xc2b2_ae3d);
    (mixed ^ mixed >> 15).wrapping_mul(0x27d4_eb2f) >> 8
}

fn look(plant: Stuff, palette: Palette) -> Stamp {
    let stage = [0.2, 0.6].iter().filter(|&&share| plant.maturity >= share).count();
    // Off the centre, so that a meadow does not look planted in rows.
    let grain = grain(plant.cell.x.into(), plant.cell.y.into());
    let [x, y] = plant.cell.centre();
    let nudge = |bits: u32| ((bits % 5) as f32 - 2.0) / 9.0;
    let sprite = &PLANTS[plant.flavour as usize][stage];
    let (place, size) = ([x + nudge(grain), y + nudge(grain >> 8)], 1.0 + nudge(grain >> 4));
    Stamp {
        sways: plant.flavour != Flavour::Dry,
        ..Stamp::new(sprite, place, size, colour(plant.flavour, palette))
    }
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
                (sprite.pieces().iter().map(|it| it.capsule().bounds().1).sum::<f32>(), wash(plants[0]))
            });
            assert!(young.0 < middling.0 && middling.0 < mature.0, "{flavour:?}");
            assert!(young.1 < middling.1 && middling.1 < mature.1, "{flavour:?}");
        }
        assert_eq!(shades.len(), 3);
    }
}

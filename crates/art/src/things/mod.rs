//! How Things look: one eye that leads the way, and a body whose shape and colour tell the diet.

use tidepool_sim::{
    Simulation,
    things::{Action, Deed, Diet, Thing},
};

use crate::{Canvas, Key, Rgba, Sprite, Stamp, canvas::Layer};

static GRAZER: Sprite = Sprite::new(&[
    "....oooo....",
    "...o####o...",
    "..o##oo##o..",
    "..o##oo##o..",
    ".o+######+o.",
    ".o++####++o.",
    "o-++++++++-o",
    "o-++++++++-o",
    ".o-++++++-o.",
    "o-o------o-o",
    ".o.oo--oo.o.",
    ".....oo.....",
]);

static HUNTER: Sprite = Sprite::new(&[
    "..oo....oo..",
    ".o#o....o#o.",
    ".o#oo..oo#o.",
    ".o###oo###o.",
    "..o######o..",
    ".oo##oo##oo.",
    "o+###oo###+o",
    ".oo+####+oo.",
    "o++++++++++o",
    ".oo-++++-oo.",
    "...oo--oo...",
    ".....oo.....",
]);

static OMNIVORE: Sprite = Sprite::new(&[
    "...o....o...",
    "..o#oooo#o..",
    "..o######o..",
    "..o##oo##o..",
    ".o+##oo##+o.",
    ".o++####++o.",
    "o-++++++++-o",
    "o-++++++++-o",
    ".o-++++++-o.",
    "o-o------o-o",
    ".o.oo--oo.o.",
    ".....oo.....",
]);

/// From far away, only the heading and the colour can be made out.
#[rustfmt::skip]
static DART: Sprite = Sprite::new(&[
    "...##...",
    "..o##o..",
    "..o##o..",
    "..####..",
    ".o####o.",
    ".######.",
    ".######.",
    ".oooooo.",
]);

static RING: Sprite = Sprite::new(&[
    "....####....",
    "..##....##..",
    ".#........#.",
    ".#........#.",
    "#..........#",
    "#..........#",
    "#..........#",
    "#..........#",
    ".#........#.",
    ".#........#.",
    "..##....##..",
    "....####....",
]);

#[rustfmt::skip]
static BURST: Sprite = Sprite::new(&[
    "#...#...",
    ".#..#..#",
    "..#...#.",
    "##......",
    "......##",
    ".#...#..",
    "#..#..#.",
    "...#...#",
]);

const DIVIDING: Key = Key { sprite: &RING, colour: [110, 190, 250, 255], label: "Fission" };
const FUSING: Key = Key { sprite: &RING, colour: [190, 150, 255, 255], label: "Fusion" };
const KILL: Key = Key { sprite: &BURST, colour: [255, 230, 120, 255], label: "A Thing is eaten" };

pub(crate) struct Things;

impl Layer for Things {
    fn sprites(&self) -> Vec<&'static Sprite> {
        vec![&GRAZER, &HUNTER, &OMNIVORE, &DART, &RING, &BURST]
    }

    fn draw(&self, world: &Simulation, progress: f32, canvas: &mut dyn Canvas) {
        let (detailed, most) = (canvas.is_detailed(), world.settings().things.energy.max);
        let mut marks: Vec<Stamp> = Vec::new();
        world.each_thing(|thing| {
            let mut body = body(&thing, most, progress);
            if !canvas.shows(body.centre, 2.0) {
                return;
            }
            marks.extend(mark(&thing, body, progress));
            if !detailed {
                // Larger than its cell, or it would be lost in the meadow.
                (body.sprite, body.size) = (&DART, body.size * 1.5);
            }
            canvas.stamp(body);
        });
        marks.into_iter().for_each(|mark| canvas.stamp(mark));
    }

    fn legend(&self, world: &Simulation) -> Vec<Key> {
        if world.settings().things.founders == 0 {
            return Vec::new();
        }
        Diet::ALL.iter().map(|&diet| key(diet)).chain([DIVIDING, FUSING, KILL]).collect()
    }
}

fn key(diet: Diet) -> Key {
    let (sprite, label) = match diet {
        Diet::Grazer => (&GRAZER, "Thing that grazes"),
        Diet::Hunter => (&HUNTER, "Thing that hunts"),
        Diet::Omnivore => (&OMNIVORE, "Thing that does both"),
        _ => (&GRAZER, "Thing that eats nothing"),
    };
    let [red, green, blue] = diet.rgb();
    let colour: Rgba = [red, green, blue, 255];
    Key { sprite, colour, label }
}

/// It swells with its energy, and glides from where it was.
fn body(thing: &Thing, most_energy: f64, progress: f32) -> Stamp {
    let (Key { sprite, colour, .. }, to_come) = (key(thing.traits.diet()), 1.0 - progress);
    let centre = [0, 1].map(|axis| thing.cell.centre()[axis] - f32::from(thing.moved[axis]) * to_come);
    let size = 0.9 + 0.5 * (thing.energy.units() / most_energy) as f32;
    let hatched = if thing.deed == Deed::Hatch { 1.0 - 0.7 * to_come } else { 1.0 };
    Stamp::new(sprite, centre, size * hatched, colour).facing(thing.heading)
}

fn mark(thing: &Thing, body: Stamp, progress: f32) -> Option<Stamp> {
    let (key, centre, size) = match thing.deed {
        Deed::Divide => (DIVIDING, body.centre, 1.2),
        Deed::Fuse => (FUSING, body.centre, 1.2),
        Deed::Act(Action::Hunt) if thing.succeeded => {
            (KILL, [0, 1].map(|axis| body.centre[axis] + thing.heading.offset()[axis] as f32), 0.3)
        }
        _ => return None,
    };
    Some(Stamp::new(key.sprite, centre, size + 0.7 * progress, key.colour))
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Settings;

    use super::*;

    #[test]
    fn each_diet_has_its_own_colour() {
        let colours: std::collections::BTreeSet<Rgba> =
            Diet::ALL.iter().map(|&diet| key(diet).colour).collect();
        assert_eq!(colours.len(), Diet::ALL.len());
    }

    #[test]
    fn a_thing_glides_from_its_last_cell_to_its_new_one_with_its_eye_in_front() {
        let mut settings = Settings::default();
        (settings.things.founders, settings.things.factors.speed.founder_min) = (1, 1.0);
        settings.world.bounded = true;
        let mut world = Simulation::new(&settings, 1).unwrap();
        let mut start = [0.0; 2];
        world.each_thing(|thing| start = thing.cell.centre());
        world.step();
        let mut stamps = Vec::new();
        world.each_thing(|thing| stamps.extend([0.0, 1.0].map(|progress| body(&thing, 500.0, progress))));
        let (from, to) = (stamps[0], stamps[1]);
        assert_eq!(from.centre, start);
        let advance: f32 = (0..2).map(|axis| (to.centre[axis] - start[axis]) * to.forward[axis]).sum();
        assert!(advance > 0.99, "{advance}");
    }
}

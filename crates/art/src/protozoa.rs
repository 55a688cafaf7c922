//! How Protozoa look: a body by size, in its inherited colour, and a mark for what it does.

use tidepool_sim::{
    Simulation,
    protozoa::{Action, Deed, Protozoan},
};

use crate::{Canvas, Key, Rgba, Sprite, Stamp, canvas::Layer, organism_colour, sprite::SQUARE};

/// Small, middling and large.
static BODY: [Sprite; 3] = [
    Sprite::new(&[
        "............",
        "............",
        "....####....",
        "...######...",
        "...#o##o#...",
        "...######...",
        "...+####+...",
        "...-++++-...",
        "....----....",
        ".....-......",
        "......-.....",
        "............",
    ]),
    Sprite::new(&[
        "............",
        "....####....",
        "...######...",
        "..##o##o##..",
        "..##o##o##..",
        "..########..",
        "..+##++##+..",
        "..+##++##+..",
        "..-+####+-..",
        "...-++++-...",
        "....----....",
        ".....-......",
    ]),
    Sprite::new(&[
        "...######...",
        "..########..",
        ".##oo##oo##.",
        "###oo##oo###",
        "############",
        "+####++####+",
        "+###+--+###+",
        "+###+--+###+",
        "-+###++###+-",
        ".-+######+-.",
        "..-++++++-..",
        "...------...",
    ]),
];

#[rustfmt::skip]
static FANGS: Sprite = Sprite::new(&[
    "...##...",
    "#..##..#",
    "#..##..#",
    "##.##.##",
    ".#.##.#.",
    ".######.",
    "........",
    "........",
]);

#[rustfmt::skip]
static JAWS: Sprite = Sprite::new(&[
    "........",
    ".##..##.",
    "##....##",
    "##....##",
    ".##..##.",
    "..####..",
    "........",
    "........",
]);

#[rustfmt::skip]
static HEART: Sprite = Sprite::new(&[
    "........",
    ".##..##.",
    "########",
    "########",
    ".######.",
    "..####..",
    "...##...",
    "........",
]);

static HALO: Sprite = Sprite::new(&[
    "....::::....",
    "..::....::..",
    ".:........:.",
    ".:........:.",
    ":..........:",
    ":..........:",
    ":..........:",
    ":..........:",
    ".:........:.",
    ".:........:.",
    "..::....::..",
    "....::::....",
]);

const ATTACKING: Key = Key { sprite: &FANGS, colour: [255, 70, 60, 255], label: "Attacking" };
const EATING: Key = Key { sprite: &JAWS, colour: [255, 215, 110, 255], label: "Eating" };
const FEEDING: Key = Key { sprite: &HEART, colour: [255, 160, 200, 255], label: "Feeding a neighbour" };
const NEWBORN: Key = Key { sprite: &HALO, colour: [255; 4], label: "Newborn" };
const ANY_FAMILY: Rgba = [110, 190, 250, 255];

pub(crate) struct Protozoa;

impl Layer for Protozoa {
    fn sprites(&self) -> Vec<&'static Sprite> {
        BODY.iter().chain([&FANGS, &JAWS, &HEART, &HALO]).collect()
    }

    fn draw(&self, world: &Simulation, progress: f32, canvas: &mut dyn Canvas) {
        let largest = world.settings().protozoa.traits.max_max_size;
        let detailed = canvas.is_detailed();
        let mut marks: Vec<Stamp> = Vec::new();
        world.each_protozoan(|protozoan| {
            if !canvas.shows(protozoan.cell.centre(), 2.0) {
                return;
            }
            let tier =
                [0.1, 0.35].iter().filter(|&&share| protozoan.vitals.size.units() >= largest * share).count();
            let body = Stamp::new(
                &BODY[tier],
                protozoan.cell.centre(),
                1.0,
                organism_colour(protozoan.traits.colour),
            );
            let body = in_motion(body.facing(protozoan.heading), &protozoan, 1.0 - progress);
            if detailed {
                canvas.stamp(body);
                marks.extend(mark(body, protozoan.deed, progress));
            } else {
                canvas.stamp(Stamp::new(&SQUARE, body.centre, 1.0, body.colour));
            }
        });
        // Last, as a mark reaches over the neighbour's cell.
        marks.into_iter().for_each(|mark| canvas.stamp(mark));
    }

    fn legend(&self, world: &Simulation) -> Vec<Key> {
        if world.settings().protozoa.founders == 0 {
            return Vec::new();
        }
        let body = Key { sprite: &BODY[2], colour: ANY_FAMILY, label: "Protozoan; relatives share a colour" };
        vec![body, EATING, ATTACKING, FEEDING, NEWBORN]
    }
}

/// Winds a move, turn or birth back by the share of it that is still to come.
fn in_motion(mut body: Stamp, protozoan: &Protozoan, to_come: f32) -> Stamp {
    let [x, y] = body.forward;
    let turned_back = |quarters: f32| {
        let (sin, cos) = (quarters * to_come * std::f32::consts::FRAC_PI_2).sin_cos();
        [x * cos - y * sin, x * sin + y * cos]
    };
    match protozoan.deed {
        Deed::Act(Action::Move) if protozoan.succeeded => body.centre = ahead(body, -to_come),
        Deed::Act(Action::TurnLeft) => body.forward = turned_back(-1.0),
        Deed::Act(Action::TurnRight) => body.forward = turned_back(1.0),
        Deed::Hatch => body.size = 1.0 - 0.7 * to_come,
        _ => {}
    }
    body
}

fn mark(body: Stamp, deed: Deed, progress: f32) -> Option<Stamp> {
    let reaching = |key: Key| Stamp::new(key.sprite, ahead(body, 0.35 + 0.25 * progress), 0.55, key.colour);
    match deed {
        Deed::Act(Action::Attack) => Some(reaching(ATTACKING).toward(body.forward)),
        Deed::Act(Action::Eat) => Some(reaching(EATING).toward(body.forward)),
        Deed::Act(Action::Feed) => Some(reaching(FEEDING)),
        Deed::Hatch => Some(Stamp::new(NEWBORN.sprite, body.centre, 0.6 + 0.6 * progress, NEWBORN.colour)),
        _ => None,
    }
}

fn ahead(stamp: Stamp, cells: f32) -> [f32; 2] {
    [0, 1].map(|axis| stamp.centre[axis] + stamp.forward[axis] * cells)
}

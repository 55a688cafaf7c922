//! The sprites of Things: a body for each diet, put together with what its eye and legs are doing.

use std::sync::LazyLock;

use tidepool_sim::things::{Action, Deed, Diet};

use crate::{Sprite, canvas::FRAMES};

type Rows = &'static [&'static str];

#[rustfmt::skip]
const GRAZER: Rows = &[
    "............",
    ".....@@.....",
    "....@##@....",
    "...@####@...",
    "..@######@..",
    "..@######@..",
    ".@########@.",
    ".@########@.",
    "@+########+@",
    "@++######++@",
    "@-++++++++-@",
    "@--+@@@@+--@",
    ".@@@....@@@.",
];

#[rustfmt::skip]
const HUNTER: Rows = &[
    "..@@....@@..",
    ".@#@....@#@.",
    ".@##@..@##@.",
    "..@##@@##@..",
    "..@######@..",
    "..@######@..",
    ".@########@.",
    "@+########+@",
    "@@+######+@@",
    "@++######++@",
    "@-@++++++@-@",
    "@@.@-++-@.@@",
    "....@--@....",
    ".....@@.....",
];

#[rustfmt::skip]
const OMNIVORE: Rows = &[
    "...@....@...",
    "..@#@..@#@..",
    "..@##@@##@..",
    "...@####@...",
    "..@######@..",
    "..@######@..",
    ".@########@.",
    ".@########@.",
    "@+########+@",
    "@++######++@",
    "@-++++++++-@",
    "@--+@@@@+--@",
    ".@@@....@@@.",
];

const OPEN: Rows = &[".@@.", "@#@@", "@@@@", ".@@."];
const GLANCE: [Rows; 2] = [&["@@..", "#@@.", "@@@.", "@@.."], &["..@@", ".@#@", ".@@@", "..@@"]];
const HALF_SHUT: Rows = &["....", "----", "@@@@", ".@@."];
const SHUT: Rows = &["....", "....", "@..@", ".@@."];
#[rustfmt::skip]
const STRIDES: [Rows; FRAMES] = [
    &[".+............+.", "..++........++..", "................", "................", "+-............-+"],
    &["................", ".+++........+++.", "................", "+-............-+", "................"],
    &["................", "..++........++..", "++............++", "................", ".-............-."],
    &["..+.............", "..++........++..", "..............++", "+-..............", "..............-."],
];
const BITES: [Rows; 2] = [&["....", ".oo."], &["oxxo", "oooo"]];

#[derive(Clone, Copy)]
enum Pose {
    Walk,
    Eat,
    Spin,
    Rest,
}

const POSES: [Pose; 4] = [Pose::Walk, Pose::Eat, Pose::Spin, Pose::Rest];

/// By body, pose and frame.
static SPRITES: LazyLock<[[[Sprite; FRAMES]; POSES.len()]; 3]> = LazyLock::new(|| {
    [GRAZER, HUNTER, OMNIVORE]
        .map(|body| POSES.map(|pose| std::array::from_fn(|frame| compose(body, pose, frame))))
});

fn compose(body: Rows, pose: Pose, frame: usize) -> Sprite {
    let (stride, eye) = match pose {
        Pose::Walk => (frame, OPEN),
        Pose::Eat => (1, OPEN),
        Pose::Spin => (frame, GLANCE[frame % 2]),
        Pose::Rest => (1, [OPEN, HALF_SHUT, SHUT, SHUT][frame]),
    };
    let thing = Sprite::blank(16).with(STRIDES[stride], 0, 5).with_centred(body, 1).with_centred(eye, 6);
    if matches!(pose, Pose::Eat) { thing.with_centred(BITES[frame % 2], 2) } else { thing }
}

/// From far away, only the heading and the colour can be made out.
#[rustfmt::skip]
pub(super) static DART: Sprite = Sprite::new(&[
    ".....@@.....",
    "....@##@....",
    "....@##@....",
    "...@####@...",
    "...@####@...",
    "..@######@..",
    "..@######@..",
    ".@########@.",
    ".@########@.",
    "@####@@####@",
    "@##@@..@@##@",
    ".@@......@@.",
]);

pub(super) fn all() -> impl Iterator<Item = &'static Sprite> {
    SPRITES.iter().flatten().flatten().chain([&DART])
}

pub(super) fn of(diet: Diet, deed: Deed, frame: usize) -> &'static Sprite {
    let body = match diet {
        Diet::Hunter => 1,
        Diet::Omnivore => 2,
        _ => 0,
    };
    let pose = match deed {
        Deed::Act(Action::Graze | Action::Hunt) => Pose::Eat,
        Deed::Act(Action::Spin) => Pose::Spin,
        Deed::Act(Action::Rest) => Pose::Rest,
        _ => Pose::Walk,
    };
    &SPRITES[body][pose as usize][frame]
}

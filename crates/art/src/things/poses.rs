//! A small animal with one eye, in the shape of its diet and in each of its poses.

use std::{f32::consts::TAU, sync::LazyLock};

use tidepool_sim::things::{Action, Deed, Diet};

use crate::{
    Sprite,
    canvas::FRAMES,
    sprite::{DARK, Sketch, around},
};

#[derive(Clone, Copy, PartialEq)]
enum Pose {
    Walk,
    Eat,
    Spin,
    Rest,
}

const POSES: [Pose; 4] = [Pose::Walk, Pose::Eat, Pose::Spin, Pose::Rest];
const BODIES: [Diet; 3] = [Diet::Grazer, Diet::Hunter, Diet::Omnivore];

static SPRITES: LazyLock<[[[Sprite; FRAMES]; POSES.len()]; BODIES.len()]> = LazyLock::new(|| {
    BODIES.map(|diet| POSES.map(|pose| std::array::from_fn(|frame| compose(diet, pose, frame).into())))
});

fn compose(diet: Diet, pose: Pose, frame: usize) -> Sketch {
    let phase = (frame + 1) as f32 / FRAMES as f32;
    let stride = if pose == Pose::Rest { 0.0 } else { 0.07 * (phase * TAU + 0.8).sin() };
    // A grazer is plump, and a hunter broad in front.
    let (back, front) = match diet {
        Diet::Grazer => (0.24, 0.17),
        Diet::Hunter => (0.07, 0.2),
        _ => (0.17, 0.19),
    };
    let mut thing = Sketch::default();
    for (y, sign) in [(0.07, 1.0), (-0.13, -1.0)] {
        let reach = if pose == Pose::Rest { 0.24 } else { 0.31 };
        thing = thing.pair(|it, side| {
            it.line([[0.0, y], [reach * side, y + stride * sign * side - 0.03]], [0.05, 0.03], -0.35)
        });
    }
    let gape = if pose == Pose::Eat { 0.14 - 0.11 * phase } else { 0.07 };
    thing = match diet {
        Diet::Grazer => thing
            .pair(|it, side| it.line([[0.07 * side, 0.2], [(0.1 + gape) * side, 0.37]], [0.018, 0.035], 0.2)),
        _ => thing.pair(|it, side| {
            it.curve([[0.13 * side, 0.2], [0.21 * side, 0.36], [gape * side, 0.45]], [0.05, 0.012], 0.8)
        }),
    };
    let spine = [[0.0, if diet == Diet::Hunter { -0.38 } else { -0.13 }], [0.0, 0.12]];
    thing =
        thing.line(spine, [back, front], -0.2).outlined(0.028).line(spine, [back * 0.8, front * 0.8], 0.0);
    thing = match diet {
        Diet::Grazer => {
            thing.pair(|it, side| it.disc([0.09 * side, -0.13], 0.055, 0.3)).disc([0.0, -0.25], 0.045, 0.3)
        }
        Diet::Hunter => {
            thing.pair(|it, side| it.line([[0.0, -0.17], [0.09 * side, -0.08]], [0.022; 2], -0.45))
        }
        _ => thing.line([[0.0, -0.22], [0.0, -0.05]], [0.035; 2], 0.35),
    };
    match pose {
        Pose::Rest => thing.curve([[-0.09, 0.15], [0.0, 0.06], [0.09, 0.15]], [0.02; 2], DARK),
        Pose::Spin => thing.eye([0.0, 0.13], 0.1, around(phase + 0.25, 1.0)),
        _ => thing.eye([0.0, 0.13], 0.1, [0.0, 0.9]),
    }
}

/// A Thing from afar.
pub(super) static DART: Sprite = Sprite::new(|| {
    Sketch::default()
        .pair(|it, side| it.line([[0.2 * side, -0.24], [0.0, 0.28]], [0.12, 0.09], 0.0))
        .outlined(0.07)
});

pub(super) fn all() -> impl Iterator<Item = &'static Sprite> {
    SPRITES.iter().flatten().flatten().chain([&DART])
}

pub(super) fn of(diet: Diet, deed: Deed, frame: usize) -> &'static Sprite {
    let pose = match deed {
        Deed::Act(Action::Graze | Action::Hunt) => Pose::Eat,
        Deed::Act(Action::Spin) => Pose::Spin,
        Deed::Act(Action::Rest) => Pose::Rest,
        _ => Pose::Walk,
    };
    &SPRITES[BODIES.iter().position(|&it| it == diet).unwrap_or(0)][pose as usize][frame]
}

//! A cell with a membrane, a nucleus and a tail, in each of its poses.

use std::{f32::consts::TAU, sync::LazyLock};

use tidepool_sim::protozoa::{Action, Deed};

use crate::{
    Sprite,
    canvas::FRAMES,
    sprite::{DARK, Sketch, around},
};

#[derive(Clone, Copy, PartialEq)]
enum Pose {
    Bask,
    Swim,
    Left,
    Right,
    Eat,
    Sting,
    Divide,
}

const POSES: [Pose; 7] =
    [Pose::Bask, Pose::Swim, Pose::Left, Pose::Right, Pose::Eat, Pose::Sting, Pose::Divide];
/// Of its body, in sides of its sprite.
const RADIUS: f32 = 0.25;

static SPRITES: LazyLock<[[Sprite; FRAMES]; POSES.len()]> =
    LazyLock::new(|| POSES.map(|pose| std::array::from_fn(|frame| compose(pose, frame).into())));

fn compose(pose: Pose, frame: usize) -> Sketch {
    let phase = (frame + 1) as f32 / FRAMES as f32;
    let (bend, beat) = match pose {
        Pose::Left => (-0.2, 0.03),
        Pose::Right => (0.2, 0.03),
        Pose::Swim => (0.0, 0.09),
        _ => (0.0, 0.03),
    };
    let tail =
        |along: f32| [along * (bend * along + beat * ((along - phase) * TAU).sin()), -0.2 - 0.28 * along];
    let mut cell = Sketch::default();
    cell = match pose {
        Pose::Bask => (0..12_u8).fold(cell, |cell, hair| {
            let at = f32::from(hair) / 12.0;
            cell.line(
                [around(at, RADIUS), around(at + 0.02 * (phase * TAU + 0.5).sin(), RADIUS + 0.1)],
                [0.022, 0.008],
                0.0,
            )
        }),
        Pose::Divide => cell,
        _ => cell.path(6, tail, [0.04, 0.012], 0.0),
    };
    if pose == Pose::Sting {
        cell = cell.line([[0.0, 0.15], [0.0, 0.34 + 0.12 * phase]], [0.07, 0.01], 0.7);
    }
    let apart = if pose == Pose::Divide { 0.04 + 0.12 * phase } else { 0.0 };
    let halves = if apart > 0.0 { &[-apart, apart][..] } else { &[0.0] };
    let radius = RADIUS - apart * 0.3;
    cell = halves.iter().fold(cell, |cell, &y| cell.disc([0.0, y], radius, 0.12)).outlined(0.022);
    for &y in halves {
        cell = cell.disc([0.0, y], radius - 0.04, -0.3).disc([-0.02, y + 0.02], radius - 0.08, -0.12);
        cell = cell.disc([0.03, y - 0.03], 0.085, -0.55).disc([0.03, y - 0.03], 0.05, 0.35);
        cell = cell.disc([-0.11, y + 0.06], 0.03, 0.55).disc([-0.08, y - 0.11], 0.02, 0.3);
    }
    match pose {
        Pose::Eat => cell.line([[0.0, 0.12], [0.0, 0.2]], [0.02, 0.04 + 0.05 * phase], DARK),
        // An eyespot, as Euglena has.
        _ => cell.disc([0.06, 0.14 + apart], 0.035, 0.9),
    }
}

pub(super) fn all() -> impl Iterator<Item = &'static Sprite> {
    SPRITES.iter().flatten()
}

pub(super) fn of(deed: Deed, frame: usize) -> &'static Sprite {
    let pose = match deed {
        Deed::Act(Action::Move) => Pose::Swim,
        Deed::Act(Action::TurnLeft) => Pose::Left,
        Deed::Act(Action::TurnRight) => Pose::Right,
        Deed::Act(Action::Eat | Action::Feed) => Pose::Eat,
        Deed::Act(Action::Attack) => Pose::Sting,
        Deed::Spawn => Pose::Divide,
        _ => Pose::Bask,
    };
    &SPRITES[pose as usize][frame]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pose_looks_different_and_moves_within_a_cycle() {
        for (at, frames) in SPRITES.iter().enumerate() {
            assert!(
                SPRITES[..at].iter().all(|other| other[FRAMES - 1].pieces() != frames[FRAMES - 1].pieces())
            );
            assert!(frames.array_windows().all(|[before, after]| before.pieces() != after.pieces()));
        }
    }
}

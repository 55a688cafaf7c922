//! The sprites of Protozoa: a round cell of three sizes, put together with what it is doing.

use std::sync::LazyLock;

use tidepool_sim::protozoa::{Action, Deed};

use crate::{Sprite, canvas::FRAMES};

type Rows = &'static [&'static str];

const SIDE: usize = 16;

/// Small, middling and large.
#[rustfmt::skip]
const BODIES: [Rows; 3] = [
    &[
        "..----..",
        ".-####-.",
        "-######-",
        "-######-",
        "-#####+-",
        "-+###++-",
        ".-++++-.",
        "..----..",
    ],
    &[
        "...----...",
        ".--####--.",
        ".-######-.",
        "-########-",
        "-########-",
        "-#######+-",
        "-+#####++-",
        ".-++##++-.",
        ".--++++--.",
        "...----...",
    ],
    &[
        "....----....",
        "..--####--..",
        ".-########-.",
        ".-######+#-.",
        "-##########-",
        "-##########-",
        "-#########+-",
        "-+#+#####++-",
        ".-+#####++-.",
        ".-++++++++-.",
        "..--++++--..",
        "....----....",
    ],
];

const STILL: Rows = &["......", "..-..."];
const BEAT: [Rows; FRAMES] = [
    &["..++..", ".+....", "..-..."],
    &["..++..", "..+...", "...-.."],
    &["..++..", "....+.", "...-.."],
    &["..++..", "...+..", ".--..."],
];
const LEFT: [Rows; 2] = [&["..++..", "..+...", ".-...."], &["..++..", "-++...", "......"]];
const RIGHT: [Rows; 2] = [&["..++..", "...+..", "....-."], &["..++..", "...++-", "......"]];
/// It glows as it makes energy.
const NUCLEUS: [Rows; FRAMES] = [&["--", "--"], &["+-", "-+"], &["-+", "+-"], &["oo", "oo"]];
/// It parts as the cell has a child.
const DIVISION: [Rows; FRAMES] = [&[".oo.", ".oo."], &["oooo", ".oo."], &["o--o", "o--o"], &["o..o", "o..o"]];
const MOUTH: [Rows; FRAMES] =
    [&[".oo.", "...."], &["oxxo", ".oo."], &[".xx.", ".oo."], &["xxxx", "oxxo", ".oo."]];
const STING: [Rows; FRAMES] = [
    &["....", "....", ".++."],
    &["....", ".++.", ".##."],
    &[".++.", ".##.", "####"],
    &[".##.", ".##.", "####"],
];

#[derive(Clone, Copy)]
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

/// By size, pose and frame.
static SPRITES: LazyLock<[[[Sprite; FRAMES]; POSES.len()]; BODIES.len()]> = LazyLock::new(|| {
    BODIES.map(|body| POSES.map(|pose| std::array::from_fn(|frame| compose(body, pose, frame))))
});

fn compose(body: Rows, pose: Pose, frame: usize) -> Sprite {
    let (front, back) = ((SIDE - body.len()) / 2, (SIDE + body.len()) / 2);
    let (tail, nucleus) = match pose {
        Pose::Bask => (STILL, NUCLEUS[frame]),
        Pose::Swim => (BEAT[frame], NUCLEUS[3]),
        Pose::Left => (LEFT[frame % 2], NUCLEUS[3]),
        Pose::Right => (RIGHT[frame % 2], NUCLEUS[3]),
        Pose::Eat | Pose::Sting => (BEAT[0], NUCLEUS[3]),
        Pose::Divide => (STILL, DIVISION[frame]),
    };
    let cell =
        Sprite::blank(SIDE).with_centred(body, front).with_centred(tail, back - 1).with_centred(nucleus, 7);
    match pose {
        Pose::Eat => cell.with_centred(MOUTH[frame], front),
        Pose::Sting => cell.with_centred(STING[frame], front - 2),
        _ => cell,
    }
}

pub(super) fn all() -> impl Iterator<Item = &'static Sprite> {
    SPRITES.iter().flatten().flatten()
}

pub(super) fn of(tier: usize, deed: Deed, frame: usize) -> &'static Sprite {
    let pose = match deed {
        Deed::Act(Action::Move) => Pose::Swim,
        Deed::Act(Action::TurnLeft) => Pose::Left,
        Deed::Act(Action::TurnRight) => Pose::Right,
        Deed::Act(Action::Eat | Action::Feed) => Pose::Eat,
        Deed::Act(Action::Attack) => Pose::Sting,
        Deed::Spawn => Pose::Divide,
        _ => Pose::Bask,
    };
    &SPRITES[tier][pose as usize][frame]
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_size_and_pose_looks_different_and_moves_within_a_cycle() {
        let pixels = |sprite: &Sprite| (0..256).map(|at| sprite.pixel(at % 16, at / 16)).collect::<Vec<_>>();
        let at_rest: BTreeSet<_> =
            SPRITES.iter().flatten().map(|frames| pixels(&frames[FRAMES - 1])).collect();
        assert_eq!(at_rest.len(), BODIES.len() * POSES.len());
        for frames in SPRITES.iter().flatten() {
            assert!(frames.array_windows().all(|[before, after]| pixels(before) != pixels(after)));
        }
    }
}

//! The sprites that show what a Creature is doing.

use crate::{Sprite, sprite::Sketch};

/// Food in a hand.
pub static MORSEL: Sprite =
    Sprite::new(|| Sketch::default().disc([0.0; 2], 0.38, -0.2).disc([-0.05, 0.05], 0.27, 0.0));

pub static WOUND: Sprite = Sprite::new(|| Sketch::default().rays(7, [0.0, 0.46], [0.12, 0.015], 0.0));

pub static GRIP: Sprite = Sprite::new(|| Sketch::default().ring(0.42, 0.06));

pub static SLEEP: Sprite = Sprite::new(|| {
    let letter = |sketch: Sketch, ([x, y], half): ([f32; 2], f32)| {
        let corners =
            [[x - half, y + half], [x + half, y + half], [x - half, y - half], [x + half, y - half]];
        corners.array_windows().fold(sketch, |it, &ends| it.line(ends, [0.04; 2], 0.0))
    };
    [([-0.2, -0.18], 0.2), ([0.27, 0.28], 0.13)].into_iter().fold(Sketch::default(), letter)
});

/// What a sprinter leaves behind it.
pub static WAKE: Sprite = Sprite::new(|| {
    let middle = Sketch::default().line([[0.0, 0.43], [0.0, -0.43]], [0.06, 0.01], 0.0);
    middle.pair(|it, side| it.line([[0.33 * side, 0.35], [0.37 * side, -0.25]], [0.04, 0.01], 0.0).faint(0.7))
});

pub static STAR: Sprite = Sprite::new(|| Sketch::default().rays(5, [0.0, 0.45], [0.17, 0.02], 0.0));

/// Stands for all Creatures.
pub static EMBLEM: Sprite = Sprite::new(|| {
    let fins =
        Sketch::default().pair(|it, side| it.line([[0.0, 0.12], [0.3 * side, 0.0]], [0.07, 0.04], 0.3));
    let tail =
        fins.pair(|it, side| it.line([[0.08, -0.28], [0.12 + 0.15 * side, -0.42]], [0.04, 0.045], 0.3));
    let body = tail.curve([[0.0, 0.24], [-0.08, -0.05], [0.08, -0.28]], [0.19, 0.05], 0.0).outlined(0.03);
    body.pair(|it, side| it.eye([0.11 * side, 0.3], 0.075, [0.0, 1.0]))
});

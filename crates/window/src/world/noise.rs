//! A small texture that tiles, from which the ground's shader takes its light and its grain.

use bevy::math::{IVec2, Vec2};
use tidepool_art::{Picture, grain};

const SIDE: usize = 256;

fn random(square: IVec2, period: i32, salt: u32) -> f32 {
    let square = square.rem_euclid(IVec2::splat(period)).as_uvec2();
    (grain(square.x + 977 * salt, square.y) & 0xffff) as f32 / 65_535.0
}

/// Smooth hills, `period` of them along a side.
fn hills(place: Vec2, period: i32, salt: u32) -> f32 {
    let (square, within) = ((place * period as f32).floor().as_ivec2(), (place * period as f32).fract_gl());
    let share = within * within * (3.0 - 2.0 * within);
    let row = |y: i32| {
        let [west, east] = [0, 1].map(|x| random(square + IVec2::new(x, y), period, salt));
        west + (east - west) * share.x
    };
    row(0) + (row(1) - row(0)) * share.y
}

/// Bright where two scattered points are equally near, as sunlight is under ripples.
fn net(place: Vec2, period: i32) -> f32 {
    let (place, mut nearest) = (place * period as f32, [f32::MAX; 2]);
    for square in (0..9).map(|at| place.floor().as_ivec2() + IVec2::new(at % 3 - 1, at / 3 - 1)) {
        let distance = place
            .distance(square.as_vec2() + Vec2::new(random(square, period, 1), random(square, period, 2)));
        nearest = [nearest[0].min(distance), nearest[1].min(nearest[0].max(distance))];
    }
    (1.0 - 2.2 * (nearest[1] - nearest[0])).max(0.0).powi(3)
}

/// Red is a net of light, green and blue are hills, and opacity is a fine grain.
pub(super) fn picture() -> Picture {
    Picture::from_fn(SIDE, SIDE, |x, y| {
        let place = Vec2::new(x as f32, y as f32) / SIDE as f32;
        let bend = Vec2::new(hills(place, 8, 3), hills(place, 8, 4));
        let fine = 0.5 * (hills(place, 32, 5) + hills(place, 96, 6));
        [net(place + bend * 0.09, 7), bend.x, bend.y, fine].map(|it| (it * 255.0) as u8)
    })
}

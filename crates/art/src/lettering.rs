//! Captions for pictures, in a few letters drawn as curves. A font would be far larger than they need.

use crate::{
    Canvas, Capsule, Rgba,
    capsule::{Point, between, curve},
};

/// Each stroke is a run of x and y digits that it curves by, and a repeated point is a corner. The baseline
/// is at 2, and small letters reach 6.
const GLYPHS: &[(char, &str)] = &[
    ('0', "28 08 02 42 48 28"),
    ('1', "17 38 38 32"),
    ('2', "07 18 48 45 02 02 42"),
    ('3', "07 18 48 45 15, 15 45 42 12 03"),
    ('4', "32 38 38 04 04 44"),
    ('5', "48 08 08 05 05 26 46 42 12 03"),
    ('6', "38 08 02 42 45 26 04"),
    ('7', "08 48 48 12"),
    ('8', "25 05 08 48 45 25, 25 05 02 42 45 25"),
    ('9', "12 42 48 08 05 24 46"),
    ('.', "02 02"),
    ('a', "46 42, 45 36 06 02 32 43"),
    ('c', "36 06 02 32"),
    ('d', "48 42, 45 36 06 02 32 43"),
    ('e', "04 44 44 46 06 02 32"),
    ('f', "38 18 16 12, 06 36"),
    ('g', "46 42 40 10, 45 36 06 02 32 43"),
    ('h', "08 02, 05 16 46 44 42"),
    ('i', "06 02, 08 08"),
    ('l', "08 02"),
    ('m', "06 02, 05 16 36 34 32, 35 46 66 64 62"),
    ('n', "06 02, 05 16 46 44 42"),
    ('o', "26 06 02 42 46 26"),
    ('r', "06 02, 04 16 36"),
    ('s', "36 06 04 34 32 02"),
    ('t', "17 14 12 32, 06 36"),
    ('u', "06 04 02 32 43, 46 42"),
    ('y', "06 22, 46 10 00"),
];
/// In the units of the glyphs.
const HEIGHT: f32 = 6.0;
const GAP: f32 = 1.9;
const THICKNESS: f32 = 0.42;

fn strokes(letter: char) -> impl Iterator<Item = Vec<Point>> {
    let point = |digits: &str| [0, 1].map(|at| f32::from(digits.as_bytes()[at] - b'0'));
    let glyph = GLYPHS.iter().filter(move |glyph| glyph.0 == letter);
    glyph
        .flat_map(|glyph| glyph.1.split(','))
        .map(move |stroke| stroke.split_whitespace().map(point).collect())
}

fn advance(letter: char) -> f32 {
    strokes(letter).flatten().map(|[x, _]| x).reduce(f32::max).unwrap_or(1.5) + GAP
}

/// Of `text` with digits `height` cells high.
pub(crate) fn width(text: &str, height: f32) -> f32 {
    (text.chars().map(advance).sum::<f32>() - GAP) * height / HEIGHT
}

/// From the left end of its baseline.
pub(crate) fn write(text: &str, mut pen: Point, height: f32, colour: Rgba, canvas: &mut dyn Canvas) {
    let unit = height / HEIGHT;
    for letter in text.chars() {
        for stroke in strokes(letter) {
            let bends = stroke.windows(3).flat_map(|it| {
                let bend = [between(it[0], it[1], 0.5), it[1], between(it[1], it[2], 0.5)];
                (0..=4_u8).map(move |step| curve(bend, f32::from(step) / 4.0))
            });
            let points = [stroke[0]].into_iter().chain(bends).chain(stroke.last().copied());
            let points = Vec::from_iter(points.map(|[x, y]| [pen[0] + x * unit, pen[1] + (y - 2.0) * unit]));
            for ends in points.windows(2) {
                canvas.capsule(Capsule::new([ends[0], ends[1]], [THICKNESS * unit; 2], colour));
            }
        }
        pen[0] += advance(letter) * unit;
    }
}

/// Writes which `cycle` a picture shows in its lower left corner.
pub fn caption(picture: &mut crate::Picture, cycle: tidepool_sim::Cycle) {
    let (text, [side, bottom]) = (format!("cycle {cycle}"), picture.size().map(|it| it as f32));
    let height = (side / 60.0).clamp(7.0, 22.0);
    let canvas = &mut crate::raster::Raster::new(picture, [0.0, bottom], 1.0);
    let plate = [1.8 * height, 1.4 * height + width(&text, height)].map(|x| [x, 1.6 * height]);
    canvas.capsule(Capsule::new(plate, [1.1 * height; 2], [8, 12, 20, 255]));
    write(&text, [1.6 * height, 1.15 * height], height, [230, 238, 246, 255], canvas);
}

#[cfg(test)]
pub(crate) fn can_write(text: &str) -> bool {
    text.chars().all(|letter| letter == ' ' || strokes(letter).next().is_some())
}

//! A page cannot read the system's fonts, and one with all of Chinese would double its download. So the
//! browser draws the few letters that are needed, and they are traced into a TrueType font.

use std::collections::BTreeSet;

use wasm_bindgen::{Clamped, prelude::*};
use web_sys::HtmlCanvasElement;

/// A letter is drawn on a square of so many pixels, with so many below its baseline.
const SIDE: i16 = 64;
const DESCENT: i16 = 8;
/// The font's units in a pixel.
const UNIT: i16 = 16;

#[wasm_bindgen]
extern "C" {
    type Pen;
    #[wasm_bindgen(method, setter)]
    fn set_font(this: &Pen, font: &str);
    #[wasm_bindgen(method, js_name = clearRect)]
    fn clear(this: &Pen, x: i16, y: i16, width: i16, height: i16);
    #[wasm_bindgen(method, js_name = fillText)]
    fn write(this: &Pen, text: &str, x: i16, y: i16);
    #[wasm_bindgen(method, js_name = getImageData)]
    fn image(this: &Pen, x: i16, y: i16, width: i16, height: i16) -> Image;

    type Image;
    #[wasm_bindgen(method, getter)]
    fn data(this: &Image) -> Clamped<Vec<u8>>;
}

pub fn traced(letters: &BTreeSet<char>) -> Option<Vec<u8>> {
    let canvas: HtmlCanvasElement = super::dom::document().create_element("canvas").ok()?.unchecked_into();
    let pen: Pen = canvas.get_context("2d").ok()??.unchecked_into();
    pen.set_font(&format!("{SIDE}px sans-serif"));
    let trace = |letter: &char| {
        pen.clear(0, 0, SIDE, SIDE);
        pen.write(&letter.to_string(), 0, SIDE - DESCENT);
        glyph(&pen.image(0, 0, SIDE, SIDE).data())
    };
    Some(font(letters, &Vec::from_iter(letters.iter().map(trace))))
}

fn shorts(numbers: impl IntoIterator<Item = i16>) -> Vec<u8> {
    numbers.into_iter().flat_map(i16::to_be_bytes).collect()
}

fn longs(numbers: impl IntoIterator<Item = u32>) -> Vec<u8> {
    numbers.into_iter().flat_map(u32::to_be_bytes).collect()
}

/// Each run of ink in a row of pixels is a rectangle.
fn glyph(rgba: &[u8]) -> Vec<u8> {
    let mut corners = Vec::new();
    for (row, y) in rgba.chunks(4 * SIDE as usize).rev().zip(-DESCENT..) {
        let (ink, mut west) = (Vec::from_iter(row.chunks(4).map(|pixel| pixel[3] >= 128)), 0);
        for run in ink.chunk_by(bool::eq) {
            let east = west + run.len() as i16;
            corners.extend([[west, y], [west, y + 1], [east, y + 1], [east, y]].iter().filter(|_| run[0]));
            west = east;
        }
    }
    let contours = corners.len() as i16 / 4;
    let bounds = [0, -DESCENT, SIDE, SIDE - DESCENT].map(|it| it * UNIT);
    let steps = |axis: usize| {
        corners
            .iter()
            .scan(0, move |last, it: &[i16; 2]| Some((it[axis] - std::mem::replace(last, it[axis])) * UNIT))
    };
    let (ends, no_hints, on_the_curve) = ((0..contours).map(|at| 4 * at + 3), [0], vec![1; corners.len()]);
    let head = shorts([contours].into_iter().chain(bounds).chain(ends).chain(no_hints));
    [head, on_the_curve, shorts(steps(0).chain(steps(1)))].concat()
}

/// The least tables that a font has. Its first glyph is the empty one.
fn font(letters: &BTreeSet<char>, glyphs: &[Vec<u8>]) -> Vec<u8> {
    let (count, em, top, bottom) =
        (glyphs.len() as u32, SIDE * UNIT, (SIDE - DESCENT) * UNIT, -DESCENT * UNIT);
    let groups = letters.iter().zip(1..).flat_map(|(&letter, glyph)| [letter.into(), letter.into(), glyph]);
    let ends = glyphs.iter().scan(0, |end, it| {
        *end += it.len() as u32;
        Some(*end)
    });
    let head = [
        longs([1 << 16, 0, 0, 0x5f0f_3cf5]),
        shorts([0, em]),
        vec![0; 16],
        shorts([0, bottom, em, top, 0, 8, 2, 1, 0]),
    ];
    let tables: [(&[u8; 4], Vec<u8>); 7] = [
        (
            b"cmap",
            [
                shorts([0, 1, 3, 10, 0, 12, 12, 0]),
                longs([16 + 12 * count, 0, count].into_iter().chain(groups)),
            ]
            .concat(),
        ),
        (b"glyf", glyphs.concat()),
        (b"head", head.concat()),
        (b"hhea", shorts([1, 0, top, bottom, 0, em, 0, 0, em, 1, 0, 0, 0, 0, 0, 0, 0, 1])),
        (b"hmtx", shorts([em].into_iter().chain((0..=count).map(|_| 0)))),
        (b"loca", longs([0, 0].into_iter().chain(ends))),
        (b"maxp", shorts([0, 0x5000, count as i16 + 1])),
    ];
    let (mut directory, mut contents) = (shorts([1, 0, 7, 64, 2, 48]), Vec::new());
    for (tag, table) in &tables {
        let start = 12 + 16 * tables.len() + contents.len();
        directory.extend(tag.iter().copied().chain(longs([0, start as u32, table.len() as u32])));
        contents.extend(table);
        contents.resize(contents.len().next_multiple_of(4), 0);
    }
    [directory, contents].concat()
}

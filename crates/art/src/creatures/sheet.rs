//! A contact sheet: many bodies side by side, each with its number.

use tidepool_sim::{creatures::BodyPlan, organism::Colour};

use super::{draw_plan, frame};
use crate::{Picture, Rgba, organism_colour, raster::Raster};

/// Neighbouring tiles alternate.
const GROUNDS: [Rgba; 2] = [[10, 13, 19, 255], [17, 22, 32, 255]];
const INK: Rgba = [146, 158, 176, 255];
/// Pixels to a cell at which a sprite's pixel is one of the picture's.
const NATIVE_SCALE: f32 = 24.0;
const MARGIN: usize = 8;
/// Three pixels by five, row by row from the highest bit.
const DIGITS: [u16; 10] = [0x7b6f, 0x2c97, 0x73e7, 0x73cf, 0x5bc9, 0x79cf, 0x79ef, 0x7249, 0x7bef, 0x7bcf];

/// Draws the bodies at one scale, row by row, facing up.
pub fn contact_sheet(bodies: &[(u64, BodyPlan, Colour)]) -> Picture {
    let widest = bodies.iter().map(|(_, plan, _)| frame(plan).1).fold(2.0, f32::max);
    let columns = (1..).find(|columns| columns * columns >= bodies.len()).unwrap_or(1);
    let rows = bodies.len().div_ceil(columns).max(1);
    let tile_at = |zoom: f32| (widest * NATIVE_SCALE * zoom).ceil() as usize + 2 * MARGIN;
    let fits = |&zoom: &f32| tile_at(zoom) * columns <= Picture::MAX_SIDE;
    let zoom = [4.0, 3.0, 2.0, 1.0, 0.5]
        .into_iter()
        .find(|zoom| fits(zoom) && tile_at(*zoom) <= 400)
        .unwrap_or(0.25);
    let tile = tile_at(zoom);

    let mut picture =
        Picture::from_fn(columns * tile, rows * tile, |x, y| GROUNDS[(x / tile + y / tile) % 2]);
    for (index, (number, plan, colour)) in bodies.iter().enumerate() {
        let (corner, scale) = ([index % columns * tile, index / columns * tile], NATIVE_SCALE * zoom);
        let ([x, y], _) = frame(plan);
        let middle = corner.map(|at| (at + tile / 2) as f32);
        let mut raster = Raster::new(&mut picture, [middle[0] - x * scale, middle[1] + y * scale], scale);
        draw_plan(plan, organism_colour(*colour), &mut raster);
        write_number(&mut picture, *number, corner, tile);
    }
    picture
}

/// In the top left of a tile, if it fits.
fn write_number(picture: &mut Picture, number: u64, corner: [usize; 2], tile: usize) {
    let (digits, width) = (number.to_string(), picture.size()[0]);
    let Some(dot) = [2, 1].into_iter().find(|dot| digits.len() * 4 * dot + 4 <= tile && 50 * dot <= tile)
    else {
        return;
    };
    for (place, digit) in digits.bytes().enumerate() {
        for (x, y) in (0..3 * dot).flat_map(|x| (0..5 * dot).map(move |y| (x, y))) {
            if DIGITS[usize::from(digit - b'0')] >> (14 - y / dot * 3 - x / dot) & 1 == 1 {
                picture.pixels_mut()[(corner[1] + 4 + y) * width + corner[0] + 4 + place * 4 * dot + x] = INK;
            }
        }
    }
}

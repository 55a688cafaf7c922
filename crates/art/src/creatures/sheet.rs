//! A contact sheet: many bodies side by side, each with its number.

use tidepool_sim::organism::Colour;

use super::Figure;
use crate::{Picture, Rgba, lettering, organism_colour, raster::Raster};

/// Neighbouring tiles alternate.
const GROUNDS: [Rgba; 2] = [[10, 13, 19, 255], [17, 22, 32, 255]];
const INK: Rgba = [146, 158, 176, 255];
/// In pixels.
const LARGEST_TILE: usize = 300;

/// Draws the bodies at one scale, row by row.
pub fn contact_sheet(bodies: &[(u64, Figure, Colour)]) -> Picture {
    let widest = bodies.iter().map(|(_, figure, _)| figure.frame().1).fold(2.0, f32::max);
    let square = (1..).find(|columns| columns * columns >= bodies.len()).unwrap_or(1);
    // A little wider is better than a ragged last row.
    let columns =
        (square..square + 2).find(|&columns| bodies.len().is_multiple_of(columns)).unwrap_or(square);
    let (rows, tile) =
        (bodies.len().div_ceil(columns).max(1), (Picture::MAX_SIDE / columns).min(LARGEST_TILE));
    let mut picture =
        Picture::from_fn(columns * tile, rows * tile, |x, y| GROUNDS[(x / tile + y / tile) % 2]);
    let side = tile as f32;
    for (index, (number, figure, colour)) in bodies.iter().enumerate() {
        let corner = [index % columns, index / columns].map(|tiles| tiles as f32 * side);
        let (([x, y], _), scale) = (figure.frame(), 0.92 * side / widest);
        let origin = [corner[0] + side / 2.0 - x * scale, corner[1] + side / 2.0 + y * scale];
        figure.draw(organism_colour(*colour), &mut Raster::new(&mut picture, origin, scale));
        let digits = number.to_string();
        let height = ((side - 12.0) / lettering::width(&digits, 1.0)).min(11.0).min(side / 8.0);
        lettering::write(
            &digits,
            [6.0, -6.0 - height],
            height,
            INK,
            &mut Raster::new(&mut picture, corner, 1.0),
        );
    }
    picture
}

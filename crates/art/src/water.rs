//! Pictures with a pixel for each cell: the water, and the specks that life is from very far.

use tidepool_sim::{Internal, Simulation, world::Extent};

use crate::{
    Colouring, Feature, Picture, Style, blend,
    colouring::Dye,
    ground::{food_colour, wall_colour},
    palette::faded,
    terrain,
};

/// Shades of pH. It is odd, so that one is exactly neutral.
const SHADES: usize = 511;

/// Finds the pixel of a place, in a picture that is no larger than a texture can be.
pub(crate) struct Chart {
    cells: [usize; 2],
    pub(crate) pixels: [usize; 2],
    per_cell: [f32; 2],
}

impl Chart {
    pub(crate) fn new(extent: Extent, most: usize) -> Self {
        let cells = [extent.width, extent.height].map(usize::from);
        let pixels = cells.map(|cells| cells.min(most).min(Picture::MAX_SIDE));
        Self { cells, pixels, per_cell: [0, 1].map(|axis| pixels[axis] as f32 / cells[axis] as f32) }
    }

    /// The value of one cell for each pixel.
    pub(crate) fn sample<T: Copy>(&self, cells: &[T]) -> Vec<T> {
        let ([columns, rows], [width, height]) = (self.cells, self.pixels);
        let row = |y: usize| {
            (0..width).map(move |x| cells[(rows - 1 - y * rows / height) * columns + x * columns / width])
        };
        (0..height).flat_map(row).collect()
    }

    fn index(&self, place: [f32; 2]) -> usize {
        let [x, y] =
            [0, 1].map(|axis| ((place[axis] * self.per_cell[axis]) as usize).min(self.pixels[axis] - 1));
        (self.pixels[1] - 1 - y) * self.pixels[0] + x
    }
}

/// The colour of the pH, with north at the top and at `most` pixels a side. Stuff is a
/// wash on it. It is meant to be blended from pixel to pixel, and across a world's seam.
pub(crate) fn water(world: &Simulation, style: Style, most: usize) -> Picture {
    let (chart, ph, range) = (Chart::new(world.extent(), most), world.ph(), &world.settings().ph);
    let (Chart { cells: [columns, rows], pixels: [width, height], .. }, palette) = (&chart, style.palette);
    let is_land = style.shows(Feature::Gack) && terrain::is_land(world);
    let shade =
        |share: f32| if is_land { palette.ph_over(terrain::bed(palette), share) } else { palette.ph(share) };
    let shades: [_; SHADES] = std::array::from_fn(|at| shade(at as f32 / (SHADES - 1) as f32));
    let shown = f64::from(u8::from(style.shows(Feature::Ph)));
    let (middle, per_ph) =
        ((range.min + range.max) / 2.0, shown * SHADES as f64 / (range.max - range.min).max(1e-6));

    let sampled: Vec<usize> = (0..*width).map(|x| x * columns / width).collect();
    let mut picture = Picture::filled(*width, *height, [0; 4]);
    for (y, line) in picture.pixels_mut().chunks_mut(*width).enumerate() {
        let row = &ph[(rows - 1 - y * rows / height) * columns..];
        for (pixel, &x) in line.iter_mut().zip(&sampled) {
            // A cast to a small type is the quicker.
            let shade = ((row[x].value() - middle) * per_ph + SHADES as f64 / 2.0) as u16;
            *pixel = shades[usize::from(shade).min(SHADES - 1)];
        }
    }
    if style.shows(Feature::Stuff) {
        let colour = terrain::wash_colour(palette);
        for (pixel, share) in picture.pixels_mut().iter_mut().zip(meadows(world, &chart)) {
            *pixel = blend(*pixel, colour, f32::from(share) / 255.0);
        }
    }
    picture
}

/// The wash of each pixel, blurred, as single plants would be mere noise.
fn meadows(world: &Simulation, chart: &Chart) -> Vec<u8> {
    let ([width, height], mut wash) = (chart.pixels, Vec::new());
    world.each_stuff(|plant| {
        wash.resize(width * height, 0);
        wash[chart.index(plant.cell.centre())] = terrain::wash(plant);
    });
    blur(&mut wash, width, 2);
    wash
}

/// Each of the `passes` mixes every value with its neighbours, across the edges too.
pub(crate) fn blur(values: &mut [u8], width: usize, passes: usize) {
    let mix = |own: &mut [u8], before: &[u8], after: &[u8]| {
        for ((own, &before), &after) in own.iter_mut().zip(before).zip(after) {
            *own = ((u16::from(before) + 2 * u16::from(*own) + u16::from(after) + 2) / 4) as u8;
        }
    };
    let mut padded = Vec::new();
    // Along each row, and then from row to row.
    for (length, stride) in
        [(width, 1), (values.len(), width)].repeat(if values.is_empty() { 0 } else { passes })
    {
        for line in values.chunks_mut(length) {
            padded.clear();
            [&line[length - stride..], line, &line[..stride]]
                .into_iter()
                .for_each(|it| padded.extend_from_slice(it));
            mix(line, &padded, &padded[2 * stride..]);
        }
    }
}

/// Walls, food and organisms on a clear ground, laid out like [`water`].
pub(crate) fn specks(world: &Simulation, style: Style, most: usize) -> Picture {
    let chart = Chart::new(world.extent(), most);
    let mut picture = Picture::filled(chart.pixels[0], chart.pixels[1], [0; 4]);
    let pixels = picture.pixels_mut();
    if style.shows(Feature::Food) {
        let colour = faded(food_colour(style.palette), 150);
        world.each_food(|cell, _| pixels[chart.index(cell.centre())] = colour);
    }
    if style.shows(Feature::Walls) {
        world.each_wall(|cell| pixels[chart.index(cell.centre())] = wall_colour(style.palette));
    }
    // So far out, a species is all that can be told.
    let by_species =
        style.colouring == Colouring::Natural && world.species().iter().filter(|it| it.1 > 0).count() > 1;
    let colouring = if by_species { Colouring::Species } else { style.colouring };
    let mut dye = Dye::new(world, Style { colouring, ..style });
    let shown: Vec<bool> =
        tidepool_sim::Kind::ALL.iter().map(|&kind| style.shows(Feature::Life(kind))).collect();
    world.each_organism(|it| {
        if !shown[it.kind as usize] {
            return;
        }
        // A body of many cells covers as many, or a world of them would look empty.
        let (colour, reach, [x, y]) = (dye.of(it), it.radius as i32, it.centre);
        for north in -reach..=reach {
            for east in (-reach..=reach).filter(|east| east * east + north * north <= reach * reach + 1) {
                pixels[chart.index([x + east as f32, y + north as f32])] = colour;
            }
        }
    });
    picture
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Settings;

    use super::*;

    #[test]
    fn from_very_far_a_body_is_larger_than_a_single_cell() {
        let lit = |found: fn(&mut Settings)| {
            let mut settings = Settings::default();
            found(&mut settings);
            let picture = specks(&Simulation::new(&settings, 1).unwrap(), Style::default(), 256);
            picture.pixels().iter().filter(|pixel| pixel[3] > 0).count()
        };
        assert_eq!(lit(|settings| settings.protozoa.founders = 20), 20);
        assert!(lit(|settings| settings.creatures.founders = 20) > 60);
    }
}

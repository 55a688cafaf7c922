//! Smooth seeded noise that joins up across the edges of the world.

use crate::{
    dice::Dice,
    quantities::{Cell, Extent},
};

/// Each octave has twice the detail of the one before, at this weight.
const WEIGHTS: [f64; 3] = [1.0, 0.45, 0.18];

/// Octaves of gradient noise.
pub(super) struct Noise(Vec<Octave>);

/// A lattice of random slopes, stretched over the world.
struct Octave {
    knots: [usize; 2],
    knots_per_cell: [f64; 2],
    /// Gradient noise is 0 on every knot, so the octaves' knots must not line up.
    shift: [f64; 2],
    slopes: Vec<[f32; 2]>,
}

impl Noise {
    pub(super) fn new(extent: Extent, wavelength: u32, dice: &mut Dice) -> Self {
        Self(
            (0..WEIGHTS.len())
                .map(|octave| Octave::new(extent, (wavelength >> octave).max(2), dice))
                .collect(),
        )
    }

    pub(super) fn at(&self, cell: Cell) -> f64 {
        self.0.iter().zip(WEIGHTS).map(|(octave, weight)| octave.at(cell) * weight).sum()
    }
}

impl Octave {
    fn new(extent: Extent, wavelength: u32, dice: &mut Dice) -> Self {
        let cells = [extent.width, extent.height].map(u32::from);
        let knots = cells.map(|cells| cells.div_ceil(wavelength) as usize);
        Self {
            knots,
            knots_per_cell: [0, 1].map(|axis| knots[axis] as f64 / f64::from(cells[axis])),
            shift: [dice.unit(), dice.unit()],
            slopes: (0..knots[0] * knots[1])
                .map(|_| [dice.spread(1.0) as f32, dice.spread(1.0) as f32])
                .collect(),
        }
    }

    fn at(&self, cell: Cell) -> f64 {
        let x = f64::from(cell.x) * self.knots_per_cell[0] + self.shift[0];
        let y = f64::from(cell.y) * self.knots_per_cell[1] + self.shift[1];
        let (column, row) = (x as usize, y as usize);
        let height = |column: usize, row: usize| {
            let [east, north] = self.slopes[row % self.knots[1] * self.knots[0] + column % self.knots[0]];
            f64::from(east) * (x - column as f64) + f64::from(north) * (y - row as f64)
        };
        let along = |row: usize| blend(height(column, row), height(column + 1, row), x - column as f64);
        blend(along(row), along(row + 1), y - row as f64)
    }
}

fn blend(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share * share * (3.0 - 2.0 * share)
}

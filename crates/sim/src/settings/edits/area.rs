//! Where a brush goes.

use serde::{Deserialize, Serialize};

use super::EditError;
use crate::quantities::{Cell, Extent};

/// A set of cells. It stops at the edges of the world, and does not wrap.
// Recordings and links store these by position: add new ones at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Area {
    /// What a round brush covers on straight lines from each cell of `path` to the next. With a
    /// `radius` of 0 it is one cell wide.
    Stroke { path: Vec<Cell>, radius: u8 },
    /// Between two opposite corners, which are part of it.
    Rectangle([Cell; 2]),
    /// The whole world.
    Everywhere,
    /// Any cells, as rows from west to east. Each is its y, its first x and its last x.
    Rows(Vec<[u16; 3]>),
}

impl Area {
    /// The greatest radius of a stroke, in cells.
    pub const MAX_RADIUS: u8 = 64;
    /// The most cells that the middle of a stroke passes through.
    pub const MAX_LENGTH: usize = 16_384;

    /// One dab of a round brush.
    pub fn spot(cell: Cell, radius: u8) -> Self {
        Self::Stroke { path: vec![cell], radius }
    }

    /// Its cells in a world of `extent`, each once, in the order of [`Extent::cells`].
    pub fn cells(&self, extent: Extent) -> Vec<Cell> {
        let runs = self.runs(extent).into_iter();
        runs.flat_map(|(first, last)| (first.x..=last).map(move |x| Cell { x, ..first })).collect()
    }

    /// The same cells as runs from west to east, each as its first cell and its last x.
    pub fn runs(&self, extent: Extent) -> Vec<(Cell, u16)> {
        let mut spans = self.spans(extent);
        spans.sort_unstable();
        let mut runs: Vec<(Cell, u16)> = Vec::new();
        for [y, west, east] in spans {
            let (west, east) = (west.max(0), east.min(i32::from(extent.width) - 1));
            if west > east || !(0..extent.height.into()).contains(&y) {
                continue;
            }
            match runs.last_mut() {
                Some((first, last)) if i32::from(first.y) == y && west <= i32::from(*last) + 1 => {
                    *last = (*last).max(east as u16);
                }
                _ => runs.push((Cell { x: west as u16, y: y as u16 }, east as u16)),
            }
        }
        runs
    }

    /// Rows as y, west and east. They may overlap, and reach outside the world.
    fn spans(&self, extent: Extent) -> Vec<[i32; 3]> {
        match self {
            Self::Everywhere => (0..extent.height.into()).map(|y| [y, 0, i32::MAX]).collect(),
            Self::Rows(rows) => rows.iter().map(|row| row.map(i32::from)).collect(),
            Self::Rectangle([a, b]) => {
                let (west, east) = (a.x.min(b.x).into(), a.x.max(b.x).into());
                (a.y.min(b.y)..=a.y.max(b.y)).map(|y| [y.into(), west, east]).collect()
            }
            Self::Stroke { path, radius } => {
                let radius = i32::from(*radius);
                // Half a cell more than the radius gives a disc with no lone cell at each pole.
                let disc = (-radius..=radius).map(|dy| (dy, (radius * radius + radius - dy * dy).isqrt()));
                let disc: Vec<(i32, i32)> = disc.collect();
                let stamp = |[x, y]: [i32; 2]| disc.iter().map(move |(dy, dx)| [y + dy, x - dx, x + dx]);
                trace(path).take(Self::MAX_LENGTH).flat_map(stamp).collect()
            }
        }
    }

    pub(super) fn check_limits(&self) -> Result<(), EditError> {
        let Self::Stroke { path, radius } = self else { return Ok(()) };
        if *radius > Self::MAX_RADIUS {
            let cause = format!("{radius} is out of range; use a number from 0 to {}", Self::MAX_RADIUS);
            Err(EditError::new("radius", cause))
        } else if path.is_empty() {
            Err(EditError::new("path", "it has no cells"))
        } else if path.len() > Self::MAX_LENGTH || trace(path).nth(Self::MAX_LENGTH).is_some() {
            Err(EditError::new("path", format!("it is longer than the limit of {} cells", Self::MAX_LENGTH)))
        } else {
            Ok(())
        }
    }
}

/// The cells along `path`. Each shares a side with the last, so nothing slips through a thin wall.
fn trace(path: &[Cell]) -> impl Iterator<Item = [i32; 2]> {
    let point = |cell: &Cell| [i32::from(cell.x), i32::from(cell.y)];
    let legs = path.array_windows().flat_map(move |[from, to]| {
        let ([x, y], [to_x, to_y]) = (point(from), point(to));
        let (across, steps) = (i64::from(x.abs_diff(to_x)), i64::from(x.abs_diff(to_x) + y.abs_diff(to_y)));
        (1..=steps).map(move |step| {
            let sideways = (2 * step * across + steps) / (2 * steps);
            [x + (to_x - x).signum() * sideways as i32, y + (to_y - y).signum() * (step - sideways) as i32]
        })
    });
    path.first().map(point).into_iter().chain(legs)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    const EXTENT: Extent = Extent { width: 7, height: 5 };

    fn map(area: Area) -> Vec<String> {
        let cells = area.cells(EXTENT);
        let marks: Vec<char> =
            EXTENT.cells().map(|cell| if cells.contains(&cell) { '#' } else { '.' }).collect();
        marks.chunks(7).map(String::from_iter).collect()
    }

    #[test]
    fn a_brush_is_round_and_stops_at_the_edge() {
        let expected = ["###....", "####...", "####...", "####...", "###...."];
        assert_eq!(map(Area::spot(Cell { x: 1, y: 2 }, 2)), expected);
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn a_thin_stroke_joins_its_ends_with_no_diagonal_gap(ends in [0..500u16, 0..500, 0..500, 0..500]) {
            let [x, y, to_x, to_y] = ends;
            let cells: Vec<[i32; 2]> = trace(&[Cell { x, y }, Cell { x: to_x, y: to_y }]).collect();
            prop_assert_eq!(cells.last(), Some(&[to_x.into(), to_y.into()]));
            prop_assert!(cells.array_windows().all(|[a, b]| a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]) == 1));
        }
    }
}

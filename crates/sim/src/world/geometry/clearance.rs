//! How far each cell is from a wall, which spares bodies in open water any search for one.

use bevy::math::BVec2;

use crate::{
    quantities::{Cell, Extent, Heading},
    world::Contents,
};

/// Beyond this, distances are not told apart.
const FAR: u8 = 24;

pub(in crate::world) struct Clearance {
    /// For each cell, the fewest steps in eight directions to a wall, up to [`FAR`].
    pub(super) steps: Vec<u8>,
    /// The same to a wall, or beyond an edge.
    pub(super) margins: Vec<u8>,
    /// Whether the seam of each axis is open anywhere.
    pub(super) wraps: BVec2,
}

impl Clearance {
    pub(in crate::world) fn survey(extent: Extent, contents: &[Contents]) -> Self {
        let mut steps: Vec<u8> =
            contents.iter().map(|&it| if it == Contents::Wall { 0 } else { FAR }).collect();
        let mut front: Vec<Cell> = extent.cells().filter(|&cell| steps[extent.index(cell)] == 0).collect();
        for distance in 1..FAR {
            let around =
                front.iter().flat_map(|&cell| Heading::ALL.map(|heading| extent.step(cell, heading)));
            let mut reach = |&cell: &Cell| {
                let known = &mut steps[extent.index(cell)];
                std::mem::replace(known, distance.min(*known)) == FAR
            };
            front = around.filter(&mut reach).collect();
        }
        let is_open = |x: u16, y: u16| steps[extent.index(Cell { x, y })] > 0;
        let Extent { width, height } = extent;
        let wraps = BVec2::new(
            (0..height).any(|y| is_open(0, y) && is_open(width - 1, y)),
            (0..width).any(|x| is_open(x, 0) && is_open(x, height - 1)),
        );
        let to_an_edge = |Cell { x, y }| (x + 1).min(y + 1).min(width - x).min(height - y);
        let margins =
            extent.cells().zip(&steps).map(|(cell, &steps)| to_an_edge(cell).min(steps.into()) as u8);
        Self { margins: margins.collect(), steps, wraps }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clearance_counts_steps_to_the_nearest_wall_across_the_seam() {
        let (extent, mut contents) = (Extent { width: 60, height: 3 }, vec![Contents::Empty; 180]);
        contents[1] = Contents::Wall;
        let Clearance { steps, .. } = Clearance::survey(extent, &contents);
        assert_eq!([0, 1, 4, 59, 30, 61, 124].map(|at| steps[at]), [1, 0, 3, 2, FAR, 1, 3]);
    }

    #[test]
    fn a_wall_along_the_whole_seam_ends_the_wrapping_of_that_axis() {
        let wraps = |walls: &[usize]| {
            let contents =
                (0..9).map(|at| if walls.contains(&at) { Contents::Wall } else { Contents::Empty });
            Clearance::survey(Extent { width: 3, height: 3 }, &contents.collect::<Vec<_>>()).wraps
        };
        assert_eq!(wraps(&[0, 3]), BVec2::TRUE);
        assert_eq!(wraps(&[0, 3, 8]), BVec2::new(false, true));
    }
}

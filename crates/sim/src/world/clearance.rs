//! How far each cell is from a wall, which spares bodies in open water any search for one.

use super::{Cell, Contents, Extent, Heading};

/// Beyond this, distances are not told apart.
const FAR: u8 = 24;

/// For each cell, the fewest steps in eight directions to a wall, up to [`FAR`].
pub(super) fn survey(extent: Extent, contents: &[Contents]) -> Vec<u8> {
    let mut steps: Vec<u8> = contents.iter().map(|&it| if it == Contents::Wall { 0 } else { FAR }).collect();
    let mut front: Vec<Cell> = extent.cells().filter(|&cell| steps[extent.index(cell)] == 0).collect();
    for distance in 1..FAR {
        let around = front.iter().flat_map(|&cell| Heading::ALL.map(|heading| extent.step(cell, heading)));
        let mut reach = |&cell: &Cell| {
            let known = &mut steps[extent.index(cell)];
            std::mem::replace(known, distance.min(*known)) == FAR
        };
        front = around.filter(&mut reach).collect();
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clearance_counts_steps_to_the_nearest_wall_across_the_seam() {
        let (extent, mut contents) = (Extent { width: 60, height: 3 }, vec![Contents::Empty; 180]);
        contents[1] = Contents::Wall;
        let steps = survey(extent, &contents);
        assert_eq!([0, 1, 4, 59, 30, 61, 124].map(|at| steps[at]), [1, 0, 3, 2, FAR, 1, 3]);
    }
}

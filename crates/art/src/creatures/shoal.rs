//! Where swimmers can be seen.

use tidepool_sim::{Internal, Kind, Settings, Simulation, Species, creatures::Part};

/// The side of the squares that they are counted in, in cells.
const SQUARE: usize = 8;

/// Whether its bodies can have joints.
pub fn swims(settings: &Settings, species: Species) -> bool {
    species.kind() == Kind::Creatures && Part::Joint.can_grow(&settings.of_species(species).creatures)
}

/// The middle of the densest group of Creatures with joints, if there are any.
pub fn densest_shoal(world: &Simulation) -> Option<[f32; 2]> {
    let [columns, rows] =
        [world.extent().width, world.extent().height].map(|it| usize::from(it).div_ceil(SQUARE));
    let mut squares = vec![(0_u32, [0.0; 2]); columns * rows];
    world.each_creature(|it| {
        if it.plan.count(Part::Joint) > 0 {
            let [x, y] = it.position.map(|at| at as usize / SQUARE);
            let (count, sum) = &mut squares[y.min(rows - 1) * columns + x.min(columns - 1)];
            (*count, *sum) = (*count + 1, [sum[0] + it.position[0], sum[1] + it.position[1]]);
        }
    });
    let around = |at: usize| {
        let near = |at: usize, limit: usize| at.saturating_sub(1)..(at + 2).min(limit);
        let near =
            near(at / columns, rows).flat_map(|y| near(at % columns, columns).map(move |x| y * columns + x));
        near.map(|at| squares[at])
            .fold((0, [0.0; 2]), |(count, [x, y]), it| (count + it.0, [x + it.1[0], y + it.1[1]]))
    };
    let (count, sum) = (0..squares.len()).map(around).max_by_key(|&(count, _)| count)?;
    (count > 0).then(|| sum.map(|sum| sum / count as f32))
}

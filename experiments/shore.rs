//! Where legs grip the land and fins push the water, do bodies on each come to differ?
//!
//! `shore [FIRST_SEED SEEDS CYCLES] [KEY=VALUE]...` runs shore.ron on seeds 1001 to 1010 for 15,000 cycles,
//! unless told otherwise. `links.shores=false links.gack_hinders_all=0` is the control: the same lakes, with the same water all around.

mod arguments;

use tidepool::{Cell, Cycle, Ground, Simulation};
use tidepool_lab::Sample;
use tidepool_sim::{Internal, creatures::Part};

use arguments::{Arguments, Failure};

const COMPARED: [Part; 3] = [Part::Leg, Part::Joint, Part::Fin];

/// Outside the lakes and in them: how many there are, and then the mean number of each part.
type Bodies = [[f64; 1 + COMPARED.len()]; 2];

fn run(&Arguments { ref settings, cycles, .. }: &Arguments, seed: u64) -> Result<Bodies, Failure> {
    let (mut world, mut bodies) = (Simulation::new(settings, seed)?, Bodies::default());
    world.stay_on_one_thread();
    world.run_to(Cycle(cycles));
    world.each_creature(|it| {
        let [x, y] = it.position.map(|at| at as u16);
        let sums = &mut bodies
            [usize::from(world.ground().get(world.extent().index(Cell { x, y })) == Some(&Ground::Wet))];
        let counts = [1].into_iter().chain(COMPARED.map(|part| it.plan.count(part)));
        sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count as f64);
    });
    for [living, parts @ ..] in &mut bodies {
        parts.iter_mut().for_each(|sum| *sum /= living.max(1.0));
    }
    Ok(bodies)
}

fn main() -> Result<(), Failure> {
    let world = concat!(env!("CARGO_MANIFEST_DIR"), "/experiments/shore.ron");
    let arguments @ Arguments { seeds, .. } =
        &Arguments::read(std::env::args().skip(1), world, [1001, 10, 15_000])?;
    println!("How many, and their legs, joints and fins: outside the lakes, and in them.");
    let mut outcomes = arguments.each_seed(|seed| run(arguments, seed), |bodies| println!("{bodies:.1?}"))?;
    outcomes.retain(|bodies| bodies.iter().all(|[living, ..]| *living >= 10.0));
    println!("On {} of {seeds} seeds at least 10 lived in each. Of those:", outcomes.len());
    for (part, at) in COMPARED.iter().zip(1..) {
        let mean = |side: usize| outcomes.iter().map(|it| it[side][at]).sum::<f64>() / outcomes.len() as f64;
        let gaps = Vec::from_iter(outcomes.iter().map(|[land, lake]| lake[at] - land[at]));
        if let Some((gap, margin)) = Sample::of(&gaps).and_then(|it| Some((it.mean, it.margin()?))) {
            println!(
                "  {:6}{:.2} outside, {:.2} in the lakes: {gap:+.2} ± {margin:.2}",
                part.name(),
                mean(0),
                mean(1)
            );
        }
    }
    Ok(())
}

//! How many meet a challenge, generation by generation? Generation 0, with its random nets, is the control.

use cpu_time::ThreadTime;
use tidepool::Cycle;

use crate::{Arguments, Failure, Figures, trial};

/// Generations count from 0, as in biosim4.
const SHOWN: [(u64, &str); 5] = [(0, "generation 0"), (10, "10"), (25, "25"), (50, "50"), (100, "100")];
/// What biosim4 reaches in its corners by generation 100.
const LEVEL: f64 = 0.77;

pub fn run(Arguments { settings, cycles, .. }: &Arguments, seed: u64) -> Result<Figures, Failure> {
    let (start, length) = (ThreadTime::now(), u64::from(settings.challenge.generation).max(1));
    let (mut world, mut figures, mut reached) = (trial::start(settings, seed)?, Figures::new(), None);
    for generation in 0..=cycles / length {
        world.run_to(Cycle((generation + 1) * length));
        let share = world.measure().measure("survivors");
        figures.extend(SHOWN.iter().find(|it| it.0 == generation).map(|it| (it.1, share)));
        reached = reached.or((share >= LEVEL).then(|| (generation, start.elapsed())));
    }
    if let Some((generation, time)) = reached {
        figures.extend([("77% in generation", generation as f64), ("after seconds", time.as_secs_f64())]);
    }
    figures.push((
        "million steps a second",
        world.totals().organism_steps as f64 / start.elapsed().as_secs_f64() / 1e6,
    ));
    Ok(figures)
}

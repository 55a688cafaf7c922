//! Do all kinds last, does the world keep changing, and does every link of the food web carry energy?
//!
//! `ecosystem_survival [PRESET] [FIRST_SEED SEEDS CYCLES] [KEY=VALUE]...` runs `ecosystem` on seeds
//! 1001 to 1020 for 50,000 cycles, unless told otherwise. The presets were tuned on seeds below 100.

mod arguments;

use std::process::ExitCode;

use tidepool::{Kind, Settings, Simulation};
use tidepool_sim::{Account, Cause, Internal};

use arguments::{Arguments, Failure};

/// The share of seeds on which every kind must last.
const NEEDED: f64 = 0.8;
/// The stretches that a run is drawn in.
const STRETCHES: u64 = 40;
const LINKS: [(Account, Account, Cause); 18] = {
    use {Account::*, Cause::*};
    [
        (Outside, Protozoa, Chemosynthesis),
        (Outside, Stuff, PlantGrowth),
        (Stuff, Things, Grazing),
        (Stuff, Creatures, Grazing),
        (Protozoa, Food, Corpse),
        (Things, Food, Corpse),
        (Creatures, Food, Corpse),
        (Food, Protozoa, Meal),
        (Food, Creatures, Meal),
        (Food, Outside, Decay),
        (Protozoa, Things, Predation),
        (Protozoa, Creatures, Predation),
        (Things, Things, Predation),
        (Things, Creatures, Predation),
        (Things, Outside, Wound),
        (Protozoa, Outside, HostilePh),
        (Things, Outside, HostilePh),
        (Creatures, Outside, HostilePh),
    ]
};

struct Outcome {
    seed: u64,
    /// Of each kind, in every cycle.
    counts: Vec<(Kind, Vec<u64>)>,
    /// Each species, with how many are alive at the end.
    species: Vec<String>,
    idle_links: Vec<String>,
    /// The share of the living whose family began in the last fifth of the run.
    newcomers: f64,
}

fn run(settings: &Settings, seed: u64, cycles: u64) -> Result<Outcome, Failure> {
    let mut world = Simulation::new(settings, seed)?;
    world.stay_on_one_thread();
    let founded = Kind::ALL.iter().filter(|&&kind| world.population().of(kind) > 0);
    let mut counts: Vec<(Kind, Vec<u64>)> = founded.map(|&kind| (kind, Vec::new())).collect();
    for _ in 0..cycles {
        world.step();
        counts.iter_mut().for_each(|(kind, counts)| counts.push(world.population().of(*kind)));
    }
    let idle =
        LINKS.iter().filter(|&&link| world.ledger().flows().all(|it| (it.from, it.to, it.cause) != link));
    let idle_links =
        idle.map(|(from, to, cause)| format!("{from:?} to {to:?} ({})", cause.label())).collect();
    let young = world.measure().families.into_iter().filter(|family| family.born.0 > cycles - cycles / 5);
    let newcomers = young.map(|family| f64::from(family.living)).fold(0.0, |sum, living| sum + living)
        / world.population().total().max(1) as f64;
    let species =
        world.species().into_iter().map(|(it, living)| format!("{living} {}", settings.species.label(it)));
    Ok(Outcome { seed, counts, species: species.collect(), idle_links, newcomers })
}

fn print(outcome: &Outcome) {
    println!("seed {}: {:.0}% are of families from the last fifth", outcome.seed, 100.0 * outcome.newcomers);
    for (kind, counts) in &outcome.counts {
        let stretches = counts.chunks(counts.len().div_ceil(STRETCHES as usize));
        let means: Vec<u64> = stretches.map(|it| it.iter().sum::<u64>().div_ceil(it.len() as u64)).collect();
        let top = means.iter().copied().fold(1, u64::max);
        let bar = |&mean: &u64| " ▁▂▃▄▅▆▇█".chars().nth((8 * mean).div_ceil(top) as usize);
        let [fewest, most, last] =
            [counts.iter().min(), counts.iter().max(), counts.last()].map(|it| it.map_or(0, |n| *n));
        let line: String = means.iter().filter_map(bar).collect();
        println!("  {:10}{line} {fewest:5} to {most:5}, and {last:5} at the end", kind.plural());
    }
    println!("  by species: {}", outcome.species.join(", "));
    if !outcome.idle_links.is_empty() {
        println!("  no energy went from {}", outcome.idle_links.join(", "));
    }
}

fn main() -> Result<ExitCode, Failure> {
    let arguments = Arguments::read(std::env::args().skip(1), "ecosystem", [1001, 20, 50_000])?;
    let Arguments { ref settings, seeds, cycles, .. } = arguments;
    let outcomes = arguments.each_seed(|seed| run(settings, seed, cycles), print)?;

    let caps =
        [settings.protozoa.max_population, settings.things.max_population, settings.creatures.max_population];
    let lasts = |(kind, counts): &(Kind, Vec<u64>)| {
        counts.iter().all(|count| (1..caps[*kind as usize].into()).contains(count))
    };
    let lasting: Vec<&Outcome> = outcomes.iter().filter(|one| one.counts.iter().all(lasts)).collect();
    let linked = lasting.iter().filter(|one| one.idle_links.is_empty()).count();
    println!(
        "On {} of {seeds} seeds every kind lived to cycle {cycles} and never met its cap.",
        lasting.len()
    );
    println!("On {linked} of those, all {} links carried energy.", LINKS.len());
    Ok(if lasting.len() as f64 >= NEEDED * seeds as f64 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

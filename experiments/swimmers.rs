//! Do random bodies learn to swim, and were both their sight and their shape selected?
//!
//! `swimmers [PRESET] [FIRST_SEED SEEDS CYCLES] [KEY=VALUE]... [FOLDER/]` runs `swimmers` on seeds 5001 to
//! 5020 for 30,000 cycles, unless told otherwise, and assays the founders and those alive halfway. The
//! presets were tuned on seeds below 5000. With a folder, it saves each seed's best genome there.

mod arguments;

use std::{path::Path, process::ExitCode, time::Duration};

use cpu_time::ThreadTime;
use tidepool::{Genome, GenomeFile, Kind, Settings, Simulation, Species};
use tidepool_lab::Assay;
use tidepool_sim::{Internal, creatures::Part};

use arguments::{Arguments, Failure};

type Sample = Vec<(Species, Genome)>;

const SHOWN: [Part; 5] = [Part::Flesh, Part::Joint, Part::Bone, Part::Fin, Part::Eye];

struct Outcome {
    lasts: bool,
    learns: bool,
    line: String,
}

/// Meals and speed.
fn assay(
    settings: &Settings,
    sample: &Sample,
    treat: fn(&Genome) -> Option<Genome>,
) -> Result<[f64; 2], Failure> {
    let treated = sample.iter().filter_map(|(species, genome)| Some((*species, treat(genome)?)));
    let assay = Assay::of(settings, &Vec::from_iter(treated))?;
    Ok([assay.meals, assay.speed].map(Option::unwrap_or_default))
}

/// The mean generation, and the mean body.
fn describe(world: &Simulation, species: Species) -> String {
    let (mut sums, mut count) = ([0.0; 3 + SHOWN.len()], 0.0_f64);
    world.each_creature(|it| {
        if it.identity.species == species {
            let whole =
                [it.identity.generation as usize, it.genome.symmetrical.into(), it.plan.parts().len()];
            let figures = whole.into_iter().chain(SHOWN.map(|part| it.plan.count(part)));
            sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure as f64);
            count += 1.0;
        }
    });
    let [generation, symmetry, parts, each @ ..] = sums.map(|sum| sum / count.max(1.0));
    let each =
        Vec::from_iter(SHOWN.iter().zip(each).map(|(part, mean)| format!("{mean:.1} {}", part.name())));
    format!(
        "generation {generation:.0}, {:.0}% symmetrical, {parts:.1} parts ({})",
        100.0 * symmetry,
        each.join(", ")
    )
}

fn save_best(settings: &Settings, sample: &Sample, seed: u64, folder: &Path) -> Result<(), Failure> {
    let mut best: Option<(f64, &Genome)> = None;
    for one in sample.iter().step_by(sample.len().div_ceil(8).max(1)) {
        let meals = Assay::of(settings, std::slice::from_ref(one))?.meals.unwrap_or_default();
        best = best.filter(|&(most, _)| most >= meals).or(Some((meals, &one.1)));
    }
    let Some((_, genome)) = best else { return Ok(()) };
    let file = GenomeFile::new(&format!("Winner of seed {seed}"), genome.clone());
    Ok(std::fs::write(folder.join(format!("{seed}.ron")), file.to_ron())?)
}

fn run(
    settings: &Settings,
    species: Species,
    seed: u64,
    cycles: u64,
    folder: Option<&Path>,
) -> Result<Outcome, Failure> {
    let (mut world, start) = (Simulation::new(settings, seed)?, ThreadTime::now());
    world.stay_on_one_thread();
    let founders = Assay::sample(&world, Some(species));
    let (mut evolved, mut bodies, mut time, mut counts) =
        (Sample::new(), String::new(), Duration::ZERO, Vec::new());
    for cycle in 1..=cycles {
        world.step();
        counts.extend(world.species().into_iter().find_map(|(it, living)| (it == species).then_some(living)));
        if cycle == cycles / 2 {
            (time, evolved, bodies) =
                (start.elapsed(), Assay::sample(&world, Some(species)), describe(&world, species));
        }
    }
    let same = |genome: &Genome| Some(genome.clone());
    let ([first_meals, first_speed], [meals, speed]) =
        (assay(settings, &founders, same)?, assay(settings, &evolved, same)?);
    let [blind, _] = assay(settings, &evolved, |genome| Some(genome.blinded()))?;
    let [regrown, _] = assay(settings, &evolved, Genome::regrown)?;
    folder.map(|folder| save_best(settings, &evolved, seed, folder)).transpose()?;

    let [fewest, most, last] =
        [counts.iter().min(), counts.iter().max(), counts.last()].map(|it| it.map_or(0, |n| *n));
    let lasts = fewest > 0 && most < settings.of_species(species).creatures.max_population.into();
    let learns = speed >= (10.0 * first_speed).max(0.04)
        && meals >= 10.0 * first_meals
        && meals >= 2.0 * blind.max(regrown);
    let line = format!(
        "seed {seed}: {fewest} to {most} alive, {last} at the end; speed {first_speed:.4} to {speed:.4}; meals {first_meals:.2} to \
         {meals:.2}, blind {blind:.2}, regrown {regrown:.2}; {:.1} s{}\n  {bodies}",
        time.as_secs_f64(),
        if learns { "" } else { "; FALLS SHORT" },
    );
    Ok(Outcome { lasts, learns, line })
}

fn main() -> Result<ExitCode, Failure> {
    let arguments = Arguments::read(std::env::args().skip(1), "swimmers", [5001, 20, 30_000])?;
    let Arguments { ref settings, ref folder, seeds, cycles, .. } = arguments;
    let swims = |&it: &Species| {
        it.kind() == Kind::Creatures && Part::Joint.can_grow(&settings.of_species(it).creatures)
    };
    let species = settings.species.all().find(swims).ok_or("no species of that world can grow joints")?;

    let trial = |seed| run(settings, species, seed, cycles, folder.as_deref());
    let outcomes = arguments.each_seed(trial, |it| println!("{}", it.line))?;
    let lasting = outcomes.iter().filter(|it| it.lasts).count() as u64;
    let learning = outcomes.iter().filter(|it| it.lasts && it.learns).count() as u64;
    println!("On {lasting} of {seeds} seeds they lived to cycle {cycles} and never met their cap.");
    println!("On {learning} of those they had learnt to swim by cycle {}.", cycles / 2);
    Ok(if 10 * lasting >= 9 * seeds && 10 * learning >= 8 * seeds {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

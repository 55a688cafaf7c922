//! Evolution improves each kind, and needs mutation to make anything new.

use std::collections::BTreeSet;

use tidepool::{Cycle, Kind, LifeEvent, Settings, Simulation};
use tidepool_sim::{edit::Area, genome::Genome};

use crate::{
    Outcome,
    finding::{Effort, Expected, Finding, replicates},
};

const TEAM: usize = 40;

/// The preset of `kind` in a world of about a quarter of the area, and the cycles of a contest there.
fn small_world(kind: Kind) -> Outcome<(Settings, u64)> {
    let (preset, contest) = [("protozoa", 500), ("tsg", 500), ("creatures", 1_500)][kind as usize];
    let mut settings = tidepool::preset(preset)?;
    (settings.world.width, settings.world.height) = (settings.world.width / 2, settings.world.height / 2);
    (settings.food.initial, settings.food.fall_rate) =
        (settings.food.initial / 4, settings.food.fall_rate / 4.0);
    (settings.things.founders, settings.creatures.founders) =
        (settings.things.founders / 3, settings.creatures.founders / 3);
    settings.world.reefs.count /= 4;
    Ok((settings, contest))
}

/// [`TEAM`] genomes, taken evenly from the living.
fn sample(world: &Simulation) -> Vec<Genome> {
    let ids: Vec<_> = world.specimens().map(|one| one.identity.id).collect();
    (0..TEAM).filter_map(|at| world.genome(*ids.get(at * ids.len() / TEAM)?)).collect()
}

/// Both teams found one fresh world, turn about. Gives the children that a member of each has.
fn contest(settings: &Settings, seed: u64, cycles: u64, teams: [Vec<Genome>; 2]) -> Outcome<[f64; 2]> {
    let mut settings = settings.clone();
    (settings.protozoa.founders, settings.things.founders, settings.creatures.founders) = (0, 0, 0);
    let [early, late] = teams;
    for genome in early.into_iter().zip(late).flat_map(<[Genome; 2]>::from) {
        settings.schedule.add_founders(genome, 1, Area::Everywhere)?;
    }
    let (mut world, mut children) = (Simulation::new(&settings, seed)?, [0.0; 2]);
    while world.cycle().0 < cycles {
        world.step();
        for event in world.life_events() {
            let LifeEvent::Born { parents, .. } = event else { continue };
            let founders = parents.iter().flatten().filter(|id| id.0 <= 2 * TEAM as u64);
            founders.for_each(|id| children[(id.0 as usize - 1) % 2] += 1.0 / TEAM as f64);
        }
    }
    Ok(children)
}

pub fn late_genomes(effort: Effort) -> Outcome<Vec<Finding>> {
    let finding = |&kind: &Kind| {
        let (settings, cycles) = small_world(kind)?;
        let age = effort.pick([1_500, 7_000, 6_000], [3_000, 10_000, 12_000])[kind as usize];
        let runs = replicates(effort.pick(6, 12), |seed| {
            let mut world = Simulation::new(&settings, seed)?;
            let founders = sample(&world);
            world.run_to(Cycle(age));
            let late = sample(&world);
            (!late.is_empty()).then(|| contest(&settings, seed + 1_000, cycles, [founders, late])).transpose()
        })?;
        let runs: Vec<[f64; 2]> = runs.into_iter().flatten().collect();
        let early = runs.iter().map(|[early, _]| early).sum::<f64>() / runs.len() as f64;
        let what =
            format!("more children for {} of cycle {age} than the {early:.2} of founders", kind.plural());
        Ok(Finding::new(what, Expected::Above(0.0), runs.iter().map(|[early, late]| late - early)))
    };
    Kind::ALL.iter().map(finding).collect()
}

/// Things are kept from Fusion, which makes new genomes by mixing.
pub fn no_mutation(effort: Effort) -> Outcome<Vec<Finding>> {
    let mut settings = tidepool::preset("wasteland")?;
    (settings.mutation_scale, settings.things.traits.fusion, settings.creatures.founders) = (0.0, 1.0, 0);
    let runs = replicates(effort.pick(1, 4), |seed| {
        let mut world = Simulation::new(&settings, seed)?;
        let genomes =
            |world: &Simulation| world.specimens().map(|one| one.genes.hash).collect::<BTreeSet<u64>>();
        let (founders, mut new) = (genomes(&world), BTreeSet::new());
        for hundreds in 1..=effort.pick(5, 20) {
            world.run_to(Cycle(100 * hundreds));
            new.extend(genomes(&world).difference(&founders).copied());
        }
        Ok([new.len() as f64, world.totals().births as f64])
    })?;
    Ok(vec![
        Finding::new(
            "new genomes at a mutation scale of 0",
            Expected::Near(0.0, 0.0),
            [runs.iter().map(|run| run[0]).sum()],
        ),
        Finding::new(
            "fewest births in a run",
            Expected::Above(100.0),
            runs.iter().map(|run| run[1]).reduce(f64::min),
        ),
    ])
}

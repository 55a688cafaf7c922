//! Do prey learn to flee, and hunters to hunt? Founders and their descendants meet the same opponents.

use tidepool::{Cycle, DeathCause, Genome, Species};

use crate::{
    Arguments, Failure, Figures,
    trial::{self, members},
};

/// The length of a meeting, which is too short for any to die of age.
const MEETING: u32 = 150;
const PREY: usize = 200;
const HUNTERS: usize = 60;

pub fn run(Arguments { settings, cycles, .. }: &Arguments, seed: u64) -> Result<Figures, Failure> {
    let species: [Species; 2] = [settings.species.find("prey")?, settings.species.find("hunters")?];
    let mut world = trial::start(settings, seed)?;
    let [first_prey, first_hunters] = species.map(|it| trial::sample(&world, it));
    let mut fewest = [f64::MAX; 2];
    while world.cycle().0 < *cycles && fewest.iter().all(|&count| count > 0.0) {
        world.run_to(Cycle((world.cycle().0 + 10).min(*cycles)));
        fewest = [0, 1].map(|at| fewest[at].min(members(&world, species[at])));
    }
    let lasts = fewest.iter().all(|&count| count > 0.0);
    let mut figures = vec![("both last", lasts.into()), ("to cycle", world.cycle().0 as f64)];
    figures.extend([("fewest prey", fewest[0]), ("fewest hunters", fewest[1])]);
    figures.extend([("prey", members(&world, species[0])), ("hunters", members(&world, species[1]))]);
    if !lasts {
        return Ok(figures);
    }
    // The mean cycles that the prey last, and the catches of each hunter.
    let meet = |prey: &[Genome], hunters: &[Genome]| {
        let mut world =
            trial::world_of(settings, seed, &[(species[0], prey, PREY), (species[1], hunters, HUNTERS)])?;
        let (mut lived, mut eaten) = (0.0, 0.0);
        for _ in 0..MEETING {
            world.step();
            eaten = world
                .deaths_of(species[0])
                .find(|it| it.0 == DeathCause::Eaten)
                .map_or(0.0, |it| it.1 as f64);
            lived += 1.0 - eaten / PREY as f64;
        }
        Ok::<_, Failure>([lived, eaten / HUNTERS as f64])
    };
    let [prey, hunters] = species.map(|it| trial::sample(&world, it));
    let ([naive, _], [evolved, catches]) = (meet(&first_prey, &hunters)?, meet(&prey, &hunters)?);
    let ([blind, _], [_, first_catches]) =
        (meet(&trial::blinded(&prey, "threat")?, &hunters)?, meet(&prey, &first_hunters)?);
    figures.extend([("founder prey last", naive), ("evolved", evolved), ("blind to threats", blind)]);
    figures.extend([("founder hunters catch", first_catches), ("evolved hunters", catches)]);
    figures.push((
        "all three hold",
        (evolved > naive && blind - naive < (evolved - naive) / 2.0 && catches > first_catches).into(),
    ));
    Ok(figures)
}

//! The arena: genomes against each other over several seeds, and a ranking that anyone can repeat.

use serde::Serialize;
use tidepool_sim::{
    Arena, Settings, SettingsError, Simulation, Species,
    config::{Loader, Presets},
    edit::{Area, Founder},
    genome::{Genome, GenomeFile},
    settings::Schedule,
};

use crate::{Sample, home_preset, home_species};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    /// Each is alone in the standard arena. The furthest from its start wins.
    #[default]
    Race,
    /// All share one world, without mutation. The most descendants win.
    Pond,
}

impl Game {
    pub fn usual_cycles(self) -> u32 {
        if self == Self::Race { 1_000 } else { 2_000 }
    }

    /// What its scores are.
    pub fn unit(self) -> &'static str {
        if self == Self::Race { "cells from the start" } else { "% of the living" }
    }
}

struct Entrant {
    name: String,
    /// As it was entered.
    hash: u64,
    /// Within the limits of its world.
    genome: Genome,
    species: Species,
    world: Settings,
}

pub struct Contest {
    game: Game,
    cycles: u32,
    /// In the order of their genomes' hashes, so that the order of entry cannot matter.
    entrants: Vec<Entrant>,
    /// With every entrant as a founder.
    pond: Option<Settings>,
}

/// One place in a ranking.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Equal scores share one.
    pub rank: usize,
    pub name: String,
    pub genome_hash: String,
    /// It had to be changed to fit the limits of the world.
    pub adapted: bool,
    /// The mean over the seeds, and half of its 95% interval.
    pub score: f64,
    pub margin: Option<f64>,
    /// The seeds on which it alone was best.
    pub wins: usize,
}

/// The contest on one seed.
pub struct Heat {
    left: u32,
    worlds: Worlds,
}

enum Worlds {
    Race(Vec<Arena>),
    Pond(Box<Simulation>, usize),
}

impl Contest {
    pub const MAX_ENTRANTS: usize = 16;
    const FOUNDERS: u32 = 20;
    /// A preset is scaled to about this many.
    const POND_CELLS: f64 = 96.0 * 72.0;

    /// Without a `world`, each genome has the rules of its kind's preset, and a pond of several sorts is the default world.
    pub fn new(
        presets: Presets,
        files: &[GenomeFile],
        (game, cycles): (Game, u32),
        world: Option<&Settings>,
    ) -> Result<Self, SettingsError> {
        if !(2..=Self::MAX_ENTRANTS).contains(&files.len()) {
            return Err(SettingsError::new(
                "",
                format!("an arena takes 2 to {} genomes", Self::MAX_ENTRANTS),
            ));
        }
        let is_mixed = game == Game::Pond
            && files.iter().any(|it| home_preset(&it.genome) != home_preset(&files[0].genome));
        let enter = |file: &GenomeFile| {
            let preset =
                if is_mixed { presets.first().map_or("empty", |it| it.0) } else { home_preset(&file.genome) };
            let usual = || {
                let settings = Loader::preset(presets, preset)?.finish()?.settings;
                let scale = Self::POND_CELLS / f64::from(settings.world.width * settings.world.height);
                settings.scaled(scale.min(1.0))
            };
            let world = world.cloned().map_or_else(usual, Ok)?;
            let species = home_species(&file.genome, None, &world);
            let limits = world.of_species(species);
            let genome = file
                .genome
                .check(&limits)
                .map(|()| file.genome.clone())
                .or_else(|_| file.genome.adapted(&limits));
            let genome = genome.map_err(|error| error.within(&file.name))?;
            Ok(Entrant { name: file.name.clone(), hash: file.genome.hash(), genome, species, world })
        };
        let mut entrants = files.iter().map(enter).collect::<Result<Vec<_>, SettingsError>>()?;
        entrants.sort_by_cached_key(|it| (it.hash, it.name.clone()));
        let pond = (game == Game::Pond).then(|| pond(&entrants)).transpose()?;
        Ok(Self { game, cycles, entrants, pond })
    }

    pub fn game(&self) -> Game {
        self.game
    }

    /// In the order of a heat's scores and arenas.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entrants.iter().map(|it| &*it.name)
    }

    /// The settings of a shared pond, to watch it as a world.
    pub fn pond(&self) -> Option<&Settings> {
        self.pond.as_ref()
    }

    pub fn heat(&self, seed: u64) -> Result<Heat, SettingsError> {
        let worlds = match &self.pond {
            Some(settings) => {
                let mut world = Simulation::new(settings, seed)?;
                world.stay_on_one_thread();
                Worlds::Pond(Box::new(world), self.entrants.len())
            }
            None => {
                let arena = |it: &Entrant| {
                    Arena::new(&it.world, it.species, &it.genome, seed)
                        .map_err(|error| error.within(&it.name))
                };
                Worlds::Race(self.entrants.iter().map(arena).collect::<Result<_, _>>()?)
            }
        };
        Ok(Heat { left: self.cycles, worlds })
    }

    /// From the scores of each heat. The best is first.
    pub fn ranking(&self, heats: &[Vec<f64>]) -> Vec<Standing> {
        let standing = |(at, it): (usize, &Entrant)| {
            let sample = Sample::of(&Vec::from_iter(heats.iter().map(|scores| scores[at])));
            let has_won =
                |scores: &&Vec<f64>| scores.iter().filter(|&&other| other >= scores[at]).count() == 1;
            Standing {
                rank: 0,
                name: it.name.clone(),
                genome_hash: format!("{:016x}", it.hash),
                adapted: it.genome.hash() != it.hash,
                score: sample.map_or(0.0, |it| it.mean),
                margin: sample.and_then(Sample::margin),
                wins: heats.iter().filter(has_won).count(),
            }
        };
        let mut all = Vec::from_iter(self.entrants.iter().enumerate().map(standing));
        all.sort_by(|a, b| b.score.total_cmp(&a.score));
        let scores = Vec::from_iter(all.iter().map(|it| it.score));
        all.iter_mut().for_each(|it| it.rank = 1 + scores.partition_point(|&other| other > it.score));
        all
    }
}

/// Nobody else lives there, and each entrant is a strain that begins with its number.
fn pond(entrants: &[Entrant]) -> Result<Settings, SettingsError> {
    let (mut loader, table) = (Loader::over(&entrants[0].world), &entrants[0].world.species);
    table
        .all()
        .try_for_each(|species| loader.put_text("", &format!("{}.founders", table.key(species)), "0"))?;
    let mut settings = loader.settings();
    (settings.mutation_scale, settings.creatures.population_floor, settings.schedule) =
        (0.0, 0, Schedule::default());
    for (at, Entrant { name, genome, species, .. }) in entrants.iter().enumerate() {
        let letters = name.chars().filter(|it| it.is_alphanumeric() || *it == ' ').take(24);
        let name = format!("{} {}", at + 1, String::from_iter(letters)).trim().into();
        let founder = Founder::Strain {
            name,
            species: table.name(*species).into(),
            kind: genome.kind(),
            genome: Some(genome.clone()),
        };
        settings.schedule.place(founder, Contest::FOUNDERS, Area::Everywhere)?;
    }
    settings.validate().map(|()| settings)
}

impl Heat {
    /// Runs one cycle. Gives each entrant's score once it is over.
    pub fn step(&mut self) -> Option<Vec<f64>> {
        if self.left > 0 {
            self.left -= 1;
            match &mut self.worlds {
                Worlds::Race(arenas) => arenas.iter_mut().for_each(Arena::step),
                Worlds::Pond(world, _) => world.step(),
            }
        }
        (self.left == 0).then(|| self.scores())
    }

    pub fn cycles_left(&self) -> u32 {
        self.left
    }

    /// As they stand.
    pub fn scores(&self) -> Vec<f64> {
        match &self.worlds {
            Worlds::Race(arenas) => {
                arenas.iter().map(|it| it.way().map(f64::from)).map(|[x, y]| (x * x + y * y).sqrt()).collect()
            }
            Worlds::Pond(world, entrants) => {
                let (strains, living) = (world.strains(), world.population().total().max(1) as f64);
                let of = |number: usize| {
                    strains.iter().find(|it| it.0.split(' ').next() == Some(&number.to_string()))
                };
                (1..=*entrants)
                    .map(|number| of(number).map_or(0.0, |it| 100.0 * it.1 as f64 / living))
                    .collect()
            }
        }
    }

    /// The world of one entrant.
    pub fn world(&self, entrant: usize) -> &Simulation {
        match &self.worlds {
            Worlds::Race(arenas) => arenas[entrant].world(),
            Worlds::Pond(world, _) => world,
        }
    }
}

//! Any kind of life, reached through [`Kind::life`] by code that names none.

pub(crate) mod biography;
mod observe;

use bevy::prelude::*;

use crate::{
    Cause, Energy, Kind, OrganismId, Settings, Species,
    census::{Census, DeathCause},
    check::Checked,
    codec::{decode, encode},
    creatures::CreaturesKind,
    cycle::Register,
    dice::Dice,
    heredity::{Codec, Portable},
    history::Row,
    identity::Identity,
    organism::{
        Anatomy, Arrival, Brain, Genes, Heredity, Heritable, Lesion, Profile, Sighting, each_heredity,
        settings_of,
    },
    protozoa::ProtozoaKind,
    quantities::Cell,
    settings::Roster,
    things::ThingsKind,
    visit::each,
};

pub use biography::Biography;
pub(crate) use observe::{each_organism, find, genes, profile, sightings, specimens};

pub(crate) fn plugin(app: &mut App) {
    app.add_measure(measure);
}

/// A child that is bred from outside, and is yet to be placed. It can outlast its parents.
pub(crate) struct Heir {
    genome: Vec<u8>,
    parents: [Identity; 2],
}

/// Any [`Anatomy`], with genomes as the bytes that a snapshot holds. See [`Kind::life`].
pub(crate) trait Life: Codec {
    fn trait_names(&self) -> &'static [&'static str];

    fn fills_one_cell(&self) -> bool;

    /// Founds an organism on each of `cells` that has room, with `genome` or else a random one.
    /// The cells must be in the world. Says who they are.
    fn found(
        &self,
        world: &mut World,
        genome: Option<&[u8]>,
        cells: &[Cell],
        source: (Species, Cause),
        dice: &mut Dice,
    ) -> Result<Vec<OrganismId>, String>;

    /// A child of one parent has that one twice.
    fn conceive(&self, world: &World, parents: [Entity; 2], dice: &mut Dice) -> Option<Heir>;

    /// Places each of `heirs`, which are of one species, on its cell if that has room. Says how many were.
    fn deliver(&self, world: &mut World, heirs: &[(&Heir, Cell)], source: Cause, dice: &mut Dice) -> usize;

    fn feed(&self, world: &mut World, organism: Entity, meal: Energy);

    /// Says whether that changed its brain.
    fn lesion(&self, world: &mut World, organism: Entity, lesion: &Lesion) -> bool;

    /// `organisms` are alive and of this kind, in id order.
    fn kill(&self, world: &mut World, organisms: &[Entity], cause: DeathCause);

    fn mutate(&self, world: &mut World, organism: Entity, dice: &mut Dice);

    fn sustain(&self, world: &mut World, organism: Entity);

    fn genome(&self, world: &World, organism: Entity) -> Option<Vec<u8>>;

    fn check_genome(&self, genome: &[u8], settings: &Settings) -> Checked;

    fn genes<'w>(&self, world: &'w World, organism: Entity) -> Option<Genes<'w>>;

    fn each_heredity(&self, world: &World, visit: &mut dyn FnMut(Heredity));

    /// Those of a newborn with `genome`.
    fn genes_of(&self, genome: &[u8], settings: &Settings) -> Result<Genes<'static>, String>;

    fn sight(&self, world: &World, see: &mut dyn FnMut(&Sighting));

    fn tread(&self, world: &World, tread: &mut dyn FnMut(Entity, Cell));

    fn describe(&self, world: &World, organism: Entity, profile: &mut Profile);

    /// Adds the means of its traits, and its share of the mean tree size.
    fn measure(&self, world: &World, row: &mut Row);
}

impl Kind {
    pub(crate) fn life(self) -> &'static dyn Life {
        match self {
            Self::Protozoa => &ProtozoaKind,
            Self::Things => &ThingsKind,
            Self::Creatures => &CreaturesKind,
        }
    }

    /// The inherited numbers of this kind, as in exports: `ideal_ph`.
    pub fn trait_names(self) -> &'static [&'static str] {
        self.life().trait_names()
    }
}

impl<S: Anatomy<Genome: Portable>> Life for S {
    fn trait_names(&self) -> &'static [&'static str] {
        S::Genome::TRAITS
    }

    fn fills_one_cell(&self) -> bool {
        S::FILLS_ONE_CELL
    }

    fn found(
        &self,
        world: &mut World,
        genome: Option<&[u8]>,
        cells: &[Cell],
        source: (Species, Cause),
        dice: &mut Dice,
    ) -> Result<Vec<OrganismId>, String> {
        let (settings, given) =
            (&world.resource::<Roster>()[source.0], genome.map(decode::<S::Genome>).transpose()?);
        given.iter().try_for_each(|genome| genome.validate(settings))?;
        let mut genome = || given.clone().unwrap_or_else(|| S::Genome::founder(settings, dice));
        let arrivals = cells.iter().map(|&cell| Arrival { genome: genome(), cell, parents: None }).collect();
        let before = last_id(world);
        S::found(world, arrivals, source, dice);
        Ok((before + 1..=last_id(world)).map(OrganismId).collect())
    }

    fn kill(&self, world: &mut World, organisms: &[Entity], cause: DeathCause) {
        S::kill(world, organisms, cause);
    }

    fn mutate(&self, world: &mut World, organism: Entity, dice: &mut Dice) {
        alter::<S>(world, organism, |genome, settings| genome.mutant(settings, dice));
    }

    fn lesion(&self, world: &mut World, organism: Entity, lesion: &Lesion) -> bool {
        let mut has_changed = false;
        alter::<S>(world, organism, |genome, _| {
            let mut altered = genome.clone();
            *altered.brain_mut() = genome.brain().without(lesion);
            has_changed = altered.brain() != genome.brain();
            altered
        });
        has_changed
    }

    fn conceive(&self, world: &World, parents: [Entity; 2], dice: &mut Dice) -> Option<Heir> {
        let [first, second] = parents.map(|it| world.get::<S::Genome>(it).zip(world.get::<Identity>(it)));
        let ((ours, &first), (theirs, &second)) = (first?, second?);
        Some(Heir {
            genome: encode(&ours.child(theirs, settings_of(world, parents[0]), dice)),
            parents: [first, second],
        })
    }

    fn deliver(&self, world: &mut World, heirs: &[(&Heir, Cell)], source: Cause, dice: &mut Dice) -> usize {
        let arrival = |&(heir, cell): &(&Heir, Cell)| {
            let genome = decode(&heir.genome).expect("a genome was encoded by its own kind");
            Arrival { genome, cell, parents: Some(heir.parents) }
        };
        let (Some((first, _)), before) = (heirs.first(), last_id(world)) else { return 0 };
        S::found(world, heirs.iter().map(arrival).collect(), (first.parents[0].species, source), dice);
        (last_id(world) - before) as usize
    }

    fn feed(&self, world: &mut World, organism: Entity, meal: Energy) {
        S::feed(world, organism, meal);
    }

    fn sustain(&self, world: &mut World, organism: Entity) {
        S::sustain(world, organism);
    }

    fn genome(&self, world: &World, organism: Entity) -> Option<Vec<u8>> {
        world.get::<S::Genome>(organism).map(encode)
    }

    fn check_genome(&self, genome: &[u8], settings: &Settings) -> Checked {
        decode::<S::Genome>(genome)?.validate(settings)
    }

    fn genes<'w>(&self, world: &'w World, organism: Entity) -> Option<Genes<'w>> {
        let mut genes = Genes::of::<S::Genome>(world.get::<S::Genome>(organism)?);
        S::extend_genes(world, organism, &mut genes);
        Some(genes)
    }

    fn each_heredity(&self, world: &World, visit: &mut dyn FnMut(Heredity)) {
        each_heredity::<S, _>(world, visit);
    }

    fn genes_of(&self, genome: &[u8], settings: &Settings) -> Result<Genes<'static>, String> {
        let genome: S::Genome = decode(genome)?;
        let (plan, mut genes) = (genome.plan(settings), Genes::of::<S::Genome>(genome));
        plan.iter().for_each(|plan| plan.extend_genes(&mut genes));
        Ok(genes)
    }

    fn sight(&self, world: &World, see: &mut dyn FnMut(&Sighting)) {
        S::sight(world, see);
    }

    fn tread(&self, world: &World, tread: &mut dyn FnMut(Entity, Cell)) {
        S::tread(world, tread);
    }

    fn describe(&self, world: &World, organism: Entity, profile: &mut Profile) {
        profile.colour = world.get::<S::Genome>(organism).map(Heritable::colour);
        S::describe(world, organism, profile);
    }

    fn measure(&self, world: &World, row: &mut Row) {
        // Whole numbers, so that the order of the sums cannot show.
        const PARTS: f32 = 1_048_576.0;
        let (mut sums, mut nodes) = (vec![0_i128; S::Genome::TRAITS.len()], 0_u64);
        let (mut nets, mut links) = (0_u64, 0_u64);
        each::<&S::Genome>(world, |genome| {
            match genome.brain() {
                Brain::Tree(tree) => nodes += u64::from(tree.size()),
                Brain::Net(net) => (nets, links) = (nets + 1, links + u64::from(net.size())),
            }
            sums.iter_mut()
                .zip(genome.numbers())
                .for_each(|(sum, it)| *sum += i128::from((it * PARTS) as i64));
        });
        row.add_to_mean("mean_tree_size", nodes as f64);
        if nets > 0 {
            row.add("nets", nets as f64);
            row.add("net_links", links as f64);
        }
        if let living @ 1.. = row.population.of(S::Genome::KIND) {
            let mean = |&sum: &i128| (sum as f64 / f64::from(PARTS) / living as f64) as f32;
            row.set_trait_means(S::Genome::KIND, sums.iter().map(mean).collect());
        }
    }
}

fn last_id(world: &World) -> u64 {
    world.resource::<Census>().last_id().0
}

/// Gives a living `organism` what `change` makes of its genome.
fn alter<S: Anatomy>(
    world: &mut World,
    organism: Entity,
    change: impl FnOnce(&S::Genome, &Settings) -> S::Genome,
) {
    let altered = world.get::<S::Genome>(organism).map(|genome| change(genome, settings_of(world, organism)));
    if let Some((altered, mut genome)) = altered.zip(world.get_mut::<S::Genome>(organism)) {
        let before = std::mem::replace(&mut *genome, altered);
        S::note_mutation(world, organism, before);
    }
}

fn measure(world: &World, row: &mut Row) {
    let known = Kind::ALL.iter().filter(|&&kind| world.resource::<Census>().has_known(kind));
    known.for_each(|kind| kind.life().measure(world, row));
}

//! What a kind of life supplies, and what shared code makes of it without knowing the kind.

use bevy::{ecs::component::Mutable, prelude::*};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Brain, Colour, DeathCause, Genes, Heredity, Identity, Kind, Lesion, OrganismId, Profile, Roster,
    Sighting, Species, Vocabulary,
};
use crate::{
    Cause, Energy, LIFE, Settings,
    check::Checked,
    dice::Dice,
    genome::{Codec, Portable},
    history::Row,
    plugin::each,
    snapshot::{decode, encode},
    world::Cell,
};

/// The genome of one kind.
pub(crate) trait Heritable:
    Component<Mutability = Mutable> + Clone + Serialize + DeserializeOwned
{
    const KIND: Kind;
    /// The names of [`Self::numbers`].
    const TRAITS: &[&str];
    type Action: Vocabulary;

    /// A random one, such as founders have.
    fn founder(settings: &Settings, dice: &mut Dice) -> Self;

    /// This one after a mutation, as by Bad Gack. At a `mutation_scale` of 0 it is the same.
    fn mutant(&self, settings: &Settings, dice: &mut Dice) -> Self;

    /// That of a child with `mate`, which is itself for a child of one.
    fn child(&self, mate: &Self, settings: &Settings, dice: &mut Dice) -> Self;

    /// Whether it can live under `settings`.
    fn validate(&self, settings: &Settings) -> Checked;

    fn colour(&self) -> Colour;

    fn brain(&self) -> &Brain<Self::Action>;

    fn brain_mut(&mut self) -> &mut Brain<Self::Action>;

    /// What others can tell of its power to hurt them, if it stands on the grid.
    fn weapons(&self, _settings: &Settings) -> u16 {
        0
    }

    /// Its traits.
    fn numbers(&self) -> impl Iterator<Item = f32>;

    /// What counts toward the distance between genomes besides the tree: numbers from 0 to 1,
    /// of which the first 16 count.
    fn shares(&self, settings: &Settings) -> impl Iterator<Item = f32>;
}

/// One that comes into the world from outside.
pub(crate) struct Arrival<G> {
    pub(crate) genome: G,
    pub(crate) cell: Cell,
    /// A founder has none.
    pub(crate) parents: Option<[Identity; 2]>,
}

/// A child that is bred from outside, and is yet to be placed. It can outlast its parents.
pub(crate) struct Heir {
    genome: Vec<u8>,
    parents: [Identity; 2],
}

/// What only a kind can do with its organisms, whatever their species.
pub(crate) trait Anatomy: Sync {
    type Genome: Portable;
    const FILLS_ONE_CELL: bool = true;

    /// Places each on its cell if that has room, of the species and with energy from the cause in `source`.
    fn found(
        world: &mut World,
        arrivals: Vec<Arrival<Self::Genome>>,
        source: (Species, Cause),
        dice: &mut Dice,
    );

    /// They leave what the dead of their kind leave.
    fn kill(world: &mut World, organisms: &[Entity], cause: DeathCause);

    /// The genome of `organism` has just replaced `before`.
    fn note_mutation(_world: &mut World, _organism: Entity, _before: Self::Genome) {}

    /// Visits each of them, in any order.
    fn sight(world: &World, see: &mut dyn FnMut(&Sighting));

    /// Names each cell that one of them is on, if the grid does not show them.
    fn tread(_world: &World, _tread: &mut dyn FnMut(Entity, Cell)) {}

    fn describe(world: &World, organism: Entity, profile: &mut Profile);

    /// Gives `organism` a meal that the ledger already counts as its own.
    fn feed(world: &mut World, organism: Entity, meal: Energy);

    /// Leaves `organism` hungry but rested, if its kind has reserves besides its health.
    fn sustain(_world: &mut World, _organism: Entity) {}

    /// Adds what the genome of `organism` has grown into.
    fn extend_genes(_world: &World, _organism: Entity, _genes: &mut Genes) {}
}

/// Any [`Anatomy`], with genomes as the bytes that a snapshot holds. See [`Kind::life`].
pub(crate) trait Life: Codec + Sync {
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

/// The settings that a living `organism` lives by.
pub(crate) fn settings_of(world: &World, organism: Entity) -> &Settings {
    world.get::<Identity>(organism).map_or(world.resource(), |identity| &world.resource::<Roster>()[identity])
}

fn last_id(world: &World) -> u64 {
    world.resource::<super::Census>().last_id().0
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

impl Kind {
    pub(crate) fn life(self) -> &'static dyn Life {
        LIFE[self as usize]
    }

    /// The inherited numbers of this kind, as in exports: `ideal_ph`.
    pub fn trait_names(self) -> &'static [&'static str] {
        self.life().trait_names()
    }
}

impl<S: Anatomy> Life for S {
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
        super::genes::each_heredity::<S::Genome>(world, visit);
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

//! Things: one-eyed grazers and hunters that spawn by Fission and Fusion.

mod actor;
mod brain;
mod chronicle;
mod decide;
mod encounters;
mod factors;
mod genome;
mod land;
mod lineage;
mod portable;
mod profile;
mod reflexes;
mod resolve;
mod spawn;
mod stats;
#[cfg(test)]
pub(crate) mod tests;
mod traits;
mod validate;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Cause, Energy, Kind, OrganismId, Phase, Settings, Species,
    census::{Census, DeathCause, Origin},
    check::{Checked, ensure},
    codec::encode,
    cycle::{Register, Stage},
    dice::Dice,
    history::{Chart, Row},
    identity::{Career, Colour, Identity, Vitals},
    organism::{self, Anatomy, Arrival, Profile, Sighting, Word},
    quantities::{Cell, Heading},
    settings::Roster,
    visit::{check_each, each},
    world::{Habitat, Place},
};
use chronicle::Chronicle;
use genome::Genome;
use lineage::Lineage;
use stats::Live;

pub use crate::settings::things::{
    BaseSettings, EnergySettings, FactorSettings, FactorsSettings, ThingsSettings, TraitSettings,
    TreeSettings,
};
pub use brain::Action;
pub use factors::{Factor, Factors};
pub use traits::{Diet, Trait, Traits};

const KIND: Kind = Kind::Things;

pub(crate) fn plugin(app: &mut App) {
    let exist = Census::knows(KIND);
    app.init_resource::<Chronicle>()
        .init_resource::<spawn::Nursery>()
        .add_to_resolve(Stage::Entries, resolve::enter.run_if(exist))
        .add_to_cycle(Phase::Spawn, spawn::deliver.run_if(exist))
        .add_populate(spawn::scatter_founders)
        .add_section(KIND.key(), save, restore)
        .add_adaptation(adapt)
        .add_check(check)
        .add_measure(measure)
        .add_charts(charts);
}

/// What a Thing does with a cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Deed {
    /// It was born in this cycle.
    #[default]
    Hatch,
    /// Fission.
    Divide,
    /// Fusion.
    Fuse,
    Act(Action),
}

/// A wish to spawn, which comes before what the tree chose if it can be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Urge {
    Divide,
    Fuse,
}

/// What a Thing remembers, which includes its request for the cycle under way.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
struct Mind {
    deed: Deed,
    /// The node of its tree that chose the deed.
    leaf: u16,
    succeeded: bool,
    #[serde(skip)]
    urge: Option<Urge>,
    /// The way that it turns before it acts.
    #[serde(skip)]
    aim: Option<Heading>,
    /// How far east and north it went in the last cycle.
    moved: [i8; 2],
    /// The millionths of a cell that were too few for another step.
    spare_stride: u32,
    /// Since its last meal or spin.
    fruitless_cycles: u32,
    lineage: Lineage,
    /// The cycles in which Bad Gack has changed it.
    jumbles: u32,
    /// Its Factors before the first of those.
    inborn: Option<Box<Factors>>,
}

fn have_lived(world: &World) -> bool {
    world.resource::<Census>().has_known(KIND)
}

/// Its body plan, for the traits that shared code asks of a kind.
pub(crate) struct ThingsKind;

fn save(world: &World) -> Vec<u8> {
    if !have_lived(world) {
        return Vec::new();
    }
    [encode(world.resource::<Chronicle>()), organism::save_on_grid::<Genome, Mind>(world, KIND)].concat()
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    let (chronicle, things) =
        postcard::take_from_bytes::<Chronicle>(bytes).map_err(|fault| fault.to_string())?;
    chronicle.check()?;
    world.insert_resource(chronicle);
    organism::restore_on_grid::<Genome, Mind, _>(world, things, |genome, _, settings| {
        genome.check(&settings.things).map(|()| Live::of(genome, settings))
    })
}

fn adapt(world: &mut World, settings: &Settings) {
    let most = factors::millionths(1.0 + settings.gack.wet_drag) - 1;
    world
        .query::<&mut Mind>()
        .iter_mut(world)
        .for_each(|mut mind| mind.spare_stride = mind.spare_stride.min(most));
}

fn check(world: &World) -> Checked {
    organism::check_on_grid::<Genome>(world)?;
    let roster = world.resource::<Roster>();
    let longest_step = factors::millionths(1.0 + world.resource::<Settings>().gack.wet_drag);
    check_each::<(&Identity, &Vitals, &Genome, &Live, &Mind)>(
        world,
        |(identity, vitals, genome, live, mind)| {
            let (id, health, settings) = (identity.id, vitals.health, &roster[identity]);
            let allowed = Energy::SPECK..=Energy::new(settings.things.energy.max);
            ensure!(allowed.contains(&health), "Thing {id} has energy {health}");
            genome.check(&settings.things).map_err(|fault| format!("Thing {id}: {fault}"))?;
            ensure!(*live == Live::of(genome, settings), "the live stats of Thing {id} are out of date");
            ensure!(mind.spare_stride < longest_step, "Thing {id} has saved up more than a step");
            ensure!(
                mind.lineage.fits(identity.generation),
                "the lineage of Thing {id} does not fit its generation"
            );
            Ok(())
        },
    )
}

fn measure(world: &World, row: &mut Row) {
    if have_lived(world) {
        chronicle::measure(world, row);
    }
}

fn charts(world: &World) -> &'static [Chart] {
    if have_lived(world) { chronicle::CHARTS } else { &[] }
}

impl Anatomy for ThingsKind {
    type Genome = Genome;

    fn found(world: &mut World, arrivals: Vec<Arrival<Genome>>, source: (Species, Cause), dice: &mut Dice) {
        Habitat::of(world, |habitat| {
            let energy = Energy::new(habitat.roster[source.0].things.base.energy);
            for Arrival { genome, cell, parents } in arrivals {
                if habitat.grid.is_empty(cell) {
                    spawn::found(
                        habitat,
                        genome,
                        (cell, dice.pick(&Heading::ALL)),
                        energy,
                        Origin::of(parents.as_ref(), source),
                    );
                }
            }
        });
    }

    fn kill(world: &mut World, organisms: &[Entity], cause: DeathCause) {
        Habitat::with::<actor::Things, _>(world, |habitat, things| {
            organisms.iter().for_each(|&doomed| things.change(doomed, |mut actor| actor.die(cause, habitat)));
        });
    }

    fn note_mutation(world: &mut World, organism: Entity, before: Genome) {
        Habitat::with::<actor::Things, _>(world, |habitat, things| {
            things.change(organism, |mut actor| {
                actor.note_change(before.factors, habitat);
                if actor.genome.brain != before.brain {
                    // No node of the new tree chose its deed.
                    (*actor.live, actor.mind.leaf) =
                        (Live::of(actor.genome, &habitat.roster[actor.identity]), u16::MAX);
                }
            });
        });
    }

    fn feed(world: &mut World, organism: Entity, meal: Energy) {
        Habitat::with::<actor::Things, _>(world, |habitat, things| {
            things.change(organism, |mut actor| actor.eat(meal, habitat));
        });
    }

    fn sight(world: &World, see: &mut dyn FnMut(&Sighting)) {
        let roster = world.resource::<Roster>();
        type Parts<'a> = ((&'a Identity, &'a Career), &'a Place, &'a Vitals, &'a Genome, &'a Mind);
        each::<Parts>(world, |(who, place, vitals, genome, mind)| {
            let action = match mind.deed {
                Deed::Hatch => "Hatch",
                Deed::Divide | Deed::Fuse => "Spawn",
                Deed::Act(action) => action.label(),
            };
            see(&Sighting::new(
                who,
                place.cell().centre(),
                (genome.colour, genome.niche),
                [vitals.health, Energy::new(roster[who.0].things.energy.max)],
                action,
            ));
        });
    }

    fn describe(world: &World, organism: Entity, profile: &mut Profile) {
        profile::describe(world, organism, profile);
    }
}

/// A living Thing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Thing<'a> {
    pub id: OrganismId,
    pub cell: Cell,
    pub heading: Heading,
    /// How far east and north it went in the last cycle.
    pub moved: [i8; 2],
    pub energy: Energy,
    pub colour: Colour,
    pub factors: &'a Factors,
    pub traits: Traits,
    /// What it tried in the last cycle.
    pub deed: Deed,
    /// Whether that found what it needed: Stuff, prey or a clear way.
    pub succeeded: bool,
}

pub(crate) fn each_thing(world: &World, mut visit: impl FnMut(Thing)) {
    type Parts<'a> = (&'a Identity, &'a Place, &'a Heading, &'a Vitals, &'a Genome, &'a Live, &'a Mind);
    each::<Parts>(world, |(identity, place, &heading, vitals, genome, live, mind)| {
        visit(Thing {
            id: identity.id,
            cell: place.cell(),
            heading,
            moved: mind.moved,
            energy: vitals.health,
            colour: genome.colour,
            factors: &genome.factors,
            traits: live.traits,
            deed: mind.deed,
            succeeded: mind.succeeded,
        });
    });
}

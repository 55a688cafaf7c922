//! Protozoa: single cells that follow a tree or a net, and change the pH as they grow.

mod brain;
mod compiled;
mod day;
mod decide;
mod genome;
mod hazards;
mod portable;
mod profile;
mod requests;
mod resolve;
mod rules;
mod senses;
mod shortlist;
mod spawn;
mod tally;
#[cfg(test)]
pub(crate) mod tests;
mod turn;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Cause, Energy, Kind, OrganismId, Phase, Species,
    census::{Census, DeathCause, Origin},
    check::{Checked, ensure},
    cycle::{Register, Stage},
    dice::Dice,
    history::{Chart, Histogram, Row, Series},
    identity::{Career, Identity, Vitals},
    organism::{self, Anatomy, Arrival, Profile, Sighting, Word},
    quantities::{Cell, Heading},
    settings::Roster,
    visit::{check_each, each},
    world::{Habitat, Place},
};
use compiled::CompiledGenome;
use genome::Genome;

pub use crate::settings::protozoa::{EnergySettings, ProtozoaSettings, TraitSettings, TreeSettings};
pub use brain::Action;
pub use genome::Traits;

const KIND: Kind = Kind::Protozoa;

pub(crate) fn plugin(app: &mut App) {
    let exist = Census::knows(KIND);
    app.init_resource::<spawn::Nursery>()
        .add_to_resolve(Stage::Entries, (requests::gather_requests, resolve::resolve).chain().run_if(exist))
        .add_to_cycle(Phase::Spawn, spawn::deliver.run_if(exist))
        .add_populate(spawn::scatter_founders)
        .add_section(KIND.key(), save, restore)
        .add_check(check)
        .add_measure(measure)
        .add_charts(charts);
    if hazards::exist(app.world()) {
        app.add_to_cycle(Phase::Resolve, hazards::strike);
    }
}

/// What a Protozoan does with a cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Deed {
    /// It was born in this cycle. While all decide, it also stands for a net that has yet to.
    #[default]
    Hatch,
    /// It tries to have a child, instead of consulting its tree.
    Spawn,
    Act(Action),
}

/// What a Protozoan remembers, which includes its request for the cycle under way.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Mind {
    cycles_since_spawn: u32,
    deed: Deed,
    /// The node of its tree that chose the deed.
    leaf: u16,
    /// The cell that the deed is aimed at, if it has a chance of working there.
    target: Option<Cell>,
    succeeded: bool,
    /// What is next to it, for a net that has yet to think.
    #[serde(skip)]
    sensed: senses::SenseBits,
    /// The Protozoa around it, where crowding matters.
    #[serde(skip)]
    neighbours: u8,
    /// How far the pH of its cell is outside its tolerance.
    #[serde(skip)]
    stress: f64,
    /// Attacks took more from it in this cycle than any other cost.
    #[serde(skip)]
    wounded: bool,
}

/// The attacks and feeding aimed at a Protozoan. It is empty between cycles.
#[derive(Component, Default)]
struct Inbox {
    wounds: Energy,
    gifts: Energy,
}

impl Inbox {
    fn is_empty(&self) -> bool {
        self.wounds + self.gifts == Energy::ZERO
    }
}

/// Its body plan, for the traits that shared code asks of a kind.
pub(crate) struct ProtozoaKind;

fn save(world: &World) -> Vec<u8> {
    organism::save_on_grid::<Genome, Mind>(world, KIND)
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    organism::restore_on_grid::<Genome, Mind, _>(world, bytes, |genome, species, settings| {
        Ok((CompiledGenome::of(genome, species, settings), Inbox::default()))
    })
}

fn check(world: &World) -> Checked {
    organism::check_on_grid::<Genome>(world)?;
    let roster = world.resource::<Roster>();
    type Parts<'a> = (&'a Identity, &'a Vitals, &'a Heading, &'a Genome, &'a CompiledGenome, &'a Inbox);
    check_each::<Parts>(world, |(identity, vitals, heading, genome, compiled, inbox)| {
        let (id, Vitals { health, size }, settings) = (identity.id, *vitals, &roster[identity]);
        let largest = Energy::new(f64::from(settings.protozoa.traits.max_max_size as f32));
        ensure!(
            Energy::ZERO < health && health <= size && size <= largest,
            "Protozoan {id} has health {health} and size {size}"
        );
        ensure!(Heading::CARDINAL.contains(heading), "Protozoan {id} faces {}", heading.name());
        ensure!(inbox.is_empty(), "Protozoan {id} missed an attack or a gift");
        genome.check(&settings.protozoa).map_err(|fault| format!("Protozoan {id}: {fault}"))?;
        // Working them out again would be a quarter of the time of a restore.
        let stale =
            cfg!(debug_assertions) && *compiled != CompiledGenome::of(genome, identity.species, settings);
        ensure!(!stale, "the compiled of Protozoan {id} are not those of its genome");
        Ok(())
    })
}

fn measure(world: &World, row: &mut Row) {
    if !world.resource::<Census>().has_known(KIND) {
        return;
    }
    let limits = world.resource::<Roster>().of_kind(KIND).map(|(_, own)| own.protozoa.traits.max_ph_effect);
    let strongest = limits.fold(0.0, f64::max);
    let mut effects = Histogram::new(-strongest, strongest);
    each::<&Genome>(world, |genome| effects.count(genome.traits.ph_effect));
    row.add_histogram("ph_effect", effects);
}

fn charts(world: &World) -> &'static [Chart] {
    const CHARTS: &[Chart] = &[Chart {
        title: "Bodies and brains",
        series: &[
            Series::level("mean_size", "mean size", [240, 180, 90]),
            Series::level("mean_tree_size", "mean tree nodes", [110, 190, 250]),
        ],
    }];
    if world.resource::<Census>().has_known(KIND) { CHARTS } else { &[] }
}

impl Anatomy for ProtozoaKind {
    type Genome = Genome;

    fn found(world: &mut World, arrivals: Vec<Arrival<Genome>>, source: (Species, Cause), dice: &mut Dice) {
        Habitat::of(world, |habitat| {
            for Arrival { genome, cell, parents } in arrivals {
                if habitat.grid.is_empty(cell) {
                    spawn::found_young(habitat, genome, cell, Origin::of(parents.as_ref(), source), dice);
                }
            }
        });
    }

    fn kill(world: &mut World, organisms: &[Entity], cause: DeathCause) {
        Habitat::with::<Query<resolve::Actor>, _>(world, |habitat, protozoa| {
            let mut doomed = protozoa.iter_many_mut(organisms);
            while let Some(mut actor) = doomed.fetch_next() {
                actor.turn().die(cause, habitat);
            }
        });
    }

    fn feed(world: &mut World, organism: Entity, meal: Energy) {
        Habitat::with::<Query<resolve::Actor>, _>(world, |habitat, protozoa| {
            protozoa.get_mut(organism).into_iter().for_each(|mut actor| actor.turn().digest(meal, habitat));
        });
    }

    fn note_mutation(world: &mut World, organism: Entity, before: Genome) {
        let is_same = world.get::<Genome>(organism).is_some_and(|genome| genome.brain == before.brain);
        if let Some(mut mind) = world.get_mut::<Mind>(organism).filter(|_| !is_same) {
            // No node of the new tree chose its deed.
            mind.leaf = u16::MAX;
        }
        let parts = world.entity(organism).get_components::<(&Genome, &Identity)>();
        if let Ok(compiled) =
            parts.map(|(genome, it)| CompiledGenome::of(genome, it.species, &world.resource::<Roster>()[it]))
        {
            world.entity_mut(organism).insert(compiled);
        }
    }

    fn sight(world: &World, see: &mut dyn FnMut(&Sighting)) {
        type Parts<'a> = ((&'a Identity, &'a Career), &'a Place, &'a Vitals, &'a Genome, &'a Mind);
        each::<Parts>(world, |(who, place, vitals, Genome { traits, .. }, mind)| {
            let action = match mind.deed {
                Deed::Hatch => "Hatch",
                Deed::Spawn => "Spawn",
                Deed::Act(action) => action.label(),
            };
            let (looks, health) = ((traits.colour, traits.niche()), [vitals.health, vitals.size]);
            let sighting = Sighting::new(who, place.cell().centre(), looks, health, action);
            see(&Sighting { ph_effect: traits.ph_effect, ..sighting });
        });
    }

    fn describe(world: &World, organism: Entity, profile: &mut Profile) {
        profile::describe(world, organism, profile);
    }
}

/// A living Protozoan.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Protozoan<'a> {
    pub id: OrganismId,
    pub cell: Cell,
    pub heading: Heading,
    pub vitals: Vitals,
    pub traits: &'a Traits,
    /// What it tried in the last cycle.
    pub deed: Deed,
    /// Whether that had any effect.
    pub succeeded: bool,
}

pub(crate) fn each_protozoan(world: &World, mut visit: impl FnMut(Protozoan)) {
    type Parts<'a> = (&'a Identity, &'a Place, &'a Heading, &'a Vitals, &'a Genome, &'a Mind);
    each::<Parts>(world, |(identity, place, &heading, &vitals, genome, mind)| {
        let Mind { deed, succeeded, .. } = *mind;
        visit(Protozoan {
            id: identity.id,
            cell: place.cell(),
            heading,
            vitals,
            traits: &genome.traits,
            deed,
            succeeded,
        });
    });
}

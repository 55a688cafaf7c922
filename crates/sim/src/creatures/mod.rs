//! Creatures: many-celled animals whose bodies are grown by wave function collapse.
//!
//! A [`Genome`] gives a weight to each of the [`rules`] for joining two [parts](Part), and grows
//! into a [`BodyPlan`]. Joints divide that into rigid segments, which a [`Stroke`] swings against the
//! water. Each cycle is a day in which a Creature wakes, moves, uses its parts, defends itself and
//! sleeps. The well fed have children with their weights, so shape evolves.
//!
//! ```
//! use tidepool_sim::creatures::{CreaturesSettings, Genome, Part};
//!
//! let settings = CreaturesSettings::default();
//! let mut genome = Genome::specimen(&settings, 1);
//! let adds_a_spike = |rule: tidepool_sim::creatures::wfc::Rule| {
//!     rule.joins.is_some_and(|socket| socket.part == Part::Spike.index())
//! };
//! genome.weights = genome.weights.map(|rule, _| f32::from(adds_a_spike(rule)));
//! assert_eq!(genome.grow(&settings).count(Part::Spike), 4);
//! ```

mod activate;
mod adapt;
mod birth;
mod body;
mod brain;
mod combat;
mod crowd;
mod decide;
mod feeding;
mod figures;
mod floor;
mod footprint;
mod genome;
mod life;
mod locomotion;
mod movement;
mod observe;
mod physics;
mod portable;
mod profile;
mod propulsion;
mod resolve;
mod senses;
mod stock;
mod store;
mod stored;
mod stroke;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::{
    Cause, Energy, Kind, Phase, SettingsError, Species,
    accounts::Stocks,
    census::{Census, DeathCause, Origin},
    cycle::{self, Register},
    dice::Dice,
    identity::{Career, Identity, Vitals},
    organism::{Anatomy, Arrival, Genes, Heritable, Profile, Sighting, Word},
    quantities::Cell,
    visit::each,
    world::{Grid, Habitat, geometry::Bins},
};
use body::Body;
use life::{Life, Mind};
use physics::Pose;

pub use crate::growth::{BodyPart, BodyPlan, Part, RuleWeights, rules};
pub use crate::settings::creatures::{
    BodySettings, CreaturesSettings, EffectSettings, EnergySettings, EnergyUseSettings, GeneSettings,
    LeaningSettings, LifeSettings, WaterSettings, WeightSettings,
};
pub(crate) use birth::found;
pub use body::{Grip, Stats, Target};
pub use brain::{Action, detached_net};
pub use genome::{Genome, Stage, Traits};
pub use life::Gender;
pub use observe::{Creature, LivePart, Morph};
pub(crate) use observe::{each_creature, morphs};
pub use physics::PART_WIDTH;
pub use stroke::Stroke;

pub use tidepool_wfc as wfc;

const KIND: Kind = Kind::Creatures;

pub(crate) fn plugin(app: &mut App) {
    let exist = Census::knows(KIND);
    let morning = (combat::struggle, activate::activate, activate::enter);
    let day = (footprint::lift, resolve::act, combat::fight, resolve::signal, resolve::sleep);
    app.init_resource::<crowd::Crowd>()
        .init_resource::<body::Builds>()
        .init_resource::<movement::Moves>()
        .init_resource::<combat::Blows>()
        .add_to_cycle(Phase::Grow, footprint::stamp.run_if(exist))
        .add_to_cycle(Phase::Move, movement::move_bodies.run_if(exist))
        .add_to_resolve(cycle::Stage::Entries, morning.chain().run_if(exist))
        .add_to_cycle(Phase::Resolve, day.chain().run_if(exist))
        .add_to_cycle(Phase::Spawn, (crowd::survey_again, birth::breed, floor::top_up).chain().run_if(exist))
        .add_populate(populate)
        .add_section(KIND.key(), store::save, store::restore)
        .add_adaptation(adapt::adapt)
        .add_check(store::check)
        .add_stock(stock)
        .add_measure(figures::measure)
        .add_charts(figures::charts)
        .add_plugins(floor::plugin);
}

/// The work of a parallel pass, counted in single-celled organisms.
fn workload(census: &Census) -> u64 {
    census.living(KIND) * 8
}

/// Points `organism` along a unit vector, if it is a Creature.
pub(crate) fn turn_to(world: &mut World, organism: Entity, direction: Vec2) {
    if let Some(mut pose) = world.get_mut::<Pose>(organism) {
        pose.direction = direction;
    }
}

/// Its body plan, for the traits that shared code asks of a kind.
pub(crate) struct CreaturesKind;

fn populate(world: &mut World) -> Result<(), SettingsError> {
    Habitat::of(world, |habitat| {
        let counts =
            habitat.roster.of_kind(KIND).map(|(species, own)| (species, own.creatures.founders as usize));
        let counts: Vec<(Species, usize)> = counts.collect();
        birth::scatter_founders(habitat, &counts, |_, settings, dice| Genome::founder(settings, dice))
    })
}

fn stock(world: &World, stocks: &mut Stocks) {
    each::<(&Identity, &Body, &Life)>(world, |(identity, body, life)| {
        let held = body.grips(|hand| world.get(hand).copied()).map(|(_, grip)| grip.food());
        held.chain([life.reserves()]).for_each(|energy| stocks.add(identity.species.into(), energy));
    });
}

impl Anatomy for CreaturesKind {
    type Genome = Genome;
    const FILLS_ONE_CELL: bool = false;

    fn found(world: &mut World, arrivals: Vec<Arrival<Genome>>, source: (Species, Cause), dice: &mut Dice) {
        Habitat::with::<Query<(&Body, &Pose)>, _>(world, |habitat, creatures| {
            let discs = creatures.iter().map(|(body, pose)| (pose.position, body.hull.radius));
            let mut bins = Bins::new(habitat.grid.space(), discs);
            for Arrival { genome, cell, parents } in arrivals {
                let embryo = birth::Embryo::grow(genome, source.0, habitat, dice);
                embryo.land_on(cell, Origin::of(parents.as_ref(), source), &mut bins, habitat, dice);
            }
        });
    }

    fn kill(world: &mut World, organisms: &[Entity], cause: DeathCause) {
        Habitat::with::<(Query<resolve::Animal>, resolve::Grips), _>(world, |habitat, (creatures, grips)| {
            let mut doomed = creatures.iter_many_mut(organisms);
            while let Some(animal) = doomed.fetch_next() {
                animal.die(cause, grips, habitat);
            }
            resolve::let_go_of_the_dead(grips, &habitat.census);
        });
    }

    fn feed(world: &mut World, organism: Entity, meal: Energy) {
        Habitat::with::<Query<resolve::Animal>, _>(world, |habitat, creatures| {
            creatures.get_mut(organism).into_iter().for_each(|mut animal| animal.eat(meal, 1.0, habitat));
        });
    }

    fn note_mutation(world: &mut World, organism: Entity, before: Genome) {
        let is_same = world.get::<Genome>(organism).is_some_and(|genome| genome.brain == before.brain);
        if let Some(mut mind) = world.get_mut::<Mind>(organism).filter(|_| !is_same) {
            mind.leaf = None;
        }
    }

    fn sight(world: &World, see: &mut dyn FnMut(&Sighting)) {
        type Parts<'a> = ((&'a Identity, &'a Career), &'a Pose, &'a Body, &'a Vitals, &'a Genome, &'a Mind);
        Census::each::<Parts>(world, KIND, |(who, pose, body, vitals, genome, mind)| {
            let (looks, health) =
                ((genome.traits.colour, genome.niche), [vitals.health, body.stats.max_health]);
            let sighting = Sighting::new(who, pose.position.into(), looks, health, mind.action.label());
            see(&Sighting { radius: body.hull.radius, ..sighting });
        });
    }

    fn tread(world: &World, tread: &mut dyn FnMut(Entity, Cell)) {
        let grid = world.resource::<Grid>();
        each::<(Entity, &Body, &Pose)>(world, |(entity, body, &pose)| {
            body.hull.parts_at(pose).for_each(|part| tread(entity, grid.cell_at(part)));
        });
    }

    fn describe(world: &World, organism: Entity, profile: &mut Profile) {
        profile::describe(world, organism, profile);
    }

    fn sustain(world: &mut World, organism: Entity) {
        if let Some((stats, mut life)) =
            world.get::<Body>(organism).map(|it| it.stats).zip(world.get_mut::<Life>(organism))
        {
            (life.hunger, life.energy, life.exhausted) = (stats.storage.times(0.1), stats.max_energy, false);
        }
    }

    /// The rule weights are too many to be traits, so the parts that they grew into stand for them.
    fn extend_genes(world: &World, organism: Entity, genes: &mut Genes) {
        world.get::<Body>(organism).into_iter().for_each(|body| body.plan.extend_genes(genes));
    }
}

//! Creatures: many-celled animals whose bodies are grown by wave function collapse.
//!
//! A [`Genome`] gives a weight to each of the [`rules`] for joining two [parts](Part), and grows
//! into a [`BodyPlan`]. The plan becomes one rigid body. Each cycle is a day in which a Creature
//! wakes, moves, uses its parts, defends itself and sleeps. Two that meet well fed have a child
//! with a mix of their weights, so shape evolves.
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
mod birth;
mod body;
mod brain;
mod combat;
mod crowd;
mod decide;
mod figures;
mod floor;
mod genome;
mod ground;
mod life;
mod movement;
mod observe;
mod part;
mod physics;
mod plan;
mod profile;
mod resolve;
mod senses;
mod settings;
mod store;
#[cfg(test)]
mod tests;
mod weights;

use bevy::prelude::*;
pub use tidepool_wfc as wfc;

use body::Body;
pub use body::{Grip, Stats, Target};
pub use brain::Action;
pub use genome::{Genome, Stage, Traits};
pub use life::Gender;
use life::{Life, Mind};
pub use observe::{Creature, LivePart, Morph};
pub use part::{Part, rules};
pub use physics::PART_WIDTH;
pub use plan::{BodyPart, BodyPlan};
pub use settings::{
    BodySettings, CreaturesSettings, EffectSettings, EnergySettings, EnergyUseSettings, GeneSettings,
    LifeSettings, WeightSettings,
};
pub use weights::RuleWeights;

use crate::{
    Account, Kind, Phase, SettingsError,
    check::{Checked, Stocks},
    cycle::Systems,
    habitat::Habitat,
    history::{Chart, Row},
    organism::{Census, Genes, Identity, Profile, Sighting},
    plugin::{Plugin, each},
};

const KIND: Kind = Kind::Creatures;
const ACCOUNT: Account = Account::Creatures;

/// The work of a parallel pass, counted in single-celled organisms.
fn workload(census: &Census) -> u64 {
    census.living(KIND) * 8
}

fn exist(census: Res<Census>) -> bool {
    census.has_known(KIND)
}

pub(crate) struct CreaturesPlugin;

impl Plugin for CreaturesPlugin {
    fn name(&self) -> &'static str {
        KIND.key()
    }

    fn install(&self, world: &mut World, systems: &mut Systems) {
        world.init_resource::<crowd::Crowd>();
        world.init_resource::<combat::Blows>();
        world.init_resource::<floor::Floor>();
        let day = (combat::struggle, activate::activate, resolve::act, combat::fight, resolve::sleep);
        systems.add(Phase::Decide, (crowd::survey, decide::decide).chain().run_if(exist));
        systems.add(Phase::Move, movement::move_bodies.run_if(exist));
        systems.add(Phase::Resolve, day.chain().run_if(exist));
        systems.add(Phase::Spawn, (crowd::survey, birth::breed, floor::top_up).chain().run_if(exist));
    }

    fn populate(&self, world: &mut World) -> Result<(), SettingsError> {
        Habitat::of(world, |habitat| {
            let count = habitat.settings.creatures.founders as usize;
            birth::scatter_founders(habitat, count, |_, settings, dice| Genome::random(settings, dice))
        })
    }

    fn save(&self, world: &World) -> Vec<u8> {
        store::save(world)
    }

    fn restore(&self, world: &mut World, bytes: &[u8]) -> Checked {
        store::restore(world, bytes)
    }

    fn check(&self, world: &World) -> Checked {
        store::check(world)
    }

    fn stock(&self, world: &World, stocks: &mut Stocks) {
        each::<&Life>(world, |life| stocks.add(ACCOUNT, life.reserves()));
        each::<&Grip>(world, |grip| stocks.add(ACCOUNT, grip.food()));
    }

    fn measure(&self, world: &World, row: &mut Row) {
        figures::measure(world, row);
    }

    fn charts(&self, world: &World) -> &'static [Chart] {
        figures::charts(world)
    }

    fn sight(&self, world: &World, see: &mut dyn FnMut(Sighting)) {
        each::<(&Identity, &Body, &physics::Pose)>(world, |(identity, body, pose)| {
            see(Sighting {
                id: identity.id,
                kind: KIND,
                centre: pose.position.into(),
                radius: body.hull.radius,
            });
        });
    }

    fn genes<'w>(&self, world: &'w World, organism: Entity) -> Option<Genes<'w>> {
        Some(world.get::<Genome>(organism)?.genes(&world.get::<Body>(organism)?.plan))
    }

    fn profile(&self, world: &World, organism: Entity, profile: &mut Profile) {
        profile::describe(world, organism, profile);
    }
}

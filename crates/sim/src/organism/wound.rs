//! Damage. Whoever deals it and whoever takes it, it goes through [`Habitat::wound`].

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    Cause, Energy, OrganismId, Phase,
    cycle::Register,
    identity::{Identity, Vitals},
    quantities::Cell,
    world::Habitat,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Attacks>()
        .add_to_cycle(Phase::Intervene, |mut attacks: ResMut<Attacks>| attacks.0.clear());
}

/// A blow as it lands.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wound<'a> {
    /// In the victim's unit.
    pub(crate) force: Energy,
    /// The share of it that the struck part absorbs.
    pub(crate) armor: f64,
    /// How far below 0 the victim's health can go.
    pub(crate) credit: Energy,
    /// Who eats what it takes.
    pub(crate) biter: Option<&'a Identity>,
}

impl Habitat<'_, '_> {
    /// Takes `wound` out of the victim's health and books it. Says what a biter gets, in its own unit.
    pub(crate) fn wound(&mut self, victim: &Identity, vitals: &mut Vitals, wound: Wound) -> Energy {
        let Wound { force, armor, credit, biter } = wound;
        let taken = vitals.take(force - force.times(armor), credit);
        if taken > Energy::ZERO {
            self.cues.hurt(victim.id);
        }
        match biter {
            Some(biter) => self.ledger.transfer(victim, biter, Cause::Predation, taken),
            None => {
                self.ledger.lose(victim, Cause::Wound, taken);
                Energy::ZERO
            }
        }
    }
}

/// An attack on a cell, by an organism of another kind than the one that is there.
#[derive(Clone, Copy)]
pub(crate) struct Attack {
    pub(crate) attacker: OrganismId,
    pub(crate) from: Cell,
    /// In the victim's unit.
    pub(crate) force: Energy,
}

/// This cycle's, by victim. The map is only looked up, and nothing may depend on the order of a list.
#[derive(Resource, Default)]
pub(crate) struct Attacks(HashMap<Entity, Vec<Attack>>);

impl Attacks {
    pub(crate) fn aim(&mut self, victim: Entity, attack: Attack) {
        self.0.entry(victim).or_default().push(attack);
    }

    pub(crate) fn on(&self, victim: Entity) -> &[Attack] {
        self.0.get(&victim).map_or(&[], Vec::as_slice)
    }
}

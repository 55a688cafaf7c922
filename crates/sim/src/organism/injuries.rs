//! Wounds from one kind to another, which the victim takes in its own turn.

use bevy::{platform::collections::HashMap, prelude::*};

use crate::Energy;

/// By victim, in its own unit. It is emptied each cycle and only looked up, so it has no order.
#[derive(Resource, Default)]
pub(crate) struct Injuries(HashMap<Entity, Energy>);

impl Injuries {
    pub(crate) fn inflict(&mut self, victim: Entity, wound: Energy) {
        *self.0.entry(victim).or_default() += wound;
    }

    pub(crate) fn of(&self, victim: Entity) -> Energy {
        self.0.get(&victim).copied().unwrap_or_default()
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}

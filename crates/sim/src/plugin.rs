//! How a part of the world, or a kind of life, joins a simulation.

use bevy::{
    ecs::query::{QueryState, ReadOnlyQueryData},
    prelude::*,
};

use crate::{
    Settings, SettingsError,
    check::{Checked, Stocks},
    cycle::Systems,
    history::{Chart, Row},
};

/// Everything that shared code asks of a part of the world. It never asks which part that is.
pub(crate) trait Plugin: Sync {
    /// The name of its section in a snapshot.
    fn name(&self) -> &'static str;

    /// Adds empty resources, and systems. Both a new and a restored world begin here.
    fn install(&self, _world: &mut World, _systems: &mut Systems) {}

    /// Fills a new world.
    fn populate(&self, _world: &mut World) -> Result<(), SettingsError> {
        Ok(())
    }

    /// All of its state, in an order that depends on no `Entity`. A plugin with nothing in the
    /// world returns no bytes, so that adding a plugin changes no hash.
    fn save(&self, _world: &World) -> Vec<u8> {
        Vec::new()
    }

    /// Undoes [`Self::save`]. It is not called for an absent section. The bytes are untrusted, and
    /// [`Self::check`] runs afterwards.
    fn restore(&self, _world: &mut World, _bytes: &[u8]) -> Checked {
        Err("it should be empty".into())
    }

    /// Makes its part of a world fit `_settings`, under which that is about to be restored.
    fn adapt(&self, _world: &mut World, _settings: &Settings) {}

    /// Its invariants.
    fn check(&self, _world: &World) -> Checked {
        Ok(())
    }

    /// Adds the energy that it holds. Organisms' `Vitals` are counted for it.
    fn stock(&self, _world: &World, _stocks: &mut Stocks) {}

    /// Adds its figures to a row of history.
    fn measure(&self, _world: &World, _row: &mut Row) {}

    /// Graphs of those figures that are worth showing for this world.
    fn charts(&self, _world: &World) -> &'static [Chart] {
        &[]
    }
}

/// Visits every entity that has `Q`, in an order on which nothing may depend.
pub(crate) fn each<'w, Q: ReadOnlyQueryData>(world: &'w World, visit: impl FnMut(Q::Item<'w, '_>)) {
    if let Some(query) = QueryState::<Q>::try_new(world) {
        query.iter_manual(world).for_each(visit);
    }
}

/// Like [`each`], for a check that stops at the first fault.
pub(crate) fn check_each<'w, Q: ReadOnlyQueryData>(
    world: &'w World,
    check: impl FnMut(Q::Item<'w, '_>) -> Checked,
) -> Checked {
    QueryState::<Q>::try_new(world).map_or(Ok(()), |query| query.iter_manual(world).try_for_each(check))
}

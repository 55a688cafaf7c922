//! Visits entities from outside a system.

use bevy::{
    ecs::query::{QueryState, ReadOnlyQueryData},
    prelude::*,
};

use crate::check::Checked;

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

//! The shared state that sequential systems change together.

use bevy::{
    ecs::system::{SystemParam, SystemParamItem, SystemState},
    prelude::*,
};

use super::{cues::Cues, food::Food, gack::Terrain, grid::Grid, ph::PhField};
use crate::{Ledger, Settings, Species, census::Census, cycle::Now, settings::Roster};

/// The world around an organism. Modules that own a part of it add their own methods.
#[derive(SystemParam)]
pub(crate) struct Habitat<'w, 's> {
    pub(crate) commands: Commands<'w, 's>,
    pub(crate) settings: Res<'w, Settings>,
    pub(crate) roster: Res<'w, Roster>,
    pub(crate) now: Res<'w, Now>,
    pub(crate) terrain: Res<'w, Terrain>,
    pub(crate) grid: ResMut<'w, Grid>,
    pub(crate) ph: ResMut<'w, PhField>,
    pub(crate) ledger: ResMut<'w, Ledger>,
    pub(crate) census: ResMut<'w, Census>,
    pub(crate) cues: ResMut<'w, Cues>,
    pub(crate) food: Query<'w, 's, &'static mut Food>,
}

impl Habitat<'_, '_> {
    /// Changes `world` from outside the schedule.
    pub(crate) fn of<R>(world: &mut World, change: impl FnOnce(&mut Habitat) -> R) -> R {
        Self::with::<(), R>(world, |habitat, ()| change(habitat))
    }

    /// Like [`Self::of`] for each of `items`, up to the first error. What it spawns arrives a few at a
    /// time, as a queue of a million entities would take more memory than they do.
    pub(crate) fn for_each<T, E>(
        world: &mut World,
        items: impl IntoIterator<Item = T>,
        mut change: impl FnMut(&mut Habitat, T) -> Result<(), E>,
    ) -> Result<(), E> {
        const AT_A_TIME: usize = 256;
        let (mut state, mut items) = (SystemState::<Habitat>::new(world), items.into_iter().peekable());
        while items.peek().is_some() {
            let mut habitat = state.get_mut(world).expect("every plugin is installed first");
            let result = items.by_ref().take(AT_A_TIME).try_for_each(|item| change(&mut habitat, item));
            state.apply(world);
            result?;
        }
        Ok(())
    }

    /// Like [`Self::of`], with whatever else a system could ask for.
    pub(crate) fn with<P: SystemParam + 'static, R>(
        world: &mut World,
        change: impl FnOnce(&mut Habitat, &mut SystemParamItem<P>) -> R,
    ) -> R {
        let mut state = SystemState::<(Habitat, P)>::new(world);
        let result = {
            let (mut habitat, mut more) = state.get_mut(world).expect("every plugin is installed first");
            change(&mut habitat, &mut more)
        };
        state.apply(world);
        result
    }

    pub(crate) fn has_room_for(&self, species: Species, children: u64) -> bool {
        self.census.room_for_children(species, &self.roster) >= children
    }
}

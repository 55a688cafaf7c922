//! The shared state that sequential systems change together.

use bevy::{
    ecs::system::{SystemParam, SystemParamItem, SystemState},
    prelude::*,
};

use crate::{
    Ledger, Settings,
    cycle::Now,
    organism::Census,
    world::{Food, Grid, PhField},
};

/// The world around an organism. Modules that own a part of it add their own methods.
#[derive(SystemParam)]
pub(crate) struct Habitat<'w, 's> {
    pub(crate) commands: Commands<'w, 's>,
    pub(crate) settings: Res<'w, Settings>,
    pub(crate) now: Res<'w, Now>,
    pub(crate) grid: ResMut<'w, Grid>,
    pub(crate) ph: ResMut<'w, PhField>,
    pub(crate) ledger: ResMut<'w, Ledger>,
    pub(crate) census: ResMut<'w, Census>,
    pub(crate) food: Query<'w, 's, &'static mut Food>,
}

impl Habitat<'_, '_> {
    /// Changes `world` from outside the schedule.
    pub(crate) fn of<R>(world: &mut World, change: impl FnOnce(&mut Habitat) -> R) -> R {
        Self::with::<(), R>(world, |habitat, ()| change(habitat))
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
}

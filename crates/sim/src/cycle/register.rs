//! How a part of the world, or a kind of life, joins a simulation. Shared code never asks which part that is.

use std::borrow::BorrowMut;

use bevy::{ecs::system::ScheduleSystem, prelude::*};

use super::{Phase, Stage, add_systems};
use crate::{
    Settings, SettingsError,
    accounts::Stocks,
    check::Checked,
    history::{Chart, Row},
};

type Save = fn(&World) -> Vec<u8>;
type Restore = fn(&mut World, &[u8]) -> Checked;
type Populate = fn(&mut World) -> Result<(), SettingsError>;

/// All that plugins have registered besides systems, in their order.
#[derive(Resource, Default)]
pub(crate) struct Hooks {
    pub(crate) populates: Vec<Populate>,
    pub(crate) sections: Vec<(&'static str, Save, Restore)>,
    pub(crate) adaptations: Vec<fn(&mut World, &Settings)>,
    pub(crate) checks: Vec<fn(&World) -> Checked>,
    pub(crate) stocks: Vec<fn(&World, &mut Stocks)>,
    pub(crate) measures: Vec<fn(&World, &mut Row)>,
    pub(crate) charts: Vec<fn(&World) -> &'static [Chart]>,
}

/// What a plugin can add to a world. Both a new and a restored world begin with empty resources.
pub(crate) trait Register: BorrowMut<App> {
    /// Those that the world is being built for.
    fn settings(&self) -> &Settings {
        self.borrow().world().resource()
    }

    /// Runs `systems` in `phase`, after all that was added to it before.
    fn add_to_cycle<M>(
        &mut self,
        phase: Phase,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        add_systems(self.borrow_mut().world_mut(), (phase, Stage::Rest), systems);
        self
    }

    /// The same in one `stage` of [`Phase::Resolve`].
    fn add_to_resolve<M>(
        &mut self,
        stage: Stage,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        add_systems(self.borrow_mut().world_mut(), (Phase::Resolve, stage), systems);
        self
    }

    /// Fills a new world.
    fn add_populate(&mut self, populate: Populate) -> &mut Self {
        hook(self, |hooks| hooks.populates.push(populate))
    }

    /// A section of a snapshot. `save` gives its state in an order that depends on no `Entity`, or no bytes if it has
    /// nothing in the world, so that a new plugin changes no hash. `restore` is given untrusted bytes, and the checks run afterwards.
    fn add_section(&mut self, name: &'static str, save: Save, restore: Restore) -> &mut Self {
        hook(self, |hooks| hooks.sections.push((name, save, restore)))
    }

    /// Makes its part of a world fit other settings, under which that is about to be restored.
    fn add_adaptation(&mut self, adapt: fn(&mut World, &Settings)) -> &mut Self {
        hook(self, |hooks| hooks.adaptations.push(adapt))
    }

    /// Its invariants.
    fn add_check(&mut self, check: fn(&World) -> Checked) -> &mut Self {
        hook(self, |hooks| hooks.checks.push(check))
    }

    /// Counts the energy that it holds. Organisms' `Vitals` are counted for it.
    fn add_stock(&mut self, stock: fn(&World, &mut Stocks)) -> &mut Self {
        hook(self, |hooks| hooks.stocks.push(stock))
    }

    /// Adds its figures to a row of history.
    fn add_measure(&mut self, measure: fn(&World, &mut Row)) -> &mut Self {
        hook(self, |hooks| hooks.measures.push(measure))
    }

    /// Graphs of those figures that are worth showing for a world.
    fn add_charts(&mut self, charts: fn(&World) -> &'static [Chart]) -> &mut Self {
        hook(self, |hooks| hooks.charts.push(charts))
    }
}

impl Register for App {}

fn hook<A: BorrowMut<App> + ?Sized>(app: &mut A, add: impl FnOnce(&mut Hooks)) -> &mut A {
    add(&mut app.borrow_mut().world_mut().resource_mut());
    app
}

//! The order of work within one cycle, and how a plugin joins it.

mod now;
mod register;
mod stopwatch;

use bevy::{
    ecs::{
        schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
        system::ScheduleSystem,
    },
    prelude::*,
};

pub(crate) use now::{FirstSeed, Now};
pub(crate) use register::{Hooks, Register};
pub(crate) use stopwatch::Stopwatch;

pub(crate) fn plugin(app: &mut App) {
    let mut schedule = Schedule::new(CycleSchedule);
    schedule
        .set_executor(SingleThreadedExecutor::new())
        .set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
    for pair in Phase::ALL.windows(2) {
        schedule.configure_sets((pair[0], pair[1]).chain());
    }
    let [entries, turns, rest] =
        [Stage::Entries, Stage::Turns, Stage::Rest].map(|stage| StageSet(Phase::Resolve, stage));
    schedule.configure_sets((entries, turns, rest).chain());
    app.add_schedule(schedule).init_resource::<Slots>().init_resource::<Hooks>().add_plugins(now::plugin);
}

/// The system sets of a cycle, in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// The cycle begins, and edits from outside the world apply.
    Intervene,
    /// pH spreads.
    Diffuse,
    /// Food and plants appear.
    Grow,
    /// In parallel, each organism reads the world and writes only its own request.
    Decide,
    /// Physical bodies take the places that their requests came to.
    Move,
    /// Costs, moves, meals, attacks and deaths. Whatever is contested goes by lot.
    Resolve,
    /// Births and mutation.
    Spawn,
    /// The census and the history.
    Record,
}

impl Phase {
    pub const ALL: &[Self] = &[
        Self::Intervene,
        Self::Diffuse,
        Self::Grow,
        Self::Decide,
        Self::Move,
        Self::Resolve,
        Self::Spawn,
        Self::Record,
    ];
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CycleSchedule;

/// The parts of a phase, in order. Only [`Phase::Resolve`] has the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    /// What nobody contests. Organisms that want what another may want enter the draw.
    Entries,
    /// Those that entered act, in the order of their lots.
    Turns,
    Rest,
}

/// One call of [`Register::add_to_cycle`]. Within a stage, they run in the order of those calls.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Slot(Phase, Stage, u32);

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct StageSet(Phase, Stage);

/// How many slots of each stage of each phase are taken.
#[derive(Resource, Default)]
struct Slots([[u32; 3]; Phase::ALL.len()]);

/// Runs `systems` after all that was added to that stage before.
fn add_systems<M>(
    world: &mut World,
    (phase, stage): (Phase, Stage),
    systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
) {
    let taken = &mut world.resource_mut::<Slots>().into_inner().0[phase as usize][stage as usize];
    *taken += 1;
    let [last, slot] = [*taken - 1, *taken].map(|place| Slot(phase, stage, place));
    world
        .resource_mut::<Schedules>()
        .configure_sets(CycleSchedule, slot.in_set(phase).in_set(StageSet(phase, stage)).after(last))
        .add_systems(CycleSchedule, systems.in_set(slot));
}

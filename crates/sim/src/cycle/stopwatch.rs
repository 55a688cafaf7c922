//! Times the phases with a clock that is lent from outside.

use std::time::Duration;

use bevy::prelude::*;

use super::{Phase, Stage, add_systems};

/// No rule reads it.
#[derive(Resource)]
pub(crate) struct Stopwatch {
    clock: fn() -> Duration,
    lap_start: Duration,
    pub(crate) spent: [Duration; Phase::ALL.len()],
}

impl Stopwatch {
    pub(crate) fn new(clock: fn() -> Duration) -> Self {
        Self { clock, lap_start: Duration::ZERO, spent: default() }
    }

    /// From now on it adds up the time of each phase of `world`, unless another does.
    pub(crate) fn attach(self, world: &mut World) {
        if !world.contains_resource::<Self>() {
            world.insert_resource(self);
            for &phase in Phase::ALL {
                add_systems(world, (phase, Stage::Rest), move |mut stopwatch: ResMut<Self>| {
                    stopwatch.lap(phase)
                });
            }
        }
    }

    pub(crate) fn start(&mut self) {
        self.lap_start = (self.clock)();
    }

    fn lap(&mut self, phase: Phase) {
        let time = (self.clock)();
        self.spent[phase as usize] += time.saturating_sub(self.lap_start);
        self.lap_start = time;
    }
}

//! Time, and the order of work within one cycle.

use std::{fmt, time::Duration};

use bevy::{
    ecs::{
        schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
        system::ScheduleSystem,
    },
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::{
    OrganismId,
    check::{Checked, ensure},
    dice::{Dice, Purpose},
    plugin::Plugin,
    snapshot::{decode, encode},
};

/// How many steps a world has taken. A new world is at cycle 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cycle(pub u64);

impl Cycle {
    /// Beyond any real run, and low enough that sums of cycles cannot overflow.
    #[doc(hidden)]
    pub const LIMIT: Self = Self(1 << 53);

    /// The cycles that have passed since `earlier`, or 0 if that is later.
    pub fn since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    /// The cycle that is `cycles` later.
    pub fn plus(self, cycles: u64) -> Self {
        Self(self.0.saturating_add(cycles))
    }

    /// The cycle that is `cycles` earlier, or cycle 0.
    pub fn minus(self, cycles: u64) -> Self {
        Self(self.0.saturating_sub(cycles))
    }

    /// Whether something that happens every `interval` cycles happens in this one.
    pub fn falls_on(self, interval: u32) -> bool {
        self.0.is_multiple_of(u64::from(interval))
    }
}

impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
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

/// The seed and the cycle under way, from which all chance derives.
#[derive(Resource, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Now {
    pub(crate) seed: u64,
    pub(crate) cycle: Cycle,
}

impl Now {
    /// One organism's dice for one purpose in this cycle. Asking twice gives the same throws.
    pub(crate) fn dice(self, id: OrganismId, purpose: Purpose) -> Dice {
        Dice::keyed([self.seed, self.cycle.0, id.0], purpose)
    }

    /// The dice for something that no organism does.
    pub(crate) fn world_dice(self, purpose: Purpose) -> Dice {
        self.dice(OrganismId(0), purpose)
    }
}

pub(crate) struct NowPlugin;

impl Plugin for NowPlugin {
    fn name(&self) -> &'static str {
        "now"
    }

    fn install(&self, _: &mut World, systems: &mut Systems) {
        systems.add(Phase::Intervene, |mut now: ResMut<Now>| now.cycle = now.cycle.plus(1));
    }

    fn save(&self, world: &World) -> Vec<u8> {
        encode(world.resource::<Now>())
    }

    fn restore(&self, world: &mut World, bytes: &[u8]) -> Checked {
        let now: Now = decode(bytes)?;
        ensure!(now.cycle < Cycle::LIMIT, "cycle {} is out of range", now.cycle);
        world.insert_resource(now);
        Ok(())
    }
}

/// The seed that a world was made from, once an edit has given it another.
#[derive(Resource, Clone, Copy)]
pub(crate) struct FirstSeed(u64);

impl FirstSeed {
    pub(crate) fn of(world: &World) -> u64 {
        world.get_resource::<Self>().map_or(world.resource::<Now>().seed, |first| first.0)
    }

    pub(crate) fn replace(world: &mut World, seed: u64) {
        world.insert_resource(Self(Self::of(world)));
        world.resource_mut::<Now>().seed = seed;
    }
}

pub(crate) struct FirstSeedPlugin;

impl Plugin for FirstSeedPlugin {
    fn name(&self) -> &'static str {
        "first_seed"
    }

    fn save(&self, world: &World) -> Vec<u8> {
        world.get_resource::<FirstSeed>().map(|first| encode(&first.0)).unwrap_or_default()
    }

    fn restore(&self, world: &mut World, bytes: &[u8]) -> Checked {
        world.insert_resource(FirstSeed(decode(bytes)?));
        Ok(())
    }
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct CycleSchedule;

/// The parts of a phase, in order. Only [`Phase::Resolve`] has the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    /// What nobody contests. Organisms that want what another may want enter the draw.
    Entries,
    /// Those that entered act, in the order of their lots.
    Turns,
    Rest,
}

/// One call of [`Systems::add`]. Within a stage, they run in the order of those calls.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Slot(Phase, Stage, u32);

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct StageSet(Phase, Stage);

/// The schedule of a cycle, to which plugins add their systems.
pub(crate) struct Systems {
    schedule: Schedule,
    slots: [[u32; 3]; Phase::ALL.len()],
}

impl Systems {
    pub(crate) fn new() -> Self {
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
        Self { schedule, slots: default() }
    }

    /// Runs `systems` in `phase`, after all that was added to that phase before.
    pub(crate) fn add<M>(&mut self, phase: Phase, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        self.add_to(phase, Stage::Rest, systems);
    }

    pub(crate) fn add_to<M>(
        &mut self,
        phase: Phase,
        stage: Stage,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) {
        let count = &mut self.slots[phase as usize][stage as usize];
        *count += 1;
        let slot = Slot(phase, stage, *count);
        self.schedule
            .configure_sets(slot.in_set(phase).in_set(StageSet(phase, stage)).after(Slot(
                phase,
                stage,
                *count - 1,
            )))
            .add_systems(systems.in_set(slot));
    }

    pub(crate) fn run(&mut self, world: &mut World) {
        if let Some(mut stopwatch) = world.get_resource_mut::<Stopwatch>() {
            stopwatch.lap_start = (stopwatch.clock)();
        }
        self.schedule.run(world);
    }

    /// From now on, adds up the time of each phase in the [`Stopwatch`].
    pub(crate) fn time_phases(&mut self, world: &mut World, clock: fn() -> Duration) {
        if world.contains_resource::<Stopwatch>() {
            return;
        }
        world.insert_resource(Stopwatch { clock, lap_start: Duration::ZERO, spent: default() });
        for &phase in Phase::ALL {
            self.add(phase, move |mut stopwatch: ResMut<Stopwatch>| stopwatch.lap(phase));
        }
    }
}

/// Times the phases with a clock lent from outside. No rule reads it.
#[derive(Resource)]
pub(crate) struct Stopwatch {
    pub(crate) clock: fn() -> Duration,
    lap_start: Duration,
    pub(crate) spent: [Duration; Phase::ALL.len()],
}

impl Stopwatch {
    fn lap(&mut self, phase: Phase) {
        let time = (self.clock)();
        self.spent[phase as usize] += time.saturating_sub(self.lap_start);
        self.lap_start = time;
    }
}

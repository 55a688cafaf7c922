//! Edits from outside the world: a player's brushes, and changes of settings while it runs.
//!
//! An [`Edit`] never touches a world directly. It is given a cycle and put in a [`Script`], which
//! the [`Simulation`] follows: each edit applies at the start of its cycle. So seed, settings and
//! script fix a run, and any copy of a world that has the script steps into the same future.
//!
//! ```
//! use tidepool_sim::edit::{Area, Brush, Edit};
//! use tidepool_sim::{Settings, Simulation, world::Cell};
//!
//! let mut world = Simulation::new(&Settings::default(), 7)?;
//! let path = vec![Cell { x: 5, y: 5 }, Cell { x: 14, y: 5 }];
//! world.queue(Edit::paint(Brush::Wall, Area::Stroke { path, radius: 0 }))?;
//! world.step();
//!
//! let mut walls = 0;
//! world.each_wall(|_| walls += 1);
//! assert_eq!(walls, 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod brush;
mod field;
mod fork;
pub(crate) mod organisms;
mod paint;
mod preview;
mod retune;
mod script;
#[cfg(test)]
mod tests;
mod treatment;

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use area::Area;
pub use brush::{Brush, Founder};
pub use field::Field;
pub(crate) use paint::build_walls;
pub use preview::Preview;
pub(crate) use retune::{Changes, InitialSettings};
pub use script::{Intervention, Script};
pub use treatment::{Chosen, Rank, Treatment};

use crate::{
    Cycle, Phase, Settings, SettingsError, Simulation,
    check::Checked,
    cycle::{FirstSeed, Now, Systems},
    plugin::Plugin,
    settings::Value,
    snapshot::encode,
};

/// Why an edit cannot be made. It prints as `field: cause`.
pub type EditError = SettingsError;

/// One change to a running world.
// Recordings and links store these by position: add new ones at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Edit {
    /// `share`, from 0 to 1, is the chance that the brush takes on each cell or organism.
    Paint { brush: Brush, area: Area, share: f32 },
    /// New values, by key, for settings that are [live](crate::settings::Setting::live).
    Set(Vec<(String, Value)>),
    /// Does one thing to each of some organisms.
    Treat { chosen: Chosen, treatment: Treatment },
    /// Gives every cell its value of a `field`. Each of the `runs` is a number of cells in the order of
    /// [`Extent::cells`](crate::world::Extent::cells), and their value.
    Write { field: Field, runs: Arc<[(u32, f32)]> },
    /// All chance from here on comes from this seed.
    Reseed(u64),
}

fn check_share(share: f32) -> Result<(), EditError> {
    let cause = || format!("{share} is out of range; use a number from 0 to 1");
    (0.0..=1.0).contains(&share).then_some(()).ok_or_else(|| EditError::new("share", cause()))
}

impl Edit {
    /// Paints all of `area`.
    pub fn paint(brush: Brush, area: Area) -> Self {
        Self::Paint { brush, area, share: 1.0 }
    }

    /// Changes one setting.
    pub fn set(key: &str, value: Value) -> Self {
        Self::Set(vec![(key.into(), value)])
    }

    /// Writes a whole field, from a value for each cell.
    pub fn write(field: Field, values: &[f32]) -> Self {
        Self::Write {
            field,
            runs: values.chunk_by(|a, b| a == b).map(|run| (run.len() as u32, run[0])).collect(),
        }
    }

    /// A few words for a list or a tooltip, such as `Wall`.
    #[doc(hidden)]
    pub fn label(&self) -> String {
        match self {
            Self::Paint { brush, .. } => brush.label(),
            Self::Treat { treatment, .. } => treatment.label(),
            Self::Write { field, .. } => format!("Write {}", field.name()),
            Self::Reseed(seed) => format!("Seed {seed}"),
            Self::Set(changes) => match changes.as_slice() {
                [(key, value)] => format!("{key} = {value}"),
                _ => format!("{} settings", changes.len()),
            },
        }
    }

    /// The limits that hold in any world.
    pub(crate) fn check_limits(&self) -> Result<(), EditError> {
        match self {
            Self::Paint { brush, area, share } => {
                check_share(*share).and_then(|()| brush.check_limits()).and_then(|()| area.check_limits())
            }
            Self::Set(changes) => retune::check_limits(changes),
            Self::Treat { chosen, treatment } => {
                treatment.check_limits().and_then(|()| chosen.check_limits())
            }
            Self::Write { .. } | Self::Reseed(_) => Ok(()),
        }
    }

    /// Checks it against the `settings` in force, and makes its changes to them.
    pub(crate) fn rehearse(&self, settings: &mut Settings) -> Result<(), EditError> {
        match self {
            Self::Paint { brush, area, .. } => {
                match brush {
                    Brush::Place { founder, .. } => founder.check(settings)?,
                    Brush::KillSpecies(name) | Brush::MutateSpecies(name) => {
                        settings.species.find(name).map_err(|cause| EditError::new("species", cause))?;
                    }
                    _ => {}
                }
                area.check_within(settings.world.extent())
            }
            Self::Set(changes) => settings.change_live(changes).map(|changed| *settings = changed),
            Self::Treat { chosen, .. } => chosen.check(settings),
            Self::Write { field, runs } => field.check(runs, settings),
            Self::Reseed(_) => Ok(()),
        }
    }
}

/// What the edits of the last cycle could not do.
#[derive(Resource, Default)]
struct Shortfalls(Vec<String>);

/// Marks a world whose script no player has made by hand.
#[derive(Resource)]
pub(crate) struct Unattended;

/// The edits of `cycle`, in the order in which they apply.
fn due(world: &World, cycle: Cycle) -> Vec<Edit> {
    let (schedule, own) = (&world.resource::<Settings>().schedule, world.resource::<Script>().at(cycle));
    schedule.due(cycle).chain(own.iter().map(|due| &due.edit)).cloned().collect()
}

/// That of the settings, and the player's.
fn scripts(world: &World) -> [&Script; 2] {
    [world.resource::<Settings>().schedule.interventions(), world.resource()]
}

fn fall_short(world: &mut World, cycle: Cycle, edit: &Edit, cause: impl std::fmt::Display) {
    let note = format!("the edit \"{}\" of cycle {cycle} fell short: {cause}", edit.label());
    world.resource_mut::<Shortfalls>().0.push(note);
}

/// Paints the edits of the cycle under way, but for the first `done`.
fn paint_due(world: &mut World, done: usize) {
    let cycle = world.resource::<Now>().cycle;
    // The player can see a brush run out of room, and a headless run cannot.
    let scheduled = world.resource::<Settings>().schedule.due(cycle).count();
    let edits = due(world, cycle);
    for (turn, edit) in edits.iter().enumerate().skip(done) {
        // The player's come one after another, and each is shown before the next is made.
        let later = edits.get(turn + 1..scheduled).unwrap_or_default();
        let outcome = match edit {
            Edit::Paint { brush, area, share } => paint::paint(world, (brush, area, *share), turn, later),
            Edit::Treat { chosen, treatment } => {
                treatment.give(chosen, world, &mut paint::dice_of(world, turn))
            }
            Edit::Write { field, runs } => {
                field.write(runs, world);
                continue;
            }
            Edit::Reseed(seed) => {
                FirstSeed::replace(world, *seed);
                continue;
            }
            Edit::Set(_) => continue,
        };
        if let Err(cause) = outcome
            && (turn < scheduled || world.contains_resource::<Unattended>())
        {
            fall_short(world, cycle, edit, cause);
        }
    }
}

pub(crate) struct EditPlugin;

impl Plugin for EditPlugin {
    fn name(&self) -> &'static str {
        Changes::SECTION
    }

    fn install(&self, world: &mut World, systems: &mut Systems) {
        world.init_resource::<Script>();
        world.init_resource::<Shortfalls>();
        systems.add(Phase::Intervene, |world: &mut World| paint_due(world, 0));
    }

    fn populate(&self, world: &mut World) -> Result<(), SettingsError> {
        let schedule = world.resource::<Settings>().schedule.clone();
        for (turn, edit) in schedule.founders().iter().enumerate() {
            if let Edit::Paint { brush, area, share } = edit {
                paint::paint(world, (brush, area, *share), turn, &schedule.founders()[turn + 1..])
                    .map_err(|cause| SettingsError::new(&format!("founders[{turn}].count"), cause))?;
            }
        }
        Ok(())
    }

    fn save(&self, world: &World) -> Vec<u8> {
        let changes = world.resource::<Changes>();
        if changes.is_empty() { Vec::new() } else { encode(changes) }
    }

    /// The world was built for these changes, so they have been read already.
    fn restore(&self, _: &mut World, _: &[u8]) -> Checked {
        Ok(())
    }
}

impl Simulation {
    /// The player's edits, past and to come.
    pub fn script(&self) -> &Script {
        self.world.resource()
    }

    /// Takes `script` as its own. A snapshot holds no script, so a restored world needs this.
    pub fn set_script(&mut self, script: Script) {
        self.world.insert_resource(script);
    }

    /// Adds `edit` to the script, for the start of the next cycle.
    pub fn queue(&mut self, edit: Edit) -> Result<(), EditError> {
        self.vet(&edit)?;
        let next = Intervention::new(self.cycle().plus(1), edit);
        self.world.resource_mut::<Script>().add(next)
    }

    /// Says why `edit` could not apply in the next cycle, after those that are due then.
    #[doc(hidden)]
    pub fn vet(&self, edit: &Edit) -> Result<(), EditError> {
        edit.check_limits()?;
        let Edit::Set(changes) = edit else { return edit.rehearse(&mut self.settings().clone()) };
        let mut trial = self.copy();
        trial.open_edits();
        trial.retune(changes)
    }

    /// Whether an edit that is still to come places organisms, so that an empty world is not over.
    #[doc(hidden)]
    pub fn awaits_life(&self) -> bool {
        let places = |edit: &Edit| matches!(edit, Edit::Paint { brush: Brush::Place { count: 1.., .. }, .. });
        let to_come = |script: &'_ Script| {
            script.interventions()[script.up_to(self.cycle()).len()..].iter().any(|it| places(&it.edit))
        };
        scripts(&self.world).into_iter().any(to_come)
            || self.settings().schedule.repeated_after(self.cycle()).any(places)
    }

    /// What the edits of the last step could not do, as notes for the user.
    pub fn shortfalls(&self) -> &[String] {
        &self.world.resource::<Shortfalls>().0
    }

    /// Makes the next cycle's changes of settings. They build the world anew, which no system can.
    pub(crate) fn open_edits(&mut self) {
        self.world.resource_mut::<Shortfalls>().0.clear();
        let cycle = self.cycle().plus(1);
        let edits = due(&self.world, cycle);
        let mut refusals = Vec::new();
        for edit in &edits {
            if let Edit::Set(changes) = edit {
                refusals.extend(self.retune(changes).err().map(|error| (edit, error)));
            }
        }
        refusals.into_iter().for_each(|(edit, error)| fall_short(&mut self.world, cycle, edit, error));
    }
}

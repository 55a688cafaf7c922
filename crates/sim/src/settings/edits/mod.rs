//! Edits as data, with the limits that hold in any world. [`edit`](crate::edit) carries them out.

mod area;
mod brush;
mod field;
mod script;
mod treatment;

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::declare::Value;
use crate::SettingsError;

pub use area::Area;
pub use brush::{Brush, Founder};
pub use field::Field;
pub use script::{Intervention, Script};
pub(crate) use treatment::STATE;
pub use treatment::{Chosen, Rank, Treatment};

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
            Self::Set(changes) => check_changes(changes),
            Self::Treat { chosen, treatment } => {
                treatment.check_limits().and_then(|()| chosen.check_limits())
            }
            Self::Write { .. } | Self::Reseed(_) => Ok(()),
        }
    }
}

const MAX_CHANGES: usize = 1_024;

const MAX_KEY_BYTES: usize = 128;

fn check_changes(changes: &[(String, Value)]) -> Result<(), EditError> {
    if !(1..=MAX_CHANGES).contains(&changes.len()) {
        return Err(EditError::new("set", format!("an edit changes 1 to {MAX_CHANGES} settings")));
    }
    let long = changes.iter().find(|(key, _)| key.len() > MAX_KEY_BYTES);
    long.map_or(Ok(()), |(key, _)| Err(EditError::new(key, "there is no such setting")))
}

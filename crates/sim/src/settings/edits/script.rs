//! The edits of a run, each with its cycle.

use std::sync::Arc;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::{Edit, EditError};
use crate::{
    Cycle,
    codec::{append, encode, records},
};

/// An edit at its time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Intervention {
    /// It applies at the start of this cycle, so the world of this cycle is the first to show it.
    pub cycle: Cycle,
    /// It carries on the stroke of the one before, and is undone with it.
    pub joined: bool,
    /// What is done.
    pub edit: Edit,
}

impl Intervention {
    /// An `edit` in `cycle` that does not carry on the stroke before it.
    pub fn new(cycle: Cycle, edit: Edit) -> Self {
        Self { cycle, joined: false, edit }
    }
}

/// Interventions in the order in which they apply, all within the limits. A clone is cheap.
#[derive(Resource, Clone, Debug, Default)]
pub struct Script {
    list: Arc<Vec<Intervention>>,
    /// The length of [`Self::to_bytes`].
    bytes: usize,
}

impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.list, &other.list) || (self.bytes == other.bytes && self.list == other.list)
    }
}

impl Script {
    /// The most that [`Self::to_bytes`] gives.
    pub const MAX_BYTES: usize = 64 << 20;
    /// The most interventions in one cycle.
    pub const MAX_AT_ONCE: usize = 4_096;

    /// All of them, in order.
    pub fn interventions(&self) -> &[Intervention] {
        &self.list
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Those that apply at the start of `cycle`.
    pub fn at(&self, cycle: Cycle) -> &[Intervention] {
        let so_far = self.up_to(cycle);
        &so_far[so_far.partition_point(|intervention| intervention.cycle < cycle)..]
    }

    /// Those that the world of `cycle` has been through.
    pub fn up_to(&self, cycle: Cycle) -> &[Intervention] {
        &self.list[..self.list.partition_point(|intervention| intervention.cycle <= cycle)]
    }

    /// Puts `intervention` after all others of its cycle.
    pub fn add(&mut self, intervention: Intervention) -> Result<(), EditError> {
        let cycle = intervention.cycle;
        intervention.edit.check_limits()?;
        let bytes = self.bytes + encode(&intervention).len();
        if !(Cycle(1)..Cycle::LIMIT).contains(&cycle) {
            let cause = format!("{cycle} is out of range; use a cycle from 1 to {}", Cycle::LIMIT.minus(1));
            return Err(EditError::new("cycle", cause));
        } else if self.at(cycle).len() >= Self::MAX_AT_ONCE {
            let cause = format!("cycle {cycle} has reached the limit of {} edits", Self::MAX_AT_ONCE);
            return Err(EditError::new("", cause));
        } else if bytes > Self::MAX_BYTES {
            return Err(Self::too_long());
        }
        let place = self.up_to(cycle).len();
        Arc::make_mut(&mut self.list).insert(place, intervention);
        self.bytes = bytes;
        Ok(())
    }

    /// Only its first `count` interventions.
    pub fn first(&self, count: usize) -> Self {
        let Some((kept, dropped)) = self.list.split_at_checked(count).filter(|_| count < self.list.len())
        else {
            return self.clone();
        };
        Self { list: Arc::new(kept.to_vec()), bytes: self.bytes - Self::encode(dropped).len() }
    }

    /// The first cycle in which a run with this script can differ from one with `other`.
    pub fn parts_from(&self, other: &Self) -> Option<Cycle> {
        let shared = self.list.iter().zip(&*other.list).take_while(|(ours, theirs)| ours == theirs).count();
        [self, other].iter().filter_map(|script| Some(script.list.get(shared)?.cycle)).min()
    }

    /// A dab takes about 15 bytes, and each further point of a stroke 2 to 4.
    pub fn to_bytes(&self) -> Vec<u8> {
        Self::encode(&self.list)
    }

    /// Some of a script, as [`Self::extend_from_bytes`] reads it.
    pub fn encode(interventions: &[Intervention]) -> Vec<u8> {
        let mut bytes = Vec::new();
        interventions.iter().for_each(|intervention| append(&mut bytes, intervention));
        bytes
    }

    /// Adds the interventions in untrusted `bytes`, up to the first that is at fault.
    pub fn extend_from_bytes(&mut self, bytes: &[u8]) -> Result<(), EditError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(Self::too_long());
        }
        records::<Intervention>(bytes).try_for_each(|record| match record {
            Ok(next) if self.list.last().is_some_and(|last| last.cycle > next.cycle) => {
                Err(EditError::new("", "the edits are out of order"))
            }
            Ok(next) => self.add(next),
            Err(_) => Err(EditError::new("", "the edits cannot be read: they are garbled or cut short")),
        })
    }

    fn too_long() -> EditError {
        EditError::new("", format!("the edits of a run are limited to {} MiB", Self::MAX_BYTES >> 20))
    }
}

//! The names that the player has given to families. They are kept for the world, whenever it is played again.

use std::collections::BTreeMap;

use tidepool_lab::guide::family_name;
use tidepool_replay::FamilyRecord;

use crate::{run::Run, stage::Stage};

pub(super) const LONGEST: usize = 40;

#[derive(Default)]
pub(super) struct Nicknames {
    /// Nothing until they have been read.
    kept_as: Option<String>,
    names: BTreeMap<String, String>,
}

/// After an edit an id may be another family's, but hardly one that was born in the same cycle too.
fn key(record: &FamilyRecord) -> String {
    format!("{} of cycle {}", record.family.id, record.family.born)
}

impl Nicknames {
    pub(super) fn read(&mut self, stage: &Stage) {
        if self.kept_as.is_none() {
            let world = stage.player.world();
            let settings = xxhash_rust::xxh3::xxh3_64(world.initial_settings().to_json().as_bytes());
            let kept_as = self.kept_as.insert(format!("names/{}-{settings:016x}", world.seed()));
            self.names = stage
                .host
                .recall(kept_as)
                .and_then(|text| serde_json::from_str(&text).ok())
                .unwrap_or_default();
        }
    }

    pub(super) fn of(&self, run: Run, record: &FamilyRecord) -> String {
        let own = || family_name(run.player.world().seed(), run.chronicle.genealogy(), record);
        self.names.get(&key(record)).cloned().unwrap_or_else(own)
    }

    /// With an empty `name` it has its own again.
    pub(super) fn give(&mut self, record: &FamilyRecord, name: &str, stage: &mut Stage) {
        // Another window may have named others meanwhile.
        self.kept_as = None;
        self.read(stage);
        match name.trim() {
            "" => self.names.remove(&key(record)),
            name => self.names.insert(key(record), name.into()),
        };
        let text = serde_json::to_string(&self.names).unwrap_or_default();
        self.kept_as
            .iter()
            .filter_map(|name| stage.host.keep(name, &text).err())
            .for_each(|fault| stage.notes.add(fault));
    }
}

//! What a stored run says of its timelines. With the seed and the settings it is enough to run
//! them all again. Their recorded cycles are stored apart, as reels.

use std::io::{Read, Seek};

use serde::{Deserialize, Serialize};
use tidepool_sim::{Cycle, Settings, edit::Script};

use crate::{
    Damage, Player, Recording, RecordingError, Rules,
    chunk::Tag,
    payload::{self, Head},
    timeline::{FIRST_NAME, tidy_name},
};

/// Among the reels of a file, the number of the recording that the file itself is.
pub(crate) const OWN_REEL: u32 = 0;

/// It is JSON, so that fields can be added. The scripts follow it in binary.
#[derive(Serialize, Deserialize)]
pub(crate) struct Outline {
    /// Nothing in a file, which has its own.
    pub(crate) head: Option<Head>,
    /// The last cycle of the file's own recording. It can have been continued since.
    pub(crate) own_end: Option<Cycle>,
    pub(crate) timelines: Vec<Entry>,
    pub(crate) active: usize,
    pub(crate) shown: Cycle,
    /// How many have been started.
    pub(crate) branches: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) end: Cycle,
    #[serde(flatten)]
    pub(crate) rules: Rules,
    pub(crate) reels: Vec<ReelEntry>,
    pub(crate) set_aside: bool,
    pub(crate) unsaved: bool,
    /// It is the one that the file's own recording follows.
    pub(crate) own: bool,
    #[serde(skip)]
    pub(crate) script: Script,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ReelEntry {
    pub(crate) reel: u32,
    pub(crate) after: Option<Cycle>,
    pub(crate) until: Cycle,
    pub(crate) in_memory: bool,
}

impl Outline {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let scripts = Vec::from_iter(self.timelines.iter().map(|entry| entry.script.to_bytes()));
        payload::encode(&(serde_json::to_string(self).expect("plain data is always JSON"), scripts))
    }

    /// `bytes` are untrusted. The error is a cause of damage.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let (json, scripts): (&str, Vec<&[u8]>) = postcard::from_bytes(bytes).map_err(|it| it.to_string())?;
        let mut outline: Self = serde_json::from_str(json).map_err(|it| it.to_string())?;
        if scripts.len() != outline.timelines.len() || !outline.is_possible() {
            return Err("its list of timelines is impossible".into());
        }
        for (entry, script) in outline.timelines.iter_mut().zip(scripts) {
            entry.script.extend_from_bytes(script).map_err(|it| it.to_string())?;
        }
        Ok(outline)
    }

    fn is_possible(&self) -> bool {
        let is_sound = |entry: &Entry| {
            let mut reels = Vec::from_iter(entry.reels.iter().map(|it| it.reel));
            reels.sort();
            entry.end < Cycle::LIMIT
                && reels.is_sorted_by(|a, b| a < b)
                && entry.reels.is_sorted_by_key(|it| it.until)
                && entry.reels.iter().all(|it| it.after <= Some(it.until) && it.until <= entry.end)
        };
        self.timelines.get(self.active).is_some_and(|entry| !entry.set_aside)
            && self.timelines.iter().filter(|entry| !entry.set_aside).count() <= Player::MAX_TIMELINES
            && self.timelines.iter().all(is_sound)
    }

    /// The last one in `recording` that can be read. Damage to later ones is noted.
    pub(crate) fn of<R: Read + Seek>(
        recording: &mut Recording<R>,
        notes: &mut Vec<String>,
    ) -> Result<Option<Self>, RecordingError> {
        for (tried, entry) in recording.index.tagged(Tag::OUTLINE).rev().enumerate() {
            let read = recording.chunks.payload(entry).and_then(|bytes| {
                Self::from_bytes(&bytes).map_err(|cause| Damage::at(entry.offset, cause).into())
            });
            match read {
                Err(RecordingError::Damaged(damage)) if tried == 0 => {
                    notes.push(format!("the last change to its timelines is lost, as {damage}"));
                }
                Err(RecordingError::Damaged(_)) => {}
                read => return read.map(Some),
            }
        }
        Ok(None)
    }
}

impl<R: Read + Seek> Recording<R> {
    /// What a user should hear if it holds other timelines, which only the game reads.
    pub fn note_of_other_timelines(&mut self) -> Option<String> {
        let timelines = Outline::of(self, &mut Vec::new()).ok()??.timelines;
        let (own, others): (Vec<Entry>, Vec<Entry>) = timelines.into_iter().partition(|entry| entry.own);
        let names =
            Vec::from_iter(others.iter().filter(|it| !it.set_aside).filter_map(|it| tidy_name(&it.name)));
        let own = match own.first().filter(|own| !own.set_aside).and_then(|own| tidy_name(&own.name)) {
            Some(name) => format!("the timeline “{name}”"),
            None => "a timeline that was later undone or removed".into(),
        };
        (!names.is_empty()).then(|| {
            let names = names.join("”, “");
            format!("this reads {own}; for “{names}”, open the file in the window and use Save timeline")
        })
    }
}

/// What a list of runs says of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overview {
    pub seed: u64,
    /// The width and height of its world.
    pub size: [u32; 2],
    /// Of its longest timeline.
    pub last_cycle: Cycle,
    /// The most that any one timeline has, even one that is set aside. A stroke is one edit.
    pub edits: usize,
    /// Their names, without those that are set aside.
    pub timelines: Vec<String>,
    /// Under which it began.
    pub rules_version: u32,
}

impl Overview {
    /// It reads no snapshot.
    pub fn of<R: Read + Seek>(recording: &mut Recording<R>) -> Self {
        let outline = Outline::of(recording, &mut Vec::new()).ok().flatten();
        let entries = outline.iter().flat_map(|outline| &outline.timelines);
        let own = outline.is_none().then_some(FIRST_NAME);
        let timelines = entries.map(|it| ((!it.set_aside).then_some(it.name.as_str()), it.end, &it.script));
        let timelines = timelines.chain([(own, recording.last_cycle(), recording.script())]);
        Self::new(recording.seed(), recording.settings(), recording.rules(), timelines)
    }

    /// Each timeline is its name, unless it is set aside, its end and its script.
    pub(crate) fn new<'a>(
        seed: u64,
        Settings { world, .. }: &Settings,
        rules: &Rules,
        timelines: impl Iterator<Item = (Option<&'a str>, Cycle, &'a Script)>,
    ) -> Self {
        let (size, rules_version) = ([world.width, world.height], rules.at(Cycle(0)));
        let mut all =
            Self { seed, size, last_cycle: Cycle(0), edits: 0, timelines: Vec::new(), rules_version };
        for (name, end, script) in timelines {
            all.timelines.extend(name.and_then(tidy_name));
            all.last_cycle = all.last_cycle.max(end);
            all.edits = all.edits.max(script.interventions().iter().filter(|it| !it.joined).count());
        }
        all
    }
}

//! Stores a run whole: as one file, in the file that it records to, or piece by piece in a store.

use std::{
    io::{self, Write},
    sync::{Arc, Mutex, Weak},
    time::Duration,
};

use tidepool_sim::Cycle;

use super::Player;
use crate::{
    Overview, Recorder, Recording, RecordingError, Timeline,
    chunk::Tag,
    memory::lock,
    outline::{Entry, OWN_REEL, Outline, ReelEntry},
    payload::{self, Head},
    reel::{Reel, SharedRecording},
    timeline::FIRST_NAME,
};

const MAX_PIECE_BYTES: u64 = 8 << 20;
/// A file only grows, so while the world plays a long outline is written less often than this.
const LEAST_PERIOD: Duration = Duration::from_secs(1);
const OUTLINE_BYTES_A_SECOND: u64 = 4 << 10;

/// Some bytes of a reel, which is a recording of some of a run's cycles. Reels only ever grow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub reel: u32,
    pub offset: u64,
    pub bytes: Vec<u8>,
}

/// How much of a run is to be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Its seed, settings, timelines and edits, from which the rest can be run again.
    Outline,
    /// Its snapshots, history and lineage too.
    Cycles,
    /// A snapshot of each timeline's last cycle too, so that it opens there at once.
    Whole,
}

/// What brings a store up to date. It should take in all of it, or none.
#[derive(Debug)]
pub struct Changes {
    /// It replaces the last one.
    pub outline: Vec<u8>,
    pub pieces: Vec<Piece>,
    /// The reels that are no longer needed.
    pub dropped: Vec<u32>,
}

/// What a store holds of one run.
#[derive(Clone, Default)]
pub struct Stored {
    pub(super) reels: Vec<StoredReel>,
    /// The highest number that a reel has had.
    pub(super) last: u32,
}

#[derive(Clone)]
pub(super) struct StoredReel {
    pub(super) number: u32,
    pub(super) recording: Weak<Mutex<Recording>>,
    pub(super) length: u64,
}

impl Stored {
    /// In all its reels.
    pub fn bytes(&self) -> u64 {
        self.reels.iter().map(|reel| reel.length).sum()
    }

    fn entry(&mut self, recording: &SharedRecording) -> &mut StoredReel {
        let known = self.reels.iter().position(|it| it.recording.as_ptr() == Arc::as_ptr(recording));
        let at = known.unwrap_or_else(|| {
            self.last += 1;
            self.reels.push(StoredReel {
                number: self.last,
                recording: Arc::downgrade(recording),
                length: 0,
            });
            self.reels.len() - 1
        });
        &mut self.reels[at]
    }
}

/// What the file that a run records to holds of its other timelines.
#[derive(Default)]
pub(super) struct InOwnFile {
    stored: Stored,
    /// The revision and the end that it is up to date with. Nothing before its first outline.
    moment: Option<(u64, Option<Cycle>)>,
    due: Duration,
    outline_bytes: u64,
}

impl InOwnFile {
    pub(super) fn of(own: &Timeline) -> Self {
        let reel = |reel: &Reel| StoredReel {
            number: OWN_REEL,
            recording: Arc::downgrade(&reel.recording),
            length: 0,
        };
        Self {
            stored: Stored { reels: own.reels.iter().map(reel).collect(), last: OWN_REEL },
            ..Self::default()
        }
    }
}

impl Player {
    pub fn overview(&self) -> Overview {
        let listed = self.timelines.iter().map(|it| (Some(it.name()), it.end, &it.script));
        let all = listed.chain(self.set_aside.iter().map(|it| (None, it.end, &it.script)));
        Overview::new(self.shown.seed(), self.shown.initial_settings(), &self.timeline().rules, all)
    }

    /// Whether the whole run outlasts the player: in its own file, or in a store.
    pub fn is_stored(&self) -> bool {
        self.in_a_store || self.all_timelines().chain(&self.deleted_own).any(|timeline| timeline.in_file)
    }

    /// Takes note of whether a store keeps up with [`Self::changes`].
    pub fn set_stored(&mut self, stored: bool) {
        self.in_a_store = stored;
    }

    /// What a store lacks, which `stored` then counts as there. The work is that of the new bytes.
    pub fn changes(&mut self, stored: &mut Stored, detail: Detail) -> io::Result<Changes> {
        let head = Head::of(&self.shown)?;
        self.changes_under(Some(head), stored, detail)
    }

    fn changes_under(
        &mut self,
        head: Option<Head>,
        stored: &mut Stored,
        detail: Detail,
    ) -> io::Result<Changes> {
        self.flush();
        if detail == Detail::Whole {
            self.snapshot_the_ends();
        }
        let (mut pieces, mut used) = (Vec::new(), vec![OWN_REEL]);
        for reel in self.all_timelines().flat_map(Timeline::stored_reels) {
            let (entry, recording) = (stored.entry(&reel.recording), &mut lock(&reel.recording));
            let wanted = detail > Detail::Outline && entry.number != OWN_REEL;
            while wanted && entry.length < recording.chunks.length() {
                let count = (recording.chunks.length() - entry.length).min(MAX_PIECE_BYTES);
                let bytes = recording.chunks.bytes(entry.length, count)?;
                pieces.push(Piece { reel: entry.number, offset: entry.length, bytes });
                entry.length += count;
            }
            used.push(entry.number);
        }
        let dropped =
            stored.reels.extract_if(.., |it| !used.contains(&it.number)).map(|it| it.number).collect();
        let own = self.all_timelines().chain(&self.deleted_own).find(|timeline| timeline.in_file);
        let outline = self.outline(own.filter(|_| head.is_none()), |timeline| {
            let entry = |reel: &Reel| reel_entry(stored.entry(&reel.recording).number, reel, timeline);
            timeline.stored_reels().map(entry).collect()
        });
        Ok(Changes { outline: Outline { head, ..outline }.to_bytes(), pieces, dropped })
    }

    /// Writes a recording of the timeline that is shown, which also holds all others, and gives
    /// `out` back. It copies what was recorded, and runs no cycle.
    pub fn save_whole<W: Write>(&mut self, out: W) -> Result<W, RecordingError> {
        self.flush();
        let head = Head::of(&self.shown)?;
        let mut recorder = self.timelines[self.active].splice(out, head, &mut self.notes)?;
        if !self.is_one_plain_timeline() {
            self.snapshot_the_ends();
            self.add_the_others(&mut recorder)?;
        }
        Ok(recorder.close(self.last_world_of(self.timeline()))?)
    }

    /// Each other timeline takes what it can from the recording of the shown one.
    fn add_the_others<W: Write>(&self, recorder: &mut Recorder<W>) -> io::Result<()> {
        let own = self.timeline();
        let beyond = |timeline: &Timeline| {
            let shared = timeline.parts_from(own);
            let reels = timeline.stored_reels().filter(|reel| reel.until.min(timeline.end) > shared);
            (shared, Vec::from_iter(reels.cloned()))
        };
        // Each is as wide as all its timelines need.
        let mut excerpts: Vec<Reel> = Vec::new();
        let find = |excerpts: &[Reel], reel: &Reel| {
            excerpts.iter().position(|excerpt| Arc::ptr_eq(&excerpt.recording, &reel.recording))
        };
        for timeline in self.all_timelines() {
            let (shared, reels) = beyond(timeline);
            for reel in reels {
                let (after, until) = (reel.seam_before(shared), reel.until.min(timeline.end));
                match find(&excerpts, &reel).map(|at| &mut excerpts[at]) {
                    Some(known) => {
                        (known.after, known.until) = (known.after.min(after), known.until.max(until))
                    }
                    None => excerpts.push(Reel { after, until, ..reel }),
                }
            }
        }
        for (reel, excerpt) in (OWN_REEL + 1..).zip(&excerpts) {
            let mut bytes = Vec::new();
            excerpt.write_excerpt(excerpt.after, excerpt.until, &mut bytes)?;
            let offsets = (0..).step_by(MAX_PIECE_BYTES as usize);
            for (offset, bytes) in offsets.zip(bytes.chunks(MAX_PIECE_BYTES as usize)) {
                add_piece(recorder, reel, offset, bytes)?;
            }
        }
        let outline = self.outline(Some(own), |timeline| {
            let (shared, reels) = beyond(timeline);
            let entry = |reel: &Reel| {
                let at = find(&excerpts, reel)?;
                let after = reel.after.max(excerpts[at].after);
                Some(ReelEntry { after, ..reel_entry(OWN_REEL + 1 + at as u32, reel, timeline) })
            };
            let rest = Vec::from_iter(reels.iter().filter_map(entry));
            let until = rest.first().map_or(Some(shared), |next| next.after.min(Some(shared)));
            let start = until.map(|until| ReelEntry { reel: OWN_REEL, after: None, until, in_memory: false });
            start.into_iter().chain(rest).collect()
        });
        recorder.add_skippable(Tag::OUTLINE, &outline.to_bytes())
    }

    /// Takes note that what [`Self::save_whole`] wrote has reached a file.
    pub fn mark_all_saved(&mut self) {
        let all = self.timelines.iter_mut().chain(&mut self.set_aside);
        all.for_each(|timeline| timeline.saved = Some(timeline.script.clone()));
    }

    /// Adds to the file that the run records to what it lacks of names, waiting edits and other timelines.
    pub fn store_timelines(&mut self) {
        self.store_timelines_in(Detail::Cycles);
    }

    pub(super) fn store_timelines_if_due(&mut self, now: Duration) {
        if now >= self.in_own_file.due {
            self.store_timelines();
            let period = Duration::from_secs(self.in_own_file.outline_bytes / OUTLINE_BYTES_A_SECOND);
            self.in_own_file.due = now + period.max(LEAST_PERIOD);
        }
    }

    pub(super) fn store_timelines_in(&mut self, detail: Detail) {
        let moment = Some((self.revision, Some(self.end()).filter(|_| !self.is_recording())));
        // Closing the file writes the edits that wait.
        let waiting = self.script().up_to(self.end()).len() < self.script().interventions().len();
        let is_up_to_date = match self.in_own_file.moment {
            None => {
                self.is_one_plain_timeline() && self.is_recording() && (!waiting || detail == Detail::Whole)
            }
            known => known == moment && detail < Detail::Whole,
        };
        if is_up_to_date || self.own_timeline().is_none() {
            return;
        }
        let mut stored = std::mem::take(&mut self.in_own_file.stored);
        let changes = self.changes_under(None, &mut stored, detail);
        let outline_bytes = changes.as_ref().map_or(0, |changes| changes.outline.len() as u64);
        self.in_own_file = InOwnFile { stored, moment, outline_bytes, due: self.in_own_file.due };
        let Some(recorder) = self.own_timeline().and_then(|own| own.recorder.as_mut()) else { return };
        let written = changes.and_then(|Changes { outline, pieces, .. }| {
            pieces
                .iter()
                .try_for_each(|piece| add_piece(recorder, piece.reel, piece.offset, &piece.bytes))?;
            recorder.add_skippable(Tag::OUTLINE, &outline)
        });
        written.unwrap_or_else(|error| self.give_up_the_file(error));
    }

    /// An ordinary recording says all that there is to say of it.
    fn is_one_plain_timeline(&self) -> bool {
        self.all_timelines().count() == 1 && self.timeline().name == FIRST_NAME
    }

    /// Without this, a timeline's last cycle would be reached from its last regular snapshot.
    fn snapshot_the_ends(&mut self) {
        let snapshot = |timeline: &Timeline| {
            let world = self.last_world_of(timeline).filter(|_| timeline.lacks_last_snapshot())?;
            Reel::of_one(world, &self.memory).ok()
        };
        let snapshots = Vec::from_iter(self.all_timelines().map(snapshot));
        for (timeline, snapshot) in self.timelines.iter_mut().chain(&mut self.set_aside).zip(snapshots) {
            timeline.last_snapshot = snapshot.or(timeline.last_snapshot.take());
        }
    }

    fn outline(&self, own: Option<&Timeline>, mut reels: impl FnMut(&Timeline) -> Vec<ReelEntry>) -> Outline {
        let entry = |(at, timeline): (usize, &Timeline)| Entry {
            name: timeline.name.clone(),
            end: timeline.end,
            rules: timeline.rules.clone(),
            reels: reels(timeline),
            set_aside: at >= self.timelines.len(),
            unsaved: timeline.is_unsaved(),
            own: own.is_some_and(|own| own.id == timeline.id),
            script: timeline.script.clone(),
        };
        Outline {
            head: None,
            own_end: own.map(Timeline::end),
            timelines: self.all_timelines().enumerate().map(entry).collect(),
            active: self.active,
            shown: self.seeking().unwrap_or(self.shown.cycle()),
            branches: self.branches,
        }
    }
}

fn reel_entry(number: u32, reel: &Reel, timeline: &Timeline) -> ReelEntry {
    ReelEntry {
        reel: number,
        after: reel.after,
        until: reel.until.min(timeline.end),
        in_memory: reel.in_memory,
    }
}

fn add_piece<W: Write>(recorder: &mut Recorder<W>, reel: u32, offset: u64, bytes: &[u8]) -> io::Result<()> {
    recorder.add_skippable(Tag::REEL, &[&payload::encode(&(reel, offset)), bytes].concat())
}

//! Reads a .pzr file.

use std::io::{Read, Seek};

use tidepool_sim::{
    Cycle, Settings, Simulation, Snapshot, StateHash, edit::Script, history::Row, organism::LifeEvent,
};

use crate::{
    Damage, Ending, RecordingError,
    chunk::{Chunks, Entry, Tag},
    edits,
    index::Index,
    payload::{self, Head, Lineage, Log},
};

/// From this many cycles without a snapshot, a user is told why a command or a seek may take long.
const SLOW_GAP: u64 = 10_000;

/// Anything that a recording can be read from.
pub trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

/// An open recording. Chunks are read, and their checksums checked, only when they are needed.
pub struct Recording<R = Box<dyn Source>> {
    pub(crate) chunks: Chunks<R>,
    pub(crate) index: Index,
    format_version: u32,
    pub(crate) head: Head,
    settings: Settings,
    script: Script,
    notes: Vec<String>,
}

impl<R: Read + Seek> Recording<R> {
    /// Opens a recording, even one that is cut short or damaged part way: see [`Self::ending`].
    pub fn open(source: R) -> Result<Self, RecordingError> {
        let (mut chunks, format_version) = Chunks::open(source)?;
        let mut index = Index::of(&mut chunks)?;
        let entry = match (index.entries.first(), &index.ending) {
            (Some(&entry), _) => entry,
            (None, Ending::Damaged(damage)) => return Err(damage.clone().into()),
            (None, _) => return Err(RecordingError::CutOff),
        };
        let head: Head = serde_json::from_slice(&chunks.payload(Entry { tag: Tag::HEAD, ..entry })?)
            .map_err(|fault| Damage::at(entry.offset, fault))?;
        let settings = Settings::from_json(&head.settings.to_string())?;
        let script = edits::read(&mut chunks, &mut index)?;
        Ok(Self { chunks, index, format_version, head, settings, script, notes: Vec::new() })
    }

    /// Opens a stretch of the run of `world`, which need have no settings of its own.
    pub(crate) fn stretch(source: R, world: &Simulation) -> Result<Self, RecordingError> {
        let (mut chunks, format_version) = Chunks::open(source)?;
        let (index, head) = (Index::scanned(&mut chunks)?, Head { seed: world.seed(), ..Head::default() });
        let (settings, script) = (world.initial_settings().clone(), Script::default());
        Ok(Self { chunks, index, format_version, head, settings, script, notes: Vec::new() })
    }

    /// The version of the .pzr format that it was written in.
    pub fn format_version(&self) -> u32 {
        self.format_version
    }

    /// If it is not this version's `RULES_VERSION`, its snapshots, history and lineage still show
    /// the run as it was, but the cycles between snapshots are recomputed by today's rules.
    pub fn rules_version(&self) -> u32 {
        self.head.rules_version
    }

    /// The seed of its run.
    pub fn seed(&self) -> u64 {
        self.head.seed
    }

    /// The settings of cycle 0.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The player's edits. Every world that the recording gives follows them.
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// The world of cycle 0, made afresh from the seed.
    #[doc(hidden)]
    pub fn first_world(&self) -> Result<Simulation, RecordingError> {
        let mut world = Simulation::new(&self.settings, self.seed())?;
        world.set_script(self.script.clone());
        Ok(world)
    }

    /// Whether it is whole.
    pub fn ending(&self) -> &Ending {
        &self.index.ending
    }

    /// What a user should hear before relying on it.
    pub fn caveats(&self) -> Vec<String> {
        let last = self.last_cycle();
        let ending = match self.ending() {
            Ending::Complete => None,
            Ending::Incomplete => Some(format!(
                "the recording is incomplete: its run was cut short or is still going, and it holds up to cycle {last}"
            )),
            Ending::Damaged(damage) => {
                Some(format!("the recording can be read up to cycle {last}, but {damage}"))
            }
        };
        let rules = (self.rules_version() != tidepool_sim::RULES_VERSION).then(|| {
            format!(
                "it was recorded under rules version {}, and this program has version {}, so the cycles between its snapshots are recomputed",
                self.rules_version(),
                tidepool_sim::RULES_VERSION
            )
        });
        let slow = Some(self.widest_gap()).filter(|&gap| gap >= SLOW_GAP).map(|gap| {
            format!("it has {gap} cycles with no snapshot, and reaching one of those runs them again, which can take long")
        });
        [ending, rules, slow].into_iter().flatten().collect()
    }

    fn widest_gap(&self) -> u64 {
        let starts = std::iter::once(Cycle(0)).chain(self.snapshots());
        let ends = self.snapshots().chain([self.last_cycle()]);
        starts.zip(ends).map(|(start, end)| end.0.saturating_sub(start.0)).max().unwrap_or(0)
    }

    /// The last cycle that the run is known to have reached.
    pub fn last_cycle(&self) -> Cycle {
        let marks = self.index.entries.iter().filter(|entry| matches!(entry.tag, Tag::LOG | Tag::SNAPSHOT));
        marks.map(|entry| entry.cycle).next_back().unwrap_or_default()
    }

    /// The cycles that have a snapshot, in order.
    #[doc(hidden)]
    pub fn snapshots(&self) -> impl DoubleEndedIterator<Item = Cycle> {
        self.index.tagged(Tag::SNAPSHOT).map(|entry| entry.cycle)
    }

    /// The first cycle with no lineage, if the size budget stopped it.
    #[doc(hidden)]
    pub fn lineage_ends(&self) -> Option<Cycle> {
        self.entries_to_the_end()
            .into_iter()
            .find(|entry| entry.tag == Tag::LINEAGE_ENDS)
            .map(|entry| entry.cycle)
    }

    /// `cycle` if the run came that far. By default, the last cycle.
    #[doc(hidden)]
    pub fn reached(&self, cycle: Option<Cycle>) -> Result<Cycle, RecordingError> {
        match (cycle, self.last_cycle()) {
            (Some(wanted), last) if wanted > last => Err(RecordingError::PastTheEnd { wanted, last }),
            (cycle, last) => Ok(cycle.unwrap_or(last)),
        }
    }

    /// The world as it was at `cycle`.
    pub fn world_at(&mut self, cycle: Cycle) -> Result<Simulation, RecordingError> {
        let mut world = self.world_before(self.reached(Some(cycle))?)?;
        world.run_to(cycle);
        Ok(world)
    }

    /// Brings a world of this run to `cycle`, by a snapshot only where that is shorter.
    pub fn advance(&mut self, world: &mut Simulation, cycle: Cycle) -> Result<(), RecordingError> {
        let snapshot = self.snapshot_before(self.reached(Some(cycle))?).map_or(Cycle(0), |entry| entry.cycle);
        if !(snapshot..=cycle).contains(&world.cycle()) {
            *world = self.world_before(cycle)?;
        }
        world.run_to(cycle);
        Ok(())
    }

    /// The hash of the last cycle, if the run stored it.
    #[doc(hidden)]
    pub fn last_hash(&mut self) -> Result<Option<StateHash>, RecordingError> {
        let Some(entry) = self.index.tagged(Tag::LOG).next_back() else { return Ok(None) };
        let log: Log = payload::read(&mut self.chunks, entry)?;
        Ok(log.hashes.last().filter(|(cycle, _)| *cycle == self.last_cycle()).map(|&(_, hash)| hash))
    }

    /// Visits every row of history, in order.
    pub fn each_row(&mut self, mut visit: impl FnMut(Row)) -> Result<(), RecordingError> {
        for entry in self.index.tagged(Tag::LOG) {
            payload::read::<Log, R>(&mut self.chunks, entry)?.rows.into_iter().for_each(&mut visit);
        }
        Ok(())
    }

    /// Visits every birth and death up to `last`, in order. Founders are born in cycle 0. Where the
    /// size budget stopped lineage, the rest is found by running those cycles again.
    pub fn each_life_event(
        &mut self,
        last: Cycle,
        mut visit: impl FnMut(Cycle, LifeEvent),
    ) -> Result<(), RecordingError> {
        let last = self.reached(Some(last))?;
        let stored = self.entries_to_the_end().into_iter().filter(|entry| entry.tag == Tag::LINEAGE);
        let mut rerun_from = Some(Cycle(0));
        for entry in stored {
            let events = Lineage::read(&mut self.chunks, entry)?;
            events
                .into_iter()
                .filter(|&(cycle, _)| cycle <= last)
                .for_each(|(cycle, event)| visit(cycle, event));
            rerun_from = self.lineage_ends();
            if entry.cycle >= last {
                break;
            }
        }
        let Some(first) = rerun_from.filter(|&first| first <= last) else { return Ok(()) };
        // Only a world that has just been made, or has just stepped, knows its events.
        let mut world = if first == Cycle(0) { self.first_world()? } else { self.world_at(first.minus(1))? };
        for cycle in (first.0..=last.0).map(Cycle) {
            world.run_to(cycle);
            world.life_events().iter().for_each(|&event| visit(cycle, event));
        }
        Ok(())
    }

    /// The damaged snapshots that have been passed over since this was last asked, as notes.
    #[doc(hidden)]
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// The world of the last sound snapshot at or before `cycle`. With none, the seed gives cycle 0.
    pub(crate) fn world_before(&mut self, cycle: Cycle) -> Result<Simulation, RecordingError> {
        while let Some(entry) = self.snapshot_before(cycle) {
            match self.restore(entry) {
                Err(RecordingError::Damaged(damage)) => self.forget(entry, damage),
                result => return result,
            }
        }
        self.first_world()
    }

    fn restore(&mut self, entry: Entry) -> Result<Simulation, RecordingError> {
        let snapshot = Snapshot::from_bytes(self.chunks.payload(entry)?);
        let mut world = Simulation::restore(&self.settings, &snapshot)
            .map_err(|fault| Damage::at(entry.offset, fault))?;
        if (world.cycle(), world.seed()) != (entry.cycle, self.seed()) {
            return Err(Damage::at(entry.offset, "a snapshot is of another cycle or run").into());
        }
        world.set_script(self.script.clone());
        Ok(world)
    }

    pub(crate) fn snapshot_before(&self, cycle: Cycle) -> Option<Entry> {
        let entries = &self.index.entries;
        let earlier = &entries[..entries.partition_point(|entry| entry.cycle <= cycle)];
        earlier.iter().copied().rfind(|entry| entry.tag == Tag::SNAPSHOT)
    }

    /// Stops using a damaged snapshot.
    pub(crate) fn forget(&mut self, snapshot: Entry, damage: Damage) {
        self.index.entries.retain(|&entry| entry != snapshot);
        self.notes.push(format!("cycle {} of the recording is recomputed, as {damage}", snapshot.cycle));
    }

    /// Takes in what a recorder has added since the recording was opened.
    pub(crate) fn catch_up(&mut self) -> Result<(), RecordingError> {
        self.chunks.measure()?;
        self.index.scan_on(&mut self.chunks)
    }

    /// A killed run can leave lineage and edits after its last log. That is left out.
    pub(crate) fn entries_to_the_end(&self) -> Vec<Entry> {
        let entries = &self.index.entries;
        let end = entries
            .iter()
            .rposition(|entry| !matches!(entry.tag, Tag::LINEAGE | Tag::LINEAGE_ENDS | Tag::EDITS));
        entries[..end.map_or(0, |last| last + 1)].to_vec()
    }
}

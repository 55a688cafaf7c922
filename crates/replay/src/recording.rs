//! Reads a .pzr file.

use std::{
    io::{Read, Seek},
    ops::RangeInclusive,
};

use tidepool_sim::{
    Cycle, RULES_VERSION, Settings, Simulation, Snapshot, SnapshotError, StateHash, edit::Script,
    organism::LifeEvent,
};

use crate::{
    Damage, Ending, RecordingError, Rules,
    chunk::{Chunks, Entry, Tag},
    edits,
    index::Index,
    payload::{Head, Lineage},
};

/// From this many cycles without a snapshot, a user is told why a command or a seek may take long.
const SLOW_GAP: u64 = 10_000;

type Restore = fn(&Settings, &Snapshot) -> Result<Simulation, SnapshotError>;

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

    /// The version of the rules under which its run began. See [`Self::rules`].
    pub fn rules_version(&self) -> u32 {
        self.rules().at(Cycle(0))
    }

    /// Which of its cycles ran under which rules. Where those are not this program's, its
    /// snapshots, history and lineage show the run as it was, and nothing can be recomputed.
    pub fn rules(&self) -> &Rules {
        &self.head.rules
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
    pub fn first_world(&self) -> Result<Simulation, RecordingError> {
        self.check_rules(Cycle(0)..=Cycle(0))?;
        self.settings.check_memory(1).map_err(RecordingError::Memory)?;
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
        let rules = self.rules().last_of_other_rules(Cycle(0)..=last).map(|until| {
            format!(
                "up to cycle {until} it was recorded under rules version {}, and this program has version {RULES_VERSION}: \
                 its snapshots, history and lineage are as they were, but the cycles between those snapshots cannot be recomputed",
                self.rules().at(until)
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
        let recomputed =
            starts.zip(ends).filter(|&(start, end)| self.rules().can_recompute(start.plus(1)..=end));
        recomputed.map(|(start, end)| end.0.saturating_sub(start.0)).max().unwrap_or(0)
    }

    /// The last cycle that the run is known to have reached.
    pub fn last_cycle(&self) -> Cycle {
        let marks = self.index.entries.iter().filter(|entry| matches!(entry.tag, Tag::LOG | Tag::SNAPSHOT));
        marks.map(|entry| entry.cycle).next_back().unwrap_or_default()
    }

    /// The cycles that have a snapshot, in order.
    pub fn snapshots(&self) -> impl DoubleEndedIterator<Item = Cycle> {
        self.index.tagged(Tag::SNAPSHOT).map(|entry| entry.cycle)
    }

    /// The first cycle with no lineage, if the size budget stopped it.
    pub fn lineage_ends(&self) -> Option<Cycle> {
        self.entries_to_the_end()
            .into_iter()
            .find(|entry| entry.tag == Tag::LINEAGE_ENDS)
            .map(|entry| entry.cycle)
    }

    /// `cycle` if the run came that far. By default, the last cycle.
    pub fn reached(&self, cycle: Option<Cycle>) -> Result<Cycle, RecordingError> {
        match (cycle, self.last_cycle()) {
            (Some(wanted), last) if wanted > last => Err(RecordingError::PastTheEnd { wanted, last }),
            (cycle, last) => Ok(cycle.unwrap_or(last)),
        }
    }

    /// Whether [`Self::world_at`] can give `cycle`. Under other rules only a snapshot's can be had.
    pub fn can_reach(&self, cycle: Cycle) -> bool {
        let first = self.snapshot_before(cycle).map_or(Cycle(0), |entry| entry.cycle.plus(1));
        cycle <= self.last_cycle() && self.rules().can_recompute(first..=cycle)
    }

    /// The last cycle, or the last snapshot's if a run of other rules was cut short after that.
    pub fn last_reachable(&self) -> Option<Cycle> {
        Some(self.last_cycle()).filter(|&last| self.can_reach(last)).or(self.snapshots().next_back())
    }

    /// The world as it was at `cycle`.
    pub fn world_at(&mut self, cycle: Cycle) -> Result<Simulation, RecordingError> {
        let mut world = self.world_before(self.reached(Some(cycle))?)?;
        self.run_on(&mut world, cycle)?;
        Ok(world)
    }

    /// The world of [`Self::last_reachable`].
    pub fn last_world(&mut self) -> Result<Simulation, RecordingError> {
        // Only restoring a snapshot shows whether it is damaged.
        let mut world = self.world_before(self.last_cycle())?;
        self.run_on(&mut world, self.last_reachable().unwrap_or_default())?;
        Ok(world)
    }

    /// Brings a world of this run to `cycle`, by a snapshot only where that is shorter.
    pub fn advance(&mut self, world: &mut Simulation, cycle: Cycle) -> Result<(), RecordingError> {
        let snapshot = self.snapshot_before(self.reached(Some(cycle))?).map_or(Cycle(0), |entry| entry.cycle);
        if !(snapshot..=cycle).contains(&world.cycle()) {
            *world = self.world_before(cycle)?;
        }
        self.run_on(world, cycle)
    }

    fn run_on(&self, world: &mut Simulation, cycle: Cycle) -> Result<(), RecordingError> {
        self.check_rules(world.cycle().plus(1)..=cycle)?;
        world.run_to(cycle);
        Ok(())
    }

    /// Refuses to run `cycles` again unless that gives the run that was recorded.
    fn check_rules(&self, cycles: RangeInclusive<Cycle>) -> Result<(), RecordingError> {
        let cycle = *cycles.end();
        let Some(other) = self.rules().last_of_other_rules(cycles) else { return Ok(()) };
        Err(RecordingError::OtherRules {
            cycle,
            rules_version: self.rules().at(other),
            before: self.snapshots().rfind(|&snapshot| snapshot <= cycle),
            after: self.snapshots().find(|&snapshot| snapshot > cycle),
        })
    }

    /// The head of a recording that goes on from this one, and the cycle after which it does.
    pub(crate) fn continued_head(&mut self) -> Result<(Head, Cycle), RecordingError> {
        let last = self.last_cycle();
        let last =
            if self.rules().can_recompute(Cycle(0)..=last) { last } else { self.last_world()?.cycle() };
        Ok((self.head_after(last), last))
    }

    /// For a run that this program takes on from `last`.
    pub(crate) fn head_after(&self, last: Cycle) -> Head {
        Head { rules: self.rules().continued_after(last), ..self.head.clone() }
    }

    /// The hash of the last cycle, if the run stored it.
    pub fn last_hash(&mut self) -> Result<Option<StateHash>, RecordingError> {
        let Some(entry) = self.index.tagged(Tag::LOG).next_back() else { return Ok(None) };
        let log = self.log(entry)?;
        Ok(log.hashes.last().filter(|(cycle, _)| *cycle == self.last_cycle()).map(|&(_, hash)| hash))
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
        let is_blank = self.index.tagged(Tag::LOG).next().is_none();
        let rerun_from = self.lineage_ends().or(is_blank.then_some(Cycle(0))).filter(|&first| first <= last);
        if let Some(from) = rerun_from
            && let Some(other) = self.rules().last_of_other_rules(from..=last)
        {
            return Err(RecordingError::LineageOfOtherRules { from, rules_version: self.rules().at(other) });
        }
        for entry in stored {
            let events = Lineage::read(&mut self.chunks, entry)?;
            events
                .into_iter()
                .filter(|&(cycle, _)| cycle <= last)
                .for_each(|(cycle, event)| visit(cycle, event));
            if entry.cycle >= last {
                break;
            }
        }
        let Some(first) = rerun_from else { return Ok(()) };
        // Only a world that has just been made, or has just stepped, knows its events.
        let mut world = if first == Cycle(0) { self.first_world()? } else { self.world_at(first.minus(1))? };
        for cycle in (first.0..=last.0).map(Cycle) {
            world.run_to(cycle);
            world.life_events().iter().for_each(|&event| visit(cycle, event));
        }
        Ok(())
    }

    /// The damaged snapshots that have been passed over since this was last asked, as notes.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// The world of the last sound snapshot at or before `cycle`. With none, the seed gives cycle 0.
    pub(crate) fn world_before(&mut self, cycle: Cycle) -> Result<Simulation, RecordingError> {
        self.world_before_by(cycle, Simulation::restore)
    }

    pub(crate) fn world_before_by(
        &mut self,
        cycle: Cycle,
        restore: Restore,
    ) -> Result<Simulation, RecordingError> {
        while let Some(entry) = self.snapshot_before(cycle) {
            match self.restore(entry, restore) {
                Err(RecordingError::Damaged(damage)) => self.forget(entry, damage),
                result => return result,
            }
        }
        self.check_rules(Cycle(0)..=cycle)?;
        self.first_world()
    }

    /// Refuses it unless `worlds` of its last snapshot fit in memory at once.
    pub(crate) fn check_memory(&mut self, worlds: usize) -> Result<(), RecordingError> {
        let last = self.snapshot_before(self.last_cycle()).map(|entry| self.chunks.payload(entry));
        match last {
            Some(Ok(bytes)) => self.settings.check_memory_for(&Snapshot::from_bytes(bytes), worlds),
            _ => self.settings.check_memory(worlds),
        }
        .map_err(RecordingError::Memory)
    }

    pub(crate) fn restore(&mut self, entry: Entry, restore: Restore) -> Result<Simulation, RecordingError> {
        let snapshot = Snapshot::from_bytes(self.chunks.payload(entry)?);
        let mut world = restore(&self.settings, &snapshot).map_err(|fault| match fault {
            SnapshotError::Memory(cause) => RecordingError::Memory(cause),
            _ => Damage::at(entry.offset, fault).into(),
        })?;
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
        let fate = if self.can_reach(snapshot.cycle) { "recomputed" } else { "lost" };
        self.notes.push(format!("cycle {} of the recording is {fate}, as {damage}", snapshot.cycle));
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

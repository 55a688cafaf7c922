//! Opens a stored run with all its timelines.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    sync::{Arc, Mutex, Weak},
};

use tidepool_sim::{Cycle, Settings, Simulation};

use super::{
    Player,
    storing::{Piece, Stored, StoredReel},
};
use crate::{
    Damage, Recording, RecordingError, Timeline, TimelineId,
    chunk::Tag,
    memory::{Memory, MemoryFile, lock},
    outline::{Entry, OWN_REEL, Outline, ReelEntry},
    reel::{Reel, SharedRecording},
    timeline::{FIRST_NAME, tidy_name},
};

/// The reels of a stored run, put together from their pieces.
#[derive(Default)]
struct Reels {
    memory: Memory,
    /// Each with its length. One whose start is missing stays empty.
    files: BTreeMap<u32, (MemoryFile, u64)>,
}

impl Reels {
    /// A piece that does not follow the last is left out, and those cycles are run again.
    fn add(&mut self, outline: &Outline, reel: u32, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let used = outline.timelines.iter().flat_map(|entry| &entry.reels).find(|entry| entry.reel == reel);
        let memory = used.filter(|entry| entry.in_memory).map(|_| self.memory.clone()).unwrap_or_default();
        let (file, length) = self.files.entry(reel).or_insert_with(|| (memory.file().0, 0));
        if used.is_some() && offset == *length {
            file.write_all(bytes)?;
            *length += bytes.len() as u64;
        }
        Ok(())
    }

    /// `world` is any of their run.
    fn open(&self, world: &Simulation) -> BTreeMap<u32, SharedRecording> {
        let open = |(&reel, (file, _)): (&u32, &(MemoryFile, u64))| {
            Some((reel, Arc::new(Mutex::new(Recording::stretch(Box::new(file.clone()) as _, world).ok()?))))
        };
        self.files.iter().filter_map(open).collect()
    }
}

impl Player {
    /// A seek builds a second world beside the one that is shown.
    pub const WORLDS_AT_ONCE: usize = 2;

    /// Plays a recording from its start, with all the timelines that it holds.
    pub fn replay(recording: Recording) -> Result<Self, RecordingError> {
        let (mut player, _) = Self::open(recording)?;
        player.timelines.iter_mut().for_each(|timeline| timeline.recorded_end = Some(timeline.end));
        Ok(player)
    }

    /// Takes up a recording as a live run, where it was left or seeking that cycle.
    pub fn resume(recording: Recording) -> Result<Self, RecordingError> {
        let (player, left_at) = Self::open(recording)?;
        Ok(player.going_to(left_at))
    }

    /// The same for what [`Self::changes`] gave a store. `pieces` are in order within each reel.
    pub fn restore(
        outline: &[u8],
        pieces: impl IntoIterator<Item = Piece>,
    ) -> Result<(Self, Stored), RecordingError> {
        let outline = Outline::from_bytes(outline).map_err(|cause| Damage::at(0, cause))?;
        let head = outline.head.as_ref().ok_or_else(|| Damage::at(0, "it has no settings"))?;
        let world = Simulation::new(&Settings::from_json(&head.settings.to_string())?, head.seed)?;
        let mut reels = Reels::default();
        pieces
            .into_iter()
            .try_for_each(|piece| reels.add(&outline, piece.reel, piece.offset, &piece.bytes))?;
        let recordings = reels.open(&world);

        let stored_reel = |(&number, &(_, length)): (&u32, &(MemoryFile, u64))| StoredReel {
            number,
            recording: recordings.get(&number).map_or_else(Weak::new, Arc::downgrade),
            length,
        };
        let last = reels.files.keys().copied().max().unwrap_or(OWN_REEL);
        let stored = Stored { reels: reels.files.iter().map(stored_reel).collect(), last };
        let left_at = outline.shown;
        let mut player = Self::assemble(outline, &recordings, reels.memory, world, Vec::new());
        // A world made by today's rules is not the one that other rules began with.
        if !player.timeline().rules.can_recompute(Cycle(0)..=Cycle(0)) {
            let first = player.timelines[player.active].world_before(Cycle(0), &mut player.notes);
            player.shown = first.ok_or_else(|| Damage::at(0, "it is of other rules, and has no snapshot"))?;
            player.shown.set_script(player.script().clone());
            for timeline in player.timelines.iter_mut().chain(&mut player.set_aside) {
                timeline.history = Timeline::new(&player.shown, None, None).history;
            }
            player.timelines.iter_mut().for_each(|timeline| timeline.read_history(&mut Vec::new()));
        }
        Ok((player.going_to(left_at), stored))
    }

    fn going_to(mut self, cycle: Cycle) -> Self {
        let cycle = self.timeline().nearest_reachable(cycle.min(self.end())).unwrap_or_default();
        self.shown = self.world_before(cycle);
        self.seek(cycle);
        self
    }

    /// At cycle 0, with the cycle at which it was left.
    fn open(mut recording: Recording) -> Result<(Self, Cycle), RecordingError> {
        recording.check_memory(Self::WORLDS_AT_ONCE)?;
        let (world, mut notes) = (recording.world_before(Cycle(0))?, recording.caveats());
        let outline = Outline::of(&mut recording, &mut notes)?;
        let outline = with_own_timeline(outline, &recording);
        let mut reels = Reels::default();
        for entry in recording.index.tagged(Tag::REEL) {
            let piece = recording.chunks.payload(entry).and_then(|payload| {
                let ((reel, offset), bytes) =
                    postcard::take_from_bytes(&payload).map_err(|fault| Damage::at(entry.offset, fault))?;
                Ok(reels.add(&outline, reel, offset, bytes)?)
            });
            match piece {
                Err(RecordingError::Damaged(damage)) => {
                    notes.push(format!("the graphs of a timeline stop early, as {damage}"));
                }
                piece => piece?,
            }
        }
        let (mut recordings, left_at) = (reels.open(&world), outline.shown);
        recordings.insert(OWN_REEL, Arc::new(Mutex::new(recording)));
        let mut player = Self::assemble(outline, &recordings, reels.memory, world, notes);
        player.mark_all_saved();
        Ok((player, left_at))
    }

    /// `world` is that of cycle 0.
    fn assemble(
        outline: Outline,
        recordings: &BTreeMap<u32, SharedRecording>,
        memory: Memory,
        mut world: Simulation,
        mut notes: Vec<String>,
    ) -> Self {
        let (mut timelines, mut set_aside, mut active) = (Vec::new(), Vec::new(), 0);
        let last_id = outline.timelines.len() as u32;
        for (at, entry) in outline.timelines.into_iter().enumerate() {
            let reel = |&ReelEntry { reel, after, until, in_memory }: &ReelEntry| {
                Some(Reel { recording: recordings.get(&reel)?.clone(), after, until, in_memory })
            };
            let mut timeline = Timeline {
                id: TimelineId(at as u32),
                name: tidy_name(&entry.name).unwrap_or(FIRST_NAME.into()),
                reels: entry.reels.iter().filter_map(reel).collect(),
                saved: (!entry.unsaved).then(|| entry.script.clone()),
                script: entry.script,
                end: entry.end,
                rules: entry.rules,
                ..Timeline::new(&world, None, None)
            };
            timeline.recorded_end = timeline.is_of_other_rules().then_some(timeline.end);
            if at == outline.active {
                active = timelines.len();
            }
            if entry.set_aside {
                set_aside.push(timeline);
            } else {
                timeline.read_history(&mut notes);
                timelines.push(timeline);
            }
        }
        notes.extend(recordings.values().flat_map(|recording| lock(recording).take_notes()));
        notes.dedup();
        world.set_script(timelines[active].script.clone());
        Self {
            active,
            set_aside,
            last_id,
            branches: outline.branches,
            memory,
            notes,
            ..Self::on(timelines, world)
        }
    }
}

/// A recording with no outline is one timeline. One that went on after its last outline, until it
/// was killed or because it was continued, knows better how far its own timeline came.
fn with_own_timeline(outline: Option<Outline>, recording: &Recording) -> Outline {
    let end = recording.last_cycle();
    let mut outline = outline.unwrap_or_else(|| Outline {
        head: None,
        own_end: None,
        timelines: Vec::new(),
        active: 0,
        shown: end,
        branches: 0,
    });
    if outline.own_end == Some(end) {
        return outline;
    }
    let listed = outline.timelines.iter().filter(|entry| !entry.set_aside).count();
    let at = outline.timelines.iter().position(|entry| entry.own).unwrap_or(outline.timelines.len());
    let before = (at < outline.timelines.len()).then(|| outline.timelines.remove(at));
    let set_aside = listed == Player::MAX_TIMELINES && before.as_ref().is_none_or(|entry| entry.set_aside);
    let own = Entry {
        name: before.map_or(FIRST_NAME.into(), |entry| entry.name),
        end,
        rules: recording.rules().clone(),
        reels: vec![ReelEntry { reel: OWN_REEL, after: None, until: end, in_memory: false }],
        set_aside,
        unsaved: false,
        own: true,
        script: recording.script().clone(),
    };
    outline.timelines.insert(at, own);
    if !set_aside {
        (outline.active, outline.shown) = (at, end);
    }
    outline
}

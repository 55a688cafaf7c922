//! Recordings, written and read in memory.

mod background;
mod branching;
mod budget;
mod damage;
mod edits;
mod old_runs;
mod other_rules;
mod seeking;
mod storing;
mod thinning;

use std::{
    io::{self, Cursor, Read, Seek, SeekFrom, Write},
    sync::{Arc, Mutex},
};

use proptest::test_runner::{Config, RngSeed};
use tidepool_replay::{Recorder, Recording, RecordingError};
use tidepool_sim::{Cycle, Internal, Settings, Simulation, StateHash};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A small world that stays busy with births and deaths, too small to leave corpses that choke it.
fn pond(checkpoint_interval: u32) -> Simulation {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.protozoa.founders) = (12, 10, 60);
    let (energy, traits) = (&mut settings.protozoa.energy, &mut settings.protozoa.traits);
    (energy.chemosynthesis, energy.attack_cost, energy.node_cost) = (0.1, 0.0, 0.0);
    (traits.min_max_size, traits.max_max_size, traits.min_spawn_health) = (0.5, 0.9, 0.1);
    traits.max_cycles_between_spawns = 10;
    (settings.recording.checkpoint_interval, settings.history.interval) = (checkpoint_interval, 5);
    Simulation::new(&settings, 3).unwrap()
}

/// The hash of each cycle of a straight run.
fn true_hashes(cycles: u64) -> Vec<StateHash> {
    let mut world = pond(1);
    let hash_at = |cycle| {
        world.run_to(Cycle(cycle));
        world.hash()
    };
    (0..=cycles).map(hash_at).collect()
}

fn run<W: Write>(world: &mut Simulation, recorder: &mut Recorder<W>, cycles: u64) -> io::Result<()> {
    (0..cycles).try_for_each(|_| {
        world.step();
        recorder.record(world)
    })
}

fn record(checkpoint_interval: u32, cycles: u64, budget: Option<u64>) -> Vec<u8> {
    let mut world = pond(checkpoint_interval);
    let mut recorder = Recorder::start(Vec::new(), &world, budget).unwrap();
    run(&mut world, &mut recorder, cycles).unwrap();
    recorder.finish(&world).unwrap()
}

fn open(bytes: &[u8]) -> Result<Recording, RecordingError> {
    Recording::open(Box::new(Cursor::new(bytes.to_vec())))
}

/// A file that can be read while it is written, on a disk with only so much room.
#[derive(Clone)]
struct SharedFile {
    bytes: Arc<Mutex<Vec<u8>>>,
    room: usize,
    position: u64,
}

impl SharedFile {
    fn with_room(room: usize) -> Self {
        Self { bytes: Arc::default(), room, position: 0 }
    }

    fn contents(&self) -> Vec<u8> {
        self.bytes.lock().unwrap().clone()
    }

    fn with_cursor<R>(&mut self, work: impl FnOnce(&mut Cursor<&[u8]>) -> R) -> R {
        let bytes = self.bytes.lock().unwrap();
        let mut cursor = Cursor::new(bytes.as_slice());
        cursor.set_position(self.position);
        let result = work(&mut cursor);
        self.position = cursor.position();
        result
    }
}

impl Write for SharedFile {
    fn write(&mut self, new: &[u8]) -> io::Result<usize> {
        let mut bytes = self.bytes.lock().unwrap();
        let fits = new.len().min(self.room - bytes.len());
        bytes.extend(&new[..fits]);
        if fits == 0 { Err(io::ErrorKind::StorageFull.into()) } else { Ok(fits) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for SharedFile {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.with_cursor(|cursor| cursor.read(into))
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.with_cursor(|cursor| cursor.seek(to))
    }
}

#[test]
fn a_recording_holds_the_settings_history_and_lineage_of_its_run() {
    let mut world = pond(40);
    let (mut rows, mut events) = (Vec::new(), Vec::new());
    for cycle in 0..=130 {
        world.run_to(Cycle(cycle));
        rows.extend(world.history_row().cloned());
        events.extend(world.life_events().iter().map(|&event| (Cycle(cycle), event)));
    }
    assert!(world.totals().births > 50 && world.population().total() > 0);

    let mut recording = open(&record(40, 130, None)).unwrap();
    let (mut stored_rows, mut stored_events) = (Vec::new(), Vec::new());
    recording.each_row(|row| stored_rows.push(row)).unwrap();
    recording.each_life_event(Cycle(130), |cycle, event| stored_events.push((cycle, event))).unwrap();
    assert_eq!((stored_rows, stored_events), (rows, events));
    assert_eq!((recording.seed(), recording.settings()), (3, world.settings()));
    assert_eq!(recording.snapshots().map(|cycle| cycle.0).collect::<Vec<_>>(), [0, 40, 80, 120, 130]);
    assert_eq!(recording.last_hash().unwrap(), Some(world.hash()));
    let verified = recording.verify(|_| ()).unwrap();
    assert_eq!((verified.last_cycle, verified.hashes, verified.snapshots), (Cycle(130), 5, 5));
}

#[test]
fn a_recorder_refuses_a_world_that_has_skipped_a_cycle() {
    let mut world = pond(40);
    let mut recorder = Recorder::start(Vec::new(), &world, None).unwrap();
    world.run_to(Cycle(2));
    assert!(recorder.record(&world).unwrap_err().to_string().contains("cycle 2 cannot follow cycle 0"));
    assert!(Recorder::start(Vec::new(), &world, None).is_err());
}

//! The view's own work for a frame with 20,000 organisms, and the memory in use, over a long play.
//!
//! It plays 30 minutes' worth of cycles at the opening speed. `-- MINUTES ORGANISMS` changes that.

#[allow(dead_code)]
#[path = "../tests/interface/harness.rs"]
mod harness;

use std::{error::Error, fs::File, sync::Arc, time::Duration};

use cpu_time::ThreadTime;
use egui::{Event, Key, pos2};
use harness::Screen;
use tidepool_replay::{DEFAULT_BUDGET, Player, Recorder, Recording};
use tidepool_sim::{Settings, Simulation};

const CYCLES_A_MINUTE: u64 = 48 * 60;
const FRAMES: usize = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let mut numbers = std::env::args().filter_map(|it| it.parse::<u32>().ok());
    let (minutes, organisms) = (u64::from(numbers.next().unwrap_or(30)), numbers.next().unwrap_or(20_000));
    let settings = steady_world(organisms);
    tidepool_sim::set_threads(1);
    // Recorded as the window records it.
    let (world, file) = (Simulation::new(&settings, 1)?, tempfile::NamedTempFile::new()?);
    let mut recorder = <Recorder>::start(Box::new(file.reopen()?), &world, Some(DEFAULT_BUDGET))?;
    recorder.flush()?;
    let recording = <Recording>::open(Box::new(File::open(file.path())?))?;
    let mut screen =
        Screen::new(Player::live(world, Some(recorder), Some(recording)), Arc::default(), None, false);
    screen.size = [1920.0, 1080.0].into();

    println!(
        "CPU ms a frame at 1920×1080 while playing, with tessellation: median and 95th centile of {FRAMES}"
    );
    println!(
        "{:>7} {:>8} {:>10} {:>12} {:>12} {:>12} {:>7}",
        "minutes", "cycle", "organisms", "whole world", "by family", "close", "MB"
    );
    while screen.player().world().population().total() < u64::from(organisms) * 99 / 100 {
        play_a_second(&mut screen);
    }
    let first = screen.player().end().0;
    for mark in (0..=6).map(|sixth| minutes * CYCLES_A_MINUTE * sixth / 6) {
        while screen.player().end().0 < first + mark {
            play_a_second(&mut screen);
        }
        report(&mut screen, mark as f64 / CYCLES_A_MINUTE as f64);
    }
    Ok(())
}

/// Hardy Protozoa that soon reach their cap, and go on being born, dying and splitting into families.
fn steady_world(organisms: u32) -> Settings {
    let mut settings = harness::preset("protozoa");
    let side = (f64::from(organisms) / 20_000.0).sqrt();
    (settings.world.width, settings.world.height) = ((200.0 * side) as u32, (160.0 * side) as u32);
    (settings.food.decay, settings.ph.recovery) = (1.0, 0.01);
    let protozoa = &mut settings.protozoa;
    (protozoa.founders, protozoa.max_population, protozoa.death_rate) = (organisms / 2, organisms, 0.001);
    (protozoa.tree.founder_mutations, protozoa.energy.ph_cost, protozoa.energy.chemosynthesis) =
        (2, 0.0, 0.1);
    settings
}

/// With one frame for all of its cycles, so that half an hour takes a few minutes.
fn play_a_second(screen: &mut Screen) {
    (0..CYCLES_A_MINUTE / 60).for_each(|_| screen.player().step());
    screen.draw();
}

fn report(screen: &mut Screen, minutes: f64) {
    screen.point_at(pos2(900.0, 500.0));
    let whole = time_frames(screen);
    screen.key(Key::V);
    let by_family = time_frames(screen);
    (0..8).for_each(|_| screen.key(Key::V));
    screen.events.push(Event::Zoom(2.0));
    let close = time_frames(screen);
    screen.key(Key::F);
    let megabytes = memory_stats::memory_stats().map_or(f64::NAN, |it| it.physical_mem as f64 / 1e6);
    let world = screen.player().world();
    let (cycle, organisms) = (world.cycle().0, world.population().total());
    println!(
        "{minutes:>7.1} {cycle:>8} {organisms:>10} {whole:>12} {by_family:>12} {close:>12} {megabytes:>7.0}"
    );
}

/// Each frame has a new cycle to show, whose own time is not counted.
fn time_frames(screen: &mut Screen) -> String {
    let time = |_| {
        screen.player().step();
        let start = ThreadTime::now();
        screen.draw();
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..FRAMES).map(time).collect();
    times.sort_unstable();
    let [median, slow] = [50, 95].map(|centile| times[FRAMES * centile / 100].as_secs_f64() * 1e3);
    format!("{median:.2} {slow:.2}")
}

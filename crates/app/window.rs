//! Opens the window on a new world or a recording.

use std::{
    fs::File,
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use tidepool::{Cycle, Recording, Simulation};
use tidepool_lab::{
    Ended, LabError, Summary,
    export::{Export, Format, Subject},
};
use tidepool_replay::Player;
use tidepool_view::{Game, Host, Status};

use crate::{
    config, console,
    failure::{Failure, Outcome},
    flags::Flags,
    recording_file::{self, Destination},
    recordings, report, watch,
};

/// Why there can be no window, if there cannot.
pub fn obstacle(flags: &Flags) -> Option<&'static str> {
    if !has_display() {
        Some("no display was found")
    } else {
        (flags.trials > 1 && flags.replay.is_none()).then_some("the window shows only one trial")
    }
}

#[cfg(all(unix, not(target_vendor = "apple")))]
fn has_display() -> bool {
    x11rb::connect(None).is_ok()
}

#[cfg(not(all(unix, not(target_vendor = "apple"))))]
fn has_display() -> bool {
    true
}

pub fn open(flags: &Flags) -> Outcome {
    watch::catch_interrupts();
    let (player, path) = match recordings::to_replay(flags) {
        Some(path) => {
            let player =
                Player::replay(recordings::open(&path)?).map_err(|error| Failure::in_file(&path, error))?;
            config::note_unused_by_replay(flags);
            (player, Some(path))
        }
        None => live(flags)?,
    };
    let limit = flags.cycles.and_then(|cycles| cycles.after(Cycle(0)));
    let console = Console {
        json: flags.json,
        path: path.clone(),
        file: path.as_ref().and_then(|path| File::open(path).ok()).map(Arc::new),
    };
    let game = Arc::new(Mutex::new(Game::new(player, Arc::new(console.clone()), limit).debug(flags.debug)));
    // Bevy panics where it finds no graphics driver, and the recording must be closed regardless.
    let opened =
        panic::catch_unwind(AssertUnwindSafe(|| tidepool_window::open(game.clone()))).unwrap_or(false);

    let mut game = game.lock().unwrap_or_else(PoisonError::into_inner);
    let (time, player) = (opened.then(|| game.time_played()), game.player());
    let closed = player.close();
    player.take_notes().into_iter().for_each(console::note);
    closed.map_err(|error| recording_file::write_failure(&path.unwrap_or_default(), &error))?;
    let time = time.ok_or_else(|| {
        let advice =
            "It needs a graphics driver (on Linux, Vulkan, as in mesa-vulkan-drivers) and libxkbcommon-x11";
        Failure::Runtime(format!("the window failed. {advice}; --headless needs neither"))
    })?;
    let world = player.latest_world();
    if player.recorded_end().is_some() || Some(world.cycle()) == limit {
        return Ok(());
    }
    console.summarise(world, Ended::by_itself(world, None).unwrap_or(Ended::Interrupted), time)
}

fn live(flags: &Flags) -> Result<(Player, Option<PathBuf>), Failure> {
    let (settings, seed) = config::load_with_seed(flags)?;
    let world = Simulation::new(&settings, seed)?;
    let Some(destination) = Destination::for_run(flags, seed)? else {
        return Ok((Player::live(world, None, None), None));
    };
    let (recorder, file) = destination.start(&world)?;
    let recording =
        <Recording>::open(Box::new(file)).map_err(|error| Failure::in_file(destination.path(), error))?;
    Ok((Player::live(world, Some(recorder), Some(recording)), Some(destination.path().into())))
}

/// A name in the working folder that no file has yet.
fn export_name(export: &Export, seed: u64) -> PathBuf {
    let subject = match export.subject {
        Subject::History => "history".into(),
        Subject::Organisms => "organisms".into(),
        Subject::Descent(id) => format!("descent-of-{id}"),
        _ => String::from("phylogeny"),
    };
    let extension = match export.format {
        Format::Csv => "csv",
        Format::Newick => "nwk",
        _ => "json",
    };
    let stem = format!("seed-{seed}-cycle-{}-{subject}", export.cycle.unwrap_or_default());
    let copies = std::iter::once(String::new()).chain((2..u32::MAX).map(|copy| format!("-{copy}")));
    copies
        .map(|copy| PathBuf::from(format!("{stem}{copy}.{extension}")))
        .find(|path| !path.exists())
        .unwrap_or_default()
}

/// Passes what the window says on to the terminal. A closed pipe is no reason to close the window.
#[derive(Clone)]
struct Console {
    json: bool,
    path: Option<PathBuf>,
    /// Held open, as a later run may take over the path.
    file: Option<Arc<File>>,
}

impl Console {
    fn summarise(&self, world: &Simulation, ended: Ended, time: Duration) -> Outcome {
        let mut summary = Summary::of(world, ended, time);
        summary.replay = self.path.as_ref().map(|path| path.display().to_string());
        report::print_summary(&summary, self.json)
    }
}

impl Host for Console {
    fn note(&self, note: &str) {
        console::note(note);
    }

    fn reached_limit(&self, world: &Simulation, time: Duration) {
        let _ = self.summarise(world, Ended::by_itself(world, None).unwrap_or(Ended::CycleLimit), time);
    }

    fn status(&self, status: &Status) {
        if self.json {
            let _ = console::print_json(&serde_json::json!({ "window": status }));
        }
    }

    fn export(&self, mut export: Export) -> String {
        let Some(file) = &self.file else {
            return "this run is not recorded, so it cannot be exported".into();
        };
        let mut save = || {
            let mut recording = Recording::open(&**file)?;
            export.name = format!("seed {}", recording.seed());
            let path = std::path::absolute(export_name(&export, recording.seed()))?;
            tidepool_lab::write_whole(&path, |out| export.write(&mut recording, out))?;
            Ok::<PathBuf, LabError>(path)
        };
        let note = save().map_or_else(
            |error| format!("the export failed: {error}"),
            |path| format!("saved {}", path.display()),
        );
        console::note(&note);
        note
    }

    fn is_interrupted(&self) -> bool {
        watch::is_interrupted()
    }
}

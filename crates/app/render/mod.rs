//! `render`: a picture, a time-lapse or a race from a recording, with no display.

mod framing;
mod race;

use std::io::Write;

use tidepool::{Cycle, Recording, Simulation};
use tidepool_art::{Backdrop, Gif, Picture, Style, View};
use tidepool_lab::LabError;
use tidepool_sim::Internal;

use crate::{
    console,
    failure::{Failure, Outcome},
    flags::RenderFlags,
    output::Output,
    recordings,
    watch::Progress,
};
use framing::{Framing, subject};

const DEFAULT_FRAMES: u64 = 100;
const MAX_FRAMES: u64 = 10_000;
/// In hundredths of a second.
const FRAME_TIME: u16 = 8;
/// A close-up plays at about the window's usual speed, at which a stroke can be followed.
const CLOSE_FRAME_TIME: u16 = 4;
const CLOSE_EVERY: u64 = 2;
const CLOSE_CYCLES: u64 = 300;

impl RenderFlags {
    fn style(&self) -> Style {
        let mut style = Style::default();
        (style.colouring, style.palette.light, style.palette.colour_blind) =
            (self.colour_by, self.light, self.colour_blind);
        style
    }

    fn picture(&self, view: View, world: &Simulation, backdrop: &mut Backdrop) -> Picture {
        let mut style = self.style();
        style.palette = style.palette.suited_to(world.settings());
        let mut picture = view.film(world, style, backdrop);
        if self.show_cycle {
            tidepool_art::caption(&mut picture, world.cycle());
        }
        picture
    }

    /// In hundredths of a second, which is all that a GIF can tell.
    fn frame_time(&self, usual: u16) -> u16 {
        self.fps.map_or(usual, |fps| (100 + fps / 2) / fps)
    }

    fn is_close(&self) -> bool {
        self.zoom.is_some() || self.crop.is_some() || self.at.is_some() || self.follow.is_some()
    }
}

pub fn render(flags: &RenderFlags) -> Outcome {
    let output = Output::new(Some(&flags.out), Some(&flags.file))?;
    output.refuse_terminal()?;
    let (has_span, is_race) =
        (flags.from.or(flags.to).or(flags.every).is_some() || flags.fps.is_some(), flags.race.is_some());
    let is_gif = output.format(&[("png", false), ("gif", true)])?.unwrap_or(has_span || is_race);
    if if is_gif { flags.cycle.is_some() && !is_race } else { has_span } {
        return Err(Failure::Usage(
            "--out takes a .png with --cycle, or a .gif with --from, --to and --every, and --fps".into(),
        ));
    }
    let mut recording = recordings::open_noting_caveats(&flags.file)?;
    output.write(|out| match is_gif {
        _ if is_race => race::draw(&mut recording, flags, is_gif, out),
        true => time_lapse(&mut recording, flags, out),
        false => picture(&mut recording, flags, out),
    })
}

/// The world of `cycle`, or else the last that can be had.
fn last_world(recording: &mut Recording, cycle: Option<u64>) -> Result<Simulation, LabError> {
    if let Some(cycle) = cycle {
        return Ok(recording.world_at(Cycle(cycle))?);
    }
    let world = recording.last_world()?;
    if world.cycle() != recording.last_cycle() {
        console::note(tidepool_lab::last_snapshot_note(world.cycle(), recording.last_cycle()));
    }
    Ok(world)
}

fn picture(recording: &mut Recording, flags: &RenderFlags, out: &mut dyn Write) -> Result<(), LabError> {
    let world = last_world(recording, flags.cycle)?;
    let followed = flags.follow.map(|id| subject(&world, id, "--follow", "--cycle")).transpose()?;
    let view = Framing::new(flags, &world, followed)?.view(&world);
    Ok(flags.picture(view, &world, &mut Backdrop::default()).write_png(out)?)
}

/// The cycle of each frame, of which there is at least one.
fn frames(recording: &Recording, flags: &RenderFlags, earliest: Cycle) -> Result<Vec<Cycle>, LabError> {
    let to = recording.reached(flags.to.map(Cycle))?;
    let from = flags
        .from
        .map_or(if flags.is_close() { to.minus(CLOSE_CYCLES).max(earliest) } else { Cycle(0) }, Cycle);
    let usual = if flags.is_close() { CLOSE_EVERY } else { to.since(from).div_ceil(DEFAULT_FRAMES).max(1) };
    let every = flags.every.unwrap_or(usual);
    let count = to.since(from) / every + 1;
    if from > to {
        return Err(LabError::Request(format!("--from {from} is after the last frame, at cycle {to}")));
    } else if count > MAX_FRAMES {
        return Err(LabError::Request(format!(
            "{count} frames are over the limit of {MAX_FRAMES}; raise --every"
        )));
    }
    let wanted = Vec::from_iter((0..count).map(|frame| from.plus(frame * every)));
    if flags.every.is_some() || wanted.iter().all(|&cycle| recording.can_reach(cycle)) {
        return Ok(wanted);
    }
    let nearest = |&cycle: &Cycle| {
        let snapshot = || recording.snapshots().rfind(|snapshot| (from..=cycle).contains(snapshot));
        Some(cycle).filter(|&cycle| recording.can_reach(cycle)).or_else(snapshot)
    };
    let mut reachable = Vec::from_iter(wanted.iter().chain([&to]).filter_map(nearest));
    reachable.dedup();
    if reachable.is_empty() {
        return Ok(wanted);
    }
    console::note(format!(
        "where cycles cannot be recomputed only snapshots are drawn, which leaves {} frames",
        reachable.len()
    ));
    Ok(reachable)
}

fn time_lapse(recording: &mut Recording, flags: &RenderFlags, out: &mut dyn Write) -> Result<(), LabError> {
    let mut followed = None;
    if let Some(id) = flags.follow {
        let world = last_world(recording, flags.from.or(flags.to))?;
        followed = world.profile(subject(&world, id, "--follow", "--from")?).map(|it| it.identity);
    }
    let frames = frames(recording, flags, followed.map_or(Cycle(0), |it| it.born))?;
    // A frame that cannot be had is refused before any is written.
    let first = frames.iter().find(|&&cycle| !recording.can_reach(cycle)).unwrap_or(&frames[0]);
    let mut world = recording.world_at(*first)?;
    let mut framing = Framing::new(flags, &world, followed.map(|it| it.id))?;
    let mut gif = Gif::new(out, framing.view(&world).size())?;
    let delay = flags.frame_time(if flags.is_close() { CLOSE_FRAME_TIME } else { FRAME_TIME });
    let mut backdrop = Backdrop::default();
    let progress = Progress::new(frames.last().map(|last| last.since(*first)));
    for &cycle in &frames {
        let cycles = cycle.since(world.cycle());
        recording.advance(&mut world, cycle)?;
        gif.add(&flags.picture(framing.view(&world), &world, &mut backdrop), delay)?;
        progress.advance(cycles);
    }
    progress.clear();
    Ok(gif.finish().map(drop)?)
}

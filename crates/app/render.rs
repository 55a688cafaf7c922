//! `render`: a picture or a time-lapse of a recording, with no display.

use std::io::{self, Write};

use tidepool::{Cycle, Recording, Simulation};
use tidepool_art::{Picture, Style, View};
use tidepool_lab::LabError;

use crate::{
    console,
    failure::{Failure, Outcome},
    flags::RenderFlags,
    output::Output,
    recordings,
    watch::Progress,
};

const DEFAULT_FRAMES: u64 = 100;
const MAX_FRAMES: u64 = 10_000;
/// In hundredths of a second.
const FRAME_TIME: u16 = 8;

impl RenderFlags {
    fn draw(&self, world: &Simulation) -> Picture {
        let mut style = Style::default();
        (style.colouring, style.palette.light, style.palette.colour_blind) =
            (self.colour_by, self.light, self.colour_blind);
        View::whole(world, self.size.into()).render(world, style)
    }
}

pub fn render(flags: &RenderFlags) -> Outcome {
    let output = Output::new(Some(&flags.out), Some(&flags.file))?;
    output.refuse_terminal()?;
    let has_span = flags.from.or(flags.to).or(flags.every).is_some();
    let is_gif = output.format(&[("png", false), ("gif", true)])?.unwrap_or(has_span);
    let write = match is_gif {
        false if !has_span => picture,
        true if flags.cycle.is_none() => time_lapse,
        _ => {
            return Err(Failure::Usage(
                "--out takes a .png with --cycle, or a .gif with --from, --to and --every".into(),
            ));
        }
    };
    let mut recording = recordings::open_noting_caveats(&flags.file)?;
    output.write(|out| write(&mut recording, flags, out))
}

fn picture(recording: &mut Recording, flags: &RenderFlags, out: &mut dyn Write) -> Result<(), LabError> {
    let world = match flags.cycle {
        Some(cycle) => recording.world_at(Cycle(cycle))?,
        None => recording.last_world()?,
    };
    if flags.cycle.is_none() && world.cycle() != recording.last_cycle() {
        console::note(tidepool_lab::last_snapshot_note(world.cycle(), recording.last_cycle()));
    }
    Ok(flags.draw(&world).write_png(out)?)
}

/// The cycle of each frame, of which there is at least one.
fn frames(recording: &Recording, flags: &RenderFlags) -> Result<Vec<Cycle>, LabError> {
    let (from, to) = (Cycle(flags.from.unwrap_or(0)), recording.reached(flags.to.map(Cycle))?);
    let every = flags.every.unwrap_or(to.since(from).div_ceil(DEFAULT_FRAMES).max(1));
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
    let frames = frames(recording, flags)?;
    // A frame that cannot be had is refused before any is written.
    let first = frames.iter().find(|&&cycle| !recording.can_reach(cycle)).unwrap_or(&frames[0]);
    let mut world = recording.world_at(*first)?;
    let [width, height] = View::whole(&world, flags.size.into()).size().map(|pixels| pixels as u16);
    let mut gif = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
    gif.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let progress = Progress::new(frames.last().map(|last| last.since(*first)));
    for &cycle in &frames {
        let cycles = cycle.since(world.cycle());
        recording.advance(&mut world, cycle)?;
        let mut picture = flags.draw(&world);
        let quantised =
            gif::Frame::from_rgba_speed(width, height, picture.pixels_mut().as_flattened_mut(), 20);
        gif.write_frame(&gif::Frame { delay: FRAME_TIME, ..quantised }).map_err(io::Error::other)?;
        progress.advance(cycles);
    }
    progress.clear();
    Ok(gif.into_inner().map(drop).map_err(io::Error::other)?)
}

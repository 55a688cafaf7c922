//! `render`: a picture or a time-lapse of a recording, with no display.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::{Args, value_parser};
use tidepool::{Cycle, Recording, Simulation};
use tidepool_art::{Colouring, Picture, Style, View};
use tidepool_lab::LabError;

use crate::{
    failure::{Failure, Outcome},
    output, recordings,
    watch::Progress,
};

const DEFAULT_FRAMES: u64 = 100;
const MAX_FRAMES: u64 = 10_000;
/// In hundredths of a second.
const FRAME_TIME: u16 = 8;

#[derive(Debug, Args)]
pub struct RenderFlags {
    /// The recording
    file: PathBuf,
    /// A .png for one cycle, or a .gif for many
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The cycle of a PNG [default: the last]
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "to", "every"])]
    cycle: Option<u64>,
    /// The first cycle of a GIF [default: 0]
    #[arg(long, value_name = "A")]
    from: Option<u64>,
    /// The last cycle of a GIF [default: the last]
    #[arg(long, value_name = "B")]
    to: Option<u64>,
    /// Cycles between the frames of a GIF [default: enough for 100 frames]
    #[arg(long, value_name = "K", value_parser = value_parser!(u64).range(1..))]
    every: Option<u64>,
    /// The most pixels along the longer side
    #[arg(long, value_name = "PIXELS", default_value_t = 1000, value_parser = value_parser!(u16).range(16..=8192))]
    size: u16,
    /// What an organism's colour tells: natural, family, kind, health, age, ideal-ph, ph-effect or action
    #[arg(long, value_name = "WHAT", default_value = "natural", value_parser = colouring)]
    colour_by: Colouring,
    /// On a light ground
    #[arg(long)]
    light: bool,
    /// In colours that need no telling of red from green
    #[arg(long)]
    colour_blind: bool,
}

fn colouring(text: &str) -> Result<Colouring, String> {
    let names = Colouring::ALL.map(|colouring| colouring.label().to_lowercase().replace(' ', "-"));
    let known = names.iter().position(|name| name == text).map(|at| Colouring::ALL[at]);
    known.ok_or_else(|| format!("it takes one of {}", names.join(", ")))
}

impl RenderFlags {
    fn draw(&self, world: &Simulation) -> Picture {
        let mut style = Style::default();
        (style.colouring, style.palette.light, style.palette.colour_blind) =
            (self.colour_by, self.light, self.colour_blind);
        View::whole(world, self.size.into()).render(world, style)
    }
}

pub fn render(flags: &RenderFlags) -> Outcome {
    let extension = flags.out.extension().unwrap_or_default().to_ascii_lowercase();
    let write = match extension.to_str() {
        Some("png") if flags.from.or(flags.to).or(flags.every).is_none() => picture,
        Some("gif") if flags.cycle.is_none() => time_lapse,
        _ => {
            return Err(Failure::Usage(
                "--out takes a .png with --cycle, or a .gif with --from, --to and --every".into(),
            ));
        }
    };
    let mut recording = recordings::open_noting_caveats(&flags.file)?;
    output::write(&flags.out, &flags.file, |out| write(&mut recording, flags, out))
}

fn picture(recording: &mut Recording, flags: &RenderFlags, out: &mut dyn Write) -> Result<(), LabError> {
    let world = recording.world_at(recording.reached(flags.cycle.map(Cycle))?)?;
    Ok(flags.draw(&world).write_png(out)?)
}

fn time_lapse(recording: &mut Recording, flags: &RenderFlags, out: &mut dyn Write) -> Result<(), LabError> {
    let (from, to) = (Cycle(flags.from.unwrap_or(0)), recording.reached(flags.to.map(Cycle))?);
    let every = flags.every.unwrap_or(to.since(from).div_ceil(DEFAULT_FRAMES).max(1));
    let frames = to.since(from) / every + 1;
    if from > to {
        return Err(LabError::Request(format!("--from {from} is after the last frame, at cycle {to}")));
    } else if frames > MAX_FRAMES {
        return Err(LabError::Request(format!(
            "{frames} frames are over the limit of {MAX_FRAMES}; raise --every"
        )));
    }
    let mut world = recording.world_at(from)?;
    let [width, height] = View::whole(&world, flags.size.into()).size().map(|pixels| pixels as u16);
    let mut gif = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
    gif.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let progress = Progress::new(Some(frames * every));
    for frame in 0..frames {
        recording.advance(&mut world, from.plus(frame * every))?;
        let mut picture = flags.draw(&world);
        let quantised =
            gif::Frame::from_rgba_speed(width, height, picture.pixels_mut().as_flattened_mut(), 20);
        gif.write_frame(&gif::Frame { delay: FRAME_TIME, ..quantised }).map_err(io::Error::other)?;
        progress.advance(every);
    }
    progress.clear();
    Ok(gif.into_inner().map(drop).map_err(io::Error::other)?)
}

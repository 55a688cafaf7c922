//! `render --race`: an organism against its own ancestors.

use std::io::Write;

use tidepool::{OrganismId, Recording};
use tidepool_art::{Gif, Race};
use tidepool_lab::{LabError, Pedigree};

use super::{CLOSE_EVERY, CLOSE_FRAME_TIME, framing::subject, last_world};
use crate::{console, flags::RenderFlags};

/// The finish stays for this many hundredths of a second.
const FINISH_TIME: u16 = 200;

/// The whole race as a GIF, or else its finish as a PNG.
pub fn draw(
    recording: &mut Recording,
    flags: &RenderFlags,
    is_gif: bool,
    out: &mut dyn Write,
) -> Result<(), LabError> {
    let world = last_world(recording, flags.cycle)?;
    let id: OrganismId = subject(&world, flags.race.flatten(), "--race", "--cycle")?;
    let mut runners = Vec::new();
    if let Some(mut pedigree) = Pedigree::new(&world, id, flags.lanes) {
        while pedigree.advance(recording) {}
        runners = pedigree.sample();
    }
    let Some(&(earliest, _)) = runners.first() else {
        return Err(LabError::Request(format!("organism {id} has no genome")));
    };
    if earliest.generation > 0 {
        console::note(format!(
            "its ancestors before generation {} cannot be recomputed",
            earliest.generation
        ));
    }
    let runners = Vec::from_iter(runners.into_iter().map(|(it, genome)| (it.generation, genome)));
    let mut race = Race::new(world.settings(), earliest.species, &runners)?;
    let picture = |race: &Race| race.picture(flags.style().palette, flags.size.into());
    if !is_gif {
        while !race.is_over() {
            race.step();
        }
        return Ok(picture(&race).write_png(out)?);
    }
    let mut gif = Gif::new(out, picture(&race).size())?;
    while !race.is_over() {
        gif.add(&picture(&race), flags.frame_time(CLOSE_FRAME_TIME))?;
        (0..flags.every.unwrap_or(CLOSE_EVERY).min(Race::MOST_CYCLES.into())).for_each(|_| race.step());
    }
    gif.add(&picture(&race), FINISH_TIME)?;
    Ok(gif.finish().map(drop)?)
}

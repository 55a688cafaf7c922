//! Tells a recording from a text file by what is in it, whatever its name.

use std::io::{Read, Seek};

use tidepool_replay::{MAGIC, Player, Recording};
use tidepool_sim::settings::MAX_FILE_BYTES;

use crate::NamedFile;

pub(crate) enum Contents {
    Recording(Box<Player>),
    /// Settings or a genome. One byte over their limit is enough to refuse it.
    Text(Vec<u8>),
}

/// An error reads well after the file's name and a colon.
pub(crate) fn read(NamedFile { name, mut source }: NamedFile) -> Result<Contents, String> {
    let mut start = Vec::new();
    let read = source.by_ref().take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut start);
    read.and_then(|_| source.rewind()).map_err(|error| format!("cannot read it: {error}"))?;
    // A broken recording is best explained by the reader of recordings.
    if start.starts_with(&MAGIC) || start.is_empty() || name.to_lowercase().ends_with(".pzr") {
        let player = Recording::open(source).and_then(Player::replay).map_err(|error| error.to_string())?;
        return Ok(Contents::Recording(Box::new(player)));
    }
    Ok(Contents::Text(start))
}

//! Reads the player's edits out of a recording.

use std::io::{Read, Seek};

use tidepool_sim::edit::Script;

use crate::{
    Damage, Ending, RecordingError,
    chunk::{Chunks, Tag},
    index::Index,
};

/// No cycle can be replayed without the edits before it, so `index` is cut at the first that is damaged.
pub(crate) fn read<R: Read + Seek>(
    chunks: &mut Chunks<R>,
    index: &mut Index,
) -> Result<Script, RecordingError> {
    let mut script = Script::default();
    for entry in Vec::from_iter(index.tagged(Tag::EDITS)) {
        let sound = script.interventions().len();
        let read = chunks.payload(entry).and_then(|bytes| {
            script.extend_from_bytes(&bytes).map_err(|fault| Damage::at(entry.offset, fault).into())
        });
        match read {
            Ok(()) => {}
            Err(RecordingError::Damaged(damage)) => {
                index.entries.retain(|kept| kept.offset < entry.offset);
                index.ending = Ending::Damaged(damage);
                return Ok(script.first(sound));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(script)
}

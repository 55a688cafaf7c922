//! One timeline of a run as a file of its own.

use std::io;

use tidepool_replay::{Player, Timeline, TimelineId};

use crate::{Host, Place, words::file_stem};

/// Saves it without asking where, and gives a note that says how it went.
pub(crate) fn save_timeline(host: &dyn Host, player: &mut Player, id: TimelineId) -> String {
    let name = player.timelines().iter().find(|timeline| timeline.id() == id).map_or("", Timeline::name);
    let place = Place::Usual(file_name(player.world().seed(), name));
    let saved =
        host.save(&place, &mut |out| player.save_timeline(id, out).map(drop).map_err(io::Error::other));
    saved.inspect(|_| player.mark_saved(id)).unwrap_or_else(|fault| fault)
}

pub(crate) fn file_name(seed: u64, name: &str) -> String {
    format!("{}.pzr", file_stem(&format!("seed {seed} {name}")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_cannot_lead_a_file_out_of_its_folder() {
        assert_eq!(super::file_name(7, "../Big Wall: é"), "seed-7-big-wall-é.pzr");
    }
}

//! What can go wrong with a recording.

use std::io;

use tidepool_sim::{Cycle, RULES_VERSION, SettingsError, StateHash, Violation};

use crate::FORMAT_VERSION;

/// Bytes that are not as they were written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is damaged at byte {offset}: {cause}")]
#[non_exhaustive]
pub struct Damage {
    /// Where the damaged chunk starts.
    pub offset: u64,
    /// What is wrong there.
    pub cause: String,
}

impl Damage {
    pub(crate) fn at(offset: u64, cause: impl ToString) -> Self {
        // A cause can quote the file's own bytes, which must not steer or flood a terminal.
        let cause = cause.to_string().replace(char::is_control, "?").chars().take(400).collect();
        Self { offset, cause }
    }
}

/// Each message reads well after a file's name and a colon.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordingError {
    /// It cannot be read or written.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// It has no bytes.
    #[error("the file is empty")]
    Empty,
    /// It is some other sort of file.
    #[error("it is not a Tidepool recording")]
    Foreign,
    /// It is in the format of the original Protozoa.
    #[error("it is from the original Protozoa, the Go program, whose .pzr format Tidepool cannot read")]
    FromTheOriginal,
    /// Its format has this version, which is too new.
    #[error(
        "it is in format version {0}, from a newer Tidepool; this one reads up to version {FORMAT_VERSION}, so upgrade to open it"
    )]
    NewerFormat(u32),
    /// It needs a chunk of this name, which is too new.
    #[error("it holds `{0}` chunks, from a newer Tidepool; upgrade to open it")]
    NewerChunk(String),
    /// It ends before its settings do.
    #[error("it is cut off before the end of its settings, so it holds no world")]
    CutOff,
    /// Some of its bytes have changed.
    #[error(transparent)]
    Damaged(#[from] Damage),
    /// Its settings are not valid.
    #[error("its settings cannot be used, perhaps because it is from a newer Tidepool: {0}")]
    Settings(#[from] SettingsError),
    /// The cycle `wanted` is after its `last`.
    #[error("cycle {wanted} is past its last cycle, {last}")]
    PastTheEnd { wanted: Cycle, last: Cycle },
    /// `cycle` has no snapshot, and it takes `rules_version` to get there. The nearest snapshots
    /// are `before` and `after` it.
    #[error(
        "cycle {cycle} cannot be recomputed, as {}; {}", other_rules(*.rules_version), nearest(*.before, *.after)
    )]
    #[non_exhaustive]
    OtherRules { cycle: Cycle, rules_version: u32, before: Option<Cycle>, after: Option<Cycle> },
    /// It stores no lineage from the cycle `from` on, and it takes `rules_version` to find that.
    #[error(
        "it holds no lineage from cycle {from} on, and that cannot be recomputed, as {}; ask for an earlier cycle",
        other_rules(*.rules_version)
    )]
    #[non_exhaustive]
    LineageOfOtherRules { from: Cycle, rules_version: u32 },
    /// Nothing is wrong with it, but the cycle `until` ran under `rules_version`. Only the cycles
    /// after that, up to its `last`, could be run again.
    #[error(
        "its cycles up to {until} cannot be recomputed, as {}; its checksums and snapshots are sound{}",
        other_rules(*.rules_version),
        if .until < .last { format!(", and the later cycles, up to {}, ran again as stored", .last) } else { String::new() }
    )]
    #[non_exhaustive]
    Unverifiable { until: Cycle, rules_version: u32, last: Cycle },
    /// A `rerun` gives another hash than the one `stored` for `cycle`.
    #[error("the hash stored for cycle {cycle} is {stored}, but running it again gives {rerun}")]
    HashDiffers { cycle: Cycle, stored: StateHash, rerun: StateHash },
    /// `what` it stores for `cycle`, such as a row of history, is not what a rerun gives.
    #[error("the {what} stored for cycle {cycle} is not what running it again gives")]
    RecordDiffers { cycle: Cycle, what: &'static str },
    /// Its world needs more memory than can be had, as this says.
    #[error("{0}")]
    Memory(String),
    /// Its world breaks an invariant.
    #[error("an invariant is broken {0}")]
    Violation(#[from] Violation),
}

fn other_rules(version: u32) -> String {
    format!("it was recorded under rules version {version} and this program has version {RULES_VERSION}")
}

fn nearest(before: Option<Cycle>, after: Option<Cycle>) -> String {
    match (before, after) {
        (Some(before), Some(after)) => format!("the nearest snapshots are of cycles {before} and {after}"),
        (Some(only), None) | (None, Some(only)) => format!("the nearest snapshot is of cycle {only}"),
        (None, None) => "it holds no snapshot".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_quotes_a_file_briefly_and_without_control_characters() {
        assert_eq!(Damage::at(0, "the `\x1b[2J` section").cause, "the `?[2J` section");
        assert_eq!(Damage::at(0, "é".repeat(9_000)).cause, "é".repeat(400));
    }
}

//! `tidepool runs`.

use std::{collections::HashSet, time::UNIX_EPOCH};

use indicatif::{HumanBytes, HumanCount, HumanDuration};
use serde_json::json;
use tidepool::{Ending, Recording, RecordingError};
use tidepool_replay::Overview;

use super::{RunFile, Runs};
use crate::{console, failure::Outcome};

impl Runs {
    /// Each run once, newest first, with its key.
    pub fn each(&self) -> impl Iterator<Item = (String, RunFile, Result<Recording, RecordingError>)> + use<> {
        let mut seen = HashSet::new();
        self.files().into_iter().filter_map(move |file| {
            let (key, recording) = (file.key().ok().filter(|key| seen.insert(key.clone()))?, file.open());
            Some((key, file, recording))
        })
    }
}

pub fn list(json: bool) -> Outcome {
    let mut listed = 0;
    for (_, file, recording) in Runs::of_the_user()?.each() {
        let mut recording = match recording {
            Ok(recording) => recording,
            Err(error) => {
                console::note(format!("{}: {error}", file.path.display()));
                continue;
            }
        };
        let Overview { edits, timelines, .. } = Overview::of(&mut recording);
        let complete = *recording.ending() == Ending::Complete;
        if json {
            console::print_json(&json!({
                "path": file.path.to_string_lossy(),
                "seed": recording.seed(),
                "last_cycle": recording.last_cycle(),
                "rules_version": recording.rules_version(),
                "edits": edits,
            "timelines": timelines,
                "complete": complete,
                "thinned": recording.is_thinned(),
                "bytes": file.bytes,
                "modified": file.modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
            }))?;
        } else {
            if listed == 0 {
                console::print(row(
                    ["Age", "Seed", "Last cycle", "Edits", "Size", "Recording"].map(Into::into)
                ))?;
            }
            let state = match (recording.is_thinned(), complete) {
                (true, _) => " (thinned)",
                (_, false) => " (incomplete)",
                _ => "",
            };
            console::print(row([
                HumanDuration(file.modified.elapsed().unwrap_or_default()).to_string(),
                recording.seed().to_string(),
                HumanCount(recording.last_cycle().0).to_string(),
                edits.to_string(),
                HumanBytes(file.bytes).to_string(),
                format!("{}{state}", file.path.display()),
            ]))?;
        }
        listed += 1;
    }
    if listed == 0 {
        console::note("there are no recent runs");
    }
    Ok(())
}

fn row([age, seed, cycle, edits, size, path]: [String; 6]) -> String {
    format!("{age:<11} {seed:>10} {cycle:>11} {edits:>6} {size:>11}  {path}")
}

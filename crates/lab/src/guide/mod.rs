//! What a field guide says of a run: its families by name, what each is like, and its turning points.

mod names;
mod story;
mod survey;

use std::cmp::Reverse;

pub use names::family_name;
pub use story::{Turn, TurningPoint, story};
pub use survey::Survey;
use tidepool_replay::{FamilyRecord, Genealogy};

/// A family is notable once it has had this many members, if it is among the greatest of its species.
const LEAST_PEAK: u32 = 8;
const MOST_OF_A_SPECIES: usize = 12;

/// By species, the latest first, and then the greatest first.
pub fn notable(genealogy: &Genealogy) -> Vec<FamilyRecord> {
    let mut all = Vec::from_iter(genealogy.records().filter(|it| it.peak >= LEAST_PEAK));
    all.sort_by_key(|it| (Reverse(it.family.species), Reverse(it.peak), it.family.id));
    let by_species = all.chunk_by(|a, b| a.family.species == b.family.species);
    by_species.flat_map(|it| it.iter().take(MOST_OF_A_SPECIES)).map(|&it| *it).collect()
}

/// Such as `food, Stuff and mice`.
pub fn listed(words: &[&str]) -> String {
    match words {
        [] => "nothing".into(),
        [only] => (*only).into(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// `ideal_ph` as `ideal pH`.
fn in_words(name: &str) -> String {
    let words = name.split('_').filter(|&word| word != "factor");
    Vec::from_iter(words.map(|word| if word == "ph" { "pH" } else { word })).join(" ")
}

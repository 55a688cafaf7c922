//! Names that can be said aloud. A family has the first name of its founding line, and a second of its own.

use tidepool_replay::{FamilyRecord, Genealogy};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const ONSETS: [&str; 20] = [
    "b", "br", "c", "d", "dr", "f", "g", "l", "m", "n", "p", "pl", "r", "s", "st", "t", "th", "tr", "v", "z",
];
const MIDDLES: [&str; 12] = ["b", "d", "l", "ll", "m", "n", "nd", "r", "rv", "s", "t", "v"];
const VOWELS: [&str; 5] = ["a", "e", "i", "o", "u"];
const GENERA: [&str; 6] = ["ella", "ia", "ops", "ina", "odon", "ura"];
const EPITHETS: [&str; 6] = ["ata", "ensis", "ica", "osa", "alis", "ula"];

fn word(mut bits: u64, endings: &[&'static str]) -> String {
    let draw = |among: &[&'static str]| {
        let chosen = among[(bits % among.len() as u64) as usize];
        bits /= among.len() as u64;
        chosen
    };
    [&ONSETS[..], &VOWELS, &MIDDLES, endings].map(draw).concat()
}

fn binomial(seed: u64, [line, own]: [u64; 2]) -> String {
    let bits = |id: u64, salt: u64| xxh3_64_with_seed(&id.to_le_bytes(), seed ^ salt);
    let genus = word(bits(line, 0), &GENERA);
    format!("{}{} {}", genus[..1].to_uppercase(), &genus[1..], word(bits(own, u64::MAX), &EPITHETS))
}

/// It follows from the run alone, so everybody who plays this seed meets the same names.
pub fn family_name(seed: u64, genealogy: &Genealogy, record: &FamilyRecord) -> String {
    let first = genealogy.ancestors(record).last().unwrap_or(record);
    binomial(seed, [first.family.id.0, record.family.id.0])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn relatives_share_a_first_name_and_no_name_has_three_consonants_in_a_row() {
        let names = BTreeSet::from_iter((0..60).map(|own| binomial(7, [1, own])));
        assert_eq!(BTreeSet::from_iter(names.iter().map(|it| it.split(' ').next())).len(), 1);
        assert!(names.len() > 57);
        for name in (0..2_000).map(|seed| binomial(seed, [seed, 2]).to_lowercase()) {
            assert!(name.split(['a', 'e', 'i', 'o', 'u', ' ']).all(|run| run.len() < 3), "{name}");
        }
    }
}

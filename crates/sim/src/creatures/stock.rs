//! Swimmers that evolved in the preset `swimmers`, for worlds whose lakes are too small to learn in.

use std::sync::LazyLock;

use super::Genome;
use crate::{dice::Dice, genome::GenomeFile, snapshot::decode};

const FILES: [&str; 10] = [
    include_str!("../../assets/swimmers/1001.ron"),
    include_str!("../../assets/swimmers/1002.ron"),
    include_str!("../../assets/swimmers/1003.ron"),
    include_str!("../../assets/swimmers/1004.ron"),
    include_str!("../../assets/swimmers/1005.ron"),
    include_str!("../../assets/swimmers/1006.ron"),
    include_str!("../../assets/swimmers/1007.ron"),
    include_str!("../../assets/swimmers/1008.ron"),
    include_str!("../../assets/swimmers/1009.ron"),
    include_str!("../../assets/swimmers/1010.ron"),
];

pub(super) fn draw(dice: &mut Dice) -> Genome {
    static GENOMES: LazyLock<[Genome; FILES.len()]> = LazyLock::new(|| {
        FILES.map(|text| {
            let file = GenomeFile::read("stock", text.as_bytes()).expect("a test reads every one");
            decode(file.genome.bytes()).expect("they are all Creatures")
        })
    });
    GENOMES[dice.below(FILES.len())].clone()
}

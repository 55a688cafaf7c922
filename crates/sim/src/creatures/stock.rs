//! Swimmers that evolved in the preset `swimmers`, for worlds whose lakes are too small to learn in.

use std::sync::LazyLock;

use tidepool_assets::SWIMMERS;

use super::{CreaturesKind, Genome};
use crate::{codec::decode, dice::Dice, document::Form, heredity::read_draft};

pub(super) fn draw(dice: &mut Dice) -> Genome {
    static GENOMES: LazyLock<[Genome; SWIMMERS.len()]> = LazyLock::new(|| {
        SWIMMERS.map(|text| {
            let draft =
                Form::read(text.as_bytes()).and_then(|mut form| read_draft(&CreaturesKind, &mut form));
            let genome = draft.and_then(|draft| draft.finish()).expect("a test reads every one");
            decode(genome.bytes()).expect("its own kind has encoded it")
        })
    });
    GENOMES[dice.below(SWIMMERS.len())].clone()
}

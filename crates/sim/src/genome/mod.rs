//! The genome of any organism as a value: to save, to edit, and to found new organisms with.
//!
//! ```
//! use tidepool_sim::genome::{Draft, Genome, GenomeFile};
//! use tidepool_sim::{Kind, Settings};
//!
//! let settings = Settings::default();
//! let mut draft = Draft::of(&Genome::random(Kind::Things, &settings, 1), &settings);
//! draft.number_mut("speed_factor").unwrap().value = 2.0;
//! let sprinter = draft.finish()?;
//!
//! let text = GenomeFile::new("Sprinter", sprinter.clone()).to_ron();
//! assert_eq!(GenomeFile::read("sprinter.ron", text.as_bytes())?.genome, sprinter);
//! # Ok::<(), tidepool_sim::genome::GenomeError>(())
//! ```

mod file;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Deserializer, de::Error};

use crate::{
    Kind, Settings,
    dice::{Dice, Purpose},
    organism::{Blindness, Genes, Lesion},
};

pub use crate::heredity::{BodyGenes, Draft, GenomeError, Number, Words};
pub use crate::identity::Genome;
pub use file::{GenomeFile, read_form};

const RANDOM: Purpose = Purpose::named("genome.random");
const BREEDING: Purpose = Purpose::named("genome.breeding");
const REGROWTH: Purpose = Purpose::named("genome.regrowth");

impl Genome {
    /// One such as founders have. Each seed gives its own.
    pub fn random(kind: Kind, settings: &Settings, seed: u64) -> Self {
        Self { kind, bytes: kind.life().random(settings, &mut Dice::keyed([seed, 0, 0], RANDOM)).into() }
    }

    /// Those of an organism that is born with it under `settings`.
    pub fn genes(&self, settings: &Settings) -> Genes<'static> {
        self.kind.life().genes_of(&self.bytes, settings).expect("a genome was encoded by its own kind")
    }

    /// Says which field keeps it from living under `settings`, if any does.
    pub fn check(&self, settings: &Settings) -> Result<(), GenomeError> {
        self.kind.life().check_genome(&self.bytes, settings).map_err(|fault| {
            let named = Draft::of(self, settings).check_ranges("this world allows").err();
            named.unwrap_or_else(|| GenomeError::new("", fault))
        })
    }

    /// The nearest genome that can live under `settings`.
    pub fn adapted(&self, settings: &Settings) -> Result<Self, GenomeError> {
        let mut draft = Draft::of(self, settings);
        draft.fit(settings);
        let adapted = draft.finish()?;
        adapted.check(settings).map(|()| adapted)
    }

    /// That of a child with `mate`, as it would be born under `settings`. Each seed gives its own.
    pub fn child(&self, mate: &Self, settings: &Settings, seed: u64) -> Result<Self, GenomeError> {
        if mate.kind != self.kind {
            let cause = format!("{} and {} cannot breed", self.kind.plural(), mate.kind.plural());
            return Err(GenomeError::new("kind", cause));
        }
        self.check(settings).and(mate.check(settings))?;
        let dice = &mut Dice::keyed([seed, 0, 0], BREEDING);
        self.with(self.kind.life().child([&self.bytes, &mate.bytes], settings, dice))
    }

    /// This one after a mutation, as by Bad Gack. Each seed gives its own.
    pub fn mutant(&self, settings: &Settings, seed: u64) -> Result<Self, GenomeError> {
        self.check(settings)?;
        self.with(self.kind.life().mutant(&self.bytes, settings, &mut Dice::keyed([seed, 1, 0], BREEDING)))
    }

    fn with(&self, bytes: Result<Vec<u8>, String>) -> Result<Self, GenomeError> {
        bytes
            .map(|bytes| Self { kind: self.kind, bytes: bytes.into() })
            .map_err(|cause| GenomeError::new("", cause))
    }

    /// The same genome with a brain that sees nothing.
    pub fn blinded(&self) -> Self {
        self.without(&Lesion::Blind(Blindness::of_sight()))
    }

    /// The same genome with less of a brain.
    pub fn without(&self, lesion: &Lesion) -> Self {
        let bytes = self.kind.life().without(&self.parts(), lesion);
        Self { kind: self.kind, bytes: bytes.expect("a genome is sound with less of a brain").into() }
    }

    /// The same genome with another development seed, and so another body from the same rule weights.
    /// Nothing for a kind that grows no body.
    pub fn regrown(&self) -> Option<Self> {
        let mut draft = self.parts();
        let body = draft.body.as_mut()?;
        body.seed = Dice::keyed([body.seed, 0, 0], REGROWTH).bits();
        draft.finish().ok()
    }

    fn parts(&self) -> Draft {
        self.kind.life().draft(&self.bytes).expect("a genome was encoded by its own kind")
    }
}

impl Draft {
    /// The parts of `genome`, with the ranges that `settings` allow.
    pub fn of(genome: &Genome, settings: &Settings) -> Self {
        let mut draft = genome.parts();
        draft.measure_against(settings);
        draft
    }
}

/// Its kind checks the bytes.
impl<'de> Deserialize<'de> for Genome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (kind, bytes) = <(Kind, Vec<u8>)>::deserialize(deserializer)?;
        let draft = kind.life().draft(&bytes).map_err(|fault| GenomeError::new("genome", fault));
        draft.and_then(|draft| draft.finish()).map_err(D::Error::custom)
    }
}

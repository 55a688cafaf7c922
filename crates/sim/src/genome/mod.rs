//! The genome of any organism as a value: to save, to edit, and to found new organisms with.
//!
//! ```
//! use tidepool_sim::genome::{Genome, GenomeFile};
//! use tidepool_sim::{Kind, Settings};
//!
//! let settings = Settings::default();
//! let mut draft = Genome::random(Kind::Things, &settings, 1).draft(&settings);
//! draft.number_mut("speed_factor").unwrap().value = 2.0;
//! let sprinter = draft.finish()?;
//!
//! let text = GenomeFile::new("Sprinter", sprinter.clone()).to_ron();
//! assert_eq!(GenomeFile::read("sprinter.ron", text.as_bytes())?.genome, sprinter);
//! # Ok::<(), tidepool_sim::genome::GenomeError>(())
//! ```

mod draft;
mod file;
mod portable;
#[cfg(test)]
mod tests;

use std::{fmt, sync::Arc};

pub use draft::{BodyGenes, Draft, Number, Words};
pub use file::GenomeFile;
pub(crate) use portable::{Codec, Gene, Portable, decimal};
use serde::{Deserialize, Serialize};

use crate::{
    Kind, OrganismId, Settings, SettingsError, Simulation,
    dice::{Dice, Purpose},
    organism::{Blindness, Census, Genes, Heritable, Identity, Lesion},
    snapshot::encode,
};

const RANDOM: Purpose = Purpose::named("genome.random");
const BREEDING: Purpose = Purpose::named("genome.breeding");
const REGROWTH: Purpose = Purpose::named("genome.regrowth");

/// What is wrong with a genome. It prints as `file: field: cause`.
pub type GenomeError = SettingsError;

/// All that one organism inherited, whatever its kind. Every value in it is one that some world
/// allows, which need not be a given world: see [`Self::check`]. A clone is cheap.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Encoded")]
pub struct Genome {
    kind: Kind,
    /// As in a snapshot.
    bytes: Arc<[u8]>,
}

/// A genome that has not been checked yet.
#[derive(Deserialize)]
struct Encoded(Kind, Vec<u8>);

impl TryFrom<Encoded> for Genome {
    type Error = GenomeError;

    fn try_from(Encoded(kind, bytes): Encoded) -> Result<Self, GenomeError> {
        kind.life().draft(&bytes).map_err(|fault| GenomeError::new("genome", fault))?.finish()
    }
}

impl Genome {
    /// One such as founders have. Each seed gives its own.
    pub fn random(kind: Kind, settings: &Settings, seed: u64) -> Self {
        Self { kind, bytes: kind.life().random(settings, &mut Dice::keyed([seed, 0, 0], RANDOM)).into() }
    }

    pub(crate) fn of<G: Heritable>(genome: &G) -> Self {
        Self { kind: G::KIND, bytes: encode(genome).into() }
    }

    /// Those of an organism that is born with it under `settings`.
    #[doc(hidden)]
    pub fn genes(&self, settings: &Settings) -> Genes<'static> {
        self.kind.life().genes_of(&self.bytes, settings).expect("a genome was encoded by its own kind")
    }

    /// The kind of life that bears it.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The `genome_hash` of its bearers in exports.
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.bytes)
    }

    /// Its parts, for an editor, with the ranges that `settings` allow.
    #[doc(hidden)]
    pub fn draft(&self, settings: &Settings) -> Draft {
        let mut draft = self.parts();
        draft.measure_against(settings);
        draft
    }

    /// Says which field keeps it from living under `settings`, if any does.
    pub fn check(&self, settings: &Settings) -> Result<(), GenomeError> {
        self.kind.life().check_genome(&self.bytes, settings).map_err(|fault| {
            let named = self.draft(settings).check_ranges("this world allows").err();
            named.unwrap_or_else(|| GenomeError::new("", fault))
        })
    }

    /// The nearest genome that can live under `settings`.
    #[doc(hidden)]
    pub fn adapted(&self, settings: &Settings) -> Result<Self, GenomeError> {
        let mut draft = self.draft(settings);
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

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

#[doc(hidden)]
impl From<crate::creatures::Genome> for Genome {
    fn from(genome: crate::creatures::Genome) -> Self {
        Self::of(&genome)
    }
}

impl fmt::Debug for Genome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Genome({}, {:016x})", self.kind.key(), self.hash())
    }
}

impl Simulation {
    /// The genome of the organism with this id, if it is alive.
    pub fn genome(&self, id: OrganismId) -> Option<Genome> {
        let organism = self.world.resource::<Census>().find(id)?;
        let kind = self.world.get::<Identity>(organism)?.kind;
        Some(Genome { kind, bytes: kind.life().genome(&self.world, organism)?.into() })
    }
}

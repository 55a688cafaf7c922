//! The genes of one kind, taken apart: for editors, and as text.

mod draft;
mod portable;
mod text;

use crate::SettingsError;

pub use draft::{BodyGenes, Draft, Number, Words};
pub(crate) use portable::{Codec, Gene, Portable, decimal};
pub(crate) use text::{read_draft, write_draft};

/// What is wrong with a genome. It prints as `file: field: cause`.
pub type GenomeError = SettingsError;

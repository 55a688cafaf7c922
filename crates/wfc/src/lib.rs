//! Wave function collapse over rotatable square parts.
//!
//! A part is known only by which of its four [`Faces`] are open. From a table of parts,
//! [`Rules`] lists every way that one can be joined to another. Give each rule a weight, and a
//! [`Collapse`] grows a connected shape outward from a root part:
//!
//! 1. Every cell beside an open face holds the (part, facing) options that still fit there.
//! 2. Placing a part narrows its neighbours: open must meet open, and closed must meet closed.
//!    Void, the empty cell, fits everywhere, so a collapse never fails.
//! 3. The cell of lowest entropy is decided next, by a weighted draw.
//!
//! The crate has no generator of its own. The caller supplies [`Luck`], random words keyed by
//! cell. Each option keeps its word whatever the weights are, so equal weights grow an equal
//! shape, and similar weights a similar one.
//!
//! ```
//! use std::hash::{DefaultHasher, Hash, Hasher};
//! use tidepool_wfc::{Bounds, Collapse, Face, Faces, Rules, Spot};
//!
//! let (hub, pipe) = (Faces::ALL, Faces::of(&[Face::North, Face::South]));
//! let rules = Rules::new(&[hub, pipe], 0)?;
//! // Never leave a face empty, so pipes run out to the bounds.
//! let weights: Vec<f32> =
//!     rules.iter().map(|rule| if rule.joins.is_some() { 1.0 } else { 0.0 }).collect();
//! let luck = |spot: Spot, words: &mut [u32]| {
//!     for (index, word) in words.iter_mut().enumerate() {
//!         let mut hasher = DefaultHasher::new();
//!         (spot, index).hash(&mut hasher);
//!         *word = hasher.finish() as u32;
//!     }
//! };
//!
//! let bounds = Bounds { radius: 3, max_parts: 100 };
//! let cross = Collapse::new(&rules, &weights, bounds, luck)?.finish();
//! assert_eq!(cross.len(), 1 + 4 * 3);
//! # Ok::<(), tidepool_wfc::Error>(())
//! ```
//!
//! This crate is a part of Tidepool and has no stable API. Programs should use the `tidepool` crate.

mod collapse;
mod face;
mod rules;
mod wave;

pub use collapse::{Bounds, Collapse, Luck, Placed, Step};
pub use face::{Face, Faces, Spot};
pub use rules::{Piece, Rule, Rules, Socket};
pub use wave::{Wave, entropy};

/// Why a table or its weights cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the root is part {root}, but the table has {parts} parts")]
    NoSuchRoot { root: usize, parts: usize },
    #[error("there are {weights} weights for {rules} rules")]
    WeightCount { weights: usize, rules: usize },
    #[error("rule {rule} has weight {weight}; a weight must be finite and not negative")]
    BadWeight { rule: usize, weight: f32 },
    #[error("the part limit must be at least 1, to leave room for the root")]
    NoRoomForRoot,
}

//! The most that any setting can ask for.

/// The most cells that a world may have, and so the most of anything that takes one.
pub const MAX_CELLS: u32 = 4096 * 4096;

/// The greatest exchange rate, which keeps [`Energy::LIMIT`] in range once converted.
pub(crate) const MAX_RATE: u32 = 1_000;

/// The most cells that any setting lets a gaze reach.
pub(crate) const MAX_SIGHT: i32 = 8;

/// The most nodes that any setting lets a tree have.
pub const MAX_TREE_NODES: u32 = 1024;

/// The most links that any setting lets a net have.
pub const MAX_LINKS: u32 = 256;

/// No weight is farther than this from 0.
pub const MAX_WEIGHT: f32 = 16.0;

/// How many different scents there are. They mean nothing until a net gives them a meaning.
pub const SCENTS: usize = 2;

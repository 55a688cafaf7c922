//! The parts of Tidepool's web page that need no browser: its links and its limits.
//!
//! ```
//! use tidepool_web::Link;
//!
//! const PRESETS: tidepool_sim::config::Presets = &[("pond", "(protozoa: (founders: 50))")];
//! let link = Link::read(PRESETS, "seed=7&world.width=120&cycle=300")?;
//! assert_eq!((link.seed, link.settings.world.width), (Some(7), 120));
//! assert_eq!(link.write(PRESETS)?, "preset=pond&seed=7&world.width=120&cycle=300");
//! # Ok::<(), String>(())
//! ```
//!
//! This crate is a part of Tidepool and has no stable API. Programs should use the `tidepool` crate.

mod limits;
mod link;

pub use limits::{MAX_LINK_BYTES, MAX_UPLOAD_BYTES, admit};
pub use link::{Link, Parameters};

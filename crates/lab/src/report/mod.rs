//! Reports: one HTML file each, with no scripts and nothing to fetch.

mod caveats;
mod class;
mod courses;
mod food_web;
mod html;
mod leaders;
mod plot;
mod recipe;
mod run;
mod sweep;

pub use class::of_class;
pub use run::of_run;
pub use sweep::of_sweep;

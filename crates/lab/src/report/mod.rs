//! Reports: one HTML file each, with no scripts and nothing to fetch.

mod caveats;
mod courses;
mod food_web;
mod html;
mod leaders;
mod plot;
mod recipe;
mod run;
mod sweep;

pub use run::of_run;
pub use sweep::of_sweep;

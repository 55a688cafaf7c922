//! The files of this folder, built in, so that the program stays one file.
//!
//! This crate is a part of Tidepool and has no stable API. Programs should use the `tidepool` crate.

macro_rules! texts {
    ($folder:literal: $($name:literal),+) => {
        [$(include_str!(concat!($folder, "/", $name, ".ron"))),+]
    };
}

macro_rules! named {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!($folder, "/", $name, ".ron")))),+]
    };
}

/// Each as (name, text), in the order of a course.
pub const LESSONS: &[(&str, &str)] = named!("lessons": "selection", "drift", "mutation", "adaptation", "hunters", "arms_race", "islands", "experiment");
pub const PUZZLES: &[(&str, &str)] =
    named!("puzzles": "gate", "spill", "underdog", "winter", "invader", "refuge", "overgrazed", "split");

/// The genomes that the library starts with.
pub const SPECIMENS: [&str; 6] =
    texts!("specimens": "basker", "sidler", "wader", "stalker", "scuttler", "bramble");
/// Those that `creatures.genes.stocked` draws from.
pub const SWIMMERS: [&str; 10] =
    texts!("swimmers": 1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008, 1009, 1010);

pub const GROUND_SHADER: &str = include_str!("shaders/ground.wgsl");
pub const SHAPES_SHADER: &str = include_str!("shaders/shapes.wgsl");

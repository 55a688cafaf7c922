//! The flags of the commands that have many.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};
use tidepool::Blindness;
use tidepool_art::Colouring;

use super::{Cycles, cycles};

#[derive(Debug, Args)]
pub struct ContinueFlags {
    /// The recording, which stays as it is
    pub file: PathBuf,
    /// How many more cycles to run
    #[arg(long, value_name = "N|unlimited", value_parser = cycles)]
    pub cycles: Cycles,
    /// The new recording, which holds the earlier cycles too. One that is there gets a number
    #[arg(long, value_name = "NEW")]
    pub checkpoint: PathBuf,
    /// Replace the recording at NEW, and do not keep it
    #[arg(long)]
    pub overwrite: bool,
    /// A file of settings to change, and of `founders` and `interventions` to add
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Change one setting from here on, such as food.fall_rate=2. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Draw all chance from here on from this seed
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
}

#[derive(Debug, Args)]
pub struct ExportFlags {
    /// The recording
    pub file: PathBuf,
    pub subject: SubjectName,
    /// Show the run as it stood at this cycle [default: the last]
    #[arg(long, value_name = "N")]
    pub cycle: Option<u64>,
    /// [default: by the extension of --out, or else csv]
    #[arg(long, ignore_case = true)]
    pub format: Option<FormatName>,
    /// Write here, in the format that its extension names [default: -, the standard output]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Keep only first parents in a phylogeny, for tools that need a tree
    #[arg(long)]
    pub one_parent: bool,
    /// Keep only the living and their ancestors in a phylogeny
    #[arg(long)]
    pub survivors: bool,
    /// Whose line of descent to export
    #[arg(long, value_name = "ID")]
    pub organism: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum SubjectName {
    /// Counts and means over time
    History,
    /// The size of each family over time
    Families,
    /// The spread of pH, and of the pH effect of Protozoa, over time
    Histograms,
    /// The living, with all their traits
    Organisms,
    /// Everyone who has lived, and their parents
    Phylogeny,
    /// The genomes from a founder down to one --organism
    Descent,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum FormatName {
    Csv,
    Tsv,
    Json,
    /// One JSON object a line, as --json gives
    Jsonl,
    #[value(aliases = ["nwk", "tre", "tree"])]
    Newick,
    /// A phylogeny as one JSON object keyed by id, as ALifeStdDev reads it
    AlifeJson,
}

#[derive(Debug, Args)]
pub struct RenderFlags {
    /// The recording
    pub file: PathBuf,
    /// A .png for one cycle, a .gif for many, or - for the standard output
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// The cycle of a PNG, or in which the organism of --race is alive [default: the last]
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "to"])]
    pub cycle: Option<u64>,
    /// The first cycle of a GIF [default: 0, or in a close-up 300 before the last]
    #[arg(long, value_name = "A")]
    pub from: Option<u64>,
    /// The last cycle of a GIF [default: the last]
    #[arg(long, value_name = "B")]
    pub to: Option<u64>,
    /// Cycles between the frames of a GIF [default: enough for 100 frames, or 2 in a close-up or a race]
    #[arg(long, value_name = "K", value_parser = value_parser!(u64).range(1..))]
    pub every: Option<u64>,
    /// The most pixels along the longer side
    #[arg(long, value_name = "PIXELS", default_value_t = 1000, value_parser = value_parser!(u16).range(16..=8192))]
    pub size: u16,
    /// Draw a close-up, with this many pixels to a cell [default with --at or --follow: 20]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u16).range(1..=200))]
    pub zoom: Option<u16>,
    /// The middle of a close-up, in cells from the south-west corner [default: where swimmers are densest]
    #[arg(long, value_name = "X,Y", value_parser = place, allow_hyphen_values = true)]
    pub at: Option<[f32; 2]>,
    /// Draw only what lies between two corners, in cells from the south-west
    #[arg(long, value_name = "X1,Y1,X2,Y2", value_parser = corners, conflicts_with_all = ["at", "zoom", "follow", "race"])]
    pub crop: Option<[f32; 4]>,
    /// The frames that a GIF shows in a second [default: 12, or 25 in a close-up or a race]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=50))]
    pub fps: Option<u16>,
    /// Write the cycle in a corner
    #[arg(long, conflicts_with = "race")]
    pub show_cycle: bool,
    /// Keep a close-up on one organism [default: the one with most children]
    #[arg(long, value_name = "ID", conflicts_with = "at")]
    pub follow: Option<Option<u64>>,
    /// Race an organism against its own ancestors. A .png shows the finish [default: the one with most children]
    #[arg(long, value_name = "ID", conflicts_with_all = ["from", "to", "zoom", "at", "follow", "colour_by"])]
    pub race: Option<Option<u64>>,
    /// The most lanes in a race
    #[arg(long, value_name = "N", default_value_t = 4, requires = "race", value_parser = value_parser!(u32).range(2..=12))]
    pub lanes: u32,
    /// What an organism's colour tells: natural, family, founder, kind, species, health, age, ideal-ph, ph-effect or action
    #[arg(long, value_name = "WHAT", default_value = "natural", value_parser = colouring)]
    pub colour_by: Colouring,
    /// On a light ground
    #[arg(long)]
    pub light: bool,
    /// In colours that need no telling of red from green
    #[arg(long)]
    pub colour_blind: bool,
}

fn numbers<const N: usize>(text: &str) -> Option<[f32; N]> {
    let number = |text: &str| text.trim().parse().ok().filter(|it: &f32| it.is_finite() && *it >= 0.0);
    text.split(',').map(number).collect::<Option<Vec<f32>>>()?.try_into().ok()
}

fn place(text: &str) -> Result<[f32; 2], String> {
    numbers(text).ok_or_else(|| "it takes two numbers from 0 up, such as 40,25".into())
}

/// West, south, east and north.
fn corners(text: &str) -> Result<[f32; 4], String> {
    let sides = numbers(text).map(|[x1, y1, x2, y2]| [x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)]);
    let sides = sides.filter(|[west, south, east, north]| east - west >= 1.0 && north - south >= 1.0);
    sides.ok_or_else(|| "it takes two corners that are at least a cell apart, such as 10,10,70,50".into())
}

fn colouring(text: &str) -> Result<Colouring, String> {
    let names = Colouring::ALL.map(|colouring| colouring.label().to_lowercase().replace(' ', "-"));
    let known = names.iter().position(|name| name == text).map(|at| Colouring::ALL[at]);
    known.ok_or_else(|| format!("it takes one of {}", names.join(", ")))
}

#[derive(Debug, Args)]
pub struct BodyFlags {
    /// Genome files to grow, in place of random genomes
    #[arg(value_name = "GENOME", conflicts_with_all = ["seed", "count"])]
    pub genomes: Vec<PathBuf>,

    /// The preset or settings file to grow them under [default: creatures, or swimmers for genomes with joints]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// Whose settings to grow them under [default: the first species of Creatures with founders]
    #[arg(long, value_name = "NAME")]
    pub species: Option<String>,

    /// The seed of the first genome. Without it, one is drawn and printed
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,

    /// Grow this many, from the given seed up
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    pub count: u32,

    /// Draw them on a contact sheet, or with - to the standard output
    #[arg(long, value_name = "X.png")]
    pub out: Option<PathBuf>,

    /// Override one setting, such as creatures.genes.founder_flesh=3. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

#[derive(Debug, Args)]
pub struct AssayFlags {
    /// A recording, or a genome file
    pub file: PathBuf,

    /// Sample those alive in this cycle, and not in the last
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub cycle: Option<u64>,

    /// Sample only this species. A genome file is tried under its settings
    #[arg(long, value_name = "NAME")]
    pub species: Option<String>,

    /// Take away a sense, such as smell, threat or hungry. Repeatable [default: sight]
    #[arg(long, value_name = "SENSE", num_args = 0..=1, require_equals = true, default_missing_value = "sight", value_parser = Blindness::new)]
    pub blind: Vec<Blindness>,

    /// Add hunters to the arena, and print how many cycles they take to catch each
    #[arg(long)]
    pub threat: bool,

    /// Grow each body again from another development seed
    #[arg(long)]
    pub regrow: bool,

    /// The preset or settings file to try a genome file under. Without it, the preset of its kind
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

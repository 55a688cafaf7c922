//! The flags of `lesson` and `arena`.

use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};

#[derive(Debug, Subcommand)]
pub enum LessonCommand {
    /// List the lessons and puzzles that come with Tidepool
    List,
    /// Print the file of one of those, to write your own from
    Show {
        #[arg(value_name = "NAME")]
        lesson: PathBuf,
    },
    /// Read a lesson, play it through on many seeds, and say how often its conclusion holds
    Check {
        #[arg(value_name = "FILE|NAME")]
        lesson: PathBuf,
        /// How many seeds to try. A lesson that names its seed is tried on that
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=10_000))]
        seeds: u32,
        /// The first of them
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
    },
    /// Print a link that opens a lesson in the web page
    Link {
        #[arg(value_name = "FILE|NAME")]
        lesson: PathBuf,
        /// The address of the page [default: none, so the link begins at its #]
        #[arg(long, value_name = "URL", default_value = "", hide_default_value = true)]
        page: String,
    },
    /// Run every result in a folder again, and make a page and a gradebook of the class
    Collect {
        /// The folder of the students' files
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The page to write. The gradebook goes beside it, as X.csv
        #[arg(long, value_name = "X.html")]
        out: PathBuf,
        /// Take only results of this lesson [default: the one that most are of]
        #[arg(long, value_name = "FILE|NAME")]
        lesson: Option<PathBuf>,
    },
}

#[derive(Debug, Args)]
pub struct ArenaFlags {
    /// Genome files, links to genomes, or the names of specimens
    #[arg(value_name = "GENOME", required = true, num_args = 2..)]
    pub genomes: Vec<PathBuf>,
    /// Let them share a pond, and count their descendants. Without it they race, each alone
    #[arg(long)]
    pub pond: bool,
    /// How many seeds to try
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..=10_000))]
    pub seeds: u32,
    /// The first of them
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// The cycles on each [default: 1000 in a race, 2000 in a pond]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub cycles: Option<u32>,
    /// The preset or settings file whose rules hold [default: the preset of their kind, at a small scale]
    #[arg(long, value_name = "FILE|PRESET")]
    pub config: Option<PathBuf>,
}

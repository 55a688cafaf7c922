//! The command line.

mod arguments;
mod classroom;
mod commands;

use std::{num::NonZero, path::PathBuf};

use clap::{
    ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, builder::BoolishValueParser,
    error::ErrorKind, parser::ValueSource, value_parser,
};
use tidepool::Cycle;

use crate::console;
pub use classroom::{ArenaFlags, LessonCommand};
pub use commands::{AssayFlags, BodyFlags, ContinueFlags, ExportFlags, FormatName, RenderFlags, SubjectName};

const MAX_TRIALS: i64 = 100_000;
const MAX_THREADS: i64 = 1_024;

/// Watch life evolve in a world that a seed and settings fix, cycle for cycle.
///
/// With no options it opens a window on a new world, and records it. The original Protozoa's
/// spellings work too: -seed=2, -headless, -debug=true.
#[derive(Debug, Parser)]
#[command(name = "tidepool", version, args_override_self = true)]
#[command(mut_args = switch_takes_a_value)]
#[command(override_usage = "tidepool [OPTIONS]\n       tidepool <COMMAND>")]
pub struct Flags {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// A RON or JSON settings file, or the name of a preset [default: ecosystem]
    #[arg(long, value_name = "FILE|PRESET")]
    pub config: Option<PathBuf>,

    /// Open a lesson or a puzzle: a file, or the name of one that comes with Tidepool
    #[arg(long, value_name = "FILE|NAME", conflicts_with_all = ["config", "set", "replay", "resume", "checkpoint_interval"])]
    pub lesson: Option<PathBuf>,

    /// Override one setting, such as world.width=300. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,

    /// The seed. Without it, one is drawn and printed
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,

    /// Stop after this many cycles; the window pauses there [default: 10000 when headless]
    #[arg(long, value_name = "N|unlimited", value_parser = cycles, allow_negative_numbers = true)]
    pub cycles: Option<Cycles>,

    /// Run without a window
    #[arg(long)]
    pub headless: bool,

    /// Run this many seeds, from the given one up, side by side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=MAX_TRIALS))]
    pub trials: u32,

    /// Threads to use, which never changes a result [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,

    /// Record here. A recording that is there gets a number [default: protozoa_last.pzr in the temp folder]
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,

    /// Replace the earlier recording, and do not keep it
    #[arg(long)]
    pub overwrite: bool,

    /// Cycles between snapshots: short for --set recording.checkpoint_interval=N
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..))]
    pub checkpoint_interval: Option<u32>,

    /// Write no recording
    #[arg(long)]
    pub no_record: bool,

    /// Open a recording. With --headless, run it again and print its summary
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,

    /// Open the last run, if there is one
    #[arg(long)]
    pub resume: bool,

    /// Print the resolved settings and exit
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true, ignore_case = true)]
    #[arg(default_value = "false", default_missing_value = "json", hide_default_value = true)]
    pub dump_config: Format,

    /// Show FPS, memory and the time of each phase of the cycle
    #[arg(long)]
    pub debug: bool,

    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Describe a recording, and its world at one cycle
    Inspect {
        /// The recording
        file: PathBuf,
        /// The cycle to describe [default: the last]
        #[arg(long, value_name = "N")]
        cycle: Option<u64>,
    },
    /// Run a recording again, and check every byte, hash and invariant
    Verify {
        /// The recording
        file: PathBuf,
    },
    /// Run on from the end of a recording, into a new one
    Continue(ContinueFlags),
    /// List recent runs, newest first
    Runs,
    /// Write a recording's history, organisms or phylogeny for other tools
    Export(ExportFlags),
    /// Draw a recording as a picture, a time-lapse, or a race against ancestors
    Render(RenderFlags),
    /// Try the genomes of a recording or a genome file, each alone in a standard arena
    Assay(AssayFlags),
    /// Grow Creatures' bodies from random genomes, or from genome files
    Body(BodyFlags),
    /// Rank genomes in a race or a shared pond, over several seeds
    Arena(ArenaFlags),
    /// Check a lesson, hand it out, or collect a class's results
    #[command(subcommand)]
    Lesson(LessonCommand),
    /// Run a plan of many settings and seeds. Run it again to resume
    Sweep {
        /// A RON or JSON plan
        plan: PathBuf,
        /// The folder for the results
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Do only share I of N, where I is from 1 to N. Shards can share the folder
        #[arg(long, value_name = "I/N")]
        shard: Option<tidepool_lab::sweep::Shard>,
    },
    /// Make one HTML page of a recording, or of a sweep's folder
    Report {
        /// The recording or the folder
        #[arg(value_name = "FILE|DIR")]
        source: PathBuf,
        /// The page to write, or - for the standard output
        #[arg(long, value_name = "X.html")]
        out: PathBuf,
    },
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(alias = "true")]
    Json,
    Ron,
    #[value(name = "false", hide = true)]
    Off,
}

/// A number of cycles, or no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycles(pub Option<u64>);

impl Cycles {
    pub fn after(self, start: Cycle) -> Option<Cycle> {
        self.0.map(|cycles| start.plus(cycles))
    }
}

fn cycles(text: &str) -> Result<Cycles, String> {
    if text.eq_ignore_ascii_case("unlimited") {
        return Ok(Cycles(None));
    }
    text.parse()
        .map(|cycles| Cycles(Some(cycles)))
        .map_err(|_| "expected a whole number from 0 up, or `unlimited`".into())
}

/// Lets a switch be written as the original's are: `-debug=true`.
fn switch_takes_a_value(arg: clap::Arg) -> clap::Arg {
    if !matches!(arg.get_action(), ArgAction::SetTrue) {
        return arg;
    }
    arg.action(ArgAction::Set)
        .value_parser(BoolishValueParser::new())
        .value_name("BOOL")
        .num_args(0..=1)
        .require_equals(true)
        .default_value("false")
        .default_missing_value("true")
        .hide_default_value(true)
        .hide_possible_values(true)
}

impl Flags {
    /// Exits with status 2 on bad flags.
    pub fn read() -> Self {
        let mut command = Self::command();
        let args = arguments::with_two_dashes(std::env::args_os());
        if let Err(message) = arguments::refuse_those_of_the_original(&args) {
            command.error(ErrorKind::UnknownArgument, message).exit();
        }
        let matches = command.clone().get_matches_from(&args);
        let subcommand = matches.subcommand_name().and_then(|name| command.find_subcommand(name));
        match arguments::check_repeats(&args, &Vec::from_iter([&command].into_iter().chain(subcommand))) {
            Ok(notes) => notes.into_iter().for_each(console::note),
            Err(message) => command.error(ErrorKind::ArgumentConflict, message).exit(),
        }
        let is_given =
            |arg: &clap::Arg| matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine);
        let of_a_run = command.get_arguments().find(|arg| !arg.is_global_set() && is_given(arg));
        if let Some((flag, name)) = of_a_run.and_then(clap::Arg::get_long).zip(matches.subcommand_name()) {
            let message = format!(
                "--{flag} cannot come before `{name}`; see `tidepool {name} --help` for what it takes"
            );
            command.error(ErrorKind::ArgumentConflict, message).exit();
        }
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }

    pub fn threads(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from)
    }
}

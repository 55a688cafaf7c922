//! The commands of the lab: `sweep`, `export` and `report`.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};
use tidepool::{Cycle, OrganismId, PRESETS, RecordingError};
use tidepool_lab::{
    LabError,
    export::{Export, Format, Pruning, Subject},
    sweep::{Plan, Shard, Sweep},
};

use crate::{
    config, console,
    failure::{Failure, Outcome},
    flags::Flags,
    output, recordings,
    watch::{self, Progress},
};

#[derive(Debug, Args)]
pub struct ExportFlags {
    /// The recording
    file: PathBuf,
    subject: SubjectName,
    /// Show the run as it stood at this cycle [default: the last]
    #[arg(long, value_name = "N")]
    cycle: Option<u64>,
    /// [default: by the extension of --out, or else csv]
    #[arg(long, ignore_case = true)]
    format: Option<FormatName>,
    /// Write here, not to stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Keep only first parents in a phylogeny, for tools that need a tree
    #[arg(long)]
    one_parent: bool,
    /// Keep only the living and their ancestors in a phylogeny
    #[arg(long)]
    survivors: bool,
    /// Whose line of descent to export
    #[arg(long, value_name = "ID")]
    organism: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum SubjectName {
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
enum FormatName {
    Csv,
    Json,
    /// One JSON object a line, as --json gives
    Jsonl,
    #[value(aliases = ["nwk", "tre", "tree"])]
    Newick,
}

impl ExportFlags {
    fn subject(&self) -> Result<Subject, &'static str> {
        let mut pruning = Pruning::default();
        (pruning.one_parent, pruning.survivors) = (self.one_parent, self.survivors);
        match (self.subject, self.organism) {
            (SubjectName::Phylogeny, None) => Ok(Subject::Phylogeny(pruning)),
            (SubjectName::Phylogeny, Some(_)) => Err("--organism is for a line of descent"),
            _ if pruning != Pruning::default() => Err("--one-parent and --survivors are for a phylogeny"),
            (SubjectName::History, None) => Ok(Subject::History),
            (SubjectName::Families, None) => Ok(Subject::Families),
            (SubjectName::Histograms, None) => Ok(Subject::Histograms),
            (SubjectName::Organisms, None) => Ok(Subject::Organisms),
            (SubjectName::Descent, Some(id)) => Ok(Subject::Descent(OrganismId(id))),
            (SubjectName::Descent, None) => Err("a line of descent needs --organism ID"),
            (_, Some(_)) => Err("--organism is for a line of descent"),
        }
    }

    fn format(&self, json: bool) -> Format {
        let by_extension = || FormatName::from_str(self.out.as_ref()?.extension()?.to_str()?, true).ok();
        match self.format.or(json.then_some(FormatName::Jsonl)).or_else(by_extension) {
            None | Some(FormatName::Csv) => Format::Csv,
            Some(FormatName::Json) => Format::Json,
            Some(FormatName::Jsonl) => Format::JsonLines,
            Some(FormatName::Newick) => Format::Newick,
        }
    }
}

pub fn export(flags: &ExportFlags, json: bool) -> Outcome {
    let mut export =
        Export::new(flags.subject().map_err(|message| Failure::Usage(message.into()))?, flags.format(json));
    (export.cycle, export.name) = (flags.cycle.map(Cycle), stem(&flags.file));
    let mut recording = recordings::open_noting_caveats(&flags.file)?;
    let mut write = |out: &mut dyn Write| export.write(&mut recording, out);
    match &flags.out {
        Some(path) => output::write(path, &flags.file, write),
        None => write(&mut BufWriter::new(io::stdout().lock()))
            .map_err(|error| failure(error, &flags.file, Path::new("stdout"))),
    }
}

pub fn report(source: &Path, out: &Path) -> Outcome {
    let page = if source.is_dir() {
        tidepool_lab::report::of_sweep(source)
    } else {
        tidepool_lab::report::of_run(&mut recordings::open_noting_caveats(source)?, &stem(source))
    };
    output::write(out, source, |out| Ok(out.write_all(page?.as_bytes())?))
}

pub fn sweep(plan: &Path, out: &Path, shard: Option<Shard>, flags: &Flags) -> Outcome {
    let bytes = config::read(plan)
        .map_err(|error| Failure::Usage(format!("{}: cannot read it: {error}", plan.display())))?;
    let fail = |error: LabError| failure(error, plan, out);
    let sweep = Sweep::prepare(
        Plan::read(PRESETS, &plan.to_string_lossy(), &bytes)?,
        out,
        shard.unwrap_or(Shard::WHOLE),
    )
    .map_err(fail)?;
    console::note(format!("runs to do: {}", sweep.pending_runs()));

    watch::catch_interrupts();
    let progress = Progress::new(Some(sweep.pending_cycles()));
    let finished = sweep.run(flags.threads(), &progress);
    progress.clear();
    let (tally, failures) = finished.map_err(fail)?;
    if flags.json {
        console::print_json(&tally)?;
    } else {
        let table = out.join("results.csv");
        console::print(format!(
            "{} of {} runs are done, and {} failed: {}",
            tally.done,
            tally.runs,
            tally.failed,
            table.display()
        ))?;
    }
    if watch::is_interrupted() {
        console::note("the sweep was interrupted; the same command resumes it");
    }
    if failures > 0 {
        return Err(Failure::Runtime(format!("{failures} runs failed; the same command tries them again")));
    }
    Ok(())
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Puts the blame on what was read or on what was written.
pub fn failure(error: LabError, source: &Path, out: &Path) -> Failure {
    match error {
        LabError::Recording(error @ RecordingError::PastTheEnd { .. }) => {
            Failure::Usage(format!("{}: {error}", source.display()))
        }
        LabError::Recording(error) => Failure::in_file(source, error),
        LabError::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        LabError::Output(error) => Failure::in_file(out, format!("cannot write it: {error}")),
        LabError::Plan(_) | LabError::Request(_) => Failure::Usage(error.to_string()),
        _ => Failure::Runtime(error.to_string()),
    }
}

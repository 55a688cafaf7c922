//! The commands of the lab: `sweep`, `export` and `report`.

use std::path::Path;

use tidepool::{Cycle, OrganismId, PRESETS};
use tidepool_lab::{
    LabError,
    export::{Export, Format, Pruning, Subject},
    sweep::{Plan, Shard, Sweep},
};

use crate::{
    console,
    failure::{Failure, Outcome},
    flags::{ExportFlags, Flags, FormatName, SubjectName},
    output::{self, Output},
    recordings, signals,
    watch::Progress,
};

const EXTENSIONS: [(&str, Format); 9] = [
    ("csv", Format::Csv),
    ("tsv", Format::Tsv),
    ("json", Format::Json),
    ("jsonl", Format::JsonLines),
    ("ndjson", Format::JsonLines),
    ("nwk", Format::Newick),
    ("newick", Format::Newick),
    ("tre", Format::Newick),
    ("tree", Format::Newick),
];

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

    /// The name of the output and the flags must agree.
    fn format(&self, output: &Output, json: bool) -> Result<Format, Failure> {
        let asked = self.format.map(|name| match name {
            FormatName::Csv => Format::Csv,
            FormatName::Tsv => Format::Tsv,
            FormatName::Json => Format::Json,
            FormatName::Jsonl => Format::JsonLines,
            FormatName::Newick => Format::Newick,
            FormatName::AlifeJson => Format::AlifeJson,
        });
        let flag = match (output.format(&EXTENSIONS)?, asked) {
            (None, asked) => return Ok(asked.unwrap_or(if json { Format::JsonLines } else { Format::Csv })),
            (Some(Format::Json), Some(Format::AlifeJson)) => return Ok(Format::AlifeJson),
            (Some(named), Some(asked)) if asked != named => "--format",
            (Some(named), None) if json && !matches!(named, Format::Json | Format::JsonLines) => "--json",
            (Some(named), _) => return Ok(named),
        };
        Err(Failure::Usage(format!(
            "{flag} asks for another format than the extension of --out names; leave it out, or rename the file"
        )))
    }
}

pub fn export(flags: &ExportFlags, json: bool) -> Outcome {
    let subject = flags.subject().map_err(|message| Failure::Usage(message.into()))?;
    let output = Output::new(flags.out.as_deref(), Some(&flags.file))?;
    let mut export = Export::new(subject, flags.format(&output, json)?);
    (export.cycle, export.name) = (flags.cycle.map(Cycle), stem(&flags.file));
    let mut recording = recordings::open_noting_caveats(&flags.file)?;
    output
        .write(|out| export.write(&mut recording, out).map(|notes| recordings::note_all(&flags.file, notes)))
}

pub fn report(source: &Path, out: &Path) -> Outcome {
    let output = Output::new(Some(out), Some(source))?;
    output.format(&[("html", ()), ("htm", ())])?;
    let page = if source.is_dir() {
        tidepool_lab::report::of_sweep(source)
    } else {
        let report =
            tidepool_lab::report::of_run(&mut recordings::open_noting_caveats(source)?, &stem(source));
        report.map(|(page, notes)| {
            recordings::note_all(source, notes);
            page
        })
    };
    let page = page.map_err(|error| Failure::of_the_lab(error, source, out))?;
    output.write(|out| Ok(out.write_all(page.as_bytes())?))
}

pub fn sweep(plan: &Path, out: &Path, shard: Option<Shard>, flags: &Flags) -> Outcome {
    output::check_folder(
        out,
        &["csv", "tsv", "json", "jsonl", "xlsx", "parquet", "html", "pzr", "zip", "gz"],
    )?;
    let bytes = tidepool_lab::read_text(plan)
        .map_err(|error| Failure::Usage(format!("{}: cannot read it: {error}", plan.display())))?;
    let fail = |error: LabError| Failure::of_the_lab(error, plan, out);
    let sweep = Sweep::prepare(
        Plan::read(PRESETS, &plan.to_string_lossy(), &bytes)?,
        out,
        shard.unwrap_or(Shard::WHOLE),
    )
    .map_err(fail)?;
    console::note(format!("runs to do: {}", sweep.pending_runs()));

    signals::catch_interrupts();
    let progress = Progress::new(Some(sweep.pending_cycles()));
    let finished = sweep.run(flags.threads(), &progress);
    progress.clear();
    let (tally, failures) = finished.map_err(fail)?;
    if flags.json {
        console::print_json(&tally)?;
    } else {
        let table = out.join("results.csv");
        let short = match tally.fell_short {
            0 => String::new(),
            count => format!(" ({count} without all their treatments)"),
        };
        console::print(format!(
            "{} of {} runs are done{short}, and {} failed: {}",
            tally.done,
            tally.runs,
            tally.failed,
            table.display()
        ))?;
    }
    if signals::is_interrupted() {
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

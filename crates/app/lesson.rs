//! `tidepool lesson`: what a teacher does before a class and after it.

use std::{fs, path::Path, sync::Arc};

use serde_json::json;
use tidepool::PRESETS;
use tidepool_lab::{
    Parcel,
    lesson::{self, Class, Lesson, Rehearsal},
    read_text, report, trials,
};

use crate::{
    console,
    failure::{Failure, Outcome},
    flags::{Flags, LessonCommand},
    output::Output,
    watch::Progress,
};

/// A lesson passes its check if its conclusion holds on this share of the seeds.
const ENOUGH: f64 = 0.9;

pub fn run(command: &LessonCommand, flags: &Flags) -> Outcome {
    match command {
        LessonCommand::List => list(flags.json),
        LessonCommand::Show { lesson } => console::print(load(lesson)?.text.trim_end()),
        LessonCommand::Check { lesson, seeds, seed } => check(&load(lesson)?, (*seed, *seeds), flags),
        LessonCommand::Link { lesson: source, page } => {
            let parcel = Parcel { key: Parcel::LESSON, bytes: load(source)?.text.clone().into_bytes() };
            let link = parcel
                .write()
                .map_err(|cause| Failure::in_file(source, format!("{cause}; hand out its file")))?;
            console::print(format!("{}#{link}", page.split('#').next().unwrap_or_default()))
        }
        LessonCommand::Collect { folder, out, lesson } => {
            collect(folder, out, lesson.as_deref().map(load).transpose()?, flags)
        }
    }
}

/// A file, or else the lesson of that name.
pub fn load(source: &Path) -> Result<Arc<Lesson>, Failure> {
    let name = source.display().to_string();
    let bytes = match (source.is_file(), lesson::built_in(&name)) {
        (false, Ok(text)) => text.into(),
        (_, known) => read_text(source).map_err(|error| {
            let names =
                known.err().filter(|_| source.extension().is_none()).map(|names| format!(", and {names}"));
            Failure::Usage(format!("{name}: cannot read it: {error}{}", names.unwrap_or_default()))
        })?,
    };
    Ok(Arc::new(Lesson::read(PRESETS, &name, &bytes)?))
}

fn list(json: bool) -> Outcome {
    lesson::all_built_in(PRESETS).iter().try_for_each(|(name, it)| {
        let sort = if it.puzzle.is_some() { "puzzle" } else { "lesson" };
        match json {
            true => console::print_json(
                &json!({"name": name, "sort": sort, "title": it.title, "question": it.question}),
            ),
            false => console::print(format!("{name:<12}{sort}  {}", it.question)),
        }
    })
}

fn check(lesson: &Arc<Lesson>, seeds: (u64, u32), flags: &Flags) -> Outcome {
    let (first, count) = lesson.seed.map_or(seeds, |seed| (seed, 1));
    let mut passed = true;
    for way in 0..lesson.ways() {
        let mut all = Vec::new();
        trials(first, count, flags.threads(), |seed| Some(lesson.rehearse(seed, way)), |it| all.push(it))
            .map_err(|error| Failure::Runtime(error.to_string()))?;
        let all = all.into_iter().collect::<Result<Vec<Rehearsal>, _>>()?;
        let held = all.iter().filter(|it| it.as_expected).count();
        passed &= held as f64 >= ENOUGH * f64::from(count);
        for it in &all {
            match flags.json {
                true => console::print_json(it)?,
                false => console::print(format!(
                    "seed {:<6}{}  {}",
                    it.seed,
                    if it.as_expected { "ok   " } else { "OTHER" },
                    it.measured
                ))?,
            }
        }
        let way = if all[0].way.is_empty() { String::new() } else { format!(", with {}", all[0].way) };
        console::eprint(format!("{}{way}: as expected on {held} of {count}", lesson.title));
    }
    passed.then_some(()).ok_or_else(|| {
        Failure::Runtime("the lesson reads, but it goes as expected on fewer than 9 seeds in 10".into())
    })
}

/// The files in `folder`, and in the folders that a school's system puts each student's in.
fn gather(
    folder: &Path,
    within: &Path,
    files: &mut Vec<(String, Result<Vec<u8>, String>)>,
) -> std::io::Result<()> {
    for entry in fs::read_dir(folder.join(within))? {
        let entry = entry?;
        let name = within.join(entry.file_name());
        if entry.file_name().to_string_lossy().starts_with('.') || entry.file_name() == "__MACOSX" {
            continue;
        } else if files.len() == Class::MAX_FILES {
            return Err(std::io::Error::other(format!("it holds over {} files", Class::MAX_FILES)));
        } else if entry.file_type()?.is_dir() {
            gather(folder, &name, files)?;
        } else {
            let bytes = if entry.path().is_file() {
                read_text(&entry.path()).map_err(|error| error.to_string())
            } else {
                Err("it is no file".into())
            };
            files.push((name.display().to_string(), bytes));
        }
    }
    Ok(())
}

fn collect(folder: &Path, out: &Path, lesson: Option<Arc<Lesson>>, flags: &Flags) -> Outcome {
    let (page, csv) = (Output::new(Some(out), None)?, out.with_extension("csv"));
    if page.format(&[("html", ()), ("htm", ())])?.is_none() {
        return Err(Failure::Usage("--out takes a file that ends in .html".into()));
    }
    let (gradebook, mut files) = (Output::new(Some(&csv), None)?, Vec::new());
    gather(folder, Path::new(""), &mut files)
        .map_err(|error| Failure::Usage(format!("{}: cannot read it: {error}", folder.display())))?;
    // What an earlier collection left in the folder is no student's.
    let own = [out, &csv].map(|it| it.canonicalize().ok());
    files.retain(|(name, _)| folder.join(name).canonicalize().ok().is_none_or(|it| !own.contains(&Some(it))));
    let (mut class, mut graded) = (Class::new(PRESETS, files, lesson), Vec::new());
    let progress = Progress::new(Some(class.waiting.iter().map(|it| it.1.cycle.0).sum()));
    let grade = |at: u64| {
        let it = &class.waiting[at as usize];
        let result = class.grade(it, &mut None, || true)?;
        progress.advance(it.1.cycle.0);
        Some((it.0.clone(), result))
    };
    trials(0, class.waiting.len() as u32, flags.threads(), grade, |it| graded.push(it))
        .map_err(|error| Failure::Runtime(error.to_string()))?;
    progress.clear();
    graded.into_iter().for_each(|(file, it)| class.add(&file, it));
    class
        .skipped
        .iter()
        .for_each(|(file, cause)| console::note(format!("skipped {file:?}: {}", cause.escape_debug())));
    if class.graded.is_empty() {
        return Err(Failure::in_file(folder, "it holds no result that can be used"));
    }
    page.write(|out| Ok(out.write_all(report::of_class(&class).as_bytes())?))?;
    gradebook.write(|out| Ok(class.write_csv(out)?))?;
    let (results, skipped) = (class.graded.len(), class.skipped.len());
    match flags.json {
        true => console::print_json(
            &json!({"results": results, "skipped": skipped, "page": out, "gradebook": csv}),
        ),
        false => console::print(format!(
            "{results} results, {skipped} skipped: wrote {} and {}",
            out.display(),
            csv.display()
        )),
    }
}

//! The results of a class: sorted out, run again, and made into a gradebook.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    io::{self, Write},
    sync::Arc,
};

use serde_json::Value;
use tidepool_sim::{config::Presets, edit::Script};

use super::{Course, Finding, Lesson, Reading, Submission, Task};
use crate::export::{Format, Table};

/// A result that was run again, and came out as it said.
#[non_exhaustive]
pub struct Graded {
    pub file: String,
    pub submission: Submission,
    pub finding: Finding,
    pub readings: Vec<Reading>,
    pub figures: Vec<(String, f64)>,
    /// Each stroke or change of a setting, in a few words.
    pub edits: Vec<String>,
}

#[non_exhaustive]
pub struct Class {
    /// Nothing if no file is a result.
    pub lesson: Option<Arc<Lesson>>,
    /// Still to be run again, each with its file's name.
    pub waiting: Vec<(String, Submission)>,
    pub graded: Vec<Graded>,
    /// Each file's name, and why.
    pub skipped: Vec<(String, String)>,
}

impl Class {
    pub const MAX_FILES: usize = 5_000;

    /// Takes the results of `lesson`, or else of the one that most of the `files` are of.
    pub fn new(
        presets: Presets,
        mut files: Vec<(String, Result<Vec<u8>, String>)>,
        lesson: Option<Arc<Lesson>>,
    ) -> Self {
        // Of a file and its copy, the shorter name is the original's.
        files.sort_by_cached_key(|(name, _)| (name.len(), name.clone()));
        let (mut lessons, mut skipped, mut results) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (file, bytes) in files {
            let read = bytes
                .and_then(|bytes| Submission::read(&bytes).map_err(|error| error.to_string()))
                .and_then(|it| {
                    let read = |text: &String| {
                        Lesson::read(presets, "its lesson", text.as_bytes())
                            .map(Arc::new)
                            .map_err(|error| error.to_string())
                    };
                    Ok((lessons.entry(it.lesson.clone()).or_insert_with_key(read).clone()?, it))
                });
            match read {
                Ok((lesson, submission)) => results.push((file, lesson, submission)),
                Err(cause) => skipped.push((file, cause)),
            }
        }
        let votes = |lesson: &&Arc<Lesson>| {
            (results.iter().filter(|it| it.1.id == lesson.id).count(), Reverse(lesson.id))
        };
        let lesson = lesson.or_else(|| lessons.values().flatten().max_by_key(votes).cloned());
        let mut waiting = Vec::<(String, Submission)>::new();
        for (file, own, it) in results {
            // Where all have one seed, two students may well have the same run.
            let is_same = |other: &Submission| {
                (other.seed, &other.edits) == (it.seed, &it.edits)
                    && (own.seed.is_none() || other.name == it.name)
            };
            match (
                lesson.as_ref().filter(|lesson| lesson.id != own.id),
                waiting.iter().find(|other| is_same(&other.1)),
            ) {
                (Some(ours), _) if ours.title == own.title => {
                    skipped.push((file, "it is of another version of this lesson".into()))
                }
                (Some(_), _) => skipped.push((file, format!("it is of another lesson, “{}”", own.title))),
                (_, Some((first, _))) => skipped.push((file, format!("it repeats the run of {first}"))),
                _ => waiting.push((file, it)),
            }
        }
        Self { lesson, waiting, graded: Vec::new(), skipped }
    }

    /// Runs `submission` again, a part at a time in `course`, for as long as it `may_go_on`. Nothing until that is done.
    pub fn grade(
        &self,
        (file, submission): &(String, Submission),
        course: &mut Option<Course>,
        may_go_on: impl FnMut() -> bool,
    ) -> Option<Result<Graded, String>> {
        let grade = || {
            let lesson = self.lesson.clone().ok_or("there is no lesson")?;
            let script =
                Script::from_bytes(&submission.edits, &lesson.settings).map_err(|error| error.to_string())?;
            if lesson.seed.is_some_and(|seed| seed != submission.seed)
                || submission.guess >= Some(lesson.guesses.len())
            {
                return Err("its seed or its guess is none of this lesson's".into());
            }
            let course = match course {
                Some(course) => course,
                None => {
                    course.insert(Course::new(lesson, submission.seed).map_err(|error| error.to_string())?)
                }
            };
            if !course.follow(&script, submission.cycle, may_go_on) {
                return Ok(None);
            }
            let finding = course.finding().filter(|_| course.hash().to_string() == submission.hash);
            let edits = script.interventions().iter().filter(|it| !it.joined);
            Ok(Some(Graded {
                file: file.clone(),
                submission: submission.clone(),
                finding: finding.ok_or(
                    "run again, it does not end as the file says, so the file was changed or damaged",
                )?,
                readings: course.readings().to_vec(),
                figures: course.figures(),
                edits: edits.map(|it| format!("{} at {}", it.edit.label(), it.cycle)).collect(),
            }))
        };
        grade().transpose()
    }

    /// Files what [`Self::grade`] gave for `file`.
    pub fn add(&mut self, file: &str, graded: Result<Graded, String>) {
        self.waiting.retain(|it| it.0 != file);
        match graded {
            Ok(graded) => self.graded.push(graded),
            Err(cause) => self.skipped.push((file.into(), cause)),
        }
        self.graded.sort_by_cached_key(|it| (it.submission.name.to_lowercase(), it.file.clone()));
        self.skipped.sort();
    }

    /// The head of each column, and a row for each student.
    pub(crate) fn gradebook(&self) -> (Vec<String>, Vec<Vec<Value>>) {
        let Some(lesson) = &self.lesson else { return Default::default() };
        let own: &[&str] =
            if lesson.puzzle.is_some() { &["solved"] } else { &["guess", "finding", "guessed_right"] };
        let mut heads = Vec::from_iter(
            ["name", "file", "seed"].iter().chain(own).chain(&["edits"]).map(|it| it.to_string()),
        );
        heads.extend(self.graded.iter().take(1).flat_map(|it| &it.figures).map(|it| it.0.clone()));
        let asked = Vec::from_iter(lesson.steps.iter().filter(|it| matches!(it.task, Task::Write)));
        heads.extend(asked.iter().map(|it| it.text.clone()));
        let row = |it: &Graded| {
            let (Graded { submission, finding, .. }, words) =
                (it, |guess: Option<usize>| guess.map(|at| &*lesson.guesses[at]).into());
            let mut row: Vec<Value> =
                vec![(&*submission.name).into(), (&*it.file).into(), submission.seed.into()];
            row.extend(match lesson.puzzle {
                Some(_) => vec![finding.is_expected.into()],
                None => vec![
                    words(submission.guess),
                    words(finding.guess),
                    finding.guess.map(|it| Some(it) == submission.guess).into(),
                ],
            });
            row.push(it.edits.join("; ").into());
            row.extend(it.figures.iter().map(|it| Value::from((it.1 * 1e3).round() / 1e3)));
            row.extend((0..asked.len()).map(|at| submission.written.get(at).cloned().into()));
            row
        };
        (heads, self.graded.iter().map(row).collect())
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        // Without this mark, Excel takes names for Windows-1252.
        out.write_all("\u{feff}".as_bytes())?;
        let (heads, rows) = self.gradebook();
        let mut table = Table::new(out, Format::Csv, heads)?;
        rows.into_iter().try_for_each(|row| table.row(row))?;
        table.finish()
    }
}

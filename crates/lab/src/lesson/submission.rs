//! The one small file that a student hands in. It holds all that is needed to run their lesson again.

use std::collections::{BTreeMap, BTreeSet};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tidepool_sim::{
    Cycle, RULES_VERSION, SettingsError,
    document::{Form, Written, decode},
    edit::Script,
};

use super::{Course, Lesson, Task, read::values};

const VERSION_KEY: &str = "result_version";

/// What a student has done that is no part of the run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answers {
    pub name: String,
    pub guess: Option<usize>,
    /// What they have written, by step.
    pub written: BTreeMap<usize, String>,
    /// The steps in which they have selected an organism, or finished writing.
    pub ticked: BTreeSet<usize>,
}

impl Answers {
    pub const LONGEST_NAME: usize = 80;
    pub const LONGEST_ANSWER: usize = 2_000;

    /// The first step that is not done. Nothing when all are.
    pub fn step_in_hand(&self, course: &Course) -> Option<usize> {
        course.lesson().steps.iter().enumerate().position(|(at, step)| match step.task {
            Task::Guess => self.guess.is_none(),
            Task::Select(_) | Task::Write => !self.ticked.contains(&at),
            Task::Play { .. } | Task::Edit { .. } => at >= course.steps_done(),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Submission {
    pub name: String,
    pub seed: u64,
    pub(super) guess: Option<usize>,
    /// One for each step of writing.
    pub(super) written: Vec<String>,
    pub(super) lesson: String,
    pub(super) edits: Vec<u8>,
    /// Where the lesson ended, and the world's hash there.
    pub cycle: Cycle,
    pub(super) hash: String,
}

impl Submission {
    pub const VERSION: u64 = 1;

    /// Of a `course` that is over.
    pub fn new(course: &Course, answers: &Answers) -> Self {
        let (world, steps) = (course.world(), course.lesson().steps.iter().enumerate());
        let asked = steps.filter(|(_, step)| matches!(step.task, Task::Write));
        Self {
            name: answers.name.trim().into(),
            seed: world.seed(),
            guess: answers.guess,
            written: asked.map(|(at, _)| answers.written.get(&at).cloned().unwrap_or_default()).collect(),
            lesson: course.lesson().text.clone(),
            edits: Script::encode(world.script().up_to(world.cycle().plus(1))),
            cycle: world.cycle(),
            hash: course.hash().to_string(),
        }
    }

    pub(crate) fn guess(&self) -> Option<usize> {
        self.guess
    }

    pub fn to_json(&self) -> String {
        let file = json!({
            VERSION_KEY: Self::VERSION,
            "rules_version": RULES_VERSION,
            "name": self.name,
            "guess": self.guess.map(|it| it + 1),
            "answers": self.written,
            "seed": self.seed.to_string(),
            "cycle": self.cycle,
            "hash": self.hash,
            "edits": STANDARD.encode(&self.edits),
            "lesson": self.lesson,
        });
        format!("{file:#}\n")
    }

    /// Whether `bytes` are meant as one, however damaged.
    pub fn recognises(bytes: &[u8]) -> bool {
        decode(&bytes[..bytes.len().min(256)]).contains(VERSION_KEY)
    }

    pub fn read(bytes: &[u8]) -> Result<Self, SettingsError> {
        let mut form = Form::read(bytes)?;
        if !form.has(VERSION_KEY) {
            return Err(SettingsError::new("", "it is no result of a lesson"));
        }
        form.check_version(VERSION_KEY, Self::VERSION)?;
        form.need("rules_version", |it| match it.whole(0, u64::MAX)? {
            theirs if theirs == u64::from(RULES_VERSION) => Ok(()),
            theirs => Err(format!(
                "it was played under rules version {theirs}, and this Tidepool has version {RULES_VERSION}"
            )),
        })?;
        let text = |most: usize| {
            move |written: &Written| {
                written.text().and_then(|it| {
                    (it.chars().count() <= most).then_some(it).ok_or(format!("it is over {most} characters"))
                })
            }
        };
        let submission = Self {
            name: form.need("name", text(Answers::LONGEST_NAME))?,
            guess: form.take("guess", |it| it.whole(1, u16::MAX.into()))?.map(|it| it as usize - 1),
            written: values(&mut form, "answers", text(Answers::LONGEST_ANSWER))?,
            seed: form.need("seed", |it| it.whole(0, u64::MAX))?,
            cycle: Cycle(form.need("cycle", |it| it.whole(0, 2 * Lesson::MAX_CYCLES))?),
            hash: form.need("hash", Written::text)?,
            edits: form
                .need("edits", |it| STANDARD.decode(it.text()?).map_err(|_| "they are garbled".into()))?,
            lesson: form.need("lesson", Written::text)?,
        };
        form.finish().map(|()| submission)
    }
}

//! Lessons and puzzles, which are files: a world, steps, and answers that are worked out from the run.
//!
//! docs/teaching.md describes the format.

mod check;
mod class;
mod course;
mod figure;
mod measure;
mod puzzle;
mod read;
mod submission;

use std::sync::{Arc, OnceLock};

use tidepool_art::Rgba;
use tidepool_sim::{
    Cycle, Settings, Simulation,
    config::Presets,
    edit::{Brush, Edit},
};

use figure::{Condition, Template};

pub use check::Rehearsal;
pub use class::{Class, Graded};
pub use course::{Course, Finding, Reading};
pub use measure::Measure;
pub use puzzle::{Puzzle, Spent};
pub use submission::{Answers, Submission};
pub use tidepool_assets::{LESSONS, PUZZLES};

/// The text of the lesson or the puzzle of this name.
pub fn built_in(name: &str) -> Result<&'static str, String> {
    let all = || LESSONS.iter().chain(PUZZLES);
    let known = || Vec::from_iter(all().map(|it| it.0)).join(", ");
    let found = all().find(|it| it.0.eq_ignore_ascii_case(name));
    found.map(|it| it.1).ok_or_else(|| format!("no lesson has that name; the names are {}", known()))
}

/// All of those, each with its name. They are read once.
pub fn all_built_in(presets: Presets) -> &'static [(&'static str, Arc<Lesson>)] {
    static ALL: OnceLock<Vec<(&str, Arc<Lesson>)>> = OnceLock::new();
    let read = |&(name, text): &(&'static str, &str)| {
        Some((name, Arc::new(Lesson::read(presets, name, text.as_bytes()).ok()?)))
    };
    ALL.get_or_init(|| LESSONS.iter().chain(PUZZLES).filter_map(read).collect())
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Lesson {
    /// Its file, which needs no other.
    pub text: String,
    /// Equal for two files that say the same, however they were saved.
    pub id: u64,
    pub title: String,
    /// What is in its world.
    pub scene: String,
    pub question: String,
    pub guesses: Vec<String>,
    pub settings: Settings,
    /// Without one, each student draws their own.
    pub seed: Option<u64>,
    pub steps: Vec<Step>,
    pub measures: Vec<Measure>,
    pub graphs: Vec<Graph>,
    pub puzzle: Option<Puzzle>,
    /// The same world is also run without the student's edits.
    pub has_control: bool,
    measured: Template,
    /// The first that holds is the finding. The very first is what the lesson expects.
    answers: Vec<Answer>,
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Step {
    /// What figures know it by.
    name: Option<String>,
    pub text: String,
    pub task: Task,
}

/// What a student must do to finish a step.
#[derive(Debug)]
pub enum Task {
    Guess,
    /// One of the organisms that this measure counts.
    Select(usize),
    /// For so many cycles, or until some conditions hold.
    Play {
        cycles: u64,
        until: Vec<Condition>,
    },
    /// Make one of these edits, or with `any` whatever they like.
    Edit {
        choices: Vec<Choice>,
        any: bool,
    },
    /// Answer in their own words.
    Write,
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Choice {
    pub label: Option<String>,
    pub edit: Edit,
    /// The guess that should prove right after it, if not that of the first answer.
    expect: Option<usize>,
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Graph {
    pub title: String,
    pub lines: Vec<Line>,
    pub top: Option<f64>,
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Line {
    pub label: String,
    pub colour: Rgba,
    measure: usize,
    control: bool,
}

#[derive(Debug)]
struct Answer {
    when: Vec<Condition>,
    guess: Option<usize>,
    why: String,
}

impl PartialEq for Lesson {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Lesson {
    pub const VERSION: u64 = 1;
    /// A class's results are run again, so a lesson is held to these.
    pub const MAX_CYCLES: u64 = 50_000;
    pub const MAX_CELLS: usize = 65_536;

    /// Its last cycle, at the latest, for a student who edits as soon as asked.
    pub fn length(&self) -> Cycle {
        Cycle(
            self.steps
                .iter()
                .map(|step| if let Task::Play { cycles, .. } = step.task { cycles } else { 0 })
                .sum(),
        )
    }

    /// Whether `world` is this lesson's, so that it goes on in a recording, from a link and after a reload.
    pub fn is_set_in(&self, world: &Simulation) -> bool {
        self.seed.is_none_or(|seed| seed == world.seed()) && self.settings == *world.initial_settings()
    }
}

impl Choice {
    /// Whether a student's own `edit` is this one, wherever they made it.
    fn is_like(&self, edit: &Edit) -> bool {
        match (&self.edit, edit) {
            (Edit::Set(wanted), Edit::Set(made)) => wanted.iter().all(|change| made.contains(change)),
            (
                Edit::Paint { brush: Brush::Place { founder: wanted, .. }, .. },
                Edit::Paint { brush: Brush::Place { founder, .. }, .. },
            ) => (wanted.genome(), wanted.species()) == (founder.genome(), founder.species()),
            (Edit::Paint { brush: wanted, .. }, Edit::Paint { brush, .. }) => wanted == brush,
            (wanted, made) => wanted == made,
        }
    }
}

impl Line {
    pub fn value(&self, reading: &Reading) -> f64 {
        reading.value(self.measure, self.control)
    }
}

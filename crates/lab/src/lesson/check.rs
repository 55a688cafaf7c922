//! Plays a lesson through as a student would, to see whether it shows what it should.

use std::sync::Arc;

use serde::Serialize;
use tidepool_sim::{
    Cycle, SettingsError,
    edit::{Intervention, Script},
};

use super::{Choice, Course, Lesson, Task};

/// How one such run went.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rehearsal {
    pub seed: u64,
    /// What was done, if there is more than one way.
    pub way: String,
    pub as_expected: bool,
    pub measured: String,
}

impl Lesson {
    fn choices(&self) -> impl Iterator<Item = &[Choice]> {
        self.steps.iter().filter_map(|it| {
            if let Task::Edit { choices, .. } = &it.task { Some(&choices[..]) } else { None }
        })
    }

    /// How many ways there are to go through it. A puzzle has two: its solution, and doing nothing.
    pub fn ways(&self) -> usize {
        if self.puzzle.is_some() { 2 } else { self.choices().map(<[Choice]>::len).max().unwrap_or(1).max(1) }
    }

    /// The whole course of a student who goes one of those ways, and edits as soon as asked.
    pub fn play(self: &Arc<Self>, seed: u64, way: usize) -> Result<Course, SettingsError> {
        let mut course = Course::new(self.clone(), seed)?;
        let mut script =
            self.puzzle.as_ref().filter(|_| way == 0).map_or_else(Script::default, |it| it.solution.clone());
        course.follow(&script, Cycle(0), || true);
        while let Some(step) = self.steps.get(course.steps_done()) {
            let (now, done) = (course.world().cycle(), course.steps_done());
            if let Task::Edit { choices, .. } = &step.task {
                let cause = "a check cannot think of an edit, so give an `edit` or `choices` too";
                let choice = choices
                    .get(way)
                    .or(choices.last())
                    .ok_or_else(|| SettingsError::new(&format!("steps[{done}]"), cause))?;
                script.add(Intervention::new(now.plus(1), choice.edit.clone()))?;
            }
            course.follow(&script, now.plus(course.playing().is_some().into()), || true);
        }
        Ok(course)
    }

    pub fn rehearse(self: &Arc<Self>, seed: u64, way: usize) -> Result<Rehearsal, SettingsError> {
        let finding = self.play(seed, way)?.finding().expect("it was played to its end");
        let chosen = Vec::from_iter(self.choices().filter_map(|all| all.get(way).or(all.last())));
        let (way, as_expected) = match &self.puzzle {
            Some(_) if way == 0 => ("its solution".into(), finding.is_expected),
            Some(_) => ("doing nothing".into(), !finding.is_expected),
            None => (
                Vec::from_iter(chosen.iter().flat_map(|it| it.label.as_deref())).join(", "),
                chosen
                    .iter()
                    .find_map(|it| it.expect)
                    .map_or(finding.is_expected, |it| finding.guess == Some(it)),
            ),
        };
        Ok(Rehearsal { seed, way, as_expected, measured: finding.measured })
    }
}

//! One run of a lesson. It follows from the seed and the edits alone, so the panel, a check and a
//! teacher's replay all find the same.

use std::sync::Arc;

use tidepool_sim::{Cycle, SettingsError, Simulation, StateHash, edit::Script};

use super::{Lesson, Task, measure::Census};

/// Every measure at one cycle.
#[derive(Clone, Debug)]
pub struct Reading {
    pub cycle: Cycle,
    /// Of the run, and of its control.
    values: [Vec<f64>; 2],
}

impl Reading {
    pub(super) fn value(&self, measure: usize, control: bool) -> f64 {
        self.values[usize::from(control)].get(measure).copied().unwrap_or(f64::NAN)
    }
}

/// What a finished run shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The guess that it bears out, if any.
    pub guess: Option<usize>,
    /// It bears out the lesson's first answer, or solves the puzzle.
    pub is_expected: bool,
    pub measured: String,
    pub why: String,
}

const OPEN: &str = "Chance, other edits or their timing have had their say. That happens in real experiments too, \
    which is why they are repeated. Restart to compare.";

/// It steps a world of its own.
pub struct Course {
    lesson: Arc<Lesson>,
    world: Simulation,
    control: Option<Simulation>,
    readings: Vec<Reading>,
    /// The cycle in which each step ended. One that is done on paper takes no time.
    ends: Vec<Cycle>,
}

impl Course {
    pub fn new(lesson: Arc<Lesson>, seed: u64) -> Result<Self, SettingsError> {
        let world = || {
            Simulation::new(&lesson.settings, seed).map(|mut it| {
                it.stay_on_one_thread();
                it
            })
        };
        let (world, control) = (world()?, lesson.has_control.then(world).transpose()?);
        let mut course = Self { lesson, world, control, readings: Vec::new(), ends: Vec::new() };
        course.read();
        Ok(course)
    }

    pub fn lesson(&self) -> &Arc<Lesson> {
        &self.lesson
    }

    pub fn world(&self) -> &Simulation {
        &self.world
    }

    pub(super) fn hash(&self) -> StateHash {
        self.world.hash()
    }

    pub fn readings(&self) -> &[Reading] {
        &self.readings
    }

    /// From its first cycle to its last, as far as it has come.
    pub(super) fn readings_of(&self, step: usize) -> &[Reading] {
        if step > self.ends.len() {
            return &[];
        }
        let (first, last) = (self.start_of(step), self.ends.get(step).copied().unwrap_or(Cycle::LIMIT));
        &self.readings[self.readings.partition_point(|it| it.cycle < first)
            ..self.readings.partition_point(|it| it.cycle <= last)]
    }

    fn start_of(&self, step: usize) -> Cycle {
        step.checked_sub(1).map_or(Cycle(0), |before| self.ends[before])
    }

    /// How many steps the run has been through.
    pub fn steps_done(&self) -> usize {
        self.ends.len()
    }

    pub fn is_over(&self) -> bool {
        self.ends.len() == self.lesson.steps.len()
    }

    /// The first and, at the latest, the last cycle of the step in hand, if that is one of playing.
    pub fn playing(&self) -> Option<[Cycle; 2]> {
        let Task::Play { cycles, .. } = self.lesson.steps.get(self.ends.len())?.task else { return None };
        Some([0, cycles].map(|it| self.start_of(self.ends.len()).plus(it)))
    }

    /// Works toward the run that has `script` and has got to `end`, for as long as it `may_go_on`.
    /// Says whether it has caught up, or come to the end of the lesson.
    pub fn follow(&mut self, script: &Script, end: Cycle, mut may_go_on: impl FnMut() -> bool) -> bool {
        let now = self.world.cycle();
        // A step may have ended on an edit that is still to apply.
        let has_used_the_next = self
            .lesson
            .steps
            .iter()
            .zip(&self.ends)
            .any(|(it, &end)| matches!(it.task, Task::Edit { .. }) && end == now);
        let is_stale =
            script.parts_from(self.world.script()).is_some_and(|it| it <= now.plus(has_used_the_next.into()));
        if (is_stale || end < now)
            && let Ok(fresh) = Self::new(self.lesson.clone(), self.world.seed())
        {
            *self = fresh;
        }
        self.world.set_script(script.clone());
        loop {
            while self.has_finished_its_step() {
                self.read();
                self.ends.push(self.world.cycle());
            }
            if self.is_over() || self.world.cycle() >= end {
                return true;
            } else if !may_go_on() {
                return false;
            }
            self.world.step();
            self.control.iter_mut().for_each(Simulation::step);
            if self.world.cycle().0.is_multiple_of(self.lesson.settings.history.interval.into()) {
                self.read();
            }
        }
    }

    fn is_read(&self) -> bool {
        self.readings.last().is_some_and(|last| last.cycle == self.world.cycle())
    }

    fn read(&mut self) {
        if !self.is_read() {
            let measures = &self.lesson.measures;
            let values = |world: &Simulation| {
                let census = Census::of(world, measures);
                measures.iter().map(|it| it.of(&census)).collect()
            };
            let values = [values(&self.world), self.control.as_ref().map(values).unwrap_or_default()];
            self.readings.push(Reading { cycle: self.world.cycle(), values });
        }
    }

    fn has_finished_its_step(&self) -> bool {
        let now = self.world.cycle();
        self.lesson.steps.get(self.ends.len()).is_some_and(|step| match &step.task {
            Task::Guess | Task::Select(_) | Task::Write => true,
            Task::Play { until, .. } => {
                let is_met = !until.is_empty() && self.is_read() && until.iter().all(|it| it.holds(self));
                is_met || self.playing().is_some_and(|[_, last]| now >= last)
            }
            Task::Edit { choices, any } => self
                .world
                .script()
                .at(now.plus(1))
                .iter()
                .any(|it| *any || choices.iter().any(|choice| choice.is_like(&it.edit))),
        })
    }

    /// Nothing until it is over.
    pub fn finding(&self) -> Option<Finding> {
        let lesson = self.is_over().then_some(&self.lesson)?;
        let found = lesson.answers.iter().position(|answer| answer.when.iter().all(|it| it.holds(self)));
        let answer = found.map(|at| &lesson.answers[at]);
        let (mut is_expected, mut why) = (found == Some(0), answer.map_or(OPEN, |it| &it.why).to_owned());
        if let Some(puzzle) = &lesson.puzzle {
            let breach = puzzle.breach(self.world.script().up_to(self.world.cycle()), self.world.extent());
            is_expected = breach.is_none() && puzzle.goal.iter().all(|it| it.holds(self));
            why = match breach {
                Some(breach) => format!("It does not count: {breach}."),
                None if is_expected => answer.map(|it| it.why.clone()).unwrap_or_default(),
                None => "Drag the timeline back and try again there, or restart.".into(),
            };
        }
        Some(Finding {
            guess: answer.and_then(|it| it.guess),
            is_expected,
            measured: lesson.measured.fill(self),
            why,
        })
    }

    /// Those that its `measured` names, each once.
    pub(super) fn figures(&self) -> Vec<(String, f64)> {
        let mut figures = Vec::<(String, f64)>::new();
        for figure in self.lesson.measured.figures() {
            figures.extend(
                figures.iter().all(|it| it.0 != figure.name).then(|| (figure.name.clone(), figure.of(self))),
            );
        }
        figures
    }
}

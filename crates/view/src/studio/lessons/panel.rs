//! The panel of the lesson or the puzzle under way.

use egui::{Button, Panel, RichText, ScrollArea, Sides, TextEdit, Ui};
use tidepool_lab::lesson::{Answers, Course, Finding, Puzzle, Submission, Task};
use tidepool_sim::Cycle;
use web_time::Instant;

use super::{SOLVED, lesson_of, start, steps};
use crate::{
    graphs::Lines, moment::Memo, panels::is_narrow, rerun, stage::Stage, studio::StudioRequest, theme,
    widgets::main_button, words::file_stem,
};

/// In seconds.
const REFRESH: f64 = 0.15;

#[derive(Default)]
pub(in crate::studio) struct LessonPanel {
    /// Whether this world has been checked for being a lesson's.
    looked: bool,
    sitting: Option<Sitting>,
}

struct Sitting {
    course: Course,
    answers: Answers,
    /// What the host has of those, and by which name.
    kept: (Answers, String),
    /// Whether the course has got as far as the run.
    is_current: bool,
    /// The finding of the last frame.
    finding: Option<Finding>,
    shows_the_hint: bool,
    graphs: Memo<Vec<Lines>, (tidepool_art::Palette, Option<usize>)>,
}

impl LessonPanel {
    pub(in crate::studio) fn is_in_session(&self) -> bool {
        self.sitting.is_some()
    }

    pub(in crate::studio) fn puzzle(&self) -> Option<&Puzzle> {
        self.sitting.as_ref()?.course.lesson().puzzle.as_ref()
    }

    /// Starts a frame: follows the run, and has play stop where a step ends. Says whether a lesson has just begun.
    pub(in crate::studio) fn attend(&mut self, ui: &Ui, stage: &mut Stage) -> bool {
        let is_new = !std::mem::replace(&mut self.looked, true);
        if is_new {
            self.sitting = Sitting::of(stage);
        }
        self.sitting.iter_mut().for_each(|it| it.follow(ui, stage));
        is_new && self.is_in_session()
    }

    pub(in crate::studio) fn show(&mut self, ui: &mut Ui, stage: &mut Stage) -> Option<StudioRequest> {
        let (sitting, room, mut leave) = (self.sitting.as_mut()?, ui.available_size(), false);
        let panel = if is_narrow(ui) && room.y > room.x {
            Panel::bottom("lesson below").exact_size(room.y * 0.45)
        } else {
            Panel::right("lesson").exact_size((room.x * 0.4).min(370.0))
        };
        let contents = |ui: &mut Ui| {
            leave = sitting.show_heading(ui, stage);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| sitting.show(ui, stage)).inner
        };
        let request = panel.resizable(false).frame(theme::side(ui)).show(ui, contents).inner;
        sitting.keep(ui, stage);
        if self.sitting.take_if(|_| leave).is_some() {
            stage.playback.halt = None;
            ui.request_repaint();
        }
        request
    }
}

impl Sitting {
    fn of(stage: &mut Stage) -> Option<Self> {
        let (lesson, seed) = (lesson_of(stage.player.world(), &**stage.host)?, stage.player.world().seed());
        let name = format!("answers/{:016x}-{seed}", lesson.id);
        let mut answers: Answers =
            stage.host.recall(&name).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        answers.guess.take_if(|at| *at >= lesson.guesses.len());
        // A world's settings finish its scene in cycle 1.
        let is_unfinished = stage.player.end() == Cycle(0)
            && !lesson.settings.schedule.interventions().at(Cycle(1)).is_empty();
        stage.playback.step_by(stage.player, is_unfinished.into());
        let course = Course::new(lesson, seed).ok()?;
        Some(Self {
            course,
            kept: (answers.clone(), name),
            answers,
            is_current: false,
            finding: None,
            shows_the_hint: false,
            graphs: Memo::default(),
        })
    }

    fn follow(&mut self, ui: &Ui, stage: &mut Stage) {
        let (began, budget, done) = (Instant::now(), rerun::budget(ui, false), self.course.steps_done());
        let was_current = self.is_current;
        self.is_current =
            self.course.follow(stage.player.script(), stage.player.end(), || began.elapsed() < budget);
        if !self.is_current {
            ui.request_repaint();
        }
        let steps = &self.course.lesson().steps;
        let has_played_a_step = steps
            .get(done..self.course.steps_done())
            .unwrap_or_default()
            .iter()
            .any(|it| matches!(it.task, Task::Play { .. }));
        if has_played_a_step && was_current {
            stage.playback.pause();
        }
        stage.playback.halt = self.course.playing().map(|[_, last]| last);
        if let (Some(at), Some(id)) = (self.answers.step_in_hand(&self.course), stage.selection.id)
            && let Task::Select(measure) = steps[at].task
            && self.course.lesson().measures[measure].members(stage.player.world()).contains(&id)
        {
            self.answers.ticked.insert(at);
        }
        let (finding, lesson) = (self.course.finding(), self.course.lesson());
        if finding != self.finding
            && lesson.puzzle.is_some()
            && finding.as_ref().is_some_and(|it| it.is_expected)
        {
            // The tick in the list is all that would be lost.
            let _ = stage.host.keep(&format!("{SOLVED}{:016x}", lesson.id), &lesson.title);
        }
        self.finding = finding;
    }

    fn keep(&mut self, ui: &Ui, stage: &mut Stage) {
        if self.answers != self.kept.0 {
            self.kept.0 = self.answers.clone();
            let text = serde_json::to_string(&self.answers).unwrap_or_default();
            stage.host.keep(&self.kept.1, &text).unwrap_or_else(|fault| stage.notes.add(fault));
            ui.request_repaint();
        }
    }

    /// Says whether the user is leaving.
    fn show_heading(&self, ui: &mut Ui, stage: &mut Stage) -> bool {
        let buttons = |ui: &mut Ui| {
            let leave = ui.button("Leave").on_hover_text("Close this panel, and keep its world");
            [leave.clicked(), ui.button("Restart").clicked()]
        };
        let lesson = self.course.lesson();
        let (_, [leave, again]) =
            Sides::new().shrink_left().truncate().show(ui, |ui| ui.heading(&lesson.title), buttons);
        if again {
            start(lesson, stage);
        }
        leave
    }

    fn show(&mut self, ui: &mut Ui, stage: &mut Stage) -> Option<StudioRequest> {
        let (lesson, step) = (self.course.lesson().clone(), self.answers.step_in_hand(&self.course));
        if self.finding.is_none() {
            ui.label(&lesson.scene);
        }
        ui.strong(&lesson.question);
        lesson.puzzle.iter().for_each(|puzzle| self.show_budget(ui, puzzle, stage));
        let has_guessed =
            self.answers.guess.is_some() || !lesson.steps.iter().any(|it| matches!(it.task, Task::Guess));
        // A run that is over must not give its answer away to one who has yet to guess.
        let finding = self.finding.as_ref().filter(|_| has_guessed);
        finding.into_iter().for_each(|finding| self.show_finding(ui, finding));
        let request = match step {
            Some(step) => {
                steps::show(ui, (&self.course, &mut self.answers), (step, finding.is_some()), stage)
            }
            None => self.show_handing_in(ui, stage),
        };
        self.show_graphs(ui, stage);
        request
    }

    fn show_budget(&mut self, ui: &mut Ui, puzzle: &Puzzle, stage: &Stage) {
        let (edits, extent) = (stage.player.script().interventions(), stage.player.world().extent());
        let (spent, most) = (Puzzle::spent(edits, extent), puzzle.budget);
        ui.label(format!(
            "Strokes: {} of {}. Cells: {} of {}.",
            spent.strokes, most.strokes, spent.cells, most.cells
        ));
        if let Some(breach) = puzzle.breach(edits, extent).filter(|_| self.finding.is_none()) {
            ui.colored_label(
                theme::of(ui).warning,
                format!("This will not count: {breach}. Undo takes an edit back."),
            );
        }
        if self.shows_the_hint {
            ui.weak(&puzzle.hint);
        } else if !puzzle.hint.is_empty() {
            self.shows_the_hint = ui.link("Show a hint").clicked();
        }
    }

    fn show_finding(&self, ui: &mut Ui, finding: &Finding) {
        let (tones, lesson) = (theme::of(ui), self.course.lesson());
        let verdict = match (&lesson.puzzle, finding.guess) {
            (Some(_), _) if finding.is_expected => "Solved!",
            (Some(_), _) => "Not solved yet",
            (None, guess) => guess.map_or("This run leaves it open", |at| &lesson.guesses[at]),
        };
        ui.label(RichText::new(verdict).heading().color(tones.accent));
        match self.answers.guess {
            Some(guess) if Some(guess) == finding.guess => {
                _ = ui.colored_label(tones.good, "You guessed right.")
            }
            guess => {
                guess.into_iter().for_each(|at| _ = ui.weak(format!("Your guess: {}.", lesson.guesses[at])))
            }
        }
        theme::title(ui, "What this run measured");
        ui.label(&finding.measured);
        // The explanation would answer what the student is still to write about.
        if self.answers.step_in_hand(&self.course).is_none() && !finding.why.is_empty() {
            theme::title(ui, if lesson.puzzle.is_none() || finding.is_expected { "Why" } else { "What now" });
            ui.label(&finding.why);
        }
    }

    fn show_handing_in(&mut self, ui: &mut Ui, stage: &mut Stage) -> Option<StudioRequest> {
        let is_solved = self.puzzle_is_solved();
        if is_solved && stage.host.has_links() && ui.button("Copy a link to this solution").clicked() {
            stage
                .host
                .copy_link(stage.player)
                .unwrap_or_else(|cause| stage.notes.add(format!("there is no link to it: {cause}")));
        }
        let title = theme::title(ui, "To hand in");
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.answers.name)
                .hint_text("Your name")
                .char_limit(Answers::LONGEST_NAME);
            ui.add(field.desired_width(ui.available_width() - 130.0)).labelled_by(title.id);
            let save = ui.add_enabled(!self.answers.name.trim().is_empty(), Button::new("Save my result"));
            if save.on_hover_text("One small file, from which a teacher can run this again").clicked() {
                let name = format!(
                    "{}.json",
                    file_stem(&format!("{} {}", self.course.lesson().title, self.answers.name))
                );
                let note = stage
                    .host
                    .save_bytes(&name, Submission::new(&self.course, &self.answers).to_json().as_bytes());
                stage.host.note(&note);
                stage.notes.add(note);
            }
        });
        let another = if self.course.lesson().puzzle.is_some() { "Another puzzle" } else { "Another lesson" };
        ui.add(main_button(ui, another)).clicked().then_some(StudioRequest::Lessons)
    }

    fn puzzle_is_solved(&self) -> bool {
        self.course.lesson().puzzle.is_some() && self.finding.as_ref().is_some_and(|it| it.is_expected)
    }

    fn show_graphs(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let (course, palette) = (&self.course, stage.look.style.palette);
        let at_rest = (!stage.moment.moving).then_some(course.readings().len());
        let graphs = self.graphs.get(ui, (stage.moment, (palette, at_rest)), REFRESH, || {
            let of = |graph| Lines::new(graph, course.readings(), stage.player.world().cycle(), palette);
            course.lesson().graphs.iter().map(of).collect()
        });
        let time = [stage.player.world().cycle(), course.world().cycle().max(course.lesson().length())];
        for graph in graphs {
            ui.add_space(6.0);
            if let Some(cycle) = graph.show(ui, time, palette) {
                stage.playback.go_to(stage.player, cycle);
            }
        }
    }
}

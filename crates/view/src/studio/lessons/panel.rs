//! The list of lessons, and the panel of the one under way.

use egui::{Context, Panel, ProgressBar, RichText, ScrollArea, Sides, Ui};
use tidepool_art::Palette;
use tidepool_sim::Cycle;

use super::{
    Goal, LESSONS, Lesson,
    course::{Course, Progress, one_of},
    genome_file,
};
use crate::{
    graphs::{Lines, Rows},
    moment::Memo,
    panels::is_narrow,
    run::Measurements,
    stage::Stage,
    studio::{StudioRequest, main_button, window},
    theme,
};

#[derive(Default)]
pub(in crate::studio) struct LessonsPanel {
    /// The list is shown.
    pub(in crate::studio) open: bool,
    course: Option<Course>,
    /// Whether this world has been checked for being a lesson's.
    looked: bool,
    graphs: Memo<Vec<Lines>, Palette>,
}

/// In seconds.
const REFRESH: f64 = 0.15;

fn start(lesson: &Lesson, stage: &mut Stage) {
    match lesson.settings() {
        Ok(settings) => stage.requests.new_world(settings, lesson.seed),
        Err(fault) => stage.notes.add(format!("cannot start {fault}")),
    }
}

impl LessonsPanel {
    pub(in crate::studio) fn start_over(&mut self) {
        *self = Self::default();
    }

    pub(in crate::studio) fn is_in_session(&self) -> bool {
        self.course.is_some()
    }

    /// Starts a frame: notices what the player has done, and has play stop where a step ends.
    /// Says whether a lesson has just begun.
    pub(in crate::studio) fn attend(&mut self, stage: &mut Stage) -> bool {
        let is_new = !std::mem::replace(&mut self.looked, true);
        if is_new {
            self.course = Lesson::of(stage.player.world()).map(Course::new);
            if self.course.is_some() {
                let cycles = i64::from(stage.player.world().cycle() == Cycle(0));
                stage.playback.step_by(stage.player, cycles);
            }
        }
        stage.playback.halt = self.course.as_mut().and_then(|course| {
            course.notice(stage.player.world(), stage.playback.selected);
            course.next_halt(stage.player)
        });
        is_new && self.is_in_session()
    }

    pub(in crate::studio) fn show_list(&mut self, context: &Context, stage: &mut Stage) {
        let chosen = window(context, ("Lessons", &mut self.open), 420.0, |ui| {
            ui.weak("Each takes a minute or two, in a small world of its own.");
            let offer = |lesson: &&Lesson| {
                ui.separator();
                ui.strong(lesson.question);
                ui.label(lesson.scene);
                ui.add(main_button(ui, &format!("Start: {}", lesson.title))).clicked()
            };
            // All are drawn, whichever is clicked.
            Vec::from_iter(LESSONS.into_iter().filter(offer)).pop()
        });
        if let Some(lesson) = chosen.flatten() {
            self.open = false;
            start(lesson, stage);
        }
    }

    pub(in crate::studio) fn show(
        &mut self,
        ui: &mut Ui,
        (stage, measurements): (&mut Stage, &Measurements),
        palette: Palette,
    ) -> Option<StudioRequest> {
        self.course.as_ref()?;
        let room = ui.available_size();
        let panel = if is_narrow(ui) && room.y > room.x {
            Panel::bottom("lesson below").exact_size(room.y * 0.4)
        } else {
            Panel::right("lesson").exact_size((room.x * 0.4).min(370.0))
        };
        let contents = |ui: &mut Ui| {
            self.show_heading(ui, stage);
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.show_course(ui, (stage, measurements), palette))
                .inner
        };
        panel.resizable(false).frame(theme::side(ui)).show(ui, contents).inner
    }

    fn show_heading(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let Some(Course { lesson, .. }) = self.course else { return };
        let buttons = |ui: &mut Ui| {
            let leave = ui.button("Leave").on_hover_text("Close the lesson, and keep its world");
            [leave.clicked(), ui.button("Restart").clicked()]
        };
        let (_, [leave, again]) =
            Sides::new().shrink_left().truncate().show(ui, |ui| ui.heading(lesson.title), buttons);
        if again {
            start(lesson, stage);
        }
        if self.course.take_if(|_| leave).is_some() {
            ui.request_repaint();
        }
    }

    fn show_course(
        &mut self,
        ui: &mut Ui,
        (stage, measurements): (&mut Stage, &Measurements),
        palette: Palette,
    ) -> Option<StudioRequest> {
        let course = self.course.as_mut()?;
        let (lesson, progress) = (course.lesson, course.progress(stage.player));
        let request = if progress.step.is_some() {
            ui.label(lesson.scene);
            ui.strong(lesson.question);
            show_steps(ui, course, progress, stage)
        } else {
            ui.strong(lesson.question);
            self.open |= show_finding(ui, course, stage);
            None
        };
        if progress != course.progress(stage.player) {
            ui.request_repaint();
        }

        let run = measurements.of(stage.player);
        let graphs = self.graphs.get(ui, (run.moment, palette), REFRESH, || {
            (lesson.graphs)(Rows { columns: &run.columns(160), shown: run.shown }, palette)
        });
        let time = [stage.player.world().cycle(), stage.player.end().max(lesson.length())];
        for graph in graphs {
            ui.add_space(6.0);
            if let Some(cycle) = graph.show(ui, time, palette) {
                stage.playback.go_to(stage.player, cycle);
            }
        }
        request
    }
}

fn show_steps(
    ui: &mut Ui,
    course: &mut Course,
    progress: Progress,
    stage: &mut Stage,
) -> Option<StudioRequest> {
    let (tones, mut request) = (theme::of(ui), None);
    for (at, &(text, goal)) in course.lesson.steps.iter().enumerate() {
        let text = format!("{}. {text}", at + 1);
        if Some(at) == progress.step {
            let frame = egui::Frame::new().stroke((1.0, tones.accent)).corner_radius(5).inner_margin(7);
            frame.show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.colored_label(tones.strong, text);
                request = show_help(ui, course, (goal, progress), stage);
            });
        } else if Some(at) < progress.step {
            ui.label(RichText::new(format!("{text} ✔")).size(12.0).color(tones.good));
        } else {
            ui.label(RichText::new(text).size(12.0).weak());
        }
    }
    request
}

/// The buttons of the step in hand.
fn show_help(
    ui: &mut Ui,
    course: &mut Course,
    step: (Goal, Progress),
    stage: &mut Stage,
) -> Option<StudioRequest> {
    match step {
        (Goal::Guess, _) => {
            for (at, &guess) in course.lesson.guesses.iter().enumerate() {
                course.guess = ui.button(guess).clicked().then_some(at).or(course.guess);
            }
        }
        (Goal::Select(strain), _) => {
            if ui.button("Pick one for me").clicked() {
                stage.playback.selected = one_of(strain, stage.player.world());
                // If they have died out, there is none to look at.
                course.see(strain);
            }
        }
        (Goal::Run(cycles), Progress { target, .. }) => drop(ui.horizontal(|ui| {
            let playing = stage.playback.pace.is_playing();
            if ui.add(main_button(ui, if playing { "Hold on" } else { "Run it" })).clicked() {
                stage.playback.toggle();
            }
            let left = target.since(stage.player.end());
            let bar = ProgressBar::new(1.0 - left as f32 / cycles as f32).corner_radius(3.0);
            ui.add(bar.text(format!("{} to go", theme::count(left))));
        })),
        (goal, _) => return ui.horizontal_wrapped(|ui| show_ways_to_edit(ui, course, goal, stage)).inner,
    }
    None
}

fn show_ways_to_edit(ui: &mut Ui, course: &Course, goal: Goal, stage: &mut Stage) -> Option<StudioRequest> {
    let request = match goal {
        Goal::Set(key, _) => {
            ui.add(main_button(ui, "Show the setting")).clicked().then_some(StudioRequest::Setting(key))
        }
        Goal::Release(path, _) => {
            let take = ui.add(main_button(ui, "Take the brush")).on_hover_text("Then click in the world");
            take.clicked().then(|| genome_file(path).map(StudioRequest::Place)).flatten()
        }
        _ => None,
    };
    if ui.button("Do it for me").clicked() {
        course.edit_for(goal).map(|edit| stage.edit(edit));
    }
    request
}

/// Says whether the player wants another lesson.
fn show_finding(ui: &mut Ui, course: &Course, stage: &Stage) -> bool {
    let Some(finding) = course.finding(stage.player) else { return false };
    let (tones, guesses) = (theme::of(ui), course.lesson.guesses);
    ui.colored_label(tones.accent, finding.answer.map_or("This run leaves it open", |at| guesses[at]));
    match course.guess {
        Some(_) if course.guess == finding.answer => ui.colored_label(tones.good, "You guessed right."),
        guess => ui.weak(format!("Your guess: {}.", guess.map_or("none", |at| guesses[at]))),
    };
    theme::title(ui, "What this run measured");
    ui.label(finding.measured);
    theme::title(ui, "Why");
    ui.label(finding.explanation);
    ui.add(main_button(ui, "Another lesson")).clicked()
}

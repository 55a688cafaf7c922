//! Lessons and puzzles in the game: their list, the panel of the one under way, and a class's results.

mod classroom;
mod panel;
mod steps;

use std::sync::Arc;

pub(super) use classroom::Classroom;
use egui::{Context, RichText, Ui};
pub(super) use panel::LessonPanel;
use tidepool_lab::lesson::{Lesson, all_built_in};
use tidepool_sim::Simulation;

use crate::{
    Host,
    stage::Stage,
    theme,
    widgets::{list, main_button, window},
};

const KEPT_LESSONS: &str = "lesson/";
const SOLVED: &str = "solved/";

/// Keeps a teacher's own lesson, by which its world is known again after a reload or in a recording.
pub fn keep_lesson(host: &dyn Host, lesson: &Lesson) -> Result<(), String> {
    let is_known = all_built_in(host.presets()).iter().any(|it| it.1.id == lesson.id);
    // Of two lessons in one world, the one that was opened last is meant.
    for (name, _) in kept(host).into_iter().filter(|it| it.1.settings == lesson.settings) {
        host.forget(&name)?;
    }
    if is_known { Ok(()) } else { host.keep(&format!("{KEPT_LESSONS}{:016x}", lesson.id), &lesson.text) }
}

/// Each with the name that it is kept by.
fn kept(host: &dyn Host) -> Vec<(String, Arc<Lesson>)> {
    let mut names = Vec::from_iter(host.kept().into_iter().filter(|name| name.starts_with(KEPT_LESSONS)));
    names.sort();
    let read = |name: String| {
        Lesson::read(host.presets(), &name, host.recall(&name)?.as_bytes())
            .ok()
            .map(|it| (name, Arc::new(it)))
    };
    names.into_iter().filter_map(read).collect()
}

fn lesson_of(world: &Simulation, host: &dyn Host) -> Option<Arc<Lesson>> {
    let built_in = || all_built_in(host.presets()).iter().map(|it| it.1.clone());
    kept(host)
        .into_iter()
        .map(|it| it.1)
        .chain(std::iter::once_with(built_in).flatten())
        .find(|it| it.is_set_in(world))
}

fn start(lesson: &Lesson, stage: &mut Stage) {
    stage.requests.new_world(lesson.settings.clone(), lesson.seed.unwrap_or_else(|| stage.host.draw_seed()));
}

#[derive(Default)]
pub(super) struct LessonList {
    pub(super) open: bool,
    shows_puzzles: bool,
    /// Each with whether it has been solved. They are read when it opens.
    offers: Option<Vec<(Arc<Lesson>, bool)>>,
}

impl LessonList {
    /// Says whether the user wants to collect a class's results.
    pub(super) fn show(&mut self, context: &Context, stage: &mut Stage) -> bool {
        let (mut chosen, mut open) = (None, self.open);
        let collect = window(context, ("Lessons and puzzles", &mut open), 440.0, |ui| {
            let collect = ui.horizontal_wrapped(|ui| {
                ui.selectable_value(&mut self.shows_puzzles, false, "Lessons");
                ui.selectable_value(&mut self.shows_puzzles, true, "Puzzles");
                ui.button("Collect a class's results…").on_hover_text("For a teacher").clicked()
            });
            let host = &**stage.host;
            let offers = self.offers.get_or_insert_with(|| {
                let all = kept(host)
                    .into_iter()
                    .map(|it| it.1)
                    .chain(all_built_in(host.presets()).iter().map(|it| it.1.clone()));
                all.map(|it| (it.clone(), host.recall(&format!("{SOLVED}{:016x}", it.id)).is_some()))
                    .collect()
            });
            list(ui, 30.0, |ui| {
                for (lesson, is_solved) in
                    offers.iter().filter(|it| it.0.puzzle.is_some() == self.shows_puzzles)
                {
                    chosen = show_offer(ui, lesson, *is_solved).then(|| lesson.clone()).or(chosen.take());
                }
            });
            collect.inner
        });
        if let Some(lesson) = &chosen {
            keep_lesson(&**stage.host, lesson).unwrap_or_else(|fault| stage.notes.add(fault));
            start(lesson, stage);
        }
        self.open = open && chosen.is_none();
        self.offers.take_if(|_| !self.open);
        collect == Some(true)
    }
}

fn show_offer(ui: &mut Ui, lesson: &Lesson, is_solved: bool) -> bool {
    ui.separator();
    let row = ui.horizontal_wrapped(|ui| {
        let start = ui.add(main_button(ui, &format!("Start: {}", lesson.title))).on_hover_text(&lesson.scene);
        if is_solved {
            ui.label(RichText::new("Solved ✔").color(theme::of(ui).good));
        }
        start.clicked()
    });
    ui.label(&lesson.question);
    row.inner
}

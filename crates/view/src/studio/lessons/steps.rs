//! A lesson's steps, and the buttons of the one in hand.

use egui::{Button, ProgressBar, RichText, TextEdit, Ui};
use tidepool_lab::lesson::{Answers, Choice, Course, Task};
use tidepool_sim::{
    edit::{Brush, Edit, Founder},
    genome::GenomeFile,
};

use crate::{stage::Stage, studio::StudioRequest, theme, widgets::main_button};

/// Once the run `is_over`, only the step in `hand` is shown.
pub(super) fn show(
    ui: &mut Ui,
    (course, answers): (&Course, &mut Answers),
    (hand, is_over): (usize, bool),
    stage: &mut Stage,
) -> Option<StudioRequest> {
    let (tones, mut request) = (theme::of(ui), None);
    for (at, step) in course.lesson().steps.iter().enumerate().filter(|it| !is_over || it.0 == hand) {
        let text = format!("{}. {}", at + 1, step.text);
        if at == hand {
            let frame = egui::Frame::new().stroke((1.0, tones.accent)).corner_radius(5).inner_margin(7);
            frame.show(ui, |ui| {
                ui.set_width(ui.available_width());
                let label = ui.colored_label(tones.strong, text);
                request = show_task(ui, (course, answers), (at, label.id), stage);
            });
        } else if at < hand {
            ui.label(RichText::new(format!("{text} ✔")).size(12.0).color(tones.good));
        } else if at == hand + 1 {
            // Later steps would give the guess away.
            ui.label(
                RichText::new(format!("Then {} more.", course.lesson().steps.len() - at)).size(12.0).weak(),
            );
        }
    }
    request
}

fn show_task(
    ui: &mut Ui,
    (course, answers): (&Course, &mut Answers),
    (at, label): (usize, egui::Id),
    stage: &mut Stage,
) -> Option<StudioRequest> {
    let lesson = course.lesson();
    match &lesson.steps[at].task {
        Task::Guess => {
            for (at, guess) in lesson.guesses.iter().enumerate() {
                answers.guess = ui.button(guess).clicked().then_some(at).or(answers.guess);
            }
        }
        Task::Select(measure) => {
            if ui.button("Pick one for me").clicked() {
                stage.selection.id = lesson.measures[*measure].members(stage.player.world()).first().copied();
                // If they have died out, there is none to look at.
                answers.ticked.insert(at);
            }
        }
        Task::Write => {
            let text = answers.written.entry(at).or_default();
            let field = TextEdit::multiline(text)
                .desired_rows(3)
                .char_limit(Answers::LONGEST_ANSWER)
                .hint_text("Your answer");
            ui.add(field.desired_width(f32::INFINITY)).labelled_by(label);
            if ui.add(main_button(ui, if text.trim().is_empty() { "Skip it" } else { "Done" })).clicked() {
                answers.ticked.insert(at);
            }
        }
        Task::Play { .. } => {
            let [first, last] = course.playing()?;
            ui.horizontal(|ui| {
                if ui
                    .add(main_button(ui, if stage.playback.is_playing() { "Hold on" } else { "Run it" }))
                    .clicked()
                {
                    stage.playback.toggle();
                }
                let left = last.since(course.world().cycle());
                let bar = ProgressBar::new(1.0 - left as f32 / last.since(first) as f32).corner_radius(3.0);
                ui.add(bar.text(format!("{} to go", theme::count(left))));
            });
        }
        Task::Edit { choices, .. } => {
            let buttons = |ui: &mut Ui| {
                choices.iter().map(|choice| show_choice(ui, choice, stage)).fold(None, Option::or)
            };
            return ui.horizontal_wrapped(buttons).inner;
        }
    }
    None
}

fn show_choice(ui: &mut Ui, Choice { label, edit, .. }: &Choice, stage: &mut Stage) -> Option<StudioRequest> {
    let request = match edit {
        _ if label.is_some() => None,
        Edit::Set(changes) => {
            let key = changes.first().filter(|_| ui.add(main_button(ui, "Show the setting")).clicked());
            key.map(|(key, _)| StudioRequest::Setting(key.clone()))
        }
        Edit::Paint {
            brush: Brush::Place { founder: Founder::Strain { name, genome: Some(genome), species, .. }, .. },
            ..
        } => {
            let take = ui.add(main_button(ui, "Take the brush")).on_hover_text("Then click in the world");
            take.clicked()
                .then(|| StudioRequest::PlaceAs(GenomeFile::new(name, genome.clone()), species.clone()))
        }
        _ => None,
    };
    // In the past it would start a timeline that has not been through the step before.
    let button = ui
        .add_enabled(!stage.player.is_in_the_past(), Button::new(label.as_deref().unwrap_or("Do it for me")));
    if button.on_disabled_hover_text("Go back to the present first (End)").clicked() {
        stage.edit(edit.clone());
    }
    request
}

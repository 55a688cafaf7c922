//! A class's result files, dropped on the game, and run again a little in each frame.

use egui::{Context, ProgressBar, RichText, Ui};
use tidepool_lab::{
    lesson::{Class, Course, Submission},
    report,
};
use web_time::Instant;

use crate::{
    rerun,
    stage::Stage,
    theme,
    widgets::{list, main_button, window},
    words::{counted, file_stem},
};

#[derive(Default)]
pub(in crate::studio) struct Classroom {
    pub(in crate::studio) open: bool,
    files: Vec<(String, Result<Vec<u8>, String>)>,
    /// Nothing when files have come since it was sorted out.
    class: Option<Class>,
    /// Of the result that is being run again.
    course: Option<Course>,
}

impl Classroom {
    /// Says whether it has taken the file. While it is open it takes any, to name those that are no results.
    pub(in crate::studio) fn collects(&mut self, name: &str, bytes: &[u8]) -> bool {
        self.open |= Submission::recognises(bytes);
        if self.open && self.files.len() < Class::MAX_FILES {
            let is_taken = |name: &String| self.files.iter().any(|it| it.0 == *name);
            let mut names =
                (1..).map(|copy| if copy == 1 { name.into() } else { format!("{name} ({copy})") });
            let name = names.find(|name| !is_taken(name)).unwrap_or_default();
            let bytes = Submission::recognises(bytes)
                .then(|| bytes.to_vec())
                .ok_or("it is no result of a lesson".into());
            self.files.push((name, bytes));
            (self.class, self.course) = (None, None);
        }
        self.open
    }

    pub(in crate::studio) fn show(&mut self, context: &Context, stage: &mut Stage) {
        let mut open = self.open;
        window(context, ("A class's results", &mut open), 440.0, |ui| {
            ui.label("Drop your students' result files here. Each is run again, to check it. Nothing leaves this computer.");
            let class =
                self.class.get_or_insert_with(|| Class::new(stage.host.presets(), self.files.clone(), None));
            let (began, budget) = (Instant::now(), rerun::budget(ui, stage.moment.moving));
            while let Some(next) = class.waiting.first().cloned() {
                ui.request_repaint();
                let Some(graded) = class.grade(&next, &mut self.course, || began.elapsed() < budget) else {
                    break;
                };
                class.add(&next.0, graded);
                self.course = None;
            }
            let start_again = ui.horizontal_wrapped(|ui| show_buttons(ui, class, stage)).inner;
            list(ui, 90.0, |ui| show_files(ui, class));
            if start_again {
                (self.files, self.class, self.course) = Default::default();
            }
        });
        self.open = open;
    }
}

/// Says whether the teacher wants to start again.
fn show_buttons(ui: &mut Ui, class: &Class, stage: &mut Stage) -> bool {
    if ui.button("Choose files…").clicked() {
        stage.host.pick_file();
    }
    let (done, all) = (class.graded.len(), class.graded.len() + class.waiting.len());
    if done < all {
        ui.add(
            ProgressBar::new(done as f32 / all as f32)
                .desired_width(160.0)
                .text(format!("Checked {done} of {all}")),
        );
    } else if let Some(lesson) = class.lesson.as_ref().filter(|_| done > 0) {
        let stem = file_stem(&format!("{} class", lesson.title));
        if ui
            .add(main_button(ui, "Save the page"))
            .on_hover_text("Every run on the same graphs, and all answers")
            .clicked()
        {
            stage
                .notes
                .add(stage.host.save_bytes(&format!("{stem}.html"), report::of_class(class).as_bytes()));
        }
        if ui.button("Save the gradebook").on_hover_text("A row for each student, as CSV").clicked() {
            let saved =
                stage.host.save(&crate::Place::Usual(format!("{stem}.csv")), &mut |out| class.write_csv(out));
            stage.notes.add(saved.unwrap_or_else(|fault| fault));
        }
    }
    all + class.skipped.len() > 0 && ui.button("Clear").clicked()
}

fn show_files(ui: &mut Ui, class: &Class) {
    for (file, cause) in &class.skipped {
        ui.colored_label(theme::of(ui).warning, format!("Skipped {file}: {cause}."));
    }
    let Some(lesson) = &class.lesson else { return };
    theme::title(ui, &format!("{}: {}", lesson.title, counted(class.graded.len() as u64, "result")));
    for it in &class.graded {
        ui.strong(&it.submission.name);
        ui.label(RichText::new(&it.finding.measured).size(12.0).weak());
    }
}

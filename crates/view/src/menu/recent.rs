//! The runs that the host has kept, to open again or to delete.

use std::time::Duration;

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui};
use tidepool_replay::Overview;
use tidepool_sim::RULES_VERSION;

use crate::{RecentRun, stage::Stage, theme, widgets::delete_button, words::counted};

const ROW_HEIGHT: f32 = 40.0;

#[derive(Default)]
pub(super) struct Recent {
    /// Nothing until the host has been asked.
    runs: Option<Vec<RecentRun>>,
    only_edited: bool,
    /// The key of the run that the next click on its button deletes.
    doomed: Option<String>,
}

impl Recent {
    pub(super) fn ask_again(&mut self) {
        self.runs = None;
    }

    /// Says whether a run was asked for. The list scrolls if it is over `height`.
    pub(super) fn show(&mut self, ui: &mut Ui, stage: &mut Stage, height: f32) -> bool {
        let all = self.runs.take().unwrap_or_else(|| stage.host.recent_runs());
        let runs = Vec::from_iter(all.iter().filter(|run| !self.only_edited || run.overview.edits > 0));
        let (mut opened, mut deleted) = (None, None);
        ui.add_space(6.0);
        if runs.is_empty() {
            ui.weak(if all.is_empty() { "No run has been kept yet." } else { "None of them has edits." });
        }
        let list = ScrollArea::vertical().id_salt("recent").max_height(height).min_scrolled_height(height);
        list.show_rows(ui, ROW_HEIGHT, runs.len(), |ui, in_view| {
            for &run in &runs[in_view] {
                let size = egui::vec2(ui.available_width(), ROW_HEIGHT);
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    ui.set_min_size(size);
                    let delete = |ui: &mut Ui| delete_button(ui, &mut self.doomed, run.key.clone());
                    if ui.add_enabled_ui(!run.is_shown, delete).inner {
                        deleted = Some(run.key.clone());
                    }
                    let open = Button::new(if run.is_shown { "Shown" } else { "Resume" });
                    if ui.add_enabled(!run.is_shown, open).clicked() {
                        opened = Some(&run.key);
                    }
                    ui.with_layout(Layout::top_down(Align::Min), |ui| describe(ui, run));
                });
            }
        });
        ui.add_space(4.0);
        ui.checkbox(&mut self.only_edited, "Only runs with edits");

        let is_done = opened.inspect(|key| stage.host.open_run(key)).is_some();
        match deleted {
            Some(key) => stage.host.delete_run(&key).unwrap_or_else(|fault| stage.notes.add(fault)),
            None => self.runs = Some(all),
        }
        is_done
    }
}

fn describe(ui: &mut Ui, run: &RecentRun) {
    let tones = theme::of(ui);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add(Label::new(RichText::new(title(&run.overview)).color(tones.strong)).truncate());
    ui.add(Label::new(RichText::new(details(run)).size(12.5).color(tones.faint)).truncate());
}

/// Such as `Seed 7, 1,200 cycles, 3 edits`.
fn title(Overview { seed, last_cycle, edits, .. }: &Overview) -> String {
    format!("Seed {seed}, {}, {}", counted(last_cycle.0, "cycle"), counted(*edits as u64, "edit"))
}

fn details(RecentRun { overview, age, bytes, .. }: &RecentRun) -> String {
    let [width, height] = overview.size;
    let mut parts =
        vec![ago(*age), format!("{width} by {height} cells"), format!("{:.1} MB", *bytes as f64 / 1e6)];
    if overview.rules_version != RULES_VERSION {
        parts.push(format!("rules version {}", overview.rules_version));
    }
    if overview.timelines != ["Original"] {
        parts.push(overview.timelines.join(", "));
    }
    parts.join(" · ")
}

fn ago(age: Duration) -> String {
    let units = [(24 * 3600, "day"), (3600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|&(seconds, _)| age.as_secs() >= seconds);
    unit.map_or("Just now".into(), |(seconds, unit)| {
        format!("{} ago", counted(age.as_secs() / seconds, unit))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_age_is_told_in_its_largest_whole_unit() {
        let told = [59, 60, 7_199, 3 * 86_400].map(|seconds| ago(Duration::from_secs(seconds)));
        assert_eq!(told, ["Just now", "1 minute ago", "1 hour ago", "3 days ago"]);
    }
}

//! Saves what is in view as a GIF, of the last seconds or of any span of the timeline.

use std::io;

use egui::{Context, DragValue, ProgressBar, Ui};
use tidepool_art::{Backdrop, Gif, Style, View, whereabouts};
use tidepool_replay::Player;
use tidepool_sim::{Cycle, OrganismId};
use web_time::Instant;

use crate::{
    rerun::{self, Rerun},
    stage::Stage,
    theme,
    widgets::{called, main_button, window},
};

/// In pixels along its longer side.
const SIDE: f32 = 720.0;
const FRAMES_A_SECOND: f64 = 20.0;
const MOST_FRAMES: u64 = 300;

pub(crate) struct Clip {
    pub(crate) open: bool,
    seconds: u32,
    /// The first cycle and the last, in place of the last seconds.
    span: Option<[u64; 2]>,
    show_cycle: bool,
    filming: Option<Filming>,
}

impl Default for Clip {
    fn default() -> Self {
        Self { open: false, seconds: 5, span: None, show_cycle: true, filming: None }
    }
}

/// A clip that is being drawn, a few frames at a time, from a world of its own.
struct Filming {
    name: String,
    cycles: Vec<Cycle>,
    done: usize,
    /// In hundredths of a second.
    delay: u16,
    view: View,
    style: Style,
    followed: Option<OrganismId>,
    /// Of the player. An edit may change the cycles that are still to come.
    revision: u64,
    rerun: Rerun,
    backdrop: Backdrop,
    gif: Gif<Vec<u8>>,
}

impl Clip {
    /// `measured` is the cycles that play in a second.
    pub(crate) fn show(&mut self, context: &Context, stage: &mut Stage, measured: f64) {
        let (rate, mut open) = (stage.playback.pace.speed.rate().unwrap_or(measured.max(200.0)), self.open);
        window(context, ("Save a clip", &mut open), 300.0, |ui| match &self.filming {
            Some(Filming { done, cycles, .. }) => {
                ui.add(
                    ProgressBar::new(*done as f32 / cycles.len() as f32)
                        .text(format!("Frame {done} of {}", cycles.len())),
                );
                self.filming.take_if(|_| ui.button("Cancel").clicked());
            }
            None => self.show_choices(ui, stage, rate),
        });
        self.open = open;
        if self.filming.take_if(|it| it.revision != stage.player.revision()).is_some() {
            stage.notes.add("the clip was not saved, as the run was edited meanwhile".into());
        }
        let Some(filming) = &mut self.filming else { return };
        context.request_repaint();
        let outcome = filming.advance(stage.player, rerun::budget(context, false), self.show_cycle);
        if let Some(Filming { name, gif, .. }) = self.filming.take_if(|_| !matches!(outcome, Ok(false))) {
            let saved = outcome.and_then(|_| gif.finish()).map(|bytes| stage.host.save_bytes(&name, &bytes));
            let note = saved.unwrap_or_else(|error| format!("cannot make a clip: {error}"));
            stage.host.note(&note);
            stage.notes.add(note);
            self.open = false;
        }
    }

    fn show_choices(&mut self, ui: &mut Ui, stage: &mut Stage, rate: f64) {
        let (now, end) = (stage.player.world().cycle().0, stage.player.end().0);
        let lately = [now.saturating_sub((rate * f64::from(self.seconds)) as u64), now];
        ui.horizontal(|ui| {
            if ui.radio(self.span.is_none(), "The last").clicked() {
                self.span = None;
            }
            called(ui.add(DragValue::new(&mut self.seconds).range(1..=15).suffix(" seconds")), "Seconds");
        });
        ui.horizontal(|ui| {
            if ui.radio(self.span.is_some(), "Cycles").clicked() {
                self.span = Some([0, end]);
            }
            if let Some([first, last]) = &mut self.span {
                called(
                    ui.add(DragValue::new(first).range(0..=*last).speed(end as f64 / 400.0)),
                    "First cycle",
                );
                ui.label("to");
                called(
                    ui.add(DragValue::new(last).range(*first..=end).speed(end as f64 / 400.0)),
                    "Last cycle",
                );
            }
        });
        ui.checkbox(&mut self.show_cycle, "Show the cycle");
        let [first, last] = self.span.unwrap_or(lately);
        let every =
            ((rate / FRAMES_A_SECOND).round() as u64).max((last - first).div_ceil(MOST_FRAMES - 1)).max(1);
        let cycles = Vec::from_iter((first..=last).step_by(every as usize).map(Cycle));
        let whom = if stage.scene.is_following() {
            "It follows the selected organism"
        } else {
            "It shows what is in view"
        };
        ui.weak(format!("{whom}, in {} frames.", theme::count(cycles.len() as u64)));
        let side = stage.scene.camera().map_or(SIDE, |it| it.viewport.size().max_elem());
        if ui.add(main_button(ui, "Save as a GIF")).clicked()
            && let Some(view) = stage.scene.view((SIDE / side).min(1.0))
            && let Ok(gif) = Gif::new(Vec::new(), view.size())
        {
            self.filming = Some(Filming {
                name: format!("seed-{}-cycles-{first}-{last}.gif", stage.player.world().seed()),
                delay: (100.0 * every as f64 / rate)
                    .round()
                    .clamp(4.0, if self.span.is_some() { 5.0 } else { 150.0 }) as u16,
                followed: stage.selection.id.filter(|_| stage.scene.is_following()),
                style: stage.look.style,
                revision: stage.player.revision(),
                done: 0,
                rerun: Rerun::default(),
                backdrop: Backdrop::default(),
                cycles,
                view,
                gif,
            });
        }
    }
}

impl Filming {
    /// Works for about `budget`, and says whether it is done.
    fn advance(
        &mut self,
        player: &mut Player,
        budget: std::time::Duration,
        show_cycle: bool,
    ) -> io::Result<bool> {
        let start = Instant::now();
        while let Some(&cycle) = self.cycles.get(self.done).filter(|_| start.elapsed() < budget) {
            let Some(world) = self.rerun.reach(player, cycle, budget) else { break };
            if let Some((place, _)) = self.followed.and_then(|id| whereabouts(&world, id, 1.0)) {
                self.view.look_at(place);
            }
            let mut picture = self.view.film(&world, self.style, &mut self.backdrop);
            if show_cycle {
                tidepool_art::caption(&mut picture, world.cycle());
            }
            self.gif.add(&picture, self.delay)?;
            self.done += 1;
            // Cycles of other rules cannot be stepped through, so there each frame starts from its snapshot.
            if let Some(&next) =
                self.cycles.get(self.done).filter(|_| player.timeline().can_rerun_from(world.cycle()))
            {
                self.rerun.resume(world, next);
            }
        }
        Ok(self.done == self.cycles.len())
    }
}

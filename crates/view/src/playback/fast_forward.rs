//! Runs a new world to a far cycle, as a link asks, with progress and a way out.

use std::time::Duration;

use egui::{Context, ProgressBar};
use tidepool_replay::Player;
use tidepool_sim::Cycle;
use web_time::Instant;

use crate::{theme, widgets::dialog};

/// Cycles get several times as long as drawing does, while a click still answers soon.
const LEAST_SLICE: Duration = Duration::from_millis(50);
const MOST_SLICE: Duration = Duration::from_millis(400);

pub(super) struct FastForward {
    target: Cycle,
    /// The time spent on cycles.
    pub(super) spent: Duration,
    began: Instant,
    rested: Instant,
}

impl FastForward {
    pub(super) fn to(target: Cycle) -> Self {
        Self { target, spent: Duration::ZERO, began: Instant::now(), rested: Instant::now() }
    }

    /// Does one frame's work, and says whether it has arrived.
    pub(super) fn advance(&mut self, player: &mut Player) -> bool {
        let (start, slice) = (Instant::now(), (self.rested.elapsed() * 4).clamp(LEAST_SLICE, MOST_SLICE));
        while player.world().cycle() < self.target && start.elapsed() < slice {
            player.step();
        }
        self.spent += start.elapsed();
        self.rested = Instant::now();
        player.world().cycle() >= self.target
    }

    /// Says whether the user has had enough.
    pub(super) fn show(&self, context: &Context, reached: Cycle) -> bool {
        let share = reached.0 as f64 / self.target.0.max(1) as f64;
        let shown = dialog(context, "fast_forward", 360.0, |ui| {
            ui.heading(format!("Going to cycle {}", theme::count(self.target.0)));
            ui.add(ProgressBar::new(share as f32).desired_height(10.0).fill(theme::of(ui).accent));
            let left = self.began.elapsed().as_secs_f64() * (1.0 - share) / share.max(f64::MIN_POSITIVE);
            ui.weak(format!("At cycle {}, with {} to go", theme::count(reached.0), roughly(left)));
            ui.add_space(4.0);
            ui.button("Cancel").on_hover_text("Stay at the cycle that has been reached (Esc)").clicked()
        });
        shown.inner || context.input(|input| input.key_pressed(egui::Key::Escape))
    }
}

fn roughly(seconds: f64) -> String {
    match seconds {
        ..2.0 => "a moment".into(),
        ..120.0 => format!("about {seconds:.0} seconds"),
        ..7200.0 => format!("about {:.0} minutes", seconds / 60.0),
        _ => "hours".into(),
    }
}

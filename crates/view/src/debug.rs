//! How fast the window and the world are running.

use std::time::Duration;

use egui::{Area, Context, Frame, Id, Rect, vec2};
use tidepool_sim::{Cycle, Phase, Simulation};

use crate::Host;

const PERIOD: Duration = Duration::from_secs(1);

/// Figures that are worked out once a second.
#[derive(Default)]
pub(crate) struct Meters {
    last: Reading,
    frames: u32,
    cycles_per_second: f64,
    text: String,
    phases: String,
}

#[derive(Default)]
struct Reading {
    time: Duration,
    played: u64,
    cycle: Cycle,
    phases: Vec<(Phase, Duration)>,
}

impl Meters {
    pub(crate) fn cycles_per_second(&self) -> f64 {
        self.cycles_per_second
    }

    /// Call it once a frame. `played` counts cycles since the window opened.
    pub(crate) fn update(&mut self, time: Duration, played: u64, world: &Simulation, host: &dyn Host) {
        self.frames += 1;
        if time < self.last.time + PERIOD {
            return;
        }
        let now = Reading { time, played, cycle: world.cycle(), phases: world.phase_times() };
        let (seconds, cycles) = ((time - self.last.time).as_secs_f64(), played - self.last.played);
        self.cycles_per_second = cycles as f64 / seconds;
        self.text = format!("{:<10}{:9.0}", "FPS", f64::from(self.frames) / seconds);
        if let Some(memory) = host.memory() {
            self.text += &format!("\n{:<10}{:9.0} MB", "Memory", memory as f64 / 1e6);
        }
        // After a seek the shown world is another one, and its times start again.
        if cycles > 0 && now.cycle.since(self.last.cycle) == cycles {
            let earlier = |at: usize| self.last.phases.get(at).map_or(Duration::ZERO, |&(_, spent)| spent);
            let lines = now.phases.iter().enumerate().map(|(at, &(phase, spent))| {
                let micros = spent.saturating_sub(earlier(at)).as_secs_f64() * 1e6 / cycles as f64;
                format!("\n{:<10}{micros:9.1} µs", format!("{phase:?}"))
            });
            self.phases = lines.collect();
        }
        (self.last, self.frames) = (now, 0);
    }

    pub(crate) fn show(&self, context: &Context, canvas: Rect) {
        Area::new(Id::new("debug"))
            .pivot(egui::Align2::CENTER_TOP)
            .fixed_pos(canvas.center_top() + vec2(0.0, 8.0))
            .interactable(false)
            .show(context, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                Frame::popup(ui.style()).show(ui, |ui| ui.monospace(format!("{}{}", self.text, self.phases)));
            });
    }
}

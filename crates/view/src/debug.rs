//! How fast the window and the world are running.

use std::time::Duration;

use egui::{Area, Context, Frame, Id, Rect, vec2};
use tidepool_sim::{Cycle, Internal, Phase};

use crate::stage::Stage;

const PERIOD: Duration = Duration::from_secs(1);

/// Figures that are worked out once a second.
#[derive(Default)]
pub(crate) struct Meters {
    last: Reading,
    frames: u32,
    rate: Rate,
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

/// Cycles a second, over the last whole period of nothing but play. It is 0 until there has been one.
#[derive(Default)]
struct Rate {
    /// The time and the count of cycles at which this period began.
    since: Option<(Duration, u64)>,
    measured: f64,
}

impl Rate {
    fn update(&mut self, time: Duration, played: u64, playing: bool) {
        let (began, before) = *self.since.get_or_insert((time, played));
        if !playing {
            *self = Self::default();
        } else if time >= began + PERIOD {
            let measured = (played - before) as f64 / (time - began).as_secs_f64();
            *self = Self { since: Some((time, played)), measured };
        }
    }
}

impl Meters {
    pub(crate) fn cycles_per_second(&self) -> f64 {
        self.rate.measured
    }

    /// Call it once a frame.
    pub(crate) fn update(&mut self, Stage { player, playback, host, now: time, .. }: &Stage) {
        let (time, played, world) = (*time, playback.played.0, player.world());
        self.rate.update(time, played, playback.pace.is_playing() && player.seeking().is_none());
        self.frames += 1;
        if time < self.last.time + PERIOD {
            return;
        }
        let now = Reading { time, played, cycle: world.cycle(), phases: world.phase_times() };
        let (seconds, cycles) = ((time - self.last.time).as_secs_f64(), played - self.last.played);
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
            .order(egui::Order::Foreground)
            .pivot(egui::Align2::CENTER_TOP)
            .fixed_pos(canvas.center_top() + vec2(0.0, 8.0))
            .interactable(false)
            .show(context, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                Frame::popup(ui.style()).show(ui, |ui| ui.monospace(format!("{}{}", self.text, self.phases)));
            });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_counts_neither_a_pause_nor_the_cycles_of_a_seek() {
        let mut rate = Rate::default();
        let frames = [(0, 0, true), (1, 48, true), (2, 5_000, false), (60, 5_000, true), (62, 5_024, true)];
        let shown = frames.map(|(seconds, played, playing)| {
            rate.update(Duration::from_secs(seconds), played, playing);
            rate.measured
        });
        assert_eq!(shown, [0.0, 48.0, 0.0, 0.0, 12.0]);
    }
}

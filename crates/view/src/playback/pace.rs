//! How fast cycles come.

use std::time::Duration;

/// Cycles a second at 1×.
const BASE_RATE: f64 = 3.0;

/// A playing speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Speed(usize);

impl Speed {
    const LABELS: [&str; 10] = ["¼×", "½×", "1×", "2×", "4×", "8×", "16×", "32×", "64×", "Max"];
    /// Fast enough to see a population crash and recover within a minute.
    pub(crate) const INITIAL: Self = Self(6);
    pub(crate) const MAX: Self = Self(Self::LABELS.len() - 1);

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::LABELS.len()).map(Self)
    }

    pub(crate) fn label(self) -> &'static str {
        Self::LABELS[self.0]
    }

    /// Cycles a second, or nothing for as many as the machine can run.
    pub(crate) fn rate(self) -> Option<f64> {
        (self.0 + 1 < Self::LABELS.len()).then(|| BASE_RATE / 4.0 * f64::from(1 << self.0))
    }

    pub(crate) fn shifted(self, steps: isize) -> Self {
        Self(self.0.saturating_add_signed(steps).min(Self::LABELS.len() - 1))
    }
}

/// Turns time into cycles.
#[derive(Debug)]
pub(crate) struct Pace {
    pub(crate) speed: Speed,
    playing: bool,
    /// Cycles that are due and have not been run.
    owed: f64,
    overstep: Duration,
}

impl Pace {
    pub(crate) fn new() -> Self {
        Self { speed: Speed::INITIAL, playing: true, owed: 1.0, overstep: Duration::ZERO }
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.playing
    }

    /// Play starts with a cycle, so that the last one is not animated twice.
    pub(crate) fn set_playing(&mut self, playing: bool) {
        (self.playing, self.owed) = (playing, 1.0);
    }

    pub(crate) fn pass(&mut self, time: Duration) {
        self.owed = self.speed.rate().map_or(f64::INFINITY, |rate| self.owed + rate * time.as_secs_f64());
    }

    /// Takes one cycle, if one is due.
    pub(crate) fn take_cycle(&mut self) -> bool {
        let due = self.playing && self.owed >= 1.0;
        self.owed -= f64::from(u8::from(due));
        due
    }

    /// Forgets cycles that there was no time for, so that a slow machine never falls behind.
    pub(crate) fn forgive(&mut self) {
        self.owed = self.owed.min(1.0);
    }

    /// A frame falls between two fixed steps, this long after the last.
    pub(crate) fn look_ahead(&mut self, overstep: Duration) {
        self.overstep = overstep;
    }

    /// How much of the last cycle's animation has played, from 0 to 1. With a cycle for each frame, all.
    pub(crate) fn progress(&self) -> f32 {
        let rate = self.speed.rate().filter(|&rate| self.playing && rate < 60.0);
        rate.map_or(1.0, |rate| (self.owed + rate * self.overstep.as_secs_f64()).min(1.0) as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cycles_in_8_seconds(label: &str, time_for: usize) -> usize {
        let mut pace = Pace {
            speed: Speed::all().find(|speed| speed.label() == label).unwrap(),
            owed: 0.0,
            ..Pace::new()
        };
        let tick = |_| {
            pace.pass(Duration::from_secs(1) / 64);
            let ran = (0..time_for).take_while(|_| pace.take_cycle()).count();
            pace.forgive();
            ran
        };
        (0..8 * 64).map(tick).sum()
    }

    #[test]
    fn one_times_is_three_cycles_a_second_and_the_others_scale_it() {
        assert_eq!(["¼×", "1×", "64×"].map(|label| cycles_in_8_seconds(label, 99)), [6, 24, 1536]);
    }

    #[test]
    fn full_speed_runs_whatever_there_is_time_for() {
        assert_eq!(cycles_in_8_seconds("Max", 99), 8 * 64 * 99);
    }

    #[test]
    fn a_speed_out_of_reach_builds_up_no_debt() {
        let mut pace = Pace::new();
        pace.pass(Duration::from_secs(100));
        pace.forgive();
        assert_eq!([pace.take_cycle(), pace.take_cycle()], [true, false]);
    }

    #[test]
    fn nothing_is_due_while_paused() {
        let mut pace = Pace::new();
        pace.set_playing(false);
        pace.pass(Duration::from_secs(1));
        assert!(!pace.take_cycle());
    }
}

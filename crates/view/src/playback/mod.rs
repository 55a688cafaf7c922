//! The timeline: steps the run in the fixed timestep, within a budget of time for each frame.

mod fast_forward;
mod pace;

use std::time::Duration;

use bevy::prelude::*;
use tidepool_replay::Player;
use tidepool_sim::{Cycle, organism::LifeEvent};
use web_time::Instant;

use crate::{Host, notes::Notes};
use fast_forward::FastForward;
use pace::Pace;

pub(crate) use pace::Speed;

/// Where drawing a frame takes longer than the least, cycles get as long, up to the most.
const LEAST_BUDGET: Duration = Duration::from_millis(10);
const MOST_BUDGET: Duration = Duration::from_millis(40);
/// At Max the cycles get this many times as long as drawing, within these.
const MAX_SPEED_SHARE: u32 = 20;
const MAX_SPEED_BUDGET: [Duration; 2] = [Duration::from_millis(120), Duration::from_millis(1_400)];
/// More births and deaths in a frame could not be told apart.
const MOST_EVENTS: usize = 2_000;

/// What the user has asked of time.
#[derive(Resource)]
pub struct Playback {
    pub(crate) pace: Pace,
    /// Cycles played and the time that they took, in this run.
    pub(crate) played: (u64, Duration),
    /// Play pauses on reaching it, with no word to the host.
    pub(crate) halt: Option<Cycle>,
    /// Of the cycles that were played since they were last taken.
    pub(crate) events: Vec<LifeEvent>,
    limit: Option<Cycle>,
    fast_forward: Option<FastForward>,
    budget: Duration,
    spent: Duration,
    /// A frame has been drawn, so a lesson has had its chance to halt it.
    is_shown: bool,
    /// The pointer is in use, so frames matter even at Max.
    is_handled: bool,
}

impl Playback {
    /// It pauses once, at `limit`.
    pub fn of(player: &Player, limit: Option<Cycle>) -> Self {
        let mut pace = Pace::new();
        pace.set_playing(player.recorded_end() != Some(Cycle(0)) && !player.is_under_other_rules());
        Self {
            pace,
            played: default(),
            halt: None,
            events: Vec::new(),
            limit,
            fast_forward: None,
            budget: LEAST_BUDGET,
            spent: Duration::ZERO,
            is_shown: false,
            is_handled: false,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.pace.is_playing()
    }

    /// Whether it is on its way to the cycle of [`Self::hurry_to`].
    pub fn is_hurrying(&self) -> bool {
        self.fast_forward.is_some()
    }

    /// Whether it needs another frame even if there is no input.
    pub fn is_moving(&self, player: &Player) -> bool {
        self.is_playing() || player.seeking().is_some() || self.is_hurrying()
    }

    pub fn pause(&mut self) {
        self.pace.set_playing(false);
    }

    /// Runs to `cycle` as fast as it can, with progress and a way to cancel, and pauses there.
    pub fn hurry_to(&mut self, cycle: Cycle) {
        self.pause();
        self.fast_forward = Some(FastForward::to(cycle));
    }

    /// Goes on with any seek, as a frame is about to be drawn `overstep` after the last tick.
    pub(crate) fn catch_up(
        &mut self,
        player: &mut Player,
        host: &dyn Host,
        context: &egui::Context,
        overstep: Duration,
    ) {
        self.pace.look_ahead(overstep);
        self.is_handled =
            context.input(|input| input.pointer.any_down() || input.pointer.time_since_last_movement() < 0.5);
        self.is_shown = true;
        self.seek(player);
        self.hurry(player, host, context);
    }

    fn hurry(&mut self, player: &mut Player, host: &dyn Host, context: &egui::Context) {
        let Some(fast_forward) = &mut self.fast_forward else { return };
        self.pace.set_playing(false);
        if fast_forward.advance(player) {
            host.reached_limit(player.world(), fast_forward.spent);
            self.fast_forward = None;
        } else if fast_forward.show(context, player.world().cycle()) {
            self.fast_forward = None;
            context.request_repaint();
        }
    }

    pub(crate) fn toggle(&mut self) {
        self.pace.set_playing(!self.pace.is_playing());
    }

    /// Pauses, and sets out for `target`.
    pub(crate) fn go_to(&mut self, player: &mut Player, target: Cycle) {
        self.pace.set_playing(false);
        player.seek(target);
    }

    /// Pauses, and moves by `cycles`. One step forward can go past the end.
    pub(crate) fn step_by(&mut self, player: &mut Player, cycles: i64) {
        let from = player.seeking().unwrap_or(player.world().cycle());
        if cycles > 0 && player.seeking().is_none() && (cycles == 1 || from == player.end()) {
            self.pace.set_playing(false);
            self.step(player);
        } else {
            self.pace.set_playing(false);
            player.seek_at_least(Cycle(from.0.saturating_add_signed(cycles)));
        }
    }

    /// Goes to the end, from where a live run plays on.
    pub(crate) fn go_to_the_present(&mut self, player: &mut Player) {
        player.seek(player.end());
        self.pace.set_playing(player.recorded_end().is_none());
    }

    fn step(&mut self, player: &mut Player) {
        let start = Instant::now();
        player.step();
        let time = start.elapsed();
        self.spent += time;
        self.played = (self.played.0 + 1, self.played.1 + time);
    }

    fn has_time(&self) -> bool {
        self.spent < self.budget
    }

    /// `last_frame` is how long the frame before took.
    pub(crate) fn open_frame(&mut self, last_frame: Duration) {
        let drawing = last_frame.saturating_sub(self.spent);
        self.budget = match self.pace.speed.rate() {
            None if self.pace.is_playing() && !self.is_handled => {
                (MAX_SPEED_SHARE * drawing).clamp(MAX_SPEED_BUDGET[0], MAX_SPEED_BUDGET[1])
            }
            _ => drawing.clamp(LEAST_BUDGET, MOST_BUDGET),
        };
        self.spent = Duration::ZERO;
    }

    /// Runs the cycles that fall due in `time`.
    pub(crate) fn play(&mut self, player: &mut Player, time: Duration, host: &dyn Host, notes: &mut Notes) {
        if player.seeking().is_some() || !self.is_shown {
            return;
        }
        self.pace.pass(time);
        loop {
            if self.limit.take_if(|limit| player.world().cycle() == *limit).is_some() {
                self.pace.set_playing(false);
                host.reached_limit(player.world(), self.played.1);
            }
            if !self.has_time() || !self.pace.take_cycle() {
                break;
            }
            let was_alive = player.world().population().total() > 0;
            self.step(player);
            if self.pace.speed.rate().is_some() {
                self.events.extend(
                    player.world().life_events().iter().take(MOST_EVENTS.saturating_sub(self.events.len())),
                );
            }
            let cycle = player.world().cycle();
            if self.halt == Some(cycle) {
                self.pace.set_playing(false);
            }
            let stop = if was_alive && player.world().population().total() == 0 {
                Some(format!("everything died out at cycle {cycle}; drag the timeline back to see why"))
            } else {
                let onward = match player.is_under_other_rules() {
                    true => "starts a timeline under the new rules",
                    false => "leaves its file as it is",
                };
                (player.recorded_end() == Some(cycle))
                    .then(|| format!("the recording ends here; playing on {onward}"))
            };
            if let Some(reason) = stop {
                self.pace.set_playing(false);
                notes.add_for_the_pause(reason);
            }
        }
        self.pace.forgive();
    }

    /// A seek does not wait for cycles to fall due, as the user is waiting for it.
    fn seek(&mut self, player: &mut Player) {
        while player.seeking().is_some() && self.has_time() {
            self.step(player);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_max_the_cycles_get_most_of_each_frame_and_frames_keep_coming() {
        let budget = |steps: isize, frame: u64| {
            let mut playback = Playback::of(&crate::testing::mixed_player(0), None);
            playback.pace.speed = playback.pace.speed.shifted(steps);
            playback.open_frame(Duration::from_millis(frame));
            playback.budget.as_millis()
        };
        assert_eq!(
            [5, 30, 900].map(|frame| [budget(0, frame), budget(9, frame)]),
            [[10, 120], [30, 600], [40, 1_400]]
        );
    }
}

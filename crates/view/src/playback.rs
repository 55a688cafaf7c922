//! Steps the run, within a budget of time for each frame.

use std::time::Duration;

use tidepool_replay::Player;
use tidepool_sim::{Cycle, OrganismId};
use web_time::Instant;

use crate::{Host, notes::Notes, pace::Pace};

/// Where drawing a frame takes longer than the least, cycles get as long, up to the most.
const LEAST_BUDGET: Duration = Duration::from_millis(10);
const MOST_BUDGET: Duration = Duration::from_millis(40);
/// At Max the cycles matter more than the frames, and get twice as long as drawing, within these.
const MAX_SPEED_BUDGET: [Duration; 2] = [Duration::from_millis(25), Duration::from_millis(150)];

/// What the user has asked of the run.
pub(crate) struct Playback {
    pub(crate) pace: Pace,
    pub(crate) selected: Option<OrganismId>,
    /// Cycles played and the time that they took, since the window opened.
    pub(crate) played: (u64, Duration),
    /// Play pauses on reaching it, with no word to the host.
    pub(crate) halt: Option<Cycle>,
    limit: Option<Cycle>,
    budget: Duration,
    spent: Duration,
}

impl Playback {
    pub(crate) fn new(limit: Option<Cycle>) -> Self {
        Self {
            pace: Pace::new(),
            selected: None,
            played: Default::default(),
            halt: None,
            limit,
            budget: LEAST_BUDGET,
            spent: Default::default(),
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
            None if self.pace.is_playing() => (2 * drawing).clamp(MAX_SPEED_BUDGET[0], MAX_SPEED_BUDGET[1]),
            _ => drawing.clamp(LEAST_BUDGET, MOST_BUDGET),
        };
        self.spent = Duration::ZERO;
    }

    /// Runs the cycles that fall due in `time`.
    pub(crate) fn play(&mut self, player: &mut Player, time: Duration, host: &dyn Host, notes: &mut Notes) {
        if player.seeking().is_some() {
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
                notes.add(reason);
            }
        }
        self.pace.forgive();
    }

    /// A seek does not wait for cycles to fall due, as the user is waiting for it.
    pub(crate) fn seek(&mut self, player: &mut Player) {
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
            let mut playback = Playback::new(None);
            playback.pace.speed = playback.pace.speed.shifted(steps);
            playback.open_frame(Duration::from_millis(frame));
            playback.budget.as_millis()
        };
        assert_eq!(
            [5, 30, 900].map(|frame| [budget(0, frame), budget(9, frame)]),
            [[10, 25], [30, 60], [40, 150]]
        );
    }
}

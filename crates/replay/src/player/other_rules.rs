//! Cycles that ran under other rules. They are shown at their snapshots, and never recomputed.

use tidepool_sim::RULES_VERSION;

use super::Player;

impl Player {
    /// Whether the next cycle of the timeline cannot be had by stepping the shown world.
    pub fn is_under_other_rules(&self) -> bool {
        let next = self.shown.cycle().plus(1);
        !self.timeline().rules.can_recompute(next..=next)
    }

    /// In place of a step: goes to the next snapshot, or from the last one to a timeline that goes
    /// on under today's rules. Says whether there is a cycle to run there.
    pub(super) fn pass_other_rules(&mut self) -> bool {
        let cycle = self.shown.cycle();
        if let Some(next) = self.timeline().snapshot_after(cycle) {
            self.seek(next);
            self.seek.take().into_iter().for_each(|seek| self.pursue(seek));
            return false;
        }
        let (rules, script) = (self.timeline().rules.continued_after(cycle), self.script().clone());
        if let Some(known) = self.timelines.iter().find(|it| it.rules == rules && it.script == script) {
            self.switch(known.id);
        } else if let Err(error) = self.branch(script) {
            self.notes.push(format!("the run cannot go on under rules version {RULES_VERSION}: {error}"));
            return false;
        }
        true
    }

    /// For a timeline that has just been started in cycles of other rules.
    pub(super) fn note_the_new_rules(&mut self) {
        let (name, end) = (self.timeline().name(), self.end());
        self.notes.push(format!(
            "the timeline “{name}” goes on from cycle {end} under rules version {RULES_VERSION}, so it is not \
             the run that was recorded, which stays as it was"
        ));
    }
}

//! The edits of a run, as flags on the timeline.

use egui::Color32;
use tidepool_replay::Player;
use tidepool_sim::{Cycle, edit::Intervention};

use crate::timeline::Mark;

/// More could not be told apart.
const MOST: usize = 300;

#[derive(Default)]
pub(super) struct Marks {
    /// With the revision of the player that they were listed for.
    listed: Option<(u64, Vec<(Cycle, String)>)>,
}

impl Marks {
    pub(super) fn of(&mut self, player: &Player, colour: Color32) -> Vec<Mark> {
        self.listed.take_if(|(revision, _)| *revision != player.revision());
        let (_, listed) = self.listed.get_or_insert_with(|| (player.revision(), list(player)));
        // An edit that waits for the next cycle stands at the end.
        let reached = listed.iter().filter(|(cycle, _)| *cycle <= player.end().plus(1));
        reached
            .map(|(cycle, text)| Mark { cycle: player.end().min(*cycle), colour, text: text.clone() })
            .collect()
    }
}

fn list(player: &Player) -> Vec<(Cycle, String)> {
    let scheduled = player.world().settings().schedule.interventions().interventions();
    let mut edits: Vec<&Intervention> = scheduled.iter().chain(player.script().interventions()).collect();
    edits.retain(|edit| !edit.joined);
    edits.sort_by_key(|edit| edit.cycle);
    let cycles: Vec<&[&Intervention]> = edits.chunk_by(|a, b| a.cycle == b.cycle).collect();
    let mark = |edits: &&[&Intervention]| match edits.len() - 1 {
        0 => (edits[0].cycle, format!("an edit, {}", edits[0].edit.label())),
        more => (edits[0].cycle, format!("edits, {} and {more} more", edits[0].edit.label())),
    };
    cycles.iter().step_by(cycles.len().div_ceil(MOST).max(1)).map(mark).collect()
}

#[cfg(test)]
mod tests {
    use tidepool_sim::edit::{Area, Brush, Edit};

    use super::*;

    #[test]
    fn each_stroke_has_one_mark_until_it_is_undone() {
        let (mut player, mut marks) = (crate::testing::mixed_player(3), Marks::default());
        let dab = |brush| Edit::paint(brush, Area::spot(Default::default(), 1));
        let mut shown = |player: &Player| {
            Vec::from_iter(marks.of(player, Color32::RED).into_iter().map(|it| (it.cycle.0, it.text)))
        };
        player.edit(dab(Brush::Wall)).unwrap();
        player.step();
        player.edit_on(dab(Brush::Wall)).unwrap();
        (0..2).for_each(|_| player.step());
        player.edit(dab(Brush::Food)).unwrap();
        assert_eq!(shown(&player), [(4, "an edit, Wall".into()), (6, "an edit, Food".into())]);
        player.undo();
        assert_eq!(shown(&player).len(), 1);
    }
}

//! The ancestors of the living, followed as a run goes on.

use bevy::platform::collections::HashMap;
use tidepool_sim::{Cycle, OrganismId, organism::LifeEvent};

/// The tree of first parents, with every line that has died out pruned away.
#[derive(Default)]
pub struct Ancestry {
    members: HashMap<OrganismId, Member>,
    /// The dead with no descendants left. A child can still be born to one in the cycle of its death.
    leaves: Vec<OrganismId>,
    cycle: Cycle,
}

struct Member {
    parent: Option<OrganismId>,
    born: Cycle,
    alive: bool,
    /// Children that are alive, or have descendants that are.
    lines: u32,
}

impl Ancestry {
    /// Takes in a birth or death. They must come in order, from cycle 0.
    pub fn add(&mut self, cycle: Cycle, event: LifeEvent) {
        if std::mem::replace(&mut self.cycle, cycle) != cycle {
            self.prune();
        }
        match event {
            // Only a damaged recording repeats an id.
            LifeEvent::Born { id, .. } if self.members.contains_key(&id) => {}
            LifeEvent::Born { id, parents: [parent, _], .. } => {
                let parent = parent
                    .filter(|parent| self.members.get_mut(parent).map(|known| known.lines += 1).is_some());
                self.members.insert(id, Member { parent, born: cycle, alive: true, lines: 0 });
            }
            LifeEvent::Died { id, .. } => {
                self.members.entry(id).and_modify(|member| member.alive = false);
                self.leaves.push(id);
            }
        }
    }

    /// When the most recent common ancestor of all the living was born, if they have one. That can
    /// be one of the living.
    pub fn common_ancestor_born(&mut self) -> Option<Cycle> {
        self.prune();
        if self.members.values().filter(|member| member.parent.is_none()).count() != 1 {
            return None;
        }
        // Above it the tree is a bare chain, and ids rise from parent to child.
        let forks = self.members.iter().filter(|(_, member)| member.alive || member.lines > 1);
        forks.min_by_key(|(id, _)| **id).map(|(_, member)| member.born)
    }

    /// The births on the lines that lead to the living, with the founders joined as one line more each.
    pub fn phylogenetic_diversity(&mut self) -> Option<u64> {
        self.prune();
        (self.members.len() as u64).checked_sub(1)
    }

    fn prune(&mut self) {
        while let Some(id) = self.leaves.pop() {
            if self.members.get(&id).is_some_and(|member| !member.alive && member.lines == 0)
                && let Some(parent) = self.members.remove(&id).and_then(|member| member.parent)
            {
                self.members.entry(parent).and_modify(|member| member.lines -= 1);
                self.leaves.push(parent);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::{Kind, organism::DeathCause};

    use super::*;

    fn born(id: u64, parent: Option<u64>) -> LifeEvent {
        LifeEvent::Born { id: OrganismId(id), kind: Kind::Protozoa, parents: [parent.map(OrganismId), None] }
    }

    fn died(id: u64) -> LifeEvent {
        LifeEvent::Died { id: OrganismId(id), cause: DeathCause::OldAge }
    }

    #[test]
    fn a_second_birth_of_one_id_changes_nothing() {
        let mut ancestry = Ancestry::default();
        let died = LifeEvent::Died { id: OrganismId(2), cause: DeathCause::OldAge };
        for (cycle, event) in (0..).zip([born(1, None), born(2, Some(1)), born(1, None), died]) {
            ancestry.add(Cycle(cycle), event);
        }
        assert_eq!(ancestry.common_ancestor_born(), Some(Cycle(0)));
    }

    #[test]
    fn the_common_ancestor_moves_forward_as_lines_die_out() {
        let mut ancestry = Ancestry::default();
        let mut after = |cycle, events: &[LifeEvent]| {
            events.iter().for_each(|&event| ancestry.add(Cycle(cycle), event));
            (ancestry.common_ancestor_born().map(|born| born.0), ancestry.members.len())
        };
        assert_eq!(after(0, &[born(1, None), born(2, None)]), (None, 2));
        assert_eq!(after(5, &[died(2), died(1), born(3, Some(1))]), (Some(5), 2), "1 dies as it gives birth");
        assert_eq!(after(8, &[born(4, Some(3)), born(5, Some(3))]), (Some(5), 4));
        assert_eq!(after(9, &[died(3), born(6, Some(5))]), (Some(5), 5));
        assert_eq!(after(12, &[died(4)]), (Some(8), 4));
        assert_eq!(after(13, &[died(5), died(6)]), (None, 0));
    }
}

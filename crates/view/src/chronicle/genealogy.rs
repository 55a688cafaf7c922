//! Every family that has mattered, and the one that it sprang from.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use tidepool_sim::{Cycle, OrganismId, history::Row, organism::Family};

/// Past this many, the lesser half is forgotten.
const MOST_CLANS: usize = 4 * Row::MAX_FAMILIES;

/// A family over all of its time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clan {
    /// As last seen. Its parent is its nearest ancestor that is remembered.
    pub(crate) family: Family,
    pub(crate) last_seen: Cycle,
    pub(crate) peak: u32,
}

#[derive(Default)]
pub(crate) struct Genealogy {
    clans: FxHashMap<OrganismId, Clan>,
}

impl Genealogy {
    pub(super) fn add(&mut self, row: &Row) {
        for &(mut family) in &row.families {
            let clan = self.clans.entry(family.id).or_insert(Clan { family, last_seen: row.cycle, peak: 0 });
            family.parent = clan.family.parent;
            *clan = Clan { family, last_seen: row.cycle, peak: clan.peak.max(family.living) };
        }
        if self.clans.len() > MOST_CLANS {
            self.keep(MOST_CLANS / 2, row.cycle);
        }
    }

    /// Those alive `now` come first.
    fn keep(&mut self, most: usize, now: Cycle) {
        let kept = self.greatest(most, |clan| Some((clan.last_seen == now, clan.peak)));
        let ids: FxHashSet<OrganismId> = kept.iter().map(|clan| clan.family.id).collect();
        let adopted = kept.into_iter().map(|mut clan| {
            clan.family.parent = self.ancestors(&clan).map(|it| it.family.id).find(|id| ids.contains(id));
            (clan.family.id, clan)
        });
        self.clans = adopted.collect();
    }

    /// The `most` with the highest scores, of those that have one, with parents before children.
    pub(crate) fn greatest<S: Ord>(&self, most: usize, score: impl Fn(&Clan) -> Option<S>) -> Vec<Clan> {
        let mut clans: Vec<(Reverse<S>, OrganismId)> =
            self.clans.iter().filter_map(|(&id, clan)| Some((Reverse(score(clan)?), id))).collect();
        if clans.len() > most {
            clans.select_nth_unstable(most);
            clans.truncate(most);
        }
        clans.sort_unstable_by_key(|&(_, id)| id);
        clans.into_iter().map(|(_, id)| self.clans[&id]).collect()
    }

    pub(crate) fn get(&self, id: OrganismId) -> Option<&Clan> {
        self.clans.get(&id)
    }

    /// The nearest first.
    pub(crate) fn ancestors(&self, clan: &Clan) -> impl Iterator<Item = &Clan> + use<'_> {
        // A parent is the older. A recording that says otherwise must not make this go round.
        let parent = |clan: &Clan| self.get(clan.family.parent.filter(|&parent| parent < clan.family.id)?);
        std::iter::successors(parent(clan), move |clan| parent(clan))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forgetting_lesser_families_keeps_the_descent_of_the_rest() {
        let (player, mut all) = (crate::testing::mixed_player(600), Genealogy::default());
        player.history().rows().iter().for_each(|row| all.add(row));
        let mut fewer = Genealogy { clans: all.clans.clone() };
        fewer.keep(all.clans.len() / 5, Cycle(600));
        let mut links = 0;
        for (id, clan) in &fewer.clans {
            let line =
                all.ancestors(&all.clans[id]).map(|it| it.family.id).filter(|&id| fewer.get(id).is_some());
            assert!(fewer.ancestors(clan).map(|it| it.family.id).eq(line));
            links += fewer.ancestors(clan).count();
        }
        assert!(links > 0 && fewer.clans.len() == all.clans.len() / 5);
    }
}

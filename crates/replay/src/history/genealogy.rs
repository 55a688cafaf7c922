//! Every family of a run, and the one that it sprang from.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use tidepool_sim::{
    Cycle, Kind, OrganismId,
    organism::{Extinction, Family},
};

/// About 20 MB. Past this many, the lesser half is forgotten.
const MOST_CLANS: usize = 1 << 18;

/// A family over all of its time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clan {
    /// As last seen. Its parent is its nearest ancestor that is remembered.
    pub family: Family,
    /// When it was last counted. If it has none living, this is when it died out.
    pub last_seen: Cycle,
    /// Its largest count. It is 0 for one that no row has listed.
    pub peak: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Genealogy {
    clans: FxHashMap<OrganismId, Clan>,
    has_lived: [bool; Kind::ALL.len()],
}

impl Genealogy {
    pub(super) fn count(&mut self, families: &[Family], now: Cycle) {
        families.iter().for_each(|&family| self.see(family, now));
    }

    pub(super) fn end(&mut self, &Extinction { family, cycle, .. }: &Extinction) {
        self.see(family, cycle);
    }

    fn see(&mut self, mut family: Family, now: Cycle) {
        self.has_lived[family.kind as usize] = true;
        let clan = self.clans.entry(family.id).or_insert(Clan { family, last_seen: now, peak: 0 });
        family.parent = clan.family.parent;
        *clan = Clan { family, last_seen: now, peak: clan.peak.max(family.living) };
        if self.clans.len() > MOST_CLANS {
            self.keep(MOST_CLANS / 2);
        }
    }

    /// Those that have ever lived.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        let has_lived = self.has_lived;
        Kind::ALL.iter().copied().filter(move |&kind| has_lived[kind as usize])
    }

    /// In no order.
    pub fn clans(&self) -> impl Iterator<Item = &Clan> {
        self.clans.values()
    }

    /// The living come first.
    fn keep(&mut self, most: usize) {
        let kept = self.greatest(most, |clan| Some((clan.family.living > 0, clan.peak)));
        let ids: FxHashSet<OrganismId> = kept.iter().map(|clan| clan.family.id).collect();
        let adopted = kept.into_iter().map(|mut clan| {
            clan.family.parent = self.ancestors(&clan).map(|it| it.family.id).find(|id| ids.contains(id));
            (clan.family.id, clan)
        });
        self.clans = adopted.collect();
    }

    /// The `most` with the highest scores, of those that have one, with parents before children.
    pub fn greatest<S: Ord>(&self, most: usize, score: impl Fn(&Clan) -> Option<S>) -> Vec<Clan> {
        let mut clans: Vec<(Reverse<S>, OrganismId)> =
            self.clans.iter().filter_map(|(&id, clan)| Some((Reverse(score(clan)?), id))).collect();
        if clans.len() > most {
            clans.select_nth_unstable(most);
            clans.truncate(most);
        }
        clans.sort_unstable_by_key(|&(_, id)| id);
        clans.into_iter().map(|(_, id)| self.clans[&id]).collect()
    }

    pub fn get(&self, id: OrganismId) -> Option<&Clan> {
        self.clans.get(&id)
    }

    /// The nearest first.
    pub fn ancestors(&self, clan: &Clan) -> impl Iterator<Item = &Clan> + use<'_> {
        // A parent is the older. A recording that says otherwise must not make this go round.
        let parent = |clan: &Clan| self.get(clan.family.parent.filter(|&parent| parent < clan.family.id)?);
        std::iter::successors(parent(clan), move |clan| parent(clan))
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::{Settings, Simulation};

    use super::*;

    #[test]
    fn forgetting_lesser_families_keeps_the_descent_of_the_rest() {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height, settings.family_distance) = (30, 30, 0.0);
        (settings.protozoa.founders, settings.protozoa.death_rate) = (300, 0.002);
        let (mut world, mut all) = (Simulation::new(&settings, 1).unwrap(), Genealogy::default());
        for _ in 0..600 {
            world.step();
            all.count(&world.living_families(), world.cycle());
        }
        let mut fewer = all.clone();
        fewer.keep(all.clans.len() / 2);
        let mut links = 0;
        for (id, clan) in &fewer.clans {
            let line =
                all.ancestors(&all.clans[id]).map(|it| it.family.id).filter(|&id| fewer.get(id).is_some());
            assert!(fewer.ancestors(clan).map(|it| it.family.id).eq(line));
            links += fewer.ancestors(clan).count();
        }
        assert!(links > 0 && fewer.clans.len() == all.clans.len() / 2);
    }
}

//! Every family of a run, and the one that it sprang from.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use tidepool_sim::{
    Cycle, Kind, OrganismId,
    organism::{Extinction, Family},
};

/// About 20 MB. Past this many, the lesser half is forgotten.
const MOST_FAMILIES: usize = 1 << 18;

/// A family over all of its time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FamilyRecord {
    /// As last seen. Its parent is its nearest ancestor that is remembered.
    pub family: Family,
    /// When it was last counted. If it has none living, this is when it died out.
    pub last_seen: Cycle,
    /// Its largest count. It is 0 for one that no row has listed.
    pub peak: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Genealogy {
    records: FxHashMap<OrganismId, FamilyRecord>,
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
        let record =
            self.records.entry(family.id).or_insert(FamilyRecord { family, last_seen: now, peak: 0 });
        family.parent = record.family.parent;
        *record = FamilyRecord { family, last_seen: now, peak: record.peak.max(family.living) };
        if self.records.len() > MOST_FAMILIES {
            self.keep(MOST_FAMILIES / 2);
        }
    }

    /// Those that have ever lived.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        let has_lived = self.has_lived;
        Kind::ALL.iter().copied().filter(move |&kind| has_lived[kind as usize])
    }

    /// In no order.
    pub fn records(&self) -> impl Iterator<Item = &FamilyRecord> {
        self.records.values()
    }

    /// The living come first.
    fn keep(&mut self, most: usize) {
        let kept = self.greatest(most, |record| Some((record.family.living > 0, record.peak)));
        let ids: FxHashSet<OrganismId> = kept.iter().map(|record| record.family.id).collect();
        let adopted = kept.into_iter().map(|mut record| {
            record.family.parent = self.ancestors(&record).map(|it| it.family.id).find(|id| ids.contains(id));
            (record.family.id, record)
        });
        self.records = adopted.collect();
    }

    /// The `most` with the highest scores, of those that have one, with parents before children.
    pub fn greatest<S: Ord>(
        &self,
        most: usize,
        score: impl Fn(&FamilyRecord) -> Option<S>,
    ) -> Vec<FamilyRecord> {
        let mut records: Vec<(Reverse<S>, OrganismId)> =
            self.records.iter().filter_map(|(&id, record)| Some((Reverse(score(record)?), id))).collect();
        if records.len() > most {
            records.select_nth_unstable(most);
            records.truncate(most);
        }
        records.sort_unstable_by_key(|&(_, id)| id);
        records.into_iter().map(|(_, id)| self.records[&id]).collect()
    }

    pub fn get(&self, id: OrganismId) -> Option<&FamilyRecord> {
        self.records.get(&id)
    }

    /// The nearest first.
    pub fn ancestors(&self, record: &FamilyRecord) -> impl Iterator<Item = &FamilyRecord> + use<'_> {
        // A parent is the older. A recording that says otherwise must not make this go round.
        let parent = |record: &FamilyRecord| {
            self.get(record.family.parent.filter(|&parent| parent < record.family.id)?)
        };
        std::iter::successors(parent(record), move |record| parent(record))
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
        (settings.protozoa.energy.chemosynthesis, settings.food.decay) = (0.1, 100.0);
        settings.protozoa.traits.max_ph_effect = 0.0;
        let (mut world, mut all) = (Simulation::new(&settings, 1).unwrap(), Genealogy::default());
        for _ in 0..600 {
            world.step();
            all.count(&world.living_families(), world.cycle());
        }
        let mut fewer = all.clone();
        fewer.keep(all.records.len() / 2);
        let mut links = 0;
        for (id, record) in &fewer.records {
            let line =
                all.ancestors(&all.records[id]).map(|it| it.family.id).filter(|&id| fewer.get(id).is_some());
            assert!(fewer.ancestors(record).map(|it| it.family.id).eq(line));
            links += fewer.ancestors(record).count();
        }
        assert_eq!(fewer.records.len(), all.records.len() / 2);
        assert!(links > 0);
    }
}

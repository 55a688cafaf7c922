//! Chooses the families of a family tree, and gives each a lane.

use std::{
    collections::BTreeMap,
    ops::{Range, RangeInclusive},
};

use tidepool_replay::{FamilyRecord, Genealogy};
use tidepool_sim::{Cycle, OrganismId, Species};

pub(super) struct Lane {
    pub(super) record: FamilyRecord,
    /// The lane of its nearest ancestor that has one, and when its line left that family.
    pub(super) fork: Option<(usize, Cycle)>,
}

/// One page of a tree.
pub(super) struct Page {
    /// From the top. Each comes right after its ancestor or its ancestor's other descendants.
    pub(super) lanes: Vec<Lane>,
    /// The families that it is for, by rank. Its other lanes are their ancestors.
    pub(super) ranks: Range<usize>,
    /// How many families lived in its span.
    pub(super) families: usize,
}

/// At most `most` lanes: the largest families that lived in `span` but for the `first`, and the
/// ancestors at which their lines part.
pub(super) fn page(
    genealogy: &Genealogy,
    species: Species,
    span: &RangeInclusive<Cycle>,
    [first, most]: [usize; 2],
) -> Page {
    let lived = |record: &FamilyRecord| {
        record.family.species == species
            && record.family.born <= *span.end()
            && record.last_seen >= *span.start()
    };
    // Those that last to the end of the span count for more, as they are what the tree leads to.
    let size =
        |record: &FamilyRecord| u64::from(record.peak) * if record.last_seen >= *span.end() { 3 } else { 1 };
    let score = |record: &FamilyRecord| (size(record), record.last_seen.since(record.family.born));
    let mut leading = genealogy.greatest(first + most.max(2), |record| lived(record).then(|| score(record)));
    leading.sort_by_key(|record| std::cmp::Reverse(score(record)));

    let (mut shown, mut on_a_line) = (BTreeMap::new(), rustc_hash::FxHashSet::default());
    let mut ranks = first..first;
    for record in leading.into_iter().skip(first) {
        if shown.len() + 2 > most.max(2) {
            break;
        }
        ranks.end += 1;
        shown.insert(record.family.id, record);
        if on_a_line.insert(record.family.id) {
            let meeting = genealogy.ancestors(&record).find(|it| !on_a_line.insert(it.family.id));
            shown.extend(meeting.filter(|it| lived(it)).map(|it| (it.family.id, *it)));
        }
    }

    let mut children: BTreeMap<Option<OrganismId>, Vec<(Cycle, FamilyRecord)>> = BTreeMap::new();
    for record in shown.values() {
        let mut parted = record.family.born;
        let mut line = genealogy.ancestors(record).inspect(|it| {
            parted = if shown.contains_key(&it.family.id) { parted } else { it.family.born };
        });
        let ancestor = line.find(|it| shown.contains_key(&it.family.id)).map(|it| it.family.id);
        drop(line);
        children.entry(ancestor).or_default().push((parted, *record));
    }
    // The latest to part lies nearest, so that no line crosses a family.
    children.values_mut().for_each(|siblings| siblings.sort_by_key(|&(parted, _)| parted));
    let mut waiting: Vec<Lane> = children
        .remove(&None)
        .into_iter()
        .flatten()
        .rev()
        .map(|(_, record)| Lane { record, fork: None })
        .collect();
    let mut lanes = Vec::new();
    while let Some(lane) = waiting.pop() {
        let own = children.remove(&Some(lane.record.family.id)).into_iter().flatten();
        waiting.extend(own.map(|(parted, record)| Lane { record, fork: Some((lanes.len(), parted)) }));
        lanes.push(lane);
    }
    Page { lanes, ranks, families: genealogy.records().filter(|record| lived(record)).count() }
}

#[cfg(test)]
mod tests {
    use tidepool_replay::Player;
    use tidepool_sim::Simulation;

    use tidepool_sim::Kind;

    use super::*;

    #[test]
    fn each_lane_lived_in_the_span_and_forks_from_a_true_ancestor_above_it() {
        let player = crate::testing::mixed_player(600);
        let genealogy = player.history().chronicle().genealogy();
        let mut forks = 0;
        for (from, to, most) in [(0, 600, 30), (300, 400, 12), (590, 600, 2)] {
            let lanes = page(genealogy, Kind::Things.into(), &(Cycle(from)..=Cycle(to)), [0, most]).lanes;
            assert!((1..=most).contains(&lanes.len()));
            for (at, Lane { record, fork }) in lanes.iter().enumerate() {
                assert!(
                    record.family.born.0 <= to
                        && record.last_seen.0 >= from
                        && record.family.kind == Kind::Things
                );
                let Some((above, parted)) = *fork else { continue };
                let ancestor = lanes[above].record.family;
                assert!(above < at && (ancestor.born..=record.family.born).contains(&parted));
                assert!(genealogy.ancestors(record).any(|it| it.family.id == ancestor.id));
                forks += 1;
            }
        }
        assert!(forks > 0);
    }

    #[test]
    fn its_pages_hold_every_family_that_has_lived_however_briefly_and_however_many() {
        let mut settings = crate::testing::mixed_player(0).world().settings().clone();
        (settings.protozoa.founders, settings.history.interval, settings.family_distance) = (1_500, 100, 0.0);
        let mut player = Player::live(Simulation::new(&settings, 1).unwrap(), None, None);
        let mut all = BTreeMap::new();
        for _ in 0..230 {
            all.extend(player.world().living_families().iter().map(|it| (it.id, it.parent)));
            player.step();
        }
        let (world, mut paged) = (player.world(), BTreeMap::new());
        all.extend(world.living_families().iter().map(|it| (it.id, it.parent)));
        let chronicle = player.history().chronicle().closed_on(world, &world.measure());
        for &kind in Kind::ALL {
            let turn =
                |first| page(chronicle.genealogy(), kind.into(), &(Cycle(0)..=world.cycle()), [first, 25]);
            let next = |last: &Page| (last.ranks.end < last.families).then(|| turn(last.ranks.end));
            let lanes = std::iter::successors(Some(turn(0)), next).flat_map(|page| page.lanes);
            paged.extend(lanes.map(|Lane { record, .. }| (record.family.id, record.family.parent)));
        }
        assert!(all.iter().all(|(id, parent)| paged.get(id) == Some(parent)));
        assert!(
            chronicle.genealogy().records().any(|record| record.peak == 0 && record.family.parent.is_some())
        );
    }
}

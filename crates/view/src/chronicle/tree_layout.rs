//! Chooses the families of a family tree, and gives each a lane.

use std::{collections::BTreeMap, ops::RangeInclusive};

use tidepool_sim::{Cycle, Kind, OrganismId};

use super::genealogy::{Clan, Genealogy};

pub(super) struct Lane {
    pub(super) clan: Clan,
    /// The lane of its nearest ancestor that has one, and when its line left that family.
    pub(super) fork: Option<(usize, Cycle)>,
}

/// At most `most` lanes, from the top: the largest families that lived in `span`, and the ancestors
/// at which their lines part. Each comes right after its ancestor or its ancestor's other descendants.
pub(super) fn lanes(
    genealogy: &Genealogy,
    kind: Kind,
    span: &RangeInclusive<Cycle>,
    most: usize,
) -> Vec<Lane> {
    let lived = |clan: &Clan| {
        clan.family.kind == kind && clan.family.born <= *span.end() && clan.last_seen >= *span.start()
    };
    // Those that last to the end of the span count for more, as they are what the tree leads to.
    let score = |clan: &Clan| u64::from(clan.peak) * if clan.last_seen >= *span.end() { 3 } else { 1 };
    let mut leading = genealogy.greatest(most, |clan| lived(clan).then(|| score(clan)));
    leading.sort_by_key(|clan| std::cmp::Reverse(score(clan)));

    let (mut shown, mut on_a_line) = (BTreeMap::new(), rustc_hash::FxHashSet::default());
    for clan in leading {
        if shown.len() + 2 > most.max(2) {
            break;
        }
        shown.insert(clan.family.id, clan);
        if on_a_line.insert(clan.family.id) {
            let meeting = genealogy.ancestors(&clan).find(|it| !on_a_line.insert(it.family.id));
            shown.extend(meeting.filter(|it| lived(it)).map(|it| (it.family.id, *it)));
        }
    }

    let mut children: BTreeMap<Option<OrganismId>, Vec<(Cycle, Clan)>> = BTreeMap::new();
    for clan in shown.values() {
        let mut parted = clan.family.born;
        let mut line = genealogy.ancestors(clan).inspect(|it| {
            parted = if shown.contains_key(&it.family.id) { parted } else { it.family.born };
        });
        let ancestor = line.find(|it| shown.contains_key(&it.family.id)).map(|it| it.family.id);
        drop(line);
        children.entry(ancestor).or_default().push((parted, *clan));
    }
    // The latest to part lies nearest, so that no line crosses a family.
    children.values_mut().for_each(|siblings| siblings.sort_by_key(|&(parted, _)| parted));
    let mut waiting: Vec<Lane> = children
        .remove(&None)
        .into_iter()
        .flatten()
        .rev()
        .map(|(_, clan)| Lane { clan, fork: None })
        .collect();
    let mut lanes = Vec::new();
    while let Some(lane) = waiting.pop() {
        let own = children.remove(&Some(lane.clan.family.id)).into_iter().flatten();
        waiting.extend(own.map(|(parted, clan)| Lane { clan, fork: Some((lanes.len(), parted)) }));
        lanes.push(lane);
    }
    lanes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lane_lived_in_the_span_and_forks_from_a_true_ancestor_above_it() {
        let (player, mut genealogy) = (crate::testing::mixed_player(600), Genealogy::default());
        player.history().rows().iter().for_each(|row| genealogy.add(row));
        let mut forks = 0;
        for (from, to, most) in [(0, 600, 30), (300, 400, 12), (590, 600, 2)] {
            let lanes = lanes(&genealogy, Kind::Things, &(Cycle(from)..=Cycle(to)), most);
            assert!((1..=most).contains(&lanes.len()));
            for (at, Lane { clan, fork }) in lanes.iter().enumerate() {
                assert!(
                    clan.family.born.0 <= to && clan.last_seen.0 >= from && clan.family.kind == Kind::Things
                );
                let Some((above, parted)) = *fork else { continue };
                let ancestor = lanes[above].clan.family;
                assert!(above < at && (ancestor.born..=clan.family.born).contains(&parted));
                assert!(genealogy.ancestors(clan).any(|it| it.family.id == ancestor.id));
                forks += 1;
            }
        }
        assert!(forks > 0);
    }
}

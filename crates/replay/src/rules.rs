//! Which cycles of a run ran under which version of the rules.

use std::{fmt, ops::RangeInclusive};

use serde::{Deserialize, Serialize};
use tidepool_sim::{Cycle, RULES_VERSION};

/// The rules versions of a run. It has several if another version of Tidepool has continued it.
///
/// A program has one version of the rules, and can recompute only the cycles that ran under those.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    #[serde(rename = "rules_version")]
    first: u32,
    #[serde(rename = "rules_changes", default, skip_serializing_if = "Vec::is_empty")]
    changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Change {
    after: Cycle,
    rules_version: u32,
}

/// This program's, from cycle 0 on.
impl Default for Rules {
    fn default() -> Self {
        Self::only(RULES_VERSION)
    }
}

impl Rules {
    pub(crate) fn only(version: u32) -> Self {
        Self { first: version, changes: Vec::new() }
    }

    /// The version under which `cycle` ran. Cycle 0 is the making of the world.
    pub fn at(&self, cycle: Cycle) -> u32 {
        let last_change = self.changes.iter().rfind(|change| change.after < cycle);
        last_change.map_or(self.first, |change| change.rules_version)
    }

    /// Whether all of `cycles` ran under this program's rules.
    pub fn can_recompute(&self, cycles: RangeInclusive<Cycle>) -> bool {
        self.last_of_other_rules(cycles).is_none()
    }

    /// The last of `cycles` that ran under other rules than this program's.
    pub(crate) fn last_of_other_rules(&self, cycles: RangeInclusive<Cycle>) -> Option<Cycle> {
        let ends = self.changes.iter().map(|change| change.after).chain([*cycles.end()]);
        ends.filter(|end| cycles.contains(end) && self.at(*end) != RULES_VERSION).max()
    }

    /// Those of the same run up to `cycle`, if this program goes on from there.
    pub fn continued_after(&self, cycle: Cycle) -> Self {
        let earlier = self.changes.iter().copied().filter(|change| change.after < cycle);
        let change = Change { after: cycle, rules_version: RULES_VERSION };
        let changes = earlier.chain((self.at(cycle) != RULES_VERSION).then_some(change)).collect();
        Self { first: self.first, changes }
    }

    /// Each version, with the first cycle that ran under it.
    pub fn versions(&self) -> impl Iterator<Item = (Cycle, u32)> {
        let later = self.changes.iter().map(|change| (change.after.plus(1), change.rules_version));
        std::iter::once((Cycle(0), self.first)).chain(later)
    }
}

/// "1", or "1 up to cycle 250, then 2".
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.first)?;
        self.changes
            .iter()
            .try_for_each(|it| write!(f, " up to cycle {}, then {}", it.after, it.rules_version))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn continuing_keeps_the_rules_of_the_past_and_only_todays_cycles_can_be_recomputed(
            versions in prop::collection::vec(RULES_VERSION - 1..=RULES_VERSION + 1, 1..5),
            (cut, first, last) in (0..20u64, 0..20u64, 0..20u64),
        ) {
            let change = |(at, &rules_version)| Change { after: Cycle(at as u64 * 4), rules_version };
            let old = Rules { first: versions[0], changes: versions[1..].iter().enumerate().map(change).collect() };
            let new = old.continued_after(Cycle(cut));
            for cycle in (0..25).map(Cycle) {
                prop_assert_eq!(new.at(cycle), if cycle.0 <= cut { old.at(cycle) } else { RULES_VERSION });
            }
            let all_todays = (first..=last).all(|cycle| new.at(Cycle(cycle)) == RULES_VERSION);
            prop_assert_eq!(new.can_recompute(Cycle(first)..=Cycle(last)), all_todays);
        }
    }
}

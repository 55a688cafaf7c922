//! A plan that has grown by replicates or values, in a folder whose runs keep their numbers.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Plan;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Growth {
    /// Of the plan as it first was, which the results of every run repeat.
    pub(super) plan_hash: String,
    /// How many conditions and replicates it had before each time that it grew.
    stages: Vec<[u32; 2]>,
    /// For each condition, the place of its value on each axis.
    conditions: Vec<Vec<usize>>,
}

impl Growth {
    /// Each stage numbers its further replicates first, and then its further conditions.
    pub(super) fn place(growth: Option<&Self>, size: [u32; 2], run: u32) -> (u32, u32) {
        let stages = || growth.into_iter().flat_map(|it| it.stages.iter().copied());
        let [conditions, replicates] = stages().rfind(|[c, r]| c * r <= run).unwrap_or_default();
        let [_, all] = stages().find(|[c, r]| c * r > run).unwrap_or(size);
        let (rest, more) = (run - conditions * replicates, all - replicates);
        match rest.checked_sub(conditions * more) {
            None => (rest / more, replicates + rest % more),
            Some(rest) => (conditions + rest / all, rest % all),
        }
    }

    pub(super) fn choices(&self, condition: u32) -> Vec<usize> {
        self.conditions[condition as usize].clone()
    }
}

impl Plan {
    /// Whether what was read of it can be relied on.
    pub(super) fn is_sound(&self) -> bool {
        let fits = |choices: &Vec<usize>| {
            choices.len() == self.axes.len()
                && choices.iter().zip(&self.axes).all(|(&at, axis)| at < axis.values.len())
        };
        let is_growth = |Growth { stages, conditions, .. }: &Growth| {
            let sizes = stages.iter().copied().chain([[self.conditions(), self.replicates]]);
            sizes.is_sorted_by(|a, b| a[0] <= b[0] && a[1] <= b[1])
                && conditions.len() == self.conditions() as usize
                && conditions.iter().all(fits)
        };
        self.axes.iter().all(|axis| [0, axis.values.len()].contains(&axis.patches.len()))
            && self.growth.as_ref().is_none_or(is_growth)
    }

    /// The same plan, numbered as a folder has the `stored` one, which has `plan_hash`. An error names the part that
    /// does not hold all of the stored one's.
    pub(super) fn grown_from(mut self, stored: &Self, plan_hash: &str) -> Result<Self, &'static str> {
        if self.replicates < stored.replicates {
            return Err("replicates");
        } else if !self.axes.iter().map(|it| &it.key).eq(stored.axes.iter().map(|it| &it.key)) {
            return Err("vary");
        }
        let moves = stored.axes.iter().zip(&self.axes).map(|(old, new)| {
            let find = |at: usize| {
                new.values
                    .iter()
                    .position(|it| *it == old.values[at])
                    .filter(|&to| new.patches.get(to) == old.patches.get(at))
            };
            let part = if old.key == super::Axis::NAMED { "conditions" } else { "vary" };
            (0..old.values.len()).map(find).collect::<Option<Vec<usize>>>().ok_or(part)
        });
        let moves = moves.collect::<Result<Vec<_>, _>>()?;
        if self.runs() == stored.runs() {
            return Ok(stored.clone());
        }
        let moved = |condition| {
            Vec::from_iter(stored.choices(condition).into_iter().zip(&moves).map(|(at, to)| to[at]))
        };
        let mut conditions = Vec::from_iter((0..stored.conditions()).map(moved));
        let known = BTreeSet::from_iter(conditions.clone());
        conditions.extend((0..self.conditions()).map(|it| self.choices(it)).filter(|it| !known.contains(it)));
        let earlier = stored.growth.iter().flat_map(|it| it.stages.iter().copied());
        let stages = earlier.chain([[stored.conditions(), stored.replicates]]).collect();
        self.growth = Some(Growth { plan_hash: plan_hash.into(), stages, conditions });
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_keeps_its_number_and_seed_as_a_plan_grows_and_none_is_missed() {
        let plan = |widths: &str, replicates: u32| {
            let text = format!(
                r#"(vary: {{"world.width": {widths}, "world.bounded": [true, false]}}, replicates: {replicates}, independent_seeds: true)"#
            );
            Plan::read(&[], "", text.as_bytes()).unwrap()
        };
        let runs = |plan: &Plan| {
            Vec::from_iter(
                (0..plan.runs())
                    .map(|run| (plan.describe(plan.place(run).0), plan.place(run).1, plan.seed_of(run))),
            )
        };
        let mut stored = plan("[20, 40]", 2);
        for (widths, replicates) in
            [("[20, 40]", 3), ("[40, 30, 20]", 3), ("[10, 20, 30, 40]", 5), ("[10, 20, 30, 40]", 5)]
        {
            let grown = plan(widths, replicates).grown_from(&stored, "").unwrap();
            assert!(grown.is_sound() && runs(&grown).starts_with(&runs(&stored)));
            assert_eq!(
                BTreeSet::from_iter(runs(&grown)),
                BTreeSet::from_iter(runs(&plan(widths, replicates)))
            );
            stored = grown;
        }
        assert_eq!(BTreeSet::from_iter(runs(&stored).into_iter().map(|run| run.2)).len(), 40);
        assert_eq!(plan("[10, 20, 30]", 9).grown_from(&stored, ""), Err("vary"));
    }
}

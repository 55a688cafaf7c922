//! What the reader of a sweep's figures must know of the runs behind them.

use std::collections::BTreeMap;

use serde_json::Value;
use tidepool_sim::RULES_VERSION;

use super::html::{self, Html, html};
use crate::sweep::{Folder, Results, Stored, Tally};

pub(super) struct Caveats<'a> {
    folder: &'a Folder,
    tally: Tally,
    not_run: u32,
    foreign: u32,
    partial: u32,
    /// How many runs of each condition fell short, and how the first of them did.
    shortfalls: BTreeMap<u32, (u32, String)>,
    /// The last hash of each run that has one.
    hashes: BTreeMap<u32, String>,
}

impl<'a> Caveats<'a> {
    pub(super) fn new(folder: &'a Folder) -> Self {
        let (tally, shortfalls, hashes) = (Tally::none_of(&folder.plan), BTreeMap::new(), BTreeMap::new());
        Self { folder, tally, not_run: 0, foreign: 0, partial: 0, shortfalls, hashes }
    }

    /// Gives the results of `run`, if they count.
    pub(super) fn take_in(&mut self, run: u32) -> Option<Results> {
        let stored = self.folder.stored(run);
        match stored {
            Stored::Nothing => self.not_run += 1,
            Stored::Foreign => self.foreign += 1,
            Stored::Partial(_) => self.partial += 1,
            Stored::Whole(_) => {}
        }
        let results = self.folder.counted(stored)?;
        self.tally.count(&results);
        let text = |column: &str| results.get(column).and_then(Value::as_str).filter(|it| !it.is_empty());
        if let Some(how) = text("shortfalls") {
            self.shortfalls.entry(self.folder.plan.place(run).0).or_insert_with(|| (0, how.into())).0 += 1;
        }
        self.hashes.extend(text("hash").map(|hash| (run, hash.into())));
        Some(results)
    }

    pub(super) fn html(&self) -> Html {
        let plan = &self.folder.plan;
        let partial = if plan.rules_version == RULES_VERSION {
            "are left out, as their history or recording is gone or is another run's; the sweep does them again"
        } else {
            "are counted although their history or recording is gone or is another run's, as they cannot be done again"
        };
        let fates = [
            (self.tally.failed, "failed; results.csv says why"),
            (self.not_run, "have not been run yet"),
            (self.foreign, "are left out, as their results are damaged or foreign to this sweep"),
            (self.partial, partial),
            (self.tally.fell_short, "fell short of their treatment, and are in the figures all the same"),
        ];
        let fates = fates.into_iter().filter(|&(count, _)| count > 0);
        let mut notes = Vec::from_iter(fates.map(|(count, fate)| format!("{count} of the runs {fate}")));
        if plan.rules_version != RULES_VERSION {
            notes.push(format!(
                "these runs are of rules version {}, and this program has version {RULES_VERSION}, under which the plan gives other results",
                plan.rules_version
            ));
        }
        if let Ok(settings) = plan.settings_of(0) {
            if plan.is_of_0_1() && !settings.schedule.interventions().is_empty() {
                notes.push("version 0.1.0 did not store whether the interventions took place".into());
            }
            notes.extend(plan.overridden(&settings).into_iter().map(|(key, cycle)| {
                format!("an intervention makes `{key}` the same in all conditions from cycle {cycle} on")
            }));
        }
        let idle = plan.axes.iter().enumerate().filter(|&(axis, _)| self.changed_nothing(axis));
        notes.extend(
            idle.map(|(_, axis)| format!("every value of `{}` ended in the very same worlds", axis.key)),
        );
        html!("{}{}", html::warnings(notes), self.shortfalls_table())
    }

    /// Whether all runs that differ only in `axis` have one hash, and there are such runs.
    fn changed_nothing(&self, axis: usize) -> bool {
        let (plan, mut firsts) = (&self.folder.plan, BTreeMap::new());
        let all_alike = self.hashes.iter().all(|(run, hash)| {
            let mut others = plan.choices(plan.place(*run).0);
            others.remove(axis);
            *firsts.entry((others, plan.place(*run).1)).or_insert(hash) == hash
        });
        all_alike
            && self.hashes.len() == firsts.len() * plan.axes[axis].values.len()
            && firsts.len() < self.hashes.len()
    }

    fn shortfalls_table(&self) -> Html {
        if self.shortfalls.is_empty() {
            return Html::default();
        }
        let plan = &self.folder.plan;
        let row = |(&condition, (runs, how)): (&u32, &(u32, String))| {
            vec![plan.describe(condition), format!("{runs} of {}", plan.replicates), how.clone()]
        };
        html::table(
            &["Condition", "Runs that fell short", "In the first of them"],
            self.shortfalls.iter().map(row),
        )
    }
}

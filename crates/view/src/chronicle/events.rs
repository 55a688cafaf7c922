//! Notable events: extinctions, sweeps, crashes and records.

use egui::Color32;
use tidepool_sim::{Cycle, Kind, OrganismId, history::Row};

use crate::theme::{self, Tones};

/// Past this many, the oldest of the least notable goes.
const MOST_EVENTS: usize = 120;
/// In a smaller population, sweeps and crashes are mere chance.
const CROWD: u64 = 30;
/// The share of its kind at which a family has swept.
const SWEPT: f64 = 0.6;
/// A record counts if it beats the last one that counted by this factor.
const RECORD: f64 = 1.25;

/// From the least notable up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Crash,
    Record,
    Sweep,
    Extinction,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Event {
    pub(crate) cycle: Cycle,
    pub(crate) text: String,
    sort: Sort,
}

impl Event {
    pub(crate) fn colour(&self, tones: &Tones) -> Color32 {
        match self.sort {
            Sort::Crash => tones.warning,
            Sort::Record => tones.good,
            Sort::Sweep => tones.strong,
            Sort::Extinction => tones.bad,
        }
    }
}

#[derive(Default)]
pub(super) struct Watch {
    pub(super) events: Vec<Event>,
    kinds: [Fortunes; Kind::ALL.len()],
}

impl Watch {
    pub(super) fn add(&mut self, row: &Row) {
        for (&kind, fortunes) in Kind::ALL.iter().zip(&mut self.kinds) {
            let families: Vec<_> = row
                .families
                .iter()
                .filter(|it| it.kind == kind)
                .map(|it| (it.id, it.living.into()))
                .collect();
            fortunes.add(kind, row.population.of(kind), &families, &mut |sort, text| {
                self.events.push(Event { cycle: row.cycle, text, sort });
            });
        }
        while self.events.len() > MOST_EVENTS {
            let least = (0..self.events.len() / 2).min_by_key(|&at| self.events[at].sort);
            self.events.remove(least.unwrap_or(0));
        }
    }
}

/// What is remembered of one kind.
#[derive(Default)]
struct Fortunes {
    living: u64,
    /// The most since the last crash.
    height: u64,
    /// The most ever, and the most when that was last told.
    record: [u64; 2],
    /// The families that have swept, and still live.
    rulers: Vec<OrganismId>,
}

impl Fortunes {
    fn add(
        &mut self,
        kind: Kind,
        living: u64,
        families: &[(OrganismId, u64)],
        tell: &mut dyn FnMut(Sort, String),
    ) {
        let (before, name) = (std::mem::replace(&mut self.living, living), kind.plural());
        if living == 0 {
            if before > 0 {
                tell(Sort::Extinction, format!("The {name} have died out"));
            }
            (self.height, self.rulers) = Default::default();
            return;
        }
        self.height = self.height.max(living);
        if self.height >= CROWD && living * 3 <= self.height {
            tell(
                Sort::Crash,
                format!("The {name} crash from {} to {}", theme::count(self.height), theme::count(living)),
            );
            self.height = living;
        }
        let [most, told] = &mut self.record;
        *most = living.max(*most);
        if before == 0 {
            *told = *most;
        } else if *most >= CROWD && *most as f64 >= *told as f64 * RECORD && living * 20 < *most * 19 {
            // Only now is it known to have been a peak.
            tell(Sort::Record, format!("The {name} have peaked at a record {}", theme::count(*most)));
            *told = *most;
        }

        for gone in self.rulers.extract_if(.., |ruler| families.iter().all(|(id, _)| id != ruler)) {
            tell(Sort::Extinction, format!("Family #{gone}, which once led the {name}, has died out"));
        }
        let leader =
            families.iter().find(|&&(_, count)| living >= CROWD && count as f64 >= living as f64 * SWEPT);
        if let Some(&(id, count)) = leader.filter(|(id, _)| !self.rulers.contains(id)) {
            tell(Sort::Sweep, format!("Family #{id} sweeps: it is {}% of the {name}", count * 100 / living));
            self.rulers.push(id);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each row has the sizes of families 0 and 1.
    fn story(rows: &[[u64; 2]]) -> Vec<(usize, Sort)> {
        let (mut fortunes, mut told) = (Fortunes::default(), Vec::new());
        for (at, sizes) in rows.iter().enumerate() {
            let families: Vec<_> = (0..).map(OrganismId).zip(*sizes).filter(|&(_, size)| size > 0).collect();
            fortunes.add(Kind::Things, sizes.iter().sum(), &families, &mut |sort, _| told.push((at, sort)));
        }
        told
    }

    #[test]
    fn a_steady_world_has_no_events() {
        assert_eq!(story(&[[50, 50], [55, 52], [48, 45], [56, 55], [50, 50]]), []);
    }

    #[test]
    fn a_sweep_is_told_once_and_so_is_the_end_of_the_family_that_swept() {
        let told = story(&[[50, 50], [70, 30], [50, 50], [80, 20], [0, 100], [0, 100]]);
        assert_eq!(told, [(1, Sort::Sweep), (4, Sort::Extinction), (4, Sort::Sweep)]);
    }

    #[test]
    fn a_record_is_told_once_it_has_peaked_and_then_the_crash_and_the_extinction() {
        let told = story(&[[50, 50], [100, 100], [200, 200], [150, 150], [60, 60], [50, 50], [0, 0], [0, 0]]);
        assert_eq!(told, [(3, Sort::Record), (4, Sort::Crash), (6, Sort::Extinction)]);
    }
}

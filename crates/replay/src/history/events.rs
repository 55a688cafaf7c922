//! Notable events: extinctions, sweeps, crashes and records.

use tidepool_sim::{Cycle, Kind, OrganismId, history::Row, organism::Extinction};

/// Past this many, the oldest of the least notable goes.
const MOST_EVENTS: usize = 120;
/// In a smaller population, sweeps and crashes are mere chance.
const CROWD: u64 = 30;
/// The share of its kind at which a family has swept.
const SWEPT: f64 = 0.6;
/// A record counts if it beats the last one that counted by this factor.
const RECORD: f64 = 1.25;

/// What befell a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Crash {
        from: u64,
        to: u64,
    },
    Record(u64),
    Sweep {
        family: OrganismId,
        percent: u64,
    },
    /// Of a family that had swept.
    FamilyExtinction(OrganismId),
    Extinction,
}

impl Happening {
    fn notability(self) -> u8 {
        match self {
            Self::Crash { .. } => 0,
            Self::Record(_) => 1,
            Self::Sweep { .. } => 2,
            Self::FamilyExtinction(_) | Self::Extinction => 3,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// The world of this cycle shows it.
    pub cycle: Cycle,
    /// Of the row that brought it to light. A peak is known only once it has passed.
    pub noticed: Cycle,
    pub kind: Kind,
    pub what: Happening,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Watch {
    pub(super) events: Vec<Event>,
    kinds: [Trend; Kind::ALL.len()],
}

impl Watch {
    pub(super) fn add_extinction(&mut self, Extinction { family, cycle, .. }: &Extinction) {
        self.kinds[family.kind as usize].end_family(family.id, [family.born.min(*cycle), *cycle]);
    }

    pub(super) fn add_row(&mut self, row: &Row) {
        for (&kind, trend) in Kind::ALL.iter().zip(&mut self.kinds) {
            let own = row.families.iter().filter(|it| it.kind == kind);
            let families = Vec::from_iter(own.map(|it| (it.id, it.born, it.living.into())));
            trend.add(row.cycle, row.population.of(kind), &families, &mut |cycle, what| {
                let at = self.events.partition_point(|event| event.cycle <= cycle);
                self.events.insert(at, Event { cycle, noticed: row.cycle, kind, what });
            });
        }
        while self.events.len() > MOST_EVENTS {
            let least = (0..self.events.len() / 2).min_by_key(|&at| self.events[at].what.notability());
            self.events.remove(least.unwrap_or(0));
        }
    }
}

/// A living family's id, birth and size.
type Count = (OrganismId, Cycle, u64);

/// What is remembered of one kind.
#[derive(Clone, Debug, Default, PartialEq)]
struct Trend {
    living: u64,
    /// The most since the last crash.
    height: u64,
    /// The most ever, and when that was.
    record: (u64, Cycle),
    /// The most when a record was last told.
    told: u64,
    /// The families that have swept and lived at the last row, each with its end if that has come.
    leaders: Vec<(OrganismId, Option<Cycle>)>,
    /// The stretches that were lived through by families that have ended since the last row, in order.
    lived: Vec<[Cycle; 2]>,
}

impl Trend {
    fn end_family(&mut self, id: OrganismId, [mut born, end]: [Cycle; 2]) {
        self.leaders.iter_mut().filter(|leader| leader.0 == id).for_each(|leader| leader.1 = Some(end));
        while let Some([earlier, _]) = self.lived.pop_if(|[_, until]| *until >= born) {
            born = born.min(earlier);
        }
        self.lived.push([born, end]);
    }

    fn add(&mut self, now: Cycle, living: u64, families: &[Count], tell: &mut dyn FnMut(Cycle, Happening)) {
        let before = std::mem::replace(&mut self.living, living);
        let lists_all = families.iter().map(|&(.., size)| size).sum::<u64>() == living;
        self.find_records(now, before, tell);
        self.find_crashes(now, tell);
        self.find_sweeps(now, families, lists_all, tell);

        // The kind died out wherever a stretch ends before any of today's families began.
        let oldest = families.iter().map(|&(_, born, _)| born).min().unwrap_or(Cycle::LIMIT);
        let lived = std::mem::take(&mut self.lived);
        for &[_, end] in lived.iter().filter(|&&[_, end]| lists_all && end < oldest) {
            tell(end, Happening::Extinction);
        }
        // A recording need not hold the ends of families.
        if lived.is_empty() && living == 0 && before > 0 {
            tell(now, Happening::Extinction);
        }
    }

    fn find_records(&mut self, now: Cycle, before: u64, tell: &mut dyn FnMut(Cycle, Happening)) {
        if self.living > self.record.0 {
            self.record = (self.living, now);
        }
        let (most, when) = self.record;
        if before == 0 {
            self.told = most;
        } else if most >= CROWD && most as f64 >= self.told as f64 * RECORD && self.living * 20 < most * 19 {
            tell(when, Happening::Record(most));
            self.told = most;
        }
    }

    fn find_crashes(&mut self, now: Cycle, tell: &mut dyn FnMut(Cycle, Happening)) {
        self.height = if self.living == 0 { 0 } else { self.height.max(self.living) };
        if self.height >= CROWD && self.living * 3 <= self.height {
            tell(now, Happening::Crash { from: self.height, to: self.living });
            self.height = self.living;
        }
    }

    fn find_sweeps(
        &mut self,
        now: Cycle,
        families: &[Count],
        lists_all: bool,
        tell: &mut dyn FnMut(Cycle, Happening),
    ) {
        let (living, is_listed) = (self.living, |id| families.iter().any(|family| family.0 == id));
        for (id, end) in
            self.leaders.extract_if(.., |(id, end)| end.is_some() || (lists_all && !is_listed(*id)))
        {
            if living > 0 {
                tell(end.unwrap_or(now), Happening::FamilyExtinction(id));
            }
        }
        let leader =
            families.iter().find(|&&(.., size)| living >= CROWD && size as f64 >= living as f64 * SWEPT);
        if let Some(&(family, _, size)) = leader.filter(|new| self.leaders.iter().all(|old| old.0 != new.0)) {
            tell(now, Happening::Sweep { family, percent: size * 100 / living });
            self.leaders.push((family, None));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Happening::*, *};

    /// Each row has the sizes of families 0 and 1.
    fn story(rows: &[[u64; 2]]) -> Vec<(u64, Happening)> {
        let (mut trend, mut told) = (Trend::default(), Vec::new());
        for (now, sizes) in (0..).zip(rows) {
            let families = (0..).zip(*sizes).map(|(id, size)| (OrganismId(id), Cycle(0), size));
            let families = Vec::from_iter(families.filter(|&(.., size)| size > 0));
            trend.add(Cycle(now), sizes.iter().sum(), &families, &mut |cycle, what| {
                told.push((cycle.0, what))
            });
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
        let sweep = |id, percent| Sweep { family: OrganismId(id), percent };
        assert_eq!(told, [(1, sweep(0, 70)), (4, FamilyExtinction(OrganismId(0))), (4, sweep(1, 100))]);
    }

    #[test]
    fn a_record_points_at_its_peak_and_is_followed_by_the_crash_and_the_extinction() {
        let told = story(&[[50, 50], [100, 100], [200, 200], [150, 150], [60, 60], [50, 50], [0, 0], [0, 0]]);
        assert_eq!(told, [(2, Record(400)), (4, Crash { from: 400, to: 120 }), (6, Extinction)]);
    }

    #[test]
    fn each_extinction_between_two_rows_has_its_own_cycle() {
        let (mut trend, mut told) = (Trend::default(), Vec::new());
        for life in [[2, 3], [0, 5], [8, 9], [9, 11], [14, 17]] {
            trend.end_family(OrganismId(1), life.map(Cycle));
        }
        trend.add(Cycle(20), 1, &[(OrganismId(9), Cycle(16), 1)], &mut |cycle, what| {
            told.push((cycle.0, what))
        });
        assert_eq!(told, [(5, Extinction), (11, Extinction)]);
    }
}

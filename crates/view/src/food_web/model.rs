//! What the ledger and the census say of a stretch of the run.

use std::collections::VecDeque;

use tidepool_sim::{Account, Cause, Cycle, Flow, Kind, Simulation, organism::DeathCause};

/// "Lately" is about this many cycles, read this often.
const LATELY: u64 = 1_000;
const STEP: u64 = 100;

/// The totals at one cycle.
#[derive(Default)]
struct Reading {
    cycle: Cycle,
    flows: Vec<Flow>,
    deaths: Vec<(Kind, DeathCause, u64)>,
}

impl Reading {
    fn of(world: &Simulation) -> Self {
        let deaths = |&kind: &Kind| world.deaths(kind).map(move |(cause, count)| (kind, cause, count));
        Self {
            cycle: world.cycle(),
            flows: world.ledger().flows().collect(),
            deaths: Kind::ALL.iter().flat_map(deaths).collect(),
        }
    }
}

/// Readings of the cycles that were shown just before this one.
#[derive(Default)]
pub(super) struct Memory(VecDeque<Reading>);

/// Energy that goes one way, in each cycle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Strand {
    pub(super) from: Account,
    pub(super) to: Account,
    pub(super) cause: Cause,
    pub(super) rate: f64,
}

pub(super) struct Web {
    pub(super) since: Cycle,
    /// The largest first.
    pub(super) strands: Vec<Strand>,
    pub(super) deaths: Vec<(Kind, DeathCause, u64)>,
}

impl Memory {
    pub(super) fn note(&mut self, world: &Simulation) {
        let now = world.cycle();
        self.0.retain(|reading| reading.cycle <= now);
        if self.0.back().is_none_or(|last| now.since(last.cycle) >= STEP) {
            self.0.push_back(Reading::of(world));
        }
        while self.0.get(1).is_some_and(|next| now.since(next.cycle) >= LATELY) {
            self.0.pop_front();
        }
    }

    /// It covers the whole run if asked to, or if nothing earlier was shown.
    pub(super) fn web(&self, world: &Simulation, whole_run: bool) -> Web {
        let (start, now) = (Reading::default(), Reading::of(world));
        let then = self.0.front().filter(|then| !whole_run && then.cycle < now.cycle).unwrap_or(&start);
        let cycles = now.cycle.since(then.cycle).max(1) as f64;
        let strand = |flow: &Flow| {
            let (from, to, cause) = (flow.from, flow.to, flow.cause);
            let before = then.flows.iter().find(|it| (it.from, it.to, it.cause) == (from, to, cause));
            Strand { from, to, cause, rate: (flow.units() - before.map_or(0.0, Flow::units)) / cycles }
        };
        let flowing =
            |strand: &Strand| strand.rate > 0.0 && ![Cause::Founding, Cause::Birth].contains(&strand.cause);
        let mut strands: Vec<Strand> = now.flows.iter().map(strand).filter(flowing).collect();
        strands.sort_by(|a, b| b.rate.total_cmp(&a.rate));
        let since_then = |&(kind, cause, count): &(Kind, DeathCause, u64)| {
            let before = then.deaths.iter().find(|it| (it.0, it.1) == (kind, cause)).map_or(0, |it| it.2);
            (count > before).then(|| (kind, cause, count - before))
        };
        Web { since: then.cycle, strands, deaths: now.deaths.iter().filter_map(since_then).collect() }
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Settings;

    use super::*;

    #[test]
    fn lately_is_the_last_thousand_cycles_and_after_a_seek_back_the_whole_run() {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height, settings.protozoa.founders) = (12, 12, 30);
        (settings.food.fall_rate, settings.food.decay, settings.protozoa.death_rate) = (1.0, 100.0, 1.0);
        let (mut world, mut memory) = (Simulation::new(&settings, 1).unwrap(), Memory::default());
        let mut fallen = Vec::new();
        for _ in 0..1_500 {
            memory.note(&world);
            fallen.push(world.ledger().total(Cause::FoodDrop));
            world.step();
        }
        memory.note(&world);
        let (lately, whole) = (memory.web(&world, false), memory.web(&world, true));
        let rate = lately.strands.iter().find(|it| it.cause == Cause::FoodDrop).unwrap().rate;
        assert_eq!(
            (lately.since.0, rate),
            (500, (world.ledger().total(Cause::FoodDrop) - fallen[500]) / 1_000.0)
        );
        assert_eq!([lately, whole].map(|web| web.deaths.iter().map(|it| it.2).sum::<u64>()), [0, 30]);

        let mut earlier = Simulation::new(&settings, 1).unwrap();
        earlier.run_to(Cycle(40));
        memory.note(&earlier);
        assert_eq!(memory.web(&earlier, false).since, Cycle(0));
    }
}

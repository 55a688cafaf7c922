//! What the ledger and the census say of a stretch of the run.

use std::time::Duration;

use tidepool_replay::Player;
use tidepool_sim::{Account, Cause, Cycle, Flow, Internal, Simulation, Species, organism::DeathCause};

use crate::rerun::Rerun;

/// "Lately" is at least this many cycles, from a multiple of the step, where a snapshot usually is.
const LATELY: u64 = 1_000;
const STEP: u64 = 100;

/// The totals at one cycle.
#[derive(Default)]
struct Reading {
    cycle: Cycle,
    flows: Vec<Flow>,
    deaths: Vec<(Species, DeathCause, u64)>,
}

impl Reading {
    fn of(world: &Simulation) -> Self {
        let deaths = |species| world.deaths_of(species).map(move |(cause, count)| (species, cause, count));
        Self {
            cycle: world.cycle(),
            flows: world.ledger().flows().collect(),
            deaths: world.settings().species.all().flat_map(deaths).collect(),
        }
    }
}

/// The totals where "lately" begins. It is good for one revision of the player.
#[derive(Default)]
pub(super) struct Lately {
    /// The cycle that was last asked for, and its reading.
    start: (Cycle, Reading),
    rerun: Rerun,
}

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
    pub(super) deaths: Vec<(Species, DeathCause, u64)>,
}

impl Lately {
    /// Works for about `budget` on finding where it begins for the shown cycle. Says whether it has.
    pub(super) fn keep_up(&mut self, player: &mut Player, budget: Duration) -> bool {
        let wanted = Cycle(player.world().cycle().0.saturating_sub(LATELY) / STEP * STEP);
        if wanted == Cycle(0) {
            self.start = Default::default();
        } else if wanted != self.start.0
            && let Some(world) = self.rerun.reach(player, wanted, budget)
        {
            self.start = (wanted, Reading::of(&world));
        }
        wanted == self.start.0
    }

    pub(super) fn web(&self, world: &Simulation) -> Option<Web> {
        (self.start.0 <= world.cycle()).then(|| Web::between(&self.start.1, &Reading::of(world)))
    }
}

impl Web {
    pub(super) fn of_the_whole_run(world: &Simulation) -> Self {
        Self::between(&Reading::default(), &Reading::of(world))
    }

    fn between(then: &Reading, now: &Reading) -> Self {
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
        let since_then = |&(species, cause, count): &(Species, DeathCause, u64)| {
            let before = then.deaths.iter().find(|it| (it.0, it.1) == (species, cause)).map_or(0, |it| it.2);
            (count > before).then(|| (species, cause, count - before))
        };
        Self { since: then.cycle, strands, deaths: now.deaths.iter().filter_map(since_then).collect() }
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Settings;

    use super::*;

    #[test]
    fn lately_is_the_last_thousand_cycles_whatever_was_shown_before() {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height, settings.protozoa.founders) = (12, 12, 30);
        (settings.food.fall_rate, settings.food.decay, settings.protozoa.death_rate) = (1.0, 100.0, 1.0);
        settings.recording.checkpoint_interval = 170;
        let mut player = Player::live(Simulation::new(&settings, 1).unwrap(), None, None);
        let (mut lately, mut fallen) = (Lately::default(), Vec::new());
        for _ in 0..=1_575 {
            fallen.push(player.world().ledger().total(Cause::FoodDrop));
            player.step();
        }
        for (now, since, deaths) in
            [(1_575, 500, 0), (40, 0, 30), (1_100, 100, 0), (1_099, 0, 30), (1_575, 500, 0)]
        {
            player.seek(Cycle(now));
            while player.seeking().is_some() {
                player.step();
            }
            while !lately.keep_up(&mut player, Duration::ZERO) {}
            let web = lately.web(player.world()).unwrap();
            let rate = web.strands.iter().find(|it| it.cause == Cause::FoodDrop).unwrap().rate;
            let expected = (fallen[now as usize] - fallen[since as usize]) / (now - since) as f64;
            assert_eq!(
                (web.since.0, rate, web.deaths.iter().map(|it| it.2).sum::<u64>()),
                (since, expected, deaths)
            );
        }
    }
}

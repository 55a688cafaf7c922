//! The genomes of an organism's ancestors, found by going back through its run a little at a time.

use std::io::{Read, Seek};

use tidepool_replay::{Player, Recording};
use tidepool_sim::{Cycle, Internal, OrganismId, Simulation, genome::Genome, organism::Identity};

/// A run whose earlier worlds can be had.
pub trait Past {
    /// The world of a snapshot at or shortly before `cycle`.
    fn snapshot_before(&mut self, cycle: Cycle) -> Option<Simulation>;

    /// Whether stepping the world of `cycle` gives the next one of this run.
    fn can_step(&self, cycle: Cycle) -> bool;
}

impl Past for Player {
    fn snapshot_before(&mut self, cycle: Cycle) -> Option<Simulation> {
        Some(self.world_before(cycle))
    }

    fn can_step(&self, cycle: Cycle) -> bool {
        self.timeline().can_rerun_from(cycle)
    }
}

impl<R: Read + Seek> Past for Recording<R> {
    fn snapshot_before(&mut self, cycle: Cycle) -> Option<Simulation> {
        let snapshot = self.snapshots().rfind(|&it| it <= cycle).unwrap_or_default();
        self.world_at(snapshot).ok()
    }

    fn can_step(&self, cycle: Cycle) -> bool {
        self.rules().can_recompute(cycle.plus(1)..=cycle.plus(1))
    }
}

/// A line of descent by first parents.
pub struct Pedigree {
    /// From the organism itself back to the earliest that has been found.
    line: Vec<(Identity, Genome)>,
    /// The generations that are wanted exactly as they were when they had the next.
    wanted: Vec<u32>,
    /// On its way to the birth of the earliest.
    world: Option<Simulation>,
    is_whole: bool,
}

impl Pedigree {
    /// It will give at `most` so many, evenly spaced. Nothing unless `id` is alive in `world`.
    pub fn new(world: &Simulation, id: OrganismId, most: u32) -> Option<Self> {
        let (identity, gaps) = (world.profile(id)?.identity, u64::from(most.max(2) - 1));
        let wanted =
            (0..=gaps).map(|at| (u64::from(identity.generation) * at).div_ceil(gaps) as u32).collect();
        Some(Self { line: vec![(identity, world.genome(id)?)], wanted, world: None, is_whole: false })
    }

    /// The share of the generations that it has gone back through.
    pub fn progress(&self) -> f32 {
        self.line.len() as f32 / (self.line[0].0.generation as f32 + 1.0)
    }

    /// Restores one snapshot or runs one cycle. Says whether there is more to do.
    pub fn advance(&mut self, past: &mut dyn Past) -> bool {
        self.is_whole = self.is_whole || self.seek_a_parent(past).is_none();
        !self.is_whole
    }

    /// Nothing once there is none to be found.
    fn seek_a_parent(&mut self, past: &mut dyn Past) -> Option<()> {
        let child = self.line.last()?.0;
        let (parent, eve) = (child.parents[0]?, child.born.minus(1));
        let world = match self.world.take() {
            None => past.snapshot_before(eve)?,
            Some(mut world) => {
                world.step();
                world
            }
        };
        let can_go_on = |to: Cycle| world.cycle() < to && past.can_step(world.cycle());
        match world.profile(parent).map(|it| it.identity) {
            // Genes can change during a life, and what is found must not depend on where the snapshots are.
            Some(it) if self.wanted.contains(&it.generation) && can_go_on(eve) => self.world = Some(world),
            Some(it) => self.line.push((it, world.genome(parent)?)),
            // One that a player places can have a child in that same cycle.
            None => self.world = Some(can_go_on(child.born).then_some(world)?),
        }
        Some(())
    }

    /// The earliest first. That is a founder, unless the line runs into cycles that cannot be run again.
    pub fn sample(&self) -> Vec<(Identity, Genome)> {
        let line = self.line.iter().rev().enumerate();
        line.filter(|(at, (it, _))| *at == 0 || self.wanted.contains(&it.generation))
            .map(|(_, it)| it.clone())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Settings;

    use super::*;

    #[test]
    fn a_pedigree_runs_from_the_founder_down_wherever_the_snapshots_are() {
        let samples = [7, 1_000].map(|interval| {
            let mut settings = Settings::default();
            (settings.world.width, settings.world.height, settings.protozoa.founders) = (30, 30, 100);
            (settings.protozoa.energy.chemosynthesis, settings.recording.checkpoint_interval) =
                (0.2, interval);
            let mut player = Player::live(Simulation::new(&settings, 1).unwrap(), None, None);
            (0..400).for_each(|_| player.step());
            let latest =
                player.world().specimens().map(|it| it.identity).max_by_key(|it| it.generation).unwrap();
            let mut pedigree = Pedigree::new(player.world(), latest.id, 3).unwrap();
            while pedigree.advance(&mut player) {}
            let sample = pedigree.sample();
            let generations = Vec::from_iter(sample.iter().map(|it| it.0.generation));
            assert_eq!(generations, [0, latest.generation.div_ceil(2), latest.generation]);
            let first = Simulation::new(&settings, 1).unwrap().genome(latest.founder).unwrap();
            assert_eq!((sample[0].0.id, &sample[0].1, sample[2].0), (latest.founder, &first, latest));
            sample
        });
        assert_eq!(samples[0], samples[1]);
    }
}

//! One organism's whole life, found by running it again in a world of its own. So only the selected
//! organism pays for its books, and the shown world is never touched.

use std::time::Duration;

use tidepool_replay::Player;
use tidepool_sim::{
    Biography, Cycle, Internal, OrganismId, Simulation,
    organism::{DeathCause, Identity, Profile},
};
use web_time::Instant;

use super::heredity::Genome;

pub(super) struct Life {
    pub(super) id: OrganismId,
    /// Nothing until it has been seen alive.
    identity: Option<Identity>,
    world: Simulation,
    /// As it last was in that world.
    pub(super) profile: Option<Profile>,
    /// At birth.
    pub(super) genome: Option<Genome>,
    pub(super) parents: Vec<Genome>,
}

impl Life {
    /// Nothing if it was born under other rules: today's would give it another life.
    pub(super) fn new(player: &mut Player, id: OrganismId) -> Option<Self> {
        let identity = player.world().profile(id).map(|profile| profile.identity);
        let mut world = player.world_before(identity.map_or_else(|| surely_before(player, id), before_birth));
        let can_rerun = |player: &Player, from: Cycle| player.timeline().can_rerun_from(from);
        if !can_rerun(player, world.cycle()) {
            // The history may have no row between the change of rules and its birth.
            world = player.world_before(player.snapshots().into_iter().find(|&at| can_rerun(player, at))?);
            if world.totals().founders + world.totals().births >= id.0 {
                return None;
            }
        }
        Some(Self::starting_in(world, id, identity))
    }

    /// Starts again from the last snapshot before its birth.
    fn restart(&mut self, player: &mut Player, identity: Identity) {
        *self = Self::starting_in(player.world_before(before_birth(identity)), self.id, Some(identity));
    }

    fn starting_in(mut world: Simulation, id: OrganismId, identity: Option<Identity>) -> Self {
        world.follow(id);
        let (profile, genome) = (world.profile(id), Genome::of(&world, id));
        let identity = profile.as_ref().map(|profile| profile.identity).or(identity);
        Self { id, identity, world, profile, genome, parents: Vec::new() }
    }

    pub(super) fn identity(&self) -> Option<Identity> {
        self.identity
    }

    /// Nothing before its birth has been reached.
    pub(super) fn biography(&self) -> Option<&Biography> {
        self.profile.as_ref().and(self.world.biography())
    }

    pub(super) fn death(&self) -> Option<(Cycle, DeathCause)> {
        self.world.biography()?.death
    }

    /// The cycle that it has been worked out to.
    pub(super) fn reached(&self) -> Cycle {
        self.world.cycle()
    }

    /// Works toward the shown cycle for about `budget`, and says whether it is there.
    pub(super) fn pursue(&mut self, player: &mut Player, budget: Duration) -> bool {
        let (shown, start) = (player.world().cycle(), Instant::now());
        // For one that is still to be born, it works up to the birth.
        let end = player.end();
        let target = |life: &Self| life.identity.map_or(end, |it| shown.max(it.born).min(end));
        if let Some(identity) = self.identity.filter(|_| self.reached() > target(self)) {
            self.restart(player, identity);
        }
        while self.death().is_none() && self.reached() < target(self) {
            self.step(player);
            if start.elapsed() >= budget {
                return false;
            }
        }
        true
    }

    fn step(&mut self, player: &mut Player) {
        // A parent may not outlive the birth.
        if let Some(identity) = self.identity.filter(|it| it.born == self.reached().plus(1)) {
            self.parents = parents(&self.world, identity);
        }
        self.world.step();
        let Some(profile) = self.world.profile(self.id) else { return };
        let identity = profile.identity;
        if self.profile.replace(profile).is_none() {
            self.genome = Genome::of(&self.world, self.id);
        }
        if self.identity.is_none() {
            // Only now is it known whose genomes were wanted, as they were before this step.
            self.restart(player, identity);
        }
    }
}

fn parents(world: &Simulation, child: Identity) -> Vec<Genome> {
    child.parents.into_iter().flatten().filter_map(|parent| Genome::of(world, parent)).collect()
}

fn before_birth(identity: Identity) -> Cycle {
    Cycle(identity.born.0.saturating_sub(1))
}

/// Ids count up in order of birth, so the history tells about when one was given.
fn surely_before(player: &Player, id: OrganismId) -> Cycle {
    let rows = player.history().rows();
    let before = &rows[..rows.partition_point(|row| row.population.total() + row.deaths < id.0)];
    before.last().map_or(Cycle(0), |row| row.cycle)
}

#[cfg(test)]
mod tests {
    use tidepool_sim::organism::LifeEvent;

    use super::*;
    use crate::testing::mixed_player;

    fn worked_out(player: &mut Player, id: OrganismId) -> Life {
        let mut life = Life::new(player, id).unwrap();
        while !life.pursue(player, Duration::ZERO) {}
        life
    }

    #[test]
    fn the_dead_of_every_kind_are_found_by_their_id_with_their_parents_children_and_end() {
        let (mut player, mut events) = (mixed_player(0), Vec::new());
        for _ in 0..400 {
            player.step();
            events.extend(player.world().life_events().iter().map(|&event| (player.world().cycle(), event)));
        }
        let mut kinds = Vec::new();
        for &(died, event) in &events {
            let LifeEvent::Died { id, cause } = event else { continue };
            let birth = events.iter().find_map(|&(cycle, event)| match event {
                LifeEvent::Born { id: born, kind, parents } if born == id => Some((cycle, kind, parents)),
                _ => None,
            });
            let Some((born, kind, parents)) = birth.filter(|it| it.0 < died && !kinds.contains(&it.1)) else {
                continue;
            };
            kinds.push(kind);
            let life = worked_out(&mut player, id);
            assert_eq!((life.identity().unwrap().born, life.death()), (born, Some((died, cause))));
            assert_eq!(life.parents.len(), parents.iter().flatten().count());
            let is_child = |event: &LifeEvent| matches!(event, LifeEvent::Born { parents, .. } if parents.contains(&Some(id)));
            assert_eq!(
                life.biography().unwrap().children.len(),
                events.iter().filter(|it| is_child(&it.1)).count()
            );
        }
        assert!(kinds.len() >= 2, "{kinds:?}");
    }

    #[test]
    fn going_back_in_time_takes_back_what_it_has_not_yet_done() {
        let mut player = mixed_player(60);
        let id = player.world().specimens().next().unwrap().identity.id;
        let mut life = worked_out(&mut player, id);
        let decisions = life.biography().unwrap().visits[0];
        player.seek(Cycle(20));
        while player.seeking().is_some() {
            player.step();
        }
        while !life.pursue(&mut player, Duration::ZERO) {}
        assert!(life.biography().unwrap().visits[0] <= 20 && decisions > 20, "{decisions}");
    }
}

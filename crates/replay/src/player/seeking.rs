//! Goes to another cycle, by the nearest snapshot.

use tidepool_sim::{Cycle, Internal, Simulation};

use super::Player;

/// A short step back leaves a snapshot this far before its target, so that the next ones are quick.
const FOOTHOLD: u64 = 16;

pub(super) struct Seek {
    pub(super) target: Cycle,
    /// On its way to the target, out of sight. Nothing while the shown world is the best start.
    pub(super) world: Option<Simulation>,
}

impl Player {
    /// Where the seek under way is going.
    pub fn seeking(&self) -> Option<Cycle> {
        self.seek.as_ref().map(|seek| seek.target)
    }

    /// Sets out for `target`, or for the end if that comes first. [`Self::step`] gets there.
    /// Among cycles of other rules it goes to the nearest snapshot.
    pub fn seek(&mut self, target: Cycle) {
        let target = self.timeline().nearest_reachable(target.min(self.end())).unwrap_or(self.shown.cycle());
        let on_its_way = self.seek.take().and_then(|seek| seek.world).filter(|world| world.cycle() <= target);
        if let Some(present) =
            self.timelines[self.active].present.take_if(|present| present.cycle() == target)
        {
            (self.shown, self.preview) = (present, None);
        } else if self.shown.cycle() != target {
            self.seek = Some(Seek { target, world: on_its_way });
        }
    }

    /// The same, but among cycles of other rules it goes at least as far as the next snapshot.
    pub fn seek_at_least(&mut self, target: Cycle) {
        let (timeline, target, shown) = (self.timeline(), target.min(self.end()), self.shown.cycle());
        let further = match timeline.nearest_reachable(target) {
            Some(nearest) if nearest.cmp(&shown) == target.cmp(&shown) => None,
            _ if target > shown => timeline.snapshot_after(target),
            _ => timeline.snapshot_before(target),
        };
        self.seek(further.unwrap_or(target));
    }

    pub(super) fn pursue(&mut self, Seek { target, world }: Seek) {
        let nearest_snapshot =
            self.cache.before(target).max(self.timeline().snapshot_before(target)).unwrap_or_default();
        let rules = self.timeline().rules.clone();
        let leads_there = |world: &Simulation| rules.can_recompute(world.cycle().plus(1)..=target);
        let good_start =
            |world: &Simulation| (nearest_snapshot..=target).contains(&world.cycle()) && leads_there(world);
        let mut world = match world {
            Some(mut world) if good_start(&world) => {
                if world.cycle() < target {
                    self.timelines[self.active].step_again(&mut world);
                }
                world
            }
            _ if good_start(&self.shown) => {
                self.play();
                self.seek = (self.shown.cycle() < target).then_some(Seek { target, world: None });
                return;
            }
            _ => self.world_before(target),
        };
        // A snapshot of other rules can turn out to be damaged, and then the one before must do.
        if world.cycle() < target && leads_there(&world) {
            let is_short_step = (target..=target.plus(FOOTHOLD)).contains(&self.shown.cycle());
            let foothold = is_short_step && target.since(world.cycle()) == FOOTHOLD;
            if foothold || (world.cycle().falls_on(self.cache_interval()) && world.cycle() > nearest_snapshot)
            {
                self.cache.keep(&world);
            }
            self.seek = Some(Seek { target, world: Some(world) });
        } else {
            std::mem::swap(&mut self.shown, &mut world);
            self.preview = None;
            if world.cycle() == self.end() {
                self.timelines[self.active].present = Some(world);
            }
        }
    }

    /// The world of the nearest snapshot at or before `cycle`, to step apart from the shown one. It
    /// follows the script of the timeline. Ask [`Timeline::can_rerun_from`](crate::Timeline::can_rerun_from)
    /// before stepping it.
    pub fn world_before(&mut self, cycle: Cycle) -> Simulation {
        let (timeline, cached) = (&mut self.timelines[self.active], self.cache.before(cycle));
        let stored = timeline.snapshot_before(cycle) >= cached;
        let stored = stored.then(|| timeline.world_before(cycle, &mut self.notes)).flatten();
        let settings = self.shown.initial_settings();
        let world = stored.or_else(|| match cached.and_then(|cycle| self.cache.get(cycle)) {
            Some(snapshot) => Simulation::restore_admitted(settings, &snapshot).ok(),
            None if !timeline.rules.can_recompute(Cycle(0)..=Cycle(0)) => Some(self.shown.copy()),
            None => Simulation::new(settings, self.shown.seed()).ok(),
        });
        let mut world = world.expect("this world has been through that state before");
        world.set_script(timeline.script.clone());
        world
    }
}

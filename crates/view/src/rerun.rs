//! The world of another cycle, stepped apart from the shown one a little in each frame.

use std::time::Duration;

use egui::Context;
use tidepool_replay::Player;
use tidepool_sim::{Cycle, Simulation};
use web_time::Instant;

/// How long a second world may be stepped in this frame: a share of the last, so that it gets on
/// where drawing is slow.
pub(crate) fn budget(context: &Context, moving: bool) -> Duration {
    let frame = context.input(|input| input.unstable_dt);
    Duration::from_secs_f32(if moving {
        (frame / 4.0).clamp(0.004, 0.03)
    } else {
        (frame / 2.0).clamp(0.03, 0.15)
    })
}

/// Its target, and how far it has come. It is good for one revision of the player.
#[derive(Default)]
pub(crate) struct Rerun(Option<(Cycle, Simulation)>);

impl Rerun {
    /// Takes back a world that it gave, to go on from there.
    pub(crate) fn resume(&mut self, world: Simulation, target: Cycle) {
        /// Over more cycles, a snapshot on the way is likely to be nearer.
        const NEAR: u64 = 100;
        self.0 = Some((if target.since(world.cycle()) <= NEAR { target } else { world.cycle() }, world));
    }

    /// Gives the world of `target` once it is there. If other rules led to that, it gives the last
    /// snapshot before it instead, as today's would lead elsewhere.
    pub(crate) fn reach(
        &mut self,
        player: &mut Player,
        target: Cycle,
        budget: Duration,
    ) -> Option<Simulation> {
        let start = Instant::now();
        let mut world = match self.0.take() {
            Some((aim, world)) if aim == target => world,
            on_its_way => {
                let snapshot = player.world_before(target);
                let further = |world: &Simulation| (snapshot.cycle()..=target).contains(&world.cycle());
                on_its_way.map(|(_, world)| world).filter(further).unwrap_or(snapshot)
            }
        };
        while world.cycle() < target && player.timeline().can_rerun_from(world.cycle()) {
            world.step();
            if start.elapsed() >= budget {
                self.0 = Some((target, world));
                return None;
            }
        }
        Some(world)
    }
}

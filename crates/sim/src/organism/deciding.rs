//! The Decide phase. Nobody reads what another writes in it, so kinds can decide side by side.

use bevy::{
    ecs::system::{StaticSystemParam, SystemParam, SystemParamItem},
    prelude::*,
};

use super::Surroundings;
use crate::{Phase, cycle::Register, threads::Parallel};

/// The first two kinds stand on the grid and take turns, and the last works beside them.
pub(super) fn plugin<A: Decider, B: Decider, C: Decider>(app: &mut App) {
    app.add_to_cycle(Phase::Decide, decide::<A, B, C>);
}

/// How one kind decides.
pub(crate) trait Decider: Send + Sync + 'static {
    type Param: for<'w, 's> SystemParam<Item<'w, 's>: Send>;

    /// About how many trees' worth of deciding its living take.
    fn load(world: &Surroundings) -> u64;

    fn decide(param: SystemParamItem<Self::Param>, world: &Surroundings, parallel: Parallel);
}

fn decide<A: Decider, B: Decider, C: Decider>(
    mut standing: ParamSet<(A::Param, B::Param)>,
    free: StaticSystemParam<C::Param>,
    (world, parallel): (Surroundings, Res<Parallel>),
) {
    let (world, free, loads) =
        (&world, free.into_inner(), [A::load(&world), B::load(&world), C::load(&world)]);
    let on_the_grid = |parallel| {
        if loads[0] > 0 {
            A::decide(standing.p0(), world, parallel);
        }
        if loads[1] > 0 {
            B::decide(standing.p1(), world, parallel);
        }
    };
    parallel.join([loads[0] + loads[1], loads[2]], on_the_grid, |parallel| C::decide(free, world, parallel));
}

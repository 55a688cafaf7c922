//! What is shown for a cycle follows from the run alone, however the user came there.
//!
//! So a panel keeps nothing that it saw in an earlier frame, but in a [`Memo`]. What it needs of
//! another cycle it gets from the run's history, or from a [`Rerun`](crate::rerun::Rerun).

use egui::Context;
use tidepool_sim::Cycle;

/// With the same one, all that can be worked out from the run is the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moment {
    /// Rises whenever the run is edited or replaced.
    pub(crate) revision: u64,
    pub(crate) cycle: Cycle,
    pub(crate) end: Cycle,
    /// The last cycle has been measured.
    pub(crate) closed: bool,
    /// It plays or seeks.
    pub(crate) moving: bool,
}

/// Something too slow to work out in every frame. It may lag while the world moves, and never at rest.
pub(crate) struct Memo<V, K = ()>(Option<(V, K, Moment, f64)>);

impl<V, K> Default for Memo<V, K> {
    fn default() -> Self {
        Self(None)
    }
}

impl<V, K: PartialEq> Memo<V, K> {
    /// `choices` are what it depends on besides the run. It lags by `lag` seconds at most.
    pub(crate) fn get(
        &mut self,
        context: &Context,
        (moment, choices): (Moment, K),
        lag: f64,
        make: impl FnOnce() -> V,
    ) -> &mut V {
        let now = context.input(|input| input.time);
        self.0.take_if(|(_, chosen, then, time)| {
            let may_lag = moment.moving && then.revision == moment.revision && now - *time < lag;
            *chosen != choices || (*then != moment && !may_lag)
        });
        &mut self.0.get_or_insert_with(|| (make(), choices, moment, now)).0
    }

    /// As it was last made.
    pub(crate) fn last(&self) -> Option<&V> {
        self.0.as_ref().map(|(value, ..)| value)
    }
}

#[cfg(test)]
mod tests {
    use egui::RawInput;

    use super::*;

    #[test]
    fn it_lags_only_while_the_world_moves_and_never_past_an_edit() {
        let (context, mut memo) = (Context::default(), Memo::<u64>::default());
        for (cycle, time, moving, revision, made_in) in [
            (1, 0.0, true, 0, 1),
            (2, 0.5, true, 0, 1),
            (3, 1.0, true, 0, 3),
            (4, 1.1, false, 0, 4),
            (5, 1.2, true, 1, 5),
        ] {
            context.begin_pass(RawInput { time: Some(time), ..RawInput::default() });
            let moment = Moment { revision, cycle: Cycle(cycle), moving, ..Moment::default() };
            assert_eq!(*memo.get(&context, (moment, ()), 1.0, || cycle), made_in);
            context.end_pass().textures_delta.clear();
        }
    }
}

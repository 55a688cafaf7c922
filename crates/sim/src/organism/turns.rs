//! Who wins a cell, a meal, a mate or a birth that several want: whoever has the lowest lot.
//!
//! Lots are drawn afresh in each cycle for all kinds together, so no contest favours an id, a kind,
//! a direction or a place in a list.

use bevy::{
    ecs::system::{SystemParam, SystemParamItem},
    prelude::*,
};

use crate::{
    Kind, OrganismId, Phase,
    cycle::{Now, Register, Stage},
    dice::Purpose,
    identity::Identity,
    world::{
        Habitat,
        stuff::{Gate, Pasture},
    },
};

const LOTS: Purpose = Purpose::named("turns.lots");

/// The kinds are in the order of [`Kind::ALL`].
pub(super) fn plugin<A: Contender, B: Contender, C: Contender>(app: &mut App) {
    let play = |round: Round| {
        move |mut kinds: ParamSet<(A::Param, B::Param, C::Param)>,
              (mut habitat, mut gate, mut turns): (Habitat, Gate, ResMut<Turns>)| {
            let (lots, waiting) = (turns.lots, &mut turns.rounds[round as usize]);
            let mut pasture = gate.open();
            sort_by_lot(waiting, |&(lot, ..)| lot);
            for run in waiting.chunk_by(|a, b| a.2 == b.2) {
                let turns = (round, run.iter().map(|&(_, entity, _)| entity), lots);
                match run[0].2 as usize {
                    0 => A::take_turns(kinds.p0(), turns, &mut habitat, &mut pasture),
                    1 => B::take_turns(kinds.p1(), turns, &mut habitat, &mut pasture),
                    _ => C::take_turns(kinds.p2(), turns, &mut habitat, &mut pasture),
                }
            }
            waiting.clear();
        }
    };
    app.init_resource::<Turns>()
        .add_to_cycle(Phase::Intervene, |mut turns: ResMut<Turns>, now: Res<Now>| turns.lots = Lots::of(*now))
        .add_to_resolve(Stage::Turns, play(Round::Catch))
        .add_to_resolve(Stage::Turns, play(Round::Act));
}

/// The draw of one cycle.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lots(u64);

impl Lots {
    pub(crate) fn of(now: Now) -> Self {
        Self(now.world_dice(LOTS).bits())
    }

    /// The id, scrambled under this cycle's key. That is far cheaper than dice of its own, and as
    /// each step can be undone, no two lots tie.
    pub(crate) fn lot(self, id: OrganismId) -> u64 {
        let stir = |bits: u64, odd: u64| (bits ^ bits >> 32).wrapping_mul(odd);
        [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb]
            .into_iter()
            .fold(id.0 ^ self.0, stir)
    }
}

/// Lots are spread evenly, so dealing them into piles by their first bits leaves little to sort.
pub(crate) fn sort_by_lot<T: Copy>(entries: &mut [T], lot: impl Fn(&T) -> u64) {
    const FEW: usize = 32;
    if entries.len() < FEW {
        return entries.sort_unstable_by_key(lot);
    }
    let bits = entries.len().ilog2() + 2;
    let (pile, mut starts) = (|it: &T| (lot(it) >> (u64::BITS - bits)) as usize, vec![0_u32; 1 << bits]);
    entries.iter().for_each(|it| starts[pile(it)] += 1);
    starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    for entry in Vec::from(&*entries) {
        entries[starts[pile(&entry)] as usize] = entry;
        starts[pile(&entry)] += 1;
    }
    for mut at in 1..entries.len() {
        while at > 0 && lot(&entries[at]) < lot(&entries[at - 1]) {
            entries.swap(at, at - 1);
            at -= 1;
        }
    }
}

/// Every catch comes before any grid organism moves, whoever hunts and whoever flees.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Round {
    Catch,
    Act,
}

/// Those that wait for a turn in each round. It is empty between cycles.
#[derive(Resource, Default)]
pub(crate) struct Turns {
    lots: Lots,
    rounds: [Vec<(u64, Entity, Kind)>; 2],
}

impl Turns {
    pub(crate) fn lots(&self) -> Lots {
        self.lots
    }

    #[inline(always)]
    pub(crate) fn enter(&mut self, round: Round, entity: Entity, identity: &Identity) {
        self.rounds[round as usize].push((self.lots.lot(identity.id), entity, identity.kind));
    }
}

/// How one kind takes its turns.
pub(crate) trait Contender: Send + Sync + 'static {
    type Param: SystemParam;

    /// Takes a run of turns, in order. Any may have been eaten since it entered.
    fn take_turns(
        param: SystemParamItem<Self::Param>,
        turns: (Round, impl Iterator<Item = Entity>, Lots),
        habitat: &mut Habitat,
        pasture: &mut Pasture,
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cycle;

    #[test]
    fn every_order_of_any_three_ids_is_equally_likely() {
        for ids in [[1, 2, 3], [1, 101, 201], [8, 1 << 32, 1 << 50]] {
            let mut counts = std::collections::BTreeMap::new();
            for cycle in 0..12_000 {
                let (lots, mut order) = (Lots::of(Now { seed: 1, cycle: Cycle(cycle) }), ids);
                order.sort_by_key(|&id| lots.lot(OrganismId(id)));
                *counts.entry(order).or_insert(0) += 1;
            }
            assert!(
                counts.len() == 6 && counts.values().all(|count| (1_860..2_140).contains(count)),
                "{counts:?}"
            );
        }
    }
}

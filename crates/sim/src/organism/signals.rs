//! Scents and flashes, which any net can ask for.

use bevy::prelude::*;

use super::Memory;
use crate::{
    Cause, Energy, Phase,
    census::Census,
    cycle::Register,
    identity::{Identity, Vitals},
    settings::SCENTS,
    world::{Habitat, Place, Scents},
};

/// What a net can do besides its action: release each scent, and flash.
pub(crate) const SIGNALS: [&str; SCENTS + 1] = ["Release Scent 1", "Release Scent 2", "Flash"];

pub(crate) fn plugin(app: &mut App) {
    app.add_to_cycle(Phase::Spawn, signal_on_grid.run_if(|census: Res<Census>| census.may_have_nets()));
}

impl Habitat<'_, '_> {
    /// Gives the signals that a net has asked for in this cycle, if there is more in `purse` than they cost.
    pub(crate) fn signal(
        &mut self,
        (identity, position): (&Identity, Vec2),
        memory: &mut Memory,
        purse: &mut Energy,
        scents: &mut Scents,
    ) {
        let Some([released @ .., flash]) = memory.take_signals() else { return };
        let (settings, net) = (&self.roster[identity], self.roster[identity].brain(identity.kind).1);
        let released = released.map(|it| if settings.scent.strength > 0.0 { it.max(0.0) } else { 0.0 });
        let flashes = flash > 0.5;
        let cost = net.signals.scent_cost * f64::from(released.iter().sum::<f32>())
            + net.signals.flash_cost * f64::from(flashes);
        let cost = Energy::new(cost);
        if cost >= *purse {
            return;
        }
        *purse -= cost;
        self.ledger.lose(identity, Cause::Signalling, cost);
        for (scent, amount) in released.into_iter().enumerate().filter(|&(_, amount)| amount > 0.0) {
            scents.release(scent, self.grid.cell_at(position), amount * settings.scent.strength as f32);
        }
        self.cues.flashes.extend(flashes.then_some((identity.id, self.grid.space().fold(position).into())));
    }
}

fn signal_on_grid(
    mut habitat: Habitat,
    mut organisms: Query<(&Identity, &Place, &mut Memory, &mut Vitals)>,
    mut scents: ResMut<Scents>,
) {
    for (identity, place, mut memory, mut vitals) in &mut organisms {
        if memory.has_thought() {
            habitat.signal(
                (identity, place.cell().centre().into()),
                &mut memory,
                &mut vitals.health,
                &mut scents,
            );
        }
    }
}

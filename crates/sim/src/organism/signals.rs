//! Signals, and the other cues that one cycle leaves for the senses of the next.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Identity, Memory, OrganismId, Vitals};
use crate::{
    Cause, Energy, Phase, Settings, Simulation,
    check::{Checked, ensure},
    cycle::{Now, Systems},
    habitat::Habitat,
    history::{Chart, Row, Series},
    plugin::Plugin,
    snapshot::{decode, encode},
    world::{Grid, Hazard, Place, SCENTS, Scents, geometry::Bins},
};

/// What a net can do besides its action: release each scent, and flash.
pub(crate) const SIGNALS: [&str; SCENTS + 1] = ["Release Scent 1", "Release Scent 2", "Flash"];

#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Cues {
    /// Who flashed, and where. Between cycles both lists are in id order.
    flashes: Vec<(OrganismId, [f32; 2])>,
    wounded: Vec<OrganismId>,
    #[serde(skip)]
    bins: Bins,
    #[serde(skip)]
    pub(crate) hazard: Option<Hazard>,
}

impl Cues {
    pub(crate) fn hurt(&mut self, id: OrganismId) {
        self.wounded.push(id);
    }

    pub(crate) fn is_in_pain(&self, id: OrganismId) -> bool {
        self.wounded.binary_search(&id).is_ok()
    }

    /// Visits who flashed within `reach` of a point, with the way there.
    pub(crate) fn flashes_near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(OrganismId, Vec2)) {
        if !self.flashes.is_empty() {
            self.bins.near(point, reach, |index, way| visit(self.flashes[index].0, way));
        }
    }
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

fn survey(mut cues: ResMut<Cues>, (grid, settings, now): (Res<Grid>, Res<Settings>, Res<Now>)) {
    cues.hazard = Hazard::of(&settings, *now);
    if !cues.flashes.is_empty() {
        cues.bins = Bins::new(grid.space(), cues.flashes.iter().map(|&(_, at)| (at.into(), 0.0)));
    }
}

fn forget(mut cues: ResMut<Cues>) {
    cues.flashes.clear();
    cues.wounded.clear();
}

fn sort(mut cues: ResMut<Cues>) {
    cues.flashes.sort_unstable_by_key(|&(id, _)| id);
    cues.wounded.sort_unstable();
    cues.wounded.dedup();
}

pub(crate) struct SignalsPlugin;

impl Plugin for SignalsPlugin {
    fn name(&self) -> &'static str {
        "cues"
    }

    fn install(&self, world: &mut World, systems: &mut Systems) {
        world.init_resource::<Cues>();
        systems.add(Phase::Grow, survey);
        systems.add(Phase::Move, forget);
        systems.add(Phase::Spawn, signal_on_grid.run_if(|census: Res<super::Census>| census.may_have_nets()));
        systems.add(Phase::Record, sort);
    }

    fn save(&self, world: &World) -> Vec<u8> {
        let cues = world.resource::<Cues>();
        if cues.flashes.is_empty() && cues.wounded.is_empty() { Vec::new() } else { encode(cues) }
    }

    fn restore(&self, world: &mut World, bytes: &[u8]) -> Checked {
        let (cues, space) = (decode::<Cues>(bytes)?, world.resource::<Grid>().space());
        ensure!(
            cues.flashes.iter().all(|&(_, at)| space.contains(at.into())),
            "a flash is outside the world"
        );
        world.insert_resource(cues);
        Ok(())
    }

    fn measure(&self, world: &World, row: &mut Row) {
        if let flashing @ 1.. = world.resource::<Cues>().flashes.len() {
            row.add("flashing", flashing as f64);
        }
    }

    fn charts(&self, world: &World) -> &'static [Chart] {
        const CHARTS: &[Chart] =
            &[Chart { title: "Flashes", series: &[Series::level("flashing", "organisms", [255, 245, 170])] }];
        if world.resource::<Cues>().flashes.is_empty() { &[] } else { CHARTS }
    }
}

impl Simulation {
    /// Who flashed in the last cycle, and where, in id order.
    pub fn flashes(&self) -> &[(OrganismId, [f32; 2])] {
        &self.world.resource::<Cues>().flashes
    }
}

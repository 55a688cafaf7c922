//! What one cycle leaves for the senses of the next: flashes, pain and the hazard.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{geometry::Bins, grid::Grid, hazard::Hazard};
use crate::{
    OrganismId, Phase, Settings,
    check::{Checked, ensure},
    codec::{decode, encode},
    cycle::{Now, Register},
    history::{Chart, Row, Series},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Cues>()
        .add_to_cycle(Phase::Grow, survey)
        .add_to_cycle(Phase::Move, forget)
        .add_to_cycle(Phase::Record, sort)
        .add_section("cues", save, restore)
        .add_measure(measure)
        .add_charts(charts);
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Cues {
    /// Who flashed, and where. Between cycles both lists are in id order.
    pub(crate) flashes: Vec<(OrganismId, [f32; 2])>,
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

fn save(world: &World) -> Vec<u8> {
    let cues = world.resource::<Cues>();
    if cues.flashes.is_empty() && cues.wounded.is_empty() { Vec::new() } else { encode(cues) }
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    let (cues, space) = (decode::<Cues>(bytes)?, world.resource::<Grid>().space());
    ensure!(cues.flashes.iter().all(|&(_, at)| space.contains(at.into())), "a flash is outside the world");
    world.insert_resource(cues);
    Ok(())
}

fn measure(world: &World, row: &mut Row) {
    if let flashing @ 1.. = world.resource::<Cues>().flashes.len() {
        row.add("flashing", flashing as f64);
    }
}

fn charts(world: &World) -> &'static [Chart] {
    const CHARTS: &[Chart] =
        &[Chart { title: "Flashes", series: &[Series::level("flashing", "organisms", [255, 245, 170])] }];
    if world.resource::<Cues>().flashes.is_empty() { &[] } else { CHARTS }
}

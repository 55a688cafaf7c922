//! What history records of Creatures, and the graphs of it.

use bevy::prelude::*;

use super::{KIND, body::Body, floor::Floors, observe::morphs};
use crate::{
    census::Census,
    cycle::Now,
    growth::{BodyPlan, Part},
    history::{Chart, Row, Series},
    identity::{Career, Identity},
    organism::Genes,
    settings::Roster,
    visit::each,
};

/// The mean number of each part in a body, in the order of [`Part::ALL`] after the core.
const PARTS: [Series; Part::COUNT - 1] = {
    let (mut series, mut at) = ([const { Series::level("", "", [0; 3]) }; _], 0);
    while at < series.len() {
        let part = Part::ALL[at + 1];
        series[at] = Series::level(part.measure(), part.label(), part.rgb());
        at += 1;
    }
    series
};

const CHARTS: &[Chart] = &[
    Chart { title: "Parts in the mean body", series: &PARTS },
    Chart { title: "Size of the mean body", series: &[Series::level("mean_parts", "parts", [240, 180, 90])] },
    Chart { title: "Variety", series: &[Series::level("body_shapes", "different shapes", [110, 190, 250])] },
    Chart {
        title: "Population floor",
        series: &[Series::level("newcomers", "newcomers so far", [230, 120, 200])],
    },
];

pub(super) fn measure(world: &World, row: &mut Row) {
    let census = world.resource::<Census>();
    if !census.has_known(KIND) {
        return;
    }
    let mut counts = [0_u64; Part::COUNT];
    each::<&Body>(world, |body| {
        body.plan.parts().iter().for_each(|it| counts[it.part.index()] += 1);
    });
    let living = census.living(KIND);
    for (series, &count) in PARTS.iter().zip(&counts[1..]) {
        row.add_mean(series.measure, count as f64, living);
    }
    row.add_mean("mean_parts", counts.iter().sum::<u64>() as f64, living);
    if world.resource::<Roster>().of_kind(KIND).any(|(_, own)| Part::Joint.can_grow(&own.creatures)) {
        row.add("swimming", swimming(world).into());
    }
    row.add("body_shapes", morphs(world).len() as f64);
    row.add(
        "newcomers",
        world.resource::<Floors>().0.values().map(|floor| floor.newcomers).sum::<u64>() as f64,
    );
}

/// How many bodies with joints have kept up a swimmer's pace for a good while.
fn swimming(world: &World) -> u32 {
    const PACE: f64 = 0.08;
    const LEAST_AGE: u64 = 100;
    let (now, mut count) = (world.resource::<Now>().cycle, 0);
    each::<(&Body, &Identity, &Career)>(world, |(body, identity, career)| {
        let age = now.since(identity.born);
        count += u32::from(
            age >= LEAST_AGE
                && f64::from(career.travelled) >= PACE * age as f64
                && body.plan.count(Part::Joint) > 0,
        );
    });
    count
}

impl BodyPlan {
    /// Adds its parts to the `genes` that grew it.
    pub(crate) fn extend_genes(&self, genes: &mut Genes) {
        let grown = Part::ALL.into_iter().filter(|&part| part != Part::Core);
        genes
            .traits
            .extend(grown.map(|part| (format!("{}_parts", part.name()).into(), self.count(part) as f32)));
        genes.parts = self.parts().len() as u32;
        genes.unlisted = &["weights", "development_seed"];
    }
}

pub(super) fn charts(world: &World) -> &'static [Chart] {
    match (
        world.resource::<Census>().has_known(KIND),
        world.resource::<Roster>().of_kind(KIND).any(|(_, own)| own.creatures.population_floor > 0),
    ) {
        (false, _) => &[],
        (true, false) => &CHARTS[..3],
        (true, _) => CHARTS,
    }
}

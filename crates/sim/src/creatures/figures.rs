//! What history records of Creatures, and the graphs of it.

use bevy::prelude::*;

use super::{Body, KIND, Part, floor::Floor, observe::morphs};
use crate::{
    Settings,
    history::{Chart, Row, Series},
    organism::Census,
    plugin::each,
};

/// The mean number of each part in a body, in the order of [`Part::ALL`] after the core.
const PARTS: [Series; Part::COUNT - 1] = [
    Series::level("mean_flesh", "flesh", Part::Flesh.rgb()),
    Series::level("mean_armor", "armor", Part::Armor.rgb()),
    Series::level("mean_leg", "leg", Part::Leg.rgb()),
    Series::level("mean_power_leg", "power leg", Part::PowerLeg.rgb()),
    Series::level("mean_spike", "spike", Part::Spike.rgb()),
    Series::level("mean_hand", "hand", Part::Hand.rgb()),
    Series::level("mean_claw", "claw", Part::Claw.rgb()),
    Series::level("mean_mouth", "mouth", Part::Mouth.rgb()),
    Series::level("mean_healer", "healer", Part::Healer.rgb()),
];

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
    let mean = |count: u64| count as f64 / census.living(KIND).max(1) as f64;
    for (series, &count) in PARTS.iter().zip(&counts[1..]) {
        row.add(series.measure, mean(count));
    }
    row.add("mean_parts", mean(counts.iter().sum()));
    row.add("body_shapes", morphs(world).len() as f64);
    row.add("newcomers", world.resource::<Floor>().newcomers as f64);
}

pub(super) fn charts(world: &World) -> &'static [Chart] {
    match (
        world.resource::<Census>().has_known(KIND),
        world.resource::<Settings>().creatures.population_floor,
    ) {
        (false, _) => &[],
        (true, 0) => &CHARTS[..3],
        (true, _) => CHARTS,
    }
}

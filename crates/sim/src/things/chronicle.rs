//! What the history records of Things, and the graphs that show it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Diet, Factor, factors::ONE, genome::Genome, stats::Live};
use crate::{
    check::{Checked, ensure},
    history::{Chart, Row, Series},
    visit::each,
};

/// Counts since the world began. No rule reads them.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(super) struct Chronicle {
    pub(super) fission_births: u64,
    pub(super) fusion_births: u64,
    pub(super) kills: u64,
    pub(super) jumbles: u64,
}

impl Chronicle {
    /// In the order of [`BIRTHS`] and then [`HAZARDS`].
    fn totals(&self) -> [u64; 4] {
        [self.fission_births, self.fusion_births, self.kills, self.jumbles]
    }

    pub(super) fn check(&self) -> Checked {
        ensure!(self.totals().iter().all(|&count| count < 1 << 58), "a count is out of range");
        Ok(())
    }
}

const fn total(measure: &'static str, label: &'static str, rgb: [u8; 3]) -> Series {
    Series { measure, label, rgb, running_total: true }
}

/// In the order of [`Diet::ALL`].
const DIETS: &[Series] = &[
    Series::level("grazers", "grazers", Diet::Grazer.rgb()),
    Series::level("hunters", "hunters", Diet::Hunter.rgb()),
    Series::level("omnivores", "omnivores", Diet::Omnivore.rgb()),
    Series::level("fasting", "fasting", Diet::Fasting.rgb()),
];
const BIRTHS: &[Series] =
    &[total("fission_births", "Fission", [110, 190, 250]), total("fusion_births", "Fusion", [190, 150, 255])];
const HAZARDS: &[Series] = &[
    total("things_eaten", "eaten by Things", Diet::Hunter.rgb()),
    total("things_jumbled", "jumbled by Bad Gack", [240, 200, 90]),
];
const TOLERANCES: &[Series] = &[
    Series::level(Factor::NoGack.measure(), "plain", [110, 200, 90]),
    Series::level(Factor::WetGack.measure(), "wet", [90, 160, 250]),
    Series::level(Factor::DryGack.measure(), "dry", [235, 205, 100]),
];

pub(super) const CHARTS: &[Chart] = &[
    Chart { title: "Things by diet", series: DIETS },
    Chart { title: "Births of Things", series: BIRTHS },
    Chart { title: "Mean Gack Factors", series: TOLERANCES },
    Chart { title: "Hazards to Things", series: HAZARDS },
];

pub(super) fn measure(world: &World, row: &mut Row) {
    let (mut diets, mut sums) = ([0_u32; Diet::ALL.len()], [0_u64; Factor::ALL.len()]);
    each::<(&Genome, &Live)>(world, |(genome, live)| {
        diets[live.traits.diet() as usize] += 1;
        for (sum, &factor) in sums.iter_mut().zip(Factor::ALL) {
            *sum += u64::from(genome.factors.exact(factor));
        }
    });
    for (series, count) in DIETS.iter().zip(diets) {
        row.add(series.measure, count.into());
    }
    for (series, count) in BIRTHS.iter().chain(HAZARDS).zip(world.resource::<Chronicle>().totals()) {
        row.add(series.measure, count as f64);
    }
    let living = diets.iter().sum::<u32>().into();
    for (factor, sum) in Factor::ALL.iter().zip(sums) {
        row.add_mean(factor.measure(), sum as f64 / f64::from(ONE), living);
    }
}

//! Reads the figures that version 0.1.0 stored as those of today.

use super::{Measure, Row};
use crate::{Kind, Population, Settings};

/// What 0.1.0 stored as `mean_size`: each size was first multiplied by its kind's exchange rate.
pub const MEAN_SIZE_IN_LEDGER_UNITS: &str = "mean_size_in_ledger_units";

/// The mean size, unless kinds with different exchange rates were alive: one sum cannot be parted.
pub fn mean_size_from_ledger_units(mean: f64, living: Population, settings: &Settings) -> Option<f64> {
    let rates =
        [settings.protozoa.exchange_rate, settings.things.exchange_rate, settings.creatures.exchange_rate];
    let mut in_use = Kind::ALL.iter().zip(rates).filter(|&(&kind, _)| living.of(kind) > 0);
    let (_, rate) = in_use.next()?;
    in_use.all(|(_, other)| other == rate).then(|| mean / f64::from(rate))
}

/// Empties the means of nobody, which were stored as 0, and puts `mean_size` in its unit.
pub fn migrate_from_0_1(row: &mut Row, settings: &Settings) {
    let (living, plants) = (row.population, row.measure("stuff") as u64);
    let cells = row.histogram("ph").map_or(0, |ph| ph.counts.iter().copied().map(u64::from).sum());
    for (name, measure) in row.measures.iter_mut().filter(|(name, _)| Row::is_mean(name)) {
        let counted = match &**name {
            "mean_ph" => cells,
            "mean_stuff_energy" => plants,
            "mean_size" | "mean_tree_size" => living.total(),
            factor if factor.ends_with("_factor") => living.things,
            _ => living.creatures,
        };
        measure.0.take_if(|_| counted == 0);
    }
    let Some(stored) = row.value("mean_size") else { return };
    let size = mean_size_from_ledger_units(stored, living, settings);
    if size != Some(stored) {
        *row.entry("mean_size") = Measure(size);
        *row.entry(MEAN_SIZE_IN_LEDGER_UNITS) = Measure(Some(stored));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn migrated(living: [u64; 3], measures: &[(&'static str, f64)]) -> Row {
        let mut settings = Settings::default();
        settings.protozoa.exchange_rate = 4;
        let [protozoa, things, creatures] = living;
        let mut row = Row { population: Population { protozoa, things, creatures }, ..Row::default() };
        measures.iter().for_each(|&(name, value)| row.add(name, value));
        migrate_from_0_1(&mut row, &settings);
        row
    }

    #[test]
    fn a_stored_size_is_converted_where_that_is_exact_and_is_never_lost() {
        let sizes = |living| {
            let row = migrated(living, &[("mean_size", 52.0)]);
            ["mean_size", MEAN_SIZE_IN_LEDGER_UNITS].map(|name| row.value(name))
        };
        assert_eq!(sizes([5, 0, 0]), [Some(13.0), Some(52.0)]);
        assert_eq!(sizes([0, 5, 5]), [Some(52.0), None]);
        assert_eq!(sizes([5, 5, 0]), [None, Some(52.0)]);
    }

    #[test]
    fn a_stored_mean_of_nobody_is_empty_and_a_true_zero_stays() {
        let names = ["mean_speed_factor", "mean_stuff_energy", "mean_claw", "hunters"];
        let row = migrated([0, 0, 3], &names.map(|name| (name, 0.0)));
        assert_eq!(names.map(|name| row.value(name)), [None, None, Some(0.0), Some(0.0)]);
    }
}

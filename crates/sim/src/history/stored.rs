//! A row that is worked out again, beside the one that a recording stored.

use super::Row;

/// Whether `row` has every figure of `stored`, unchanged. A later version may measure more.
pub fn agrees_with(row: &Row, stored: &Row) -> bool {
    let counts = |row: &Row| (row.cycle, row.population, row.births, row.deaths);
    counts(row) == counts(stored)
        && row.families == stored.families
        && row.trait_means.iter().zip(&stored.trait_means).all(|(own, stored)| own.starts_with(stored))
        && stored.measures.iter().all(|measure| row.measures.contains(measure))
        && stored.histograms.iter().all(|histogram| row.histograms.contains(histogram))
}

/// Gives `row` the measures of `stored` that it lacks.
pub fn keep_measures_of(row: &mut Row, stored: &Row) {
    for measure in &stored.measures {
        if !row.measure_names().any(|name| name == measure.0) {
            row.measures.push(measure.clone());
        }
    }
}

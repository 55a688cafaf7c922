//! The rows of history that a graph shows, and their families as stacked bands.

use std::{cmp::Reverse, collections::BTreeMap};

use tidepool_sim::{
    OrganismId,
    creatures::Part,
    history::{Chart, Row, Series},
};

use crate::{Rgba, organism_colour};

/// Families with a band of their own. The rest share a grey one.
const MAX_BANDS: usize = 48;
const OTHERS: Rgba = [74, 82, 98, 255];

/// About `most` of `rows` at most, evenly spaced, and always with the last.
pub fn columns(rows: &[Row], most: usize) -> Vec<&Row> {
    // A power of two, so that a growing history keeps the same rows from one frame to the next.
    let stride = rows.len().div_ceil(most).next_power_of_two();
    let mut columns: Vec<&Row> = rows.iter().step_by(stride).chain(rows.last()).collect();
    columns.dedup_by_key(|row| row.cycle);
    columns
}

/// The living members of one family, as a layer of a stacked graph.
#[derive(Clone, Debug)]
pub struct Band {
    pub colour: Rgba,
    /// Its bottom and top in each column.
    pub spans: Vec<[f64; 2]>,
}

/// From the bottom up. Together they reach the whole population.
pub fn family_bands(columns: &[&Row]) -> Vec<Band> {
    let mut tops = vec![0.0; columns.len()];
    let mut stack = |colour: Rgba, top_in: &dyn Fn(&Row, f64) -> f64| {
        let span = |(row, top): (&&Row, &mut f64)| [std::mem::replace(top, top_in(row, *top)), *top];
        Band { colour, spans: columns.iter().zip(&mut tops).map(span).collect() }
    };
    let mut bands: Vec<Band> = Vec::new();
    for (id, colour) in leading_families(columns) {
        bands.push(stack(colour, &|row, bottom| {
            let found = row.families.binary_search_by_key(&id, |family| family.id);
            bottom + found.map_or(0.0, |at| row.families[at].living.into())
        }));
    }
    bands.push(stack(OTHERS, &|row, _| row.population.total() as f64));
    bands
}

/// The families that take up most of the graph, in id order.
fn leading_families(columns: &[&Row]) -> Vec<(OrganismId, Rgba)> {
    let mut areas: BTreeMap<OrganismId, (u64, Rgba)> = BTreeMap::new();
    for family in columns.iter().flat_map(|row| &row.families) {
        areas.entry(family.id).or_insert_with(|| (0, organism_colour(family.colour))).0 +=
            u64::from(family.living);
    }
    let mut leading: Vec<(OrganismId, (u64, Rgba))> = areas.into_iter().collect();
    leading.sort_by_key(|&(_, (area, _))| Reverse(area));
    leading.truncate(MAX_BANDS);
    leading.sort_by_key(|&(id, _)| id);
    leading.into_iter().map(|(id, (_, colour))| (id, colour)).collect()
}

/// The mean of a part that no body has ever had would only crowd the legend.
pub fn is_worth_a_line(chart: &Chart, series: &Series, columns: &[&Row]) -> bool {
    let has_risen = |series: &Series| series.points(columns).iter().any(|&[_, value]| value.abs() > 0.0);
    let is_a_part =
        series.measure.strip_prefix("mean_").is_some_and(|name| Part::ALL.iter().any(|it| it.name() == name));
    !is_a_part || has_risen(series) || !chart.series.iter().any(has_risen)
}

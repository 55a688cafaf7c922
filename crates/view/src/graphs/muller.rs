//! The Muller plot: a population stacked by family, with each family inside the one that it sprang from.

use egui::Color32;
use rustc_hash::FxHashMap;
use tidepool_art::Palette;
use tidepool_replay::{FamilyRecord, Genealogy};
use tidepool_sim::{OrganismId, Settings, Species, history::Row};

use super::figure::{Figure, Marks};
use crate::theme;

/// Families with a band of their own. Each of the rest counts toward its nearest ancestor that has one.
const MOST_BANDS: usize = 40;

pub(super) struct Band {
    /// Nothing for the whole population, which lies under the rest.
    pub(super) family: Option<OrganismId>,
    pub(super) colour: Color32,
    /// Its bottom and top in each column, around those of its descendants.
    pub(super) spans: Vec<[f64; 2]>,
    /// How many in each column it has that no other band has.
    pub(super) own: Vec<u32>,
    /// Where the band that holds it is.
    parent: usize,
}

pub(super) fn figure(
    columns: &[&Row],
    genealogy: &Genealogy,
    (species, settings): (Species, &Settings),
    palette: Palette,
) -> Figure {
    let (mut bands, band_of) = choose(columns, genealogy, species, palette);
    let mut totals = vec![0_u64; bands.len()];
    for (column, row) in columns.iter().enumerate() {
        for family in row.families.iter().filter(|family| family.species == species) {
            let own = &mut bands[band_of.get(&family.id).copied().unwrap_or(0)].own[column];
            *own = own.saturating_add(family.living);
        }
        totals.iter_mut().zip(&bands).for_each(|(total, band)| *total = band.own[column].into());
        (1..bands.len()).rev().for_each(|at| totals[bands[at].parent] += totals[at]);
        // A row lists only the largest families.
        let unlisted = row.members(species, settings).saturating_sub(totals[0]);
        bands[0].own[column] = bands[0].own[column].saturating_add(unlisted as u32);
        bands[0].spans[column] = [0.0, (totals[0] + unlisted) as f64];
        // Where the next child of each band goes.
        let mut free = vec![0.0; bands.len()];
        for at in 1..bands.len() {
            let (bottom, band) = (free[bands[at].parent], &mut bands[at]);
            band.spans[column] = [bottom, bottom + totals[at] as f64];
            (free[band.parent], free[at]) =
                (band.spans[column][1], bottom + f64::from(band.own[column]) / 2.0);
        }
    }
    let most = super::height_of(columns, species, settings);
    let help = "Each band is a family, inside the one that it sprang from. A small family counts toward its \
                ancestor's band, or else toward the grey one. Colour the world by family to match.";
    Figure::new(
        format!("{} by family", settings.species.label(species)),
        help,
        columns,
        [0.0, most as f64 * 1.05],
        Marks::Bands(bands),
    )
}

/// Empty bands, with parents first, and the band that each family counts toward.
fn choose(
    columns: &[&Row],
    genealogy: &Genealogy,
    species: Species,
    palette: Palette,
) -> (Vec<Band>, FxHashMap<OrganismId, usize>) {
    let end = columns.last().map_or(0, |row| row.cycle.0);
    let band = |family, colour, parent| Band {
        family,
        colour,
        parent,
        spans: vec![[0.0; 2]; columns.len()],
        own: vec![0; columns.len()],
    };
    let leading = genealogy.greatest(MOST_BANDS, |record| {
        // Late families get a head start, or old glories would take every band of a long run.
        (record.family.species == species && record.peak > 0)
            .then(|| u128::from(record.peak) * u128::from(end / 2 + record.last_seen.0 + 1))
    });
    let grey = if palette.light { Color32::from_rgb(190, 198, 210) } else { Color32::from_rgb(66, 74, 90) };
    let (mut bands, mut band_of) = (vec![band(None, grey, 0)], FxHashMap::default());
    // A run has far more families than its columns do, so only their lines are followed.
    let inherited = |band_of: &mut FxHashMap<OrganismId, usize>, record: &FamilyRecord| {
        let line = genealogy.ancestors(record).map(|it| it.family.id);
        let mut at = 0;
        let unplaced =
            Vec::from_iter(line.take_while(|id| band_of.get(id).map(|&found| at = found).is_none()));
        band_of.extend(unplaced.into_iter().map(|id| (id, at)));
        at
    };
    for record in &leading {
        let colour = theme::colour(palette.organism(record.family.colour));
        bands.push(band(Some(record.family.id), colour, inherited(&mut band_of, record)));
        band_of.insert(record.family.id, bands.len() - 1);
    }
    for family in columns.iter().flat_map(|row| &row.families).filter(|family| family.species == species) {
        if !band_of.contains_key(&family.id) {
            let at = genealogy.get(family.id).map_or(0, |record| inherited(&mut band_of, record));
            band_of.insert(family.id, at);
        }
    }
    (bands, band_of)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_add_up_to_the_population_and_nest_in_their_ancestors_without_overlap() {
        let player = crate::testing::mixed_player(700);
        let genealogy = player.history().chronicle().genealogy();
        let (columns, mut nested) = (tidepool_art::columns(player.history().rows(), 128), 0);
        assert!(columns.len() <= 129 && columns.last().unwrap().cycle.0 == 700);
        for &kind in tidepool_sim::Kind::ALL {
            let Marks::Bands(bands) =
                figure(&columns, genealogy, (kind.into(), player.world().settings()), Palette::default())
                    .marks
            else {
                panic!("a Muller plot has bands")
            };
            for (column, row) in columns.iter().enumerate() {
                assert_eq!(
                    bands.iter().map(|band| u64::from(band.own[column])).sum::<u64>(),
                    row.population.of(kind)
                );
                for (at, band) in bands.iter().enumerate().skip(1) {
                    let ([low, high], outer) = (band.spans[column], bands[band.parent].spans[column]);
                    assert!(outer[0] <= low && high <= outer[1]);
                    let mut elders = bands[1..at].iter().filter(|other| other.parent == band.parent);
                    assert!(elders.all(|elder| elder.spans[column][1] <= low));
                    nested += usize::from(band.parent > 0 && low < high);
                }
            }
        }
        assert!(nested > 0);
    }
}

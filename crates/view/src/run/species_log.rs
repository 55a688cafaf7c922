//! Which species have lived in a run, and when each died out. Its chronicle knows only kinds.

use tidepool_replay::{Chronicle, Event, Happening};
use tidepool_sim::{Cycle, Settings, Species, history::Row};

/// Of the species that share their kind.
#[derive(Default)]
pub(crate) struct SpeciesLog {
    /// How many rows it was made from, the cycle of the latest, and that of the run's last.
    source: (usize, Option<Cycle>, Option<Cycle>),
    lived: Vec<Species>,
    extinctions: Vec<(Event, Species)>,
}

impl SpeciesLog {
    /// `last` is the run's last cycle, if that has been measured.
    pub(crate) fn keep_up(
        &mut self,
        rows: &[Row],
        last: Option<&Row>,
        chronicle: &Chronicle,
        settings: &Settings,
    ) {
        let rows = &rows[..rows.partition_point(|row| last.is_none_or(|last| row.cycle < last.cycle))];
        let source = (rows.len(), rows.last().map(|row| row.cycle), last.map(|row| row.cycle));
        if source == self.source {
            return;
        }
        *self = Self { source, ..Self::default() };
        for species in settings.species.all().filter(|&species| settings.species.shares_kind(species)) {
            let mut last_counted = None;
            for row in rows.iter().chain(last) {
                if row.members(species, settings) > 0 {
                    last_counted = Some(row.cycle);
                    if self.lived.last() != Some(&species) {
                        self.lived.push(species);
                    }
                } else if let Some(since) = last_counted.take() {
                    let ended =
                        chronicle.genealogy().records().filter(|record| record.family.species == species);
                    let ends =
                        ended.map(|record| record.last_seen).filter(|&end| since < end && end <= row.cycle);
                    let (cycle, kind) = (ends.max().unwrap_or(row.cycle), species.kind());
                    let event = Event { cycle, noticed: row.cycle, kind, what: Happening::Extinction };
                    self.extinctions.push((event, species));
                }
            }
        }
    }

    pub(crate) fn has_lived(&self, species: Species) -> bool {
        self.lived.contains(&species)
    }

    pub(crate) fn extinctions(&self) -> &[(Event, Species)] {
        &self.extinctions
    }
}

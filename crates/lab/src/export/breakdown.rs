//! The parts of history that take many lines for each cycle: families and histograms.

use std::io::{self, Read, Seek, Write};

use serde_json::json;
use tidepool_replay::Recording;
use tidepool_sim::{history::Row, settings::SpeciesTable};

use super::{Format, Rows, Table, table::single};
use crate::LabError;

/// A table in long form.
pub(super) struct Breakdown {
    columns: &'static [&'static str],
    /// Writes the lines of one row of history.
    add: fn(&Row, &SpeciesTable, &mut Table) -> io::Result<()>,
    lack: fn(&Row) -> Option<&'static str>,
}

pub(super) const FAMILIES: Breakdown = Breakdown {
    columns: &["cycle", "family", "kind", "parent_family", "origin_time", "living", "species"],
    add: add_families,
    lack: |row| {
        ((row.families.len() as f64) < row.measure("families")).then_some("the smaller families are missing")
    },
};

pub(super) const HISTOGRAMS: Breakdown = Breakdown {
    columns: &["cycle", "histogram", "low", "high", "count"],
    add: add_histograms,
    lack: |_| None,
};

impl Breakdown {
    pub(super) fn write<R: Read + Seek>(
        &self,
        recording: &mut Recording<R>,
        rows: Rows,
        format: Format,
        out: &mut dyn Write,
    ) -> Result<Vec<String>, LabError> {
        let mut table = Table::new(out, format, self.columns.iter().copied())?;
        let species = recording.settings().species.clone();
        let notes =
            Rows { lack: self.lack, ..rows }.each(recording, |row| (self.add)(&row, &species, &mut table))?;
        table.finish()?;
        Ok(notes)
    }
}

fn add_families(row: &Row, species: &SpeciesTable, table: &mut Table) -> io::Result<()> {
    row.families.iter().try_for_each(|family| {
        table.row([
            json!(row.cycle),
            json!(family.id),
            json!(family.kind.key()),
            json!(family.parent),
            json!(family.born),
            json!(family.living),
            json!(species.name(family.species)),
        ])
    })
}

fn add_histograms(row: &Row, _: &SpeciesTable, table: &mut Table) -> io::Result<()> {
    for (name, histogram) in row.histograms() {
        for (at, count) in histogram.counts.into_iter().enumerate() {
            let [low, high] = [at, at + 1].map(|edge| single(histogram.edge(edge) as f32));
            table.row([json!(row.cycle), json!(name), low, high, json!(count)])?;
        }
    }
    Ok(())
}

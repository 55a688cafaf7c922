//! The history of a run as a table.

use std::io::{self, Read, Seek, Write};

use serde_json::Value;
use tidepool_replay::Recording;
use tidepool_sim::{Cycle, history::Row};

use super::{Format, Table};
use crate::LabError;

const COLUMNS: [&str; 12] = [
    "cycle",
    "protozoa",
    "things",
    "creatures",
    "food",
    "stuff",
    "families",
    "births",
    "deaths",
    "mean_ph",
    "mean_size",
    "mean_tree_size",
];

pub(crate) struct HistoryTable<'a> {
    table: Table<'a>,
    /// The measures of this world that are not among the fixed columns.
    others: Vec<String>,
    last: Option<Cycle>,
}

impl<'a> HistoryTable<'a> {
    /// `sample` is any row of the run.
    pub(crate) fn new(out: &'a mut dyn Write, format: Format, sample: &Row) -> io::Result<Self> {
        let others: Vec<String> =
            sample.measure_names().filter(|name| !COLUMNS.contains(name)).map(String::from).collect();
        let table = Table::new(out, format, COLUMNS.into_iter().chain(others.iter().map(String::as_str)))?;
        Ok(Self { table, others, last: None })
    }

    /// A row for the same cycle as the last is dropped.
    pub(crate) fn add(&mut self, row: &Row) -> io::Result<()> {
        if self.last.replace(row.cycle) == Some(row.cycle) {
            return Ok(());
        }
        let ([food, stuff, families], living) =
            (["food", "stuff", "families"].map(|name| row.measure(name) as u64), row.population);
        let counts = [
            row.cycle.0,
            living.protozoa,
            living.things,
            living.creatures,
            food,
            stuff,
            families,
            row.births,
            row.deaths,
        ];
        let measures = COLUMNS[counts.len()..].iter().copied().chain(self.others.iter().map(String::as_str));
        // With nobody alive there is no mean of anything but the water.
        let exists = |name: &str| living.total() > 0 || !name.starts_with("mean_") || name == "mean_ph";
        let measure = |name: &str| Value::from(exists(name).then(|| row.measure(name)));
        self.table.row(counts.into_iter().map(Value::from).chain(measures.map(measure)))
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.table.finish()
    }
}

/// Gives `add` the stored rows before `last`, and then always `last` itself.
pub(super) fn each_row_to<R: Read + Seek>(
    recording: &mut Recording<R>,
    last: &Row,
    mut add: impl FnMut(&Row) -> io::Result<()>,
) -> Result<(), LabError> {
    let mut written = Ok(());
    recording.each_row(|row| {
        if written.is_ok() && row.cycle < last.cycle {
            written = add(&row);
        }
    })?;
    Ok(written.and_then(|()| add(last))?)
}

pub(super) fn write<R: Read + Seek>(
    recording: &mut Recording<R>,
    cycle: Cycle,
    format: Format,
    out: &mut dyn Write,
) -> Result<(), LabError> {
    let last = recording.world_at(cycle)?.measure();
    let mut table = HistoryTable::new(out, format, &last)?;
    each_row_to(recording, &last, |row| table.add(row))?;
    Ok(table.finish()?)
}

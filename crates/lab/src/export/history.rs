//! The history of a run as a table.

use std::io::{self, Read, Seek, Write};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tidepool_replay::Recording;
use tidepool_sim::history::{MEMBERS, Row};

use super::{Format, Rows, Table, table::species_column};
use crate::LabError;

const COUNTS: [&str; 9] =
    ["cycle", "protozoa", "things", "creatures", "food", "stuff", "families", "births", "deaths"];
const MEANS: [&str; 3] = ["mean_ph", "mean_size", "mean_tree_size"];

/// What the table shows of a row.
#[derive(Serialize, Deserialize)]
pub(crate) struct Line {
    counts: [u64; COUNTS.len()],
    measures: Map<String, Value>,
}

impl Line {
    pub(crate) fn of(row: &Row) -> Self {
        let [food, stuff, families] = ["food", "stuff", "families"].map(|name| row.measure(name) as u64);
        let value = |name: &str| match name.starts_with(MEMBERS) || name.starts_with(Row::STRAIN) {
            true => Value::from(row.measure(name) as u64),
            false => row.value(name).into(),
        };
        let (cycle, it) = (row.cycle.0, row.population);
        Self {
            counts: [
                cycle,
                it.protozoa,
                it.things,
                it.creatures,
                food,
                stuff,
                families,
                row.births,
                row.deaths,
            ],
            measures: row.measure_names().map(|name| (name.into(), value(name))).collect(),
        }
    }
}

/// The measures of a run. A kind that is placed later, or Stuff that comes and goes, has them in only some rows.
#[derive(Default)]
pub(crate) struct Columns(Vec<String>);

impl Columns {
    pub(crate) fn include(&mut self, row: &Row) {
        for name in row.measure_names().filter(|name| !COUNTS.contains(name) && !MEANS.contains(name)) {
            if !self.0.iter().any(|known| known == name) {
                self.0.push(name.into());
            }
        }
    }

    /// Those of the `last` row come first, so that the order does not depend on who came when.
    pub(crate) fn table<'a>(
        self,
        last: Option<&Row>,
        format: Format,
        out: &'a mut dyn Write,
    ) -> io::Result<HistoryTable<'a>> {
        let mut first = Self::default();
        last.into_iter().for_each(|row| first.include(row));
        let rest = Vec::from_iter(self.0.into_iter().filter(|name| !first.0.contains(name)));
        let measures = Vec::from_iter(MEANS.map(String::from).into_iter().chain(first.0).chain(rest));
        let names = || COUNTS.into_iter().chain(measures.iter().map(String::as_str));
        let title =
            |name: &str| name.strip_prefix(MEMBERS).map_or(name.into(), |it| species_column(it, names()));
        let table = Table::new(out, format, names().map(title))?;
        Ok(HistoryTable { table, measures })
    }
}

pub(crate) struct HistoryTable<'a> {
    table: Table<'a>,
    measures: Vec<String>,
}

impl HistoryTable<'_> {
    pub(crate) fn add(&mut self, line: &Line) -> io::Result<()> {
        let absent = Row::default();
        let measure = |name: &String| match line.measures.get(name) {
            None if name.starts_with(Row::STRAIN) => 0.into(),
            known => known.cloned().unwrap_or_else(|| absent.value(name).into()),
        };
        self.table.row(line.counts.map(Value::from).into_iter().chain(self.measures.iter().map(measure)))
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.table.finish()
    }
}

pub(crate) fn lack(row: &Row) -> Option<&'static str> {
    (row.population.total() > 0 && row.value("mean_size").is_none())
        .then_some("`mean_size` is empty where it was stored as `mean_size_in_ledger_units`")
}

pub(super) fn write<R: Read + Seek>(
    recording: &mut Recording<R>,
    rows: Rows,
    format: Format,
    out: &mut dyn Write,
) -> Result<Vec<String>, LabError> {
    let mut columns = Columns::default();
    recording.each_row(|row| {
        if row.cycle <= rows.last {
            columns.include(&row);
        }
    })?;
    let mut table = columns.table(rows.last_world.map(|world| world.measure()).as_ref(), format, out)?;
    let notes = Rows { lack, ..rows }.each(recording, |row| table.add(&Line::of(&row)))?;
    table.finish()?;
    Ok(notes)
}

//! The histories of all runs on the same cycles, in which an extinct run counts 0 to the end.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use serde_json::Value;
use tidepool_sim::history::Row;

use super::{Folder, Results, trial};
use crate::export::{
    Format,
    table::{Table, species_column},
};

/// A plan with more rows than this is meant to run until its worlds die, so it ends with its longest run.
const MOST_ROWS_TO_THE_END: u64 = 10_000;
const KINDS: [&str; 3] = ["protozoa", "things", "creatures"];

/// One run's history.
pub(crate) struct Course {
    columns: Vec<String>,
    /// Each starts with its cycle.
    pub(crate) rows: Vec<Vec<Option<f64>>>,
}

impl Course {
    /// Reads a column of a row. `population` is that of all kinds.
    pub(crate) fn reader(&self, column: &str) -> impl Fn(&[Option<f64>]) -> Option<f64> + use<> {
        let wanted = if column == "population" { &KINDS[..] } else { &[column] };
        let places =
            Vec::from_iter(wanted.iter().filter_map(|name| self.columns.iter().position(|it| it == name)));
        let absent = column.starts_with(Row::STRAIN).then_some(0.0);
        move |row| if places.is_empty() { absent } else { places.iter().map(|&at| row[at]).sum() }
    }
}

/// Reads the courses of one sweep.
pub(crate) struct Courses<'a> {
    folder: &'a Folder,
    longest: u64,
    /// By condition.
    intervals: BTreeMap<u32, u64>,
}

impl<'a> Courses<'a> {
    /// `longest` is the last cycle of any run.
    pub(crate) fn new(folder: &'a Folder, longest: u64) -> Self {
        Self { folder, longest, intervals: BTreeMap::new() }
    }

    fn open(&self, run: u32) -> Option<(Vec<String>, csv::Reader<std::fs::File>)> {
        let path = Some(self.folder.path(&trial::history_name(run))).filter(|path| path.is_file())?;
        let mut table = csv::Reader::from_path(path).ok()?;
        Some((table.headers().ok()?.iter().map(String::from).collect(), table))
    }

    /// The title that histories give to the count of a species.
    pub(crate) fn column_of(course: &Course, species: &str) -> String {
        Some(format!("species_{species}"))
            .filter(|long| course.columns.contains(long))
            .unwrap_or(species.into())
    }

    pub(crate) fn of(&mut self, run: u32, is_extinct: bool) -> Option<Course> {
        let (plan, (columns, table)) = (&self.folder.plan, self.open(run)?);
        let (condition, [first, planned]) = (plan.place(run).0, plan.span().map(|cycle| cycle.0));
        let interval = || plan.settings_of(condition).map_or(1, |settings| settings.history.interval.into());
        let interval = *self.intervals.entry(condition).or_insert_with(interval);
        let end = if (planned - first) / interval > MOST_ROWS_TO_THE_END { self.longest } else { planned };
        let rows = table
            .into_records()
            .map_while(Result::ok)
            .map(|row| Vec::from_iter(row.iter().map(|cell| cell.parse().ok())));
        let mut course = Course { columns, rows: rows.collect() };
        let last = course.rows.last()?.clone();
        let (died, is_shared) =
            (last[0]? as u64, |cycle: u64| cycle.is_multiple_of(interval) || [first, end].contains(&cycle));
        // A row that no other run has would be the whole mean of its cycle.
        course.rows.pop_if(|_| !is_shared(died));
        if is_extinct {
            let species =
                Vec::from_iter(plan.species().into_iter().map(|name| Self::column_of(&course, name)));
            let stays = |name: &String| {
                KINDS.iter().chain(&["families", "births", "deaths"]).any(|it| it == name)
                    || species.contains(name)
                    || name.starts_with(Row::STRAIN)
            };
            let empty = Vec::from_iter(
                course.columns.iter().zip(last).map(|(name, value)| value.filter(|_| stays(name))),
            );
            let later = (died / interval + 1..end.div_ceil(interval))
                .map(|step| step * interval)
                .chain((died < end).then_some(end));
            course.rows.extend(later.map(|cycle| [&[Some(cycle as f64)], &empty[1..]].concat()));
        }
        Some(course)
    }

    /// One table, for `runs` that are each a number and whether it died out.
    pub(super) fn write(&mut self, runs: &[(u32, bool)], out: &mut dyn Write) -> io::Result<()> {
        let folder = self.folder;
        let own = trial::design_columns(&folder.plan);
        let mut columns = vec!["cycle".to_owned(), "population".into()];
        for name in runs.iter().filter_map(|&(run, _)| self.open(run)).flat_map(|(names, _)| names) {
            columns.extend(Some(name).filter(|name| !columns.contains(name)));
        }
        let title = |name: &String| {
            if own.contains(name) {
                species_column(name, own.iter().map(String::as_str))
            } else {
                name.clone()
            }
        };
        let mut table = Table::new(out, Format::Csv, own.iter().cloned().chain(columns.iter().map(title)))?;
        for &(run, is_extinct) in runs {
            let Some(course) = self.of(run, is_extinct) else { continue };
            let identity: Results = trial::identity(folder, run);
            let readers = Vec::from_iter(columns.iter().map(|name| course.reader(name)));
            let cell = |value: f64| {
                if value.fract() == 0.0 && value.abs() < 1e15 {
                    Value::from(value as i64)
                } else {
                    value.into()
                }
            };
            for row in &course.rows {
                let values = readers.iter().map(|read| read(row).map_or(Value::Null, cell));
                table.row(own.iter().map(|name| identity[name].clone()).chain(values))?;
            }
        }
        table.finish()
    }
}

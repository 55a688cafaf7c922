//! The history of one run of a sweep, whose columns are known only once it has ended.

use std::{
    fs::File,
    io::{self, BufReader, BufWriter, Write},
    path::Path,
};

use tidepool_sim::{Cycle, history::Row};

use crate::{
    export::{
        Format,
        history::{Columns, Line},
    },
    files::Draft,
};

/// The rows wait on disk, as a run can be of any length.
pub(super) struct HistoryFile {
    out: BufWriter<File>,
    waiting: Draft,
    columns: Columns,
    last: Option<Cycle>,
}

impl HistoryFile {
    pub(super) fn beside(path: &Path) -> io::Result<Self> {
        let (waiting, file) = Draft::beside(path)?;
        Ok(Self { out: BufWriter::new(file), waiting, columns: Columns::default(), last: None })
    }

    /// A row for the same cycle as the last is dropped.
    pub(super) fn add(&mut self, row: &Row) -> io::Result<()> {
        if self.last.replace(row.cycle) != Some(row.cycle) {
            self.columns.include(row);
            serde_json::to_writer(&mut self.out, &Line::of(row))?;
        }
        Ok(())
    }

    /// The table that ends in `last`, to be put at `path`.
    pub(super) fn finish(mut self, last: &Row, path: &Path) -> io::Result<Draft> {
        self.add(last)?;
        self.out.flush()?;
        let (draft, mut file) = Draft::beside(path)?;
        let mut table = self.columns.table(Some(last), Format::Csv, &mut file)?;
        for line in serde_json::Deserializer::from_reader(BufReader::new(self.waiting.reader()?)).into_iter()
        {
            table.add(&line?)?;
        }
        table.finish().map(|()| draft)
    }
}

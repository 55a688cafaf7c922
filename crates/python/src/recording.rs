//! A recording in a file, and the exports of any recording.

use std::{
    io::{Read, Seek},
    path::PathBuf,
    sync::Mutex,
};

use pyo3::prelude::*;
use tidepool::{Cycle, OrganismId};
use tidepool_lab::{
    LabError,
    export::{Export, Format, Pruning, Subject},
};

use crate::{
    refusal,
    run::{Run, lock},
    world::World,
};

/// A table as text, and notes on what it lacks.
pub type Exported = (Vec<u8>, Vec<String>);

/// A phylogeny is CSV, as it can be long, and any other is JSON.
pub fn export<R: Read + Seek>(
    past: &mut tidepool::Recording<R>,
    subject: &str,
    cycle: Option<Cycle>,
    organism: u64,
) -> Result<Exported, LabError> {
    let mut export = match subject {
        "history" => Export::new(Subject::History, Format::Json),
        "families" => Export::new(Subject::Families, Format::Json),
        "organisms" => Export::new(Subject::Organisms, Format::Json),
        "descent" => Export::new(Subject::Descent(OrganismId(organism)), Format::Json),
        "phylogeny" => Export::new(Subject::Phylogeny(Pruning::default()), Format::Csv),
        _ => return Err(LabError::Request(format!("there is no export `{subject}`"))),
    };
    export.cycle = cycle;
    let mut table = Vec::new();
    export.write(past, &mut table).map(|notes| (table, notes))
}

#[pyclass(frozen, module = "tidepool._native")]
pub struct Recording {
    past: Mutex<tidepool::Recording>,
    path: PathBuf,
    #[pyo3(get)]
    seed: u64,
    #[pyo3(get)]
    last_cycle: u64,
    #[pyo3(get)]
    caveats: Vec<String>,
}

impl Recording {
    fn read<T: Send, E: std::fmt::Display>(
        &self,
        py: Python,
        read: impl FnOnce(&mut tidepool::Recording) -> Result<T, E> + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            read(&mut lock(&self.past)).map_err(|error| refusal(format!("{}: {error}", self.path.display())))
        })
    }
}

#[pymethods]
impl Recording {
    #[new]
    fn open(path: PathBuf) -> PyResult<Self> {
        let past = tidepool_lab::open_recording(&path)
            .map_err(|error| refusal(format!("{}: {error}", path.display())))?;
        Ok(Self {
            seed: past.seed(),
            last_cycle: past.last_cycle().0,
            caveats: past.caveats(),
            past: Mutex::new(past),
            path,
        })
    }

    fn at(&self, py: Python, cycle: Option<u64>) -> PyResult<World> {
        self.read(py, |past| Run::at(past, cycle.map(Cycle))).map(World::from)
    }

    fn export(&self, py: Python, subject: &str, cycle: Option<u64>, organism: u64) -> PyResult<Exported> {
        self.read(py, |past| export(past, subject, cycle.map(Cycle), organism))
    }
}

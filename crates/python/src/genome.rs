//! A genome with its name.

use std::path::PathBuf;

use pyo3::prelude::*;
use tidepool::{Blindness, GenomeFile, Lesion, Settings};

use crate::refusal;

#[pyclass(frozen, module = "tidepool._native")]
pub struct Genome(pub GenomeFile);

impl From<tidepool::Genome> for Genome {
    fn from(genome: tidepool::Genome) -> Self {
        Self(GenomeFile::new("", genome))
    }
}

#[pymethods]
impl Genome {
    #[new]
    fn parse(text: &str) -> PyResult<Self> {
        GenomeFile::read("genome", text.as_bytes()).map(Self).map_err(refusal)
    }

    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        let name = path.to_string_lossy();
        let bytes = tidepool_lab::read_text(&path)
            .map_err(|error| refusal(format!("{name}: cannot read it: {error}")))?;
        GenomeFile::read(&name, &bytes).map(Self).map_err(refusal)
    }

    fn json(&self) -> String {
        self.0.to_json()
    }

    fn ron(&self) -> String {
        self.0.to_ron()
    }

    fn hash(&self) -> u64 {
        self.0.genome.hash()
    }

    fn tree(&self) -> String {
        self.0.genome.genes(&Settings::default()).tree_text()
    }

    fn blinded(&self, sense: &str) -> PyResult<Self> {
        let mut file = self.0.clone();
        file.genome = file.genome.without(&Lesion::Blind(Blindness::new(sense).map_err(refusal)?));
        Ok(Self(file))
    }
}

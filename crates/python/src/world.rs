//! A world for Python. Every method lets go of the GIL before it waits for the world.

use std::{
    fmt::Display,
    io::Cursor,
    path::{Path, PathBuf},
    sync::Mutex,
    time::{Duration, Instant},
};

use pyo3::{prelude::*, pybacked::PyBackedBytes, types::PyByteArray};
use rustc_hash::FxHashSet;
use serde_json::json;
use tidepool::{
    Ancestry, Cycle, Metrics, OrganismId, PRESETS, Recording, RecordingError, Simulation, Species,
    edit::{Edit, Field},
};
use tidepool_lab::{Assay, files_beside};
use tidepool_sim::{Internal, config::Loader, document::Form};

use crate::{
    columns::{self, Column},
    genome::Genome,
    recording::{Exported, export},
    refusal,
    run::{Run, lock},
};

/// How long a step goes on before it looks for Ctrl-C.
const SLICE: Duration = Duration::from_millis(50);

#[pyclass(frozen, module = "tidepool._native")]
pub struct World(Mutex<Run>);

impl From<Run> for World {
    fn from(run: Run) -> Self {
        Self(Mutex::new(run))
    }
}

impl World {
    fn with<T: Send, E: Display>(
        &self,
        py: Python,
        work: impl FnOnce(&mut Run) -> Result<T, E> + Send,
    ) -> PyResult<T> {
        py.detach(|| work(&mut lock(&self.0)).map_err(refusal))
    }

    fn look<T: Send>(&self, py: Python, look: impl FnOnce(&Simulation) -> T + Send) -> T {
        py.detach(|| look(&lock(&self.0).world))
    }
}

fn named(world: &Simulation, species: Option<&str>) -> Result<Option<Species>, String> {
    species
        .map(|name| world.settings().species.find(name).map_err(|cause| format!("`species`: {cause}")))
        .transpose()
}

fn absent(world: &Simulation, id: u64) -> String {
    format!("organism {id} is not alive in cycle {}", world.cycle())
}

fn read_edit(world: &Simulation, text: &str) -> Result<Edit, String> {
    let loader = Loader::of_settings(world.settings()).among(files_beside(Path::new("")));
    Form::read(text.as_bytes())
        .and_then(|form| loader.edit(form.entries().into()))
        .map_err(|error| error.to_string())
}

#[pymethods]
impl World {
    /// `seed` is used if neither the caller nor the file has chosen one.
    #[new]
    fn new(py: Python, source: PathBuf, chosen: Option<u64>, seed: u64, overrides: &str) -> PyResult<Self> {
        py.detach(|| {
            let load = || {
                let mut loader = tidepool_lab::preset_or_file(PRESETS, &source, Path::new(""))?
                    .among(files_beside(Path::new("")));
                loader.put_file("settings", overrides.as_bytes())?;
                let loaded = loader.finish()?;
                Simulation::new(&loaded.settings, chosen.or(loaded.seed).unwrap_or(seed))
            };
            Run::start(load().map_err(refusal)?).map(Self::from).map_err(refusal)
        })
    }

    #[staticmethod]
    fn load(py: Python, recording: PyBackedBytes, is_replaying: bool) -> PyResult<Self> {
        let mut run =
            py.detach(|| Run::at(&mut Recording::open(Cursor::new(&*recording))?, None)).map_err(refusal)?;
        run.is_replaying = is_replaying;
        Ok(run.into())
    }

    /// What [`Self::load`] takes.
    fn dump(&self, py: Python) -> PyResult<(Vec<u8>, bool)> {
        self.with(py, |run| run.write(Vec::new()).map(|bytes| (bytes, run.is_replaying)))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.with(py, |run| {
            tidepool_lab::write_whole(&path, |out| run.write(out).map(drop))
                .map_err(|error: RecordingError| format!("{}: cannot write it: {error}", path.display()))
        })
    }

    fn copy(&self, py: Python) -> PyResult<Self> {
        self.with(py, Run::copy).map(Self::from)
    }

    fn at(&self, py: Python, cycle: Option<u64>) -> PyResult<Self> {
        self.with(py, |run| run.with_past(|past| Run::at(past, cycle.map(Cycle)))).map(Self::from)
    }

    /// Gives what the edits of those cycles could not do.
    fn step(&self, py: Python, mut cycles: u64) -> PyResult<Vec<String>> {
        let mut notes = Vec::new();
        while cycles > 0 {
            self.with(py, |run| {
                let started = Instant::now();
                while cycles > 0 && started.elapsed() < SLICE {
                    run.step()?;
                    notes.extend_from_slice(run.world.shortfalls());
                    cycles -= 1;
                }
                std::io::Result::Ok(())
            })?;
            py.check_signals()?;
        }
        Ok(notes)
    }

    fn cycle(&self, py: Python) -> u64 {
        self.look(py, |world| world.cycle().0)
    }

    fn hash(&self, py: Python) -> String {
        self.look(py, |world| world.hash().to_string())
    }

    fn summary(&self, py: Python) -> String {
        self.look(py, |world| {
            let strains = serde_json::Value::from_iter(world.strains());
            let (species, extent) = (tidepool_lab::species_counts(world), world.extent());
            json!({
                "seed": world.seed(), "population": world.population(), "species": species, "strains": strains,
                "shape": [extent.height, extent.width], "organism_steps": world.totals().organism_steps,
            })
            .to_string()
        })
    }

    fn settings(&self, py: Python) -> String {
        self.look(py, |world| world.settings().to_json())
    }

    fn metrics(&self, py: Python) -> PyResult<String> {
        self.with(py, |run| {
            let (mut ancestry, now) = (Ancestry::default(), run.world.cycle());
            match run.with_past(|past| past.each_life_event(now, |cycle, event| ancestry.add(cycle, event))) {
                Err(RecordingError::LineageOfOtherRules { .. }) => ancestry = Ancestry::default(),
                other => other?,
            }
            Ok::<_, RecordingError>(json!(Metrics::of(&run.world, &mut ancestry)).to_string())
        })
    }

    /// An array can be written to in a `bytearray`, so it needs no copy.
    fn organisms<'py>(&self, py: Python<'py>) -> (Vec<Column<Bound<'py, PyByteArray>>>, columns::Nets) {
        let (columns, nets) = self.look(py, columns::organisms);
        let lend = |(name, sort, bytes, words): Column| (name, sort, PyByteArray::new(py, &bytes), words);
        (columns.into_iter().map(lend).collect(), nets)
    }

    fn field(&self, py: Python, name: &str) -> PyResult<Vec<u8>> {
        let cells = self.look(py, |world| columns::field(world, name));
        let cells = cells.ok_or_else(|| {
            refusal(format!("there is no field \"{name}\"; the fields are {}", columns::FIELDS))
        })?;
        Ok(Vec::from_iter(cells.into_iter().map(f64::to_ne_bytes)).into_flattened())
    }

    fn export(&self, py: Python, subject: &str, cycle: Option<u64>, organism: u64) -> PyResult<Exported> {
        self.with(py, |run| {
            let cycle = cycle.map_or(run.world.cycle(), Cycle);
            run.with_past(|past| export(past, subject, Some(cycle), organism))
        })
    }

    fn png(&self, py: Python, side: u16) -> PyResult<Vec<u8>> {
        self.with(py, |run| {
            let mut png = Vec::new();
            tidepool_art::render(&run.world, side.into()).write_png(&mut png).map(|()| png)
        })
    }

    fn edit(&self, py: Python, edits: Vec<String>) -> PyResult<()> {
        self.with(py, |run| {
            let edits = edits.iter().map(|text| read_edit(&run.world, text)).collect::<Result<_, _>>()?;
            run.edit(edits).map_err(|error| error.to_string())
        })
    }

    /// An edit whose list of `organisms` is empty in the text, as there can be more than a file may hold.
    fn treat(&self, py: Python, text: &str, ids: Vec<u64>) -> PyResult<()> {
        self.with(py, |run| {
            let (mut edit, mut living) = (read_edit(&run.world, text)?, FxHashSet::default());
            run.world.each_organism(|it| _ = living.insert(it.id.0));
            if let Some(&id) = ids.iter().find(|id| !living.contains(id)) {
                return Err(absent(&run.world, id));
            } else if let Edit::Treat { chosen, .. } = &mut edit {
                chosen.ids = Some(ids.iter().copied().map(OrganismId).collect());
            }
            if ids.is_empty() { run.world.vet(&edit) } else { run.edit(vec![edit]) }
                .map_err(|error| error.to_string())
        })
    }

    fn write(&self, py: Python, name: &str, values: PyBackedBytes) -> PyResult<()> {
        let names = Field::ALL.map(|it| it.1).join(", ");
        let field = Field::ALL.into_iter().find(|it| it.1 == name);
        let (field, _) = field.ok_or_else(|| {
            refusal(format!("\"{name}\" cannot be written; the fields that can are {names}"))
        })?;
        let values = Vec::from_iter(values.as_chunks().0.iter().copied().map(f32::from_ne_bytes));
        self.with(py, |run| run.edit(vec![Edit::write(field, &values)]))
    }

    fn genome(&self, py: Python, id: u64) -> PyResult<Genome> {
        self.with(py, |run| {
            run.world.genome(OrganismId(id)).map(Genome::from).ok_or_else(|| absent(&run.world, id))
        })
    }

    fn sample(&self, py: Python, species: Option<&str>) -> PyResult<Vec<Genome>> {
        self.with(py, |run| {
            named(&run.world, species)
                .map(|it| Assay::sample(&run.world, it).into_iter().map(|it| it.1.into()).collect())
        })
    }

    fn assay(
        &self,
        py: Python,
        genomes: Option<Vec<Py<Genome>>>,
        species: Option<&str>,
        threat: bool,
    ) -> PyResult<String> {
        let genomes = genomes.map(|all| Vec::from_iter(all.iter().map(|it| it.get().0.genome.clone())));
        self.with(py, |run| {
            let species = named(&run.world, species)?;
            let sample = match genomes {
                Some(all) => all.into_iter().map(|it| (species.unwrap_or(it.kind().into()), it)).collect(),
                None => Assay::sample(&run.world, species),
            };
            if let Some((species, genome)) =
                sample.iter().find(|(species, genome)| species.kind() != genome.kind())
            {
                return Err(format!(
                    "`species`: those are {}, and a genome is of {}",
                    species.kind().plural(),
                    genome.kind().plural()
                ));
            }
            // The process's own pool would not outlive a `fork`.
            let pool = rayon::ThreadPoolBuilder::new().build().map_err(|error| error.to_string())?;
            let settings = run.world.settings();
            let assay = pool.install(|| if threat { Assay::hunted } else { Assay::of }(settings, &sample));
            assay.map(|it| json!(it).to_string()).map_err(|error| error.to_string())
        })
    }
}

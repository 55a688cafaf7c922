//! The compiled part of the Python package. Settings, edits and genomes cross as the JSON that files hold, so
//! Python gets the command line's checks and messages.

mod columns;
mod genome;
mod recording;
mod run;
mod world;

use std::fmt::Display;

use pyo3::{exceptions::PyValueError, prelude::*};

pyo3::create_exception!(
    tidepool,
    Error,
    PyValueError,
    "Input that Tidepool cannot use. Nothing has changed."
);

fn refusal(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("Error", module.py().get_type::<Error>())?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("RULES_VERSION", tidepool::RULES_VERSION)?;
    module.add("PRESETS", Vec::from_iter(tidepool::PRESETS.iter().map(|(name, _)| *name)))?;
    module.add_class::<columns::Nets>()?;
    module.add_class::<genome::Genome>()?;
    module.add_class::<recording::Recording>()?;
    module.add_class::<world::World>()
}

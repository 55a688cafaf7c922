//! What an experiment finds, and whether that agrees with what was expected.

use std::fmt;

use tidepool::{PRESETS, Settings};
use tidepool_lab::Sample;
use tidepool_sim::config::Loader;

use crate::Outcome;

/// How much time an experiment may take.
#[derive(Clone, Copy)]
pub struct Effort(usize);

impl Effort {
    #[cfg(test)]
    pub const QUICK: Self = Self(0);
    pub const FULL: Self = Self(1);

    pub fn pick<T: Copy>(self, quick: T, full: T) -> T {
        [quick, full][self.0]
    }
}

#[derive(Clone, Copy)]
pub enum Expected {
    /// The interval reaches to within the second number of the first.
    Near(f64, f64),
    /// The mean itself is within the second number of the first.
    Within(f64, f64),
    /// The whole interval is above it.
    Above(f64),
}

pub struct Finding {
    what: String,
    expected: Expected,
    mean: f64,
    margin: f64,
    count: usize,
}

impl Finding {
    /// From one value for each independent run. A single value is taken to be exact.
    pub fn new(what: impl Into<String>, expected: Expected, values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().collect();
        let (mean, margin) =
            Sample::of(&values).map_or((f64::NAN, 0.0), |it| (it.mean, it.margin().unwrap_or(0.0)));
        Self { what: what.into(), expected, mean, margin, count: values.len() }
    }

    pub fn agrees(&self) -> bool {
        // The tests have some twenty such findings, and a true one misses its 95% interval once in twenty.
        let margins = if cfg!(test) { 1.6 } else { 1.0 };
        match self.expected {
            Expected::Near(value, slack) => (self.mean - value).abs() <= margins * self.margin + slack,
            Expected::Within(value, slack) => (self.mean - value).abs() <= slack,
            Expected::Above(value) => self.mean - self.margin > value,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { what, mean, margin, count, .. } = self;
        let expected = match self.expected {
            Expected::Near(value, _) | Expected::Within(value, _) => value.to_string(),
            Expected::Above(value) => format!("above {value}"),
        };
        let digits = if mean.abs() < 0.1 {
            5
        } else if mean.abs() < 1.0 {
            3
        } else if mean.abs() < 100.0 {
            2
        } else {
            0
        };
        let verdict = if self.agrees() { "agrees" } else { "DISAGREES" };
        write!(
            f,
            "{what}: expected {expected}, measured {mean:.digits$} ± {margin:.digits$} (n = {count}): {verdict}"
        )
    }
}

/// Settings from the text of a file.
pub fn settings(text: &str) -> Outcome<Settings> {
    Ok(Loader::file(PRESETS, "the experiment", text.as_bytes())?.finish()?.settings)
}

/// What `run` gives for each seed from 1, on every core.
pub fn replicates<T: Send>(seeds: u32, run: impl Fn(u64) -> Outcome<T> + Sync) -> Outcome<Vec<T>> {
    let (threads, mut results) = (std::thread::available_parallelism()?.get(), Vec::new());
    tidepool_lab::trials(1, seeds, threads, |seed| Some(run(seed)), |result| results.push(result))?;
    results.into_iter().collect()
}

//! Figures about the world, taken every `history.interval` cycles. No rule reads them.

mod migration;
mod stored;

use std::borrow::Cow;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Cycle, Kind, Population, Settings, Species, identity::Family};

pub use migration::{MEAN_SIZE_IN_LEDGER_UNITS, mean_size_from_ledger_units, migrate_from_0_1};
pub use stored::{agrees_with, keep_measures_of};

/// With a name after it, the measure that counts a species whose kind has several.
pub const MEMBERS: &str = "species.";

/// The figures of one cycle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The cycle that it is of.
    pub cycle: Cycle,
    /// How many were alive.
    pub population: Population,
    /// A running total, without founders.
    pub births: u64,
    /// A running total.
    pub deaths: u64,
    /// In id order. Only the 1,024 that are the largest shares of their species are kept.
    pub families: Vec<Family>,
    trait_means: [Vec<f32>; Kind::ALL.len()],
    measures: Vec<(Cow<'static, str>, Measure)>,
    histograms: Vec<(Cow<'static, str>, Histogram)>,
}

/// Nothing is the mean of nobody, and is stored as NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
struct Measure(Option<f64>);

impl From<f64> for Measure {
    fn from(stored: f64) -> Self {
        Self(Some(stored).filter(|stored| stored.is_finite()))
    }
}

impl From<Measure> for f64 {
    fn from(measure: Measure) -> Self {
        // The bits of `f64::NAN` are not the same everywhere.
        measure.0.unwrap_or(Self::from_bits(0x7ff8 << 48))
    }
}

impl Row {
    /// With a name after it, the measure that counts a strain.
    pub const STRAIN: &str = "strain.";
    /// The most families that a row lists.
    pub const MAX_FAMILIES: usize = 1024;

    pub(crate) fn new(cycle: Cycle) -> Self {
        Self { cycle, ..Self::default() }
    }

    /// A figure such as `food`, `stuff`, `mean_ph`, `mean_size` or `mean_tree_size`. It is 0 for
    /// what the world does not contain. [`Self::value`] tells that from a mean of 0.
    pub fn measure(&self, name: &str) -> f64 {
        self.value(name).unwrap_or(0.0)
    }

    /// The same as [`Self::measure`], but a mean of nobody is `None`.
    pub fn value(&self, name: &str) -> Option<f64> {
        match self.measures.iter().find(|(known, _)| known == name) {
            Some((_, measure)) => measure.0,
            None => (!Self::is_mean(name)).then_some(0.0),
        }
    }

    /// How many of `species` were alive, in a run with these `settings`.
    pub fn members(&self, species: Species, settings: &Settings) -> u64 {
        match settings.species.shares_kind(species) {
            true => self.measure(&format!("{MEMBERS}{}", settings.species.name(species))) as u64,
            false => self.population.of(species.kind()),
        }
    }

    /// Each strain that had been placed, with how many of it were alive.
    pub fn strains(&self) -> impl Iterator<Item = (&str, u64)> {
        let measures = self.measures.iter();
        measures.filter_map(|(name, living)| Some((name.strip_prefix(Self::STRAIN)?, living.0? as u64)))
    }

    /// Adds a measure that the settings or an edit have named.
    pub(crate) fn add_named(&mut self, prefix: &str, name: &str, value: Option<f64>) {
        self.measures.push((format!("{prefix}{name}").into(), Measure(value)));
    }

    fn is_mean(name: &str) -> bool {
        name.starts_with("mean_")
    }

    /// The mean of each of [`Kind::trait_names`], or nothing if none of that kind is alive.
    pub fn trait_means(&self, kind: Kind) -> &[f32] {
        &self.trait_means[kind as usize]
    }

    pub(crate) fn set_trait_means(&mut self, kind: Kind, means: Vec<f32>) {
        self.trait_means[kind as usize] = means;
    }

    /// The names that [`Self::measure`] knows.
    pub fn measure_names(&self) -> impl Iterator<Item = &str> {
        self.measures.iter().map(|(name, _)| &**name)
    }

    /// The buckets of `ph` (cells) or `ph_effect` (Protozoa).
    pub fn histogram(&self, name: &str) -> Option<&Histogram> {
        self.histograms.iter().find(|(known, _)| known == name).map(|(_, histogram)| histogram)
    }

    /// Each with its name.
    pub fn histograms(&self) -> impl Iterator<Item = (&str, &Histogram)> {
        self.histograms.iter().map(|(name, histogram)| (&**name, histogram))
    }

    fn entry(&mut self, name: &'static str) -> &mut Measure {
        let known = self.measures.iter().position(|(known, _)| known == name);
        let at = known.unwrap_or(self.measures.len());
        self.measures.extend(known.is_none().then(|| (name.into(), Measure::default())));
        &mut self.measures[at].1
    }

    pub(crate) fn add(&mut self, name: &'static str, value: f64) {
        *self.entry(name).0.get_or_insert(0.0) += value;
    }

    /// Adds `sum` to a mean over `count`. A mean over none stays empty.
    pub(crate) fn add_mean(&mut self, name: &'static str, sum: f64, count: u64) {
        debug_assert!(Self::is_mean(name));
        match count {
            0 => _ = self.entry(name),
            _ => self.add(name, sum / count as f64),
        }
    }

    /// Adds one kind's `sum` to a mean over all organisms.
    pub(crate) fn add_to_mean(&mut self, name: &'static str, sum: f64) {
        self.add_mean(name, sum, self.population.total());
    }

    /// Each kind has added its share of a mean over all, but a net is no tree of size 0.
    pub(crate) fn leave_nets_out_of_tree_size(&mut self) {
        if let (living, nets @ 1..) = (self.population.total(), self.measure("nets") as u64) {
            let nodes = self.entry("mean_tree_size").0.take().unwrap_or(0.0) * living as f64;
            self.add_mean("mean_tree_size", nodes.round(), living - nets);
        }
    }

    pub(crate) fn add_histogram(&mut self, name: &'static str, histogram: Histogram) {
        self.histograms.push((name.into(), histogram));
    }
}

/// Counts in equal buckets from `low` to `high`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Histogram {
    /// Where the first bucket begins.
    pub low: f32,
    /// Where the last bucket ends.
    pub high: f32,
    /// How many values fell in each bucket.
    pub counts: [u32; Self::BUCKETS],
}

impl Histogram {
    /// Odd, so that the middle of the range is the middle of a bucket.
    pub const BUCKETS: usize = 21;

    /// Where bucket `at` begins, and the one before it ends.
    pub fn edge(&self, at: usize) -> f64 {
        let [low, high] = [self.low, self.high].map(f64::from);
        low + (high - low) * at as f64 / Self::BUCKETS as f64
    }

    pub(crate) fn new(low: f64, high: f64) -> Self {
        Self { low: low as f32, high: high as f32, counts: [0; Self::BUCKETS] }
    }

    pub(crate) fn bucket(&self, value: f32) -> usize {
        let span = self.high - self.low;
        let share = if span > 0.0 { (value - self.low) / span } else { 0.5 };
        ((share * Self::BUCKETS as f32) as usize).min(Self::BUCKETS - 1)
    }

    pub(crate) fn count(&mut self, value: f32) {
        self.counts[self.bucket(value)] += 1;
    }
}

/// Measures that belong on one graph.
#[derive(Debug)]
#[non_exhaustive]
pub struct Chart {
    pub title: &'static str,
    pub series: &'static [Series],
}

/// One line of a [`Chart`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Series {
    /// Its name in a [`Row`].
    pub measure: &'static str,
    pub label: &'static str,
    pub rgb: [u8; 3],
    /// The measure is a running total, so the graph shows how fast it rises.
    pub running_total: bool,
}

impl Series {
    /// Its (cycle, value) in each of `rows`. For a running total, that is its rise in each cycle
    /// since the row before. A mean of nobody is NaN, which leaves a gap in a line.
    pub fn points(&self, rows: &[&Row]) -> Vec<[f64; 2]> {
        let value = |row: &Row| row.value(self.measure).unwrap_or(f64::NAN);
        if !self.running_total {
            return rows.iter().map(|row| [row.cycle.0 as f64, value(row)]).collect();
        }
        let rise =
            |[before, row]: &[&Row; 2]| (value(row) - value(before)) / row.cycle.since(before.cycle) as f64;
        rows.array_windows().map(|pair| [pair[1].cycle.0 as f64, rise(pair)]).collect()
    }

    pub(crate) const fn level(measure: &'static str, label: &'static str, rgb: [u8; 3]) -> Self {
        Self { measure, label, rgb, running_total: false }
    }
}

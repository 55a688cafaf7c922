//! The part of the settings that names founders by their genomes, and edits by their cycles.

use std::sync::Arc;

use super::{
    declare::{Declared, Field, Rules},
    edits::{Area, Edit, Intervention, Script},
};
use crate::Cycle;

/// What a settings file lists under `founders`, `zone` and `interventions`, with every genome embedded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schedule {
    /// Each places organisms, in cycle 0.
    pub(crate) founders: Arc<Vec<Edit>>,
    pub(crate) script: Script,
    pub(crate) zone: Arc<Vec<Area>>,
    /// The length of each as text.
    pub(crate) text_bytes: [usize; 3],
    pub(crate) repeats: Arc<Vec<Repeat>>,
}

/// An intervention that is made again and again. Its first time is in the script.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Repeat {
    pub(crate) first: Intervention,
    pub(crate) every: u32,
    pub(crate) until: Option<Cycle>,
}

/// It holds no setting with a key.
impl Declared for Schedule {
    fn visit(&mut self, _: &str, _: &'static str, _: Rules, _: &mut dyn FnMut(Field)) {}
}

impl Schedule {
    /// Whether it has no founders, zone or edits.
    pub fn is_empty(&self) -> bool {
        self.founders.is_empty() && self.script.is_empty() && self.zone.is_empty()
    }

    /// In each cycle these come before the player's edits. One that repeats is here once, at its first cycle.
    pub fn interventions(&self) -> &Script {
        &self.script
    }

    /// Each places organisms, in cycle 0.
    pub fn founders(&self) -> &[Edit] {
        &self.founders
    }

    /// Together they are the zone of a challenge at cycle 0.
    pub fn zone(&self) -> &[Area] {
        &self.zone
    }

    /// The edits of `cycle`: first those that begin then, and then those that come round again.
    pub fn due(&self, cycle: Cycle) -> impl Iterator<Item = &Edit> {
        let again = self.repeats.iter().filter(move |it| {
            it.first.cycle < cycle
                && cycle.minus(it.first.cycle.0).falls_on(it.every)
                && it.until.is_none_or(|last| cycle <= last)
        });
        self.script.at(cycle).iter().chain(again.map(|it| &it.first)).map(|it| &it.edit)
    }

    /// Those that will come round again after `cycle`.
    pub(crate) fn repeated_after(&self, cycle: Cycle) -> impl Iterator<Item = &Edit> {
        let next = move |it: &Repeat| {
            it.first.cycle.plus((cycle.since(it.first.cycle) / u64::from(it.every) + 1) * u64::from(it.every))
        };
        self.repeats
            .iter()
            .filter(move |it| it.until.is_none_or(|last| next(it) <= last))
            .map(|it| &it.first.edit)
    }
}

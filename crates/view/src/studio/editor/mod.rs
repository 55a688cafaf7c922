//! The genome editor: every gene of a copy of a genome.

mod net;
#[cfg(test)]
mod tests;
mod tree;
mod window;

use tidepool_sim::{
    Settings,
    genome::{Draft, GenomeError},
};

use super::{library::Portrait, work::Work};
use crate::{creatures::BodyBench, tank::Tank};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Traits,
    Behaviour,
    Stroke,
    Body,
}

pub(super) struct Editor {
    pub(super) work: Work,
    /// Why the last change was refused.
    refusal: Option<String>,
    /// It has not been drawn yet.
    is_new: bool,
    tab: Tab,
    portrait: Portrait,
    bench: BodyBench,
    tank: Tank,
    /// Of a link that may be added to its net.
    new_ends: [usize; 2],
}

impl Editor {
    pub(super) fn new(work: Work) -> Self {
        let (tab, portrait, bench, tank, new_ends) = Default::default();
        Self { work, refusal: None, is_new: true, tab, portrait, bench, tank, new_ends }
    }

    fn change(&mut self, settings: &Settings, change: impl FnOnce(&mut Draft) -> Result<(), GenomeError>) {
        self.refusal = self.work.change(settings, change).err().map(|fault| fault.cause);
    }

    fn set_number(&mut self, settings: &Settings, at: usize, value: f64) {
        self.change(settings, |draft| {
            draft.numbers_mut()[at].value = value;
            Ok(())
        });
    }

    fn remark(&self, settings: &Settings) -> Option<String> {
        let refusal = self.refusal.as_ref().map(|cause| format!("That cannot be done: {cause}."));
        let misfit = || self.work.genome().check(settings).err();
        refusal.or_else(|| Some(format!("This world takes only an adapted copy, as {}.", misfit()?)))
    }
}

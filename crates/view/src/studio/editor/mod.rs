//! The genome editor: a copy of a genome, with every change to it remembered.

#[cfg(test)]
mod tests;
mod tree;
mod window;

use tidepool_sim::{
    Settings,
    genome::{Draft, Genome, GenomeError, GenomeFile},
};

use super::library::Portrait;
use crate::creatures::BodyBench;

const MOST_UNDONE: usize = 200;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Traits,
    Tree,
    Body,
}

pub(super) struct Editor {
    work: Work,
    /// What came before each change, even if that was another genome.
    past: Vec<Work>,
    /// A slider is held, and all of its drag is undone at once.
    dragging: bool,
    /// Those that the work was last brought within.
    settings: Settings,
    /// Why the last change was refused, or what had to be adapted.
    remark: Option<String>,
    tab: Tab,
    portrait: Portrait,
    bench: Option<BodyBench>,
}

#[derive(Clone)]
struct Work {
    source: GenomeFile,
    name: String,
    draft: Draft,
    /// The draft, finished.
    genome: Genome,
    /// It was left unsaved for another genome, and only undo leads back to it.
    set_aside: bool,
}

impl Work {
    fn on(source: GenomeFile, settings: &Settings) -> Self {
        let (name, genome) = (source.name.clone(), source.genome.clone());
        Self { source, name, draft: genome.draft(settings), genome, set_aside: false }
    }

    fn is_edited(&self) -> bool {
        self.genome != self.source.genome
    }

    /// An edited genome no longer claims to have evolved.
    fn file(&self) -> GenomeFile {
        let Self { source, name, genome, .. } = self;
        let mut file = GenomeFile::new(name, genome.clone());
        file.about =
            if self.is_edited() { format!("Edited from {}.", source.name) } else { source.about.clone() };
        file
    }

    /// What is done from here on is a change to the work as it stands.
    fn mark_saved(&mut self) {
        self.source = self.file();
    }
}

impl Editor {
    pub(super) fn new(file: GenomeFile, settings: &Settings) -> Self {
        let mut editor = Self {
            work: Work::on(file, settings),
            past: Vec::new(),
            dragging: false,
            settings: settings.clone(),
            remark: None,
            tab: Tab::default(),
            portrait: Portrait::default(),
            bench: None,
        };
        editor.adapt(settings);
        editor
    }

    /// Takes up another genome. Undo brings back any work on the last.
    pub(super) fn turn_to(&mut self, file: GenomeFile, settings: &Settings) {
        let last = std::mem::replace(self, Self::new(file, settings));
        self.past = last.past;
        if last.work.is_edited() {
            self.remember(Work { set_aside: true, ..last.work });
        }
    }

    /// Brings the work within what `settings` allow, and says so if that changed it.
    fn adapt(&mut self, settings: &Settings) {
        self.work.draft.fit(settings);
        // Only a misfit is rebuilt, so that any other stays the same to the bit.
        let misfit = self.work.genome.check(settings).err();
        self.remark = misfit.map(|misfit| match self.work.genome.adapted(settings) {
            Ok(genome) => {
                self.work.genome = genome;
                format!("Adapted to this world, as {misfit}.")
            }
            Err(fault) => format!("It cannot live here: {fault}."),
        });
        (self.settings, self.bench) = (settings.clone(), None);
    }

    fn remember(&mut self, work: Work) {
        self.past.push(work);
        self.past.drain(..self.past.len().saturating_sub(MOST_UNDONE));
    }

    /// Makes a change, and moves any number that depends on it. A refused one leaves a remark.
    fn change(&mut self, change: impl FnOnce(&mut Draft) -> Result<(), GenomeError>) {
        let mut draft = self.work.draft.clone();
        let changed = change(&mut draft).and_then(|()| {
            draft.fit(&self.settings);
            draft.finish()
        });
        match changed {
            Ok(genome) if genome == self.work.genome => {}
            Ok(genome) => {
                if !std::mem::replace(&mut self.dragging, true) {
                    self.remember(self.work.clone());
                }
                (self.work.draft, self.work.genome, self.remark) = (draft, genome, None);
            }
            Err(fault) => self.remark = Some(format!("That cannot be done: {}.", fault.cause)),
        }
    }

    fn set_number(&mut self, at: usize, value: f64) {
        self.change(|draft| {
            draft.numbers_mut()[at].value = value;
            Ok(())
        });
    }

    /// Ends one step of undo.
    fn let_go(&mut self) {
        self.dragging = false;
    }

    fn undo(&mut self) {
        if let Some(mut work) = self.past.pop() {
            if work.source == self.work.source {
                work.name = std::mem::take(&mut self.work.name);
            }
            self.work = Work { set_aside: false, ..work };
            self.adapt(&self.settings.clone());
        }
    }

    fn is_edited(&self) -> bool {
        self.work.is_edited()
    }

    fn file(&self) -> GenomeFile {
        self.work.file()
    }

    /// The names of the edited genomes that are not in the library.
    pub(super) fn unsaved(&self) -> impl Iterator<Item = &str> {
        let latest = self.past.iter().filter(|work| work.set_aside).chain([&self.work]);
        latest.filter(|work| work.is_edited()).map(|work| &*work.name)
    }

    /// Gives each of those to `keep`, which says whether it is now safe.
    pub(super) fn save_all(&mut self, mut keep: impl FnMut(GenomeFile) -> bool) {
        for work in self.past.iter_mut().filter(|work| work.set_aside).chain([&mut self.work]) {
            if work.is_edited() && keep(work.file()) {
                work.mark_saved();
            }
        }
    }
}

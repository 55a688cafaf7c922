//! A copy of a genome that the player is changing, in the editor or in the body lab.

use egui::{Button, Ui};
use tidepool_sim::{
    Settings, Species,
    genome::{Draft, Genome, GenomeError, GenomeFile},
};

use crate::undo::{self, Step};

const MOST_UNDONE: usize = 200;
const EDITED: &str = "Edited from ";

/// Only the player changes it. A world whose limits it is outside of leaves it as it is.
pub(super) struct Work {
    /// As it was opened, or last saved.
    pub(super) source: GenomeFile,
    /// The entry of the library that `source` is.
    pub(super) key: Option<String>,
    pub(super) name: String,
    /// The name of the species whose limits it is edited within, if one was chosen.
    pub(super) species: Option<String>,
    genome: Genome,
    past: Vec<Genome>,
    undone: Vec<Genome>,
    /// A slider is held, and all of its drag is undone at once.
    dragging: bool,
}

impl Work {
    pub(super) fn on(source: GenomeFile, key: Option<String>) -> Self {
        let (name, genome) = (source.name.clone(), source.genome.clone());
        Self {
            source,
            key,
            name,
            species: None,
            genome,
            past: Vec::new(),
            undone: Vec::new(),
            dragging: false,
        }
    }

    pub(super) fn genome(&self) -> &Genome {
        &self.genome
    }

    /// The species that it is taken for in a world with these `settings`. No edit changes that.
    pub(super) fn home(&self, settings: &Settings) -> Species {
        tidepool_lab::home_species(&self.source.genome, self.species.as_deref(), settings)
    }

    pub(super) fn is_edited(&self) -> bool {
        self.genome != self.source.genome
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.is_edited() || self.name != self.source.name
    }

    /// An edited genome no longer claims to have evolved, but still says what it came from.
    pub(super) fn file(&self) -> GenomeFile {
        let (GenomeFile { name, about, .. }, mut file) =
            (&self.source, GenomeFile::new(&self.name, self.genome.clone()));
        file.about = match about.as_str() {
            _ if !self.is_edited() || about.starts_with(EDITED) => about.clone(),
            "" => format!("{EDITED}{name}."),
            _ => format!("{EDITED}{name} ({about})"),
        };
        file
    }

    /// It is now this entry of the library. Undo still leads back to what it was.
    pub(super) fn mark_saved(&mut self, file: GenomeFile, key: String) {
        (self.name, self.key) = (file.name.clone(), Some(key));
        self.source = file;
    }

    /// Makes a change, and moves any number that depends on it. After an error nothing has changed.
    pub(super) fn change(
        &mut self,
        settings: &Settings,
        change: impl FnOnce(&mut Draft) -> Result<(), GenomeError>,
    ) -> Result<(), GenomeError> {
        let before = Draft::of(&self.genome, settings);
        let mut draft = before.clone();
        change(&mut draft)?;
        draft.fit_changes(&before, settings);
        self.turn_into(draft.finish()?);
        Ok(())
    }

    /// Takes back every change to its genes, as one step that can itself be undone.
    pub(super) fn revert(&mut self) {
        self.turn_into(self.source.genome.clone());
    }

    fn turn_into(&mut self, genome: Genome) {
        if genome == self.genome {
            return;
        }
        let before = std::mem::replace(&mut self.genome, genome);
        self.undone.clear();
        if !std::mem::replace(&mut self.dragging, true) {
            self.past.push(before);
            self.past.drain(..self.past.len().saturating_sub(MOST_UNDONE));
        }
    }

    /// Ends one step of undo.
    pub(super) fn let_go(&mut self) {
        self.dragging = false;
    }

    pub(super) fn take(&mut self, step: Step) {
        let (from, to) = match step {
            Step::Undo => (&mut self.past, &mut self.undone),
            Step::Redo => (&mut self.undone, &mut self.past),
        };
        to.extend(from.pop().map(|genome| std::mem::replace(&mut self.genome, genome)));
        self.let_go();
    }

    /// Its buttons and keys for undo. Call it once a frame, after anything that changes it.
    pub(super) fn show_undo(&mut self, ui: &mut Ui) {
        let (before, mut step) = (self.genome.clone(), undo::in_window(ui));
        for (label, keys, offered, its_step) in [
            ("Undo", "Ctrl+Z", !self.past.is_empty(), Step::Undo),
            ("Redo", "Ctrl+Shift+Z", !self.undone.is_empty(), Step::Redo),
        ] {
            let button = ui.add_enabled(offered, Button::new(label)).on_hover_text(keys);
            step = button.clicked().then_some(its_step).or(step);
        }
        step.into_iter().for_each(|step| self.take(step));
        let revert = ui.add_enabled(self.is_edited(), Button::new("Revert"));
        if revert.on_hover_text("Go back to the genome as it was opened or last saved").clicked() {
            self.revert();
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.let_go();
        }
        if before != self.genome {
            ui.request_repaint();
        }
    }
}

//! Where the player studies and designs: settings, the genome library and editor, and lessons.

mod editor;
mod lessons;
mod library;
mod tuning;
mod widgets;

use std::sync::Arc;

use egui::{Context, Ui};
use tidepool_art::Palette;
use tidepool_sim::{
    OrganismId,
    genome::{Genome, GenomeFile},
};

use crate::{Host, interface::Stage};
use editor::Editor;
use lessons::School;
pub(crate) use lessons::first_halt;
use library::LibraryWindow;
use tuning::TuningWindow;
use widgets::{figure, list, main_button, slider, window};

/// A named genome for the brush that places organisms.
pub(crate) type ForTheBrush = Option<(String, Genome)>;

#[derive(Default)]
pub(crate) struct Studio {
    tuning: TuningWindow,
    library: LibraryWindow,
    /// It keeps its work while it is closed.
    editor: Option<Editor>,
    editor_open: bool,
    school: School,
    /// What the lesson's panel has asked for in this frame.
    wish: Option<Wish>,
}

impl Studio {
    /// Gets ready for another world. Genomes belong to none.
    pub(crate) fn start_over(&mut self) {
        self.tuning.start_over();
        self.school.start_over();
    }

    /// The panel of the lesson under way. Says whether there is one.
    pub(crate) fn lesson(&mut self, ui: &mut Ui, stage: &mut Stage, palette: Palette) -> bool {
        if self.school.attend(stage) {
            self.close_all();
            ui.request_repaint();
        }
        self.wish = self.school.show(ui, stage, palette);
        self.school.is_in_session()
    }

    /// Its entries in the Sandbox menu.
    pub(crate) fn menu(&mut self, ui: &mut Ui) {
        let entries = [
            ("Settings", "Change the rules of this world", true),
            ("Genome library", "Saved and evolved organisms, to place, edit or export", true),
            ("Genome editor", "The genome last edited", self.editor.is_some()),
            ("Lessons", "Three short guided experiments", true),
        ];
        for (at, (label, hint, _)) in entries.into_iter().enumerate().filter(|(_, (.., offered))| *offered) {
            let was_open = *self.switches()[at];
            if ui.selectable_label(was_open, label).on_hover_text(hint).clicked() {
                self.close_all();
                *self.switches()[at] = !was_open;
            }
        }
    }

    /// Whether each window is open, in the order of the menu.
    fn switches(&mut self) -> [&mut bool; 4] {
        [&mut self.tuning.open, &mut self.library.open, &mut self.editor_open, &mut self.school.open]
    }

    /// They all open over the middle of the world, so one makes way for the next.
    fn close_all(&mut self) {
        self.switches().into_iter().for_each(|open| *open = false);
    }

    /// Its buttons in the inspector, for a living organism.
    pub(crate) fn buttons(&mut self, ui: &mut Ui, stage: &mut Stage, id: OrganismId) {
        let save = ui.button("Save genome").on_hover_text("Keep it in the genome library").clicked();
        let edit = ui.button("Edit genome").on_hover_text("Change a copy of it").clicked();
        let Some(file) = (save || edit).then(|| library::file_of(stage.player.world(), id)).flatten() else {
            return;
        };
        if save {
            self.take_in(stage.host, file);
        } else {
            self.edit(file, stage);
        }
    }

    /// Puts a genome from a file in the library.
    pub(crate) fn take_in(&mut self, host: &Arc<dyn Host>, file: GenomeFile) {
        self.close_all();
        self.library.take_in(host, file);
    }

    /// The names of the genomes whose edits would be lost with the window.
    pub(crate) fn unsaved(&self) -> impl Iterator<Item = &str> {
        self.editor.iter().flat_map(Editor::unsaved)
    }

    /// Puts those in the library, each beside its source. Gives a note on each.
    pub(crate) fn save_all(&mut self, host: &Arc<dyn Host>) -> Vec<String> {
        let (Some(editor), mut notes) = (&mut self.editor, Vec::new()) else { return Vec::new() };
        editor.save_all(|file| {
            let kept = self.library.keep(host, file);
            notes.push(match &kept {
                Ok(name) => format!("kept “{name}” in the genome library"),
                Err(fault) => format!("an edited genome could not be kept: {fault}"),
            });
            kept.is_ok()
        });
        notes
    }

    fn edit(&mut self, file: GenomeFile, stage: &Stage) {
        match &mut self.editor {
            Some(editor) => editor.turn_to(file, stage.player.world().settings()),
            None => self.editor = Some(Editor::new(file, stage.player.world().settings())),
        }
        self.close_all();
        self.editor_open = true;
    }

    pub(crate) fn windows(&mut self, context: &Context, stage: &mut Stage, palette: Palette) -> ForTheBrush {
        self.tuning.show(context, stage);
        self.school.show_list(context, stage);
        let mut wish = self.library.show(context, stage, palette).or(self.wish.take());
        if let Some(editor) = self.editor.as_mut().filter(|_| self.editor_open) {
            wish = editor.show(context, &mut self.editor_open, stage, palette).or(wish);
        }
        let wish = wish?;
        context.request_repaint();
        self.close_all();
        match wish {
            Wish::Edit(file) => self.edit(file, stage),
            Wish::Setting(key) => self.tuning.look_up(key),
            Wish::Keep { file, instead_of } => {
                self.library.replace(stage.host, file, instead_of.as_ref());
            }
            Wish::Place(file) => return Some((file.name, file.genome)),
        }
        None
    }
}

/// What one window asks of another.
enum Wish {
    Edit(GenomeFile),
    Place(GenomeFile),
    Setting(&'static str),
    Keep { file: GenomeFile, instead_of: Option<Genome> },
}

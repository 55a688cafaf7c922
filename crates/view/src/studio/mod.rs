//! Where the player studies and designs: settings, the genome library and editor, and lessons.

mod body_lab;
mod editor;
mod lessons;
mod library;
mod tuning;
mod widgets;
mod work;

use std::sync::Arc;

use egui::{Context, Ui};
use tidepool_art::Palette;
use tidepool_sim::{
    OrganismId, Species,
    genome::{Genome, GenomeFile},
};

use crate::{Host, run::Measurements, species::home_of, stage::Stage};
use body_lab::BodyLab;
use editor::Editor;
use lessons::LessonsPanel;
pub(crate) use lessons::first_halt;
use library::LibraryWindow;
use tuning::TuningWindow;
pub(crate) use tuning::settings_of;
use widgets::{list, main_button, slider, window};
use work::Work;

/// A named genome for the brush that places organisms, and the name of its species.
pub(crate) type ForTheBrush = Option<(String, Genome, String)>;

#[derive(Default)]
pub(crate) struct Studio {
    tuning: TuningWindow,
    library: LibraryWindow,
    /// It keeps its work while it is closed.
    editor: Option<Editor>,
    editor_open: bool,
    body_lab: BodyLab,
    lessons: LessonsPanel,
    /// What the lesson's panel has asked for in this frame.
    request: Option<StudioRequest>,
}

impl Studio {
    /// Gets ready for another world. Genomes belong to none.
    pub(crate) fn start_over(&mut self) {
        self.tuning.start_over();
        self.lessons.start_over();
    }

    /// The panel of the lesson under way. Says whether there is one.
    pub(crate) fn lesson(
        &mut self,
        ui: &mut Ui,
        (stage, measurements): (&mut Stage, &Measurements),
        palette: Palette,
    ) -> bool {
        if self.lessons.attend(stage) {
            self.close_all();
            ui.request_repaint();
        }
        self.request = self.lessons.show(ui, (stage, measurements), palette);
        self.lessons.is_in_session()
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
        [&mut self.tuning.open, &mut self.library.open, &mut self.editor_open, &mut self.lessons.open]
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
            self.edit(Work::on(file, None), stage);
        }
    }

    pub(crate) fn body_lab_is_open(&mut self) -> &mut bool {
        &mut self.body_lab.open
    }

    /// Opens the body lab on a living Creature.
    pub(crate) fn grow(&mut self, stage: &mut Stage, id: OrganismId) {
        if let Some(file) = library::file_of(stage.player.world(), id) {
            self.take_to_the_lab(file, stage);
        }
    }

    fn take_to_the_lab(&mut self, file: GenomeFile, stage: &mut Stage) {
        let species = species_of_selected(&file.genome, stage);
        let last = self.body_lab.take_up(file);
        self.body_lab.work.iter_mut().for_each(|work| work.species.clone_from(&species));
        self.set_aside(last, stage);
    }

    /// Puts a genome from a file in the library.
    pub(crate) fn take_in(&mut self, host: &Arc<dyn Host>, file: GenomeFile) {
        self.close_all();
        self.library.take_in(host, file);
    }

    /// The names of the genomes whose edits would be lost with the window.
    pub(crate) fn unsaved(&self) -> impl Iterator<Item = &str> {
        let in_hand = self.editor.iter().map(|editor| &editor.work).chain(&self.body_lab.work);
        in_hand.filter(|work| work.is_unsaved()).map(|work| &*work.name).chain(self.library.unsaved())
    }

    /// Puts those in the library, each beside its source. Gives a note on each.
    pub(crate) fn save_all(&mut self, host: &Arc<dyn Host>) -> Vec<String> {
        let in_hand = self.editor.iter_mut().map(|editor| &mut editor.work).chain(&mut self.body_lab.work);
        self.library.save_all(host, in_hand)
    }

    /// Whatever makes way for another genome comes through here, so that none loses its edits.
    fn set_aside(&mut self, work: Option<Work>, stage: &mut Stage) {
        if let Some(work) = work.filter(Work::is_unsaved) {
            stage.notes.add(format!("your edits to “{}” wait in the genome library, as a draft", work.name));
            self.library.drafts.push(work);
        }
    }

    fn edit(&mut self, mut work: Work, stage: &mut Stage) {
        work.species = work.species.take().or_else(|| species_of_selected(work.genome(), stage));
        let last = self.editor.replace(Editor::new(work));
        self.set_aside(last.map(|editor| editor.work), stage);
        self.close_all();
        self.editor_open = true;
    }

    pub(crate) fn windows(&mut self, context: &Context, stage: &mut Stage, palette: Palette) -> ForTheBrush {
        let shown = (stage.player.world(), stage.playback.selected);
        let mut request = self.body_lab.show(context, shown, palette).or(self.request.take());
        self.tuning.show(context, stage);
        self.lessons.show_list(context, stage);
        request = self.library.show(context, stage, palette).or(request);
        if let Some(editor) = self.editor.as_mut().filter(|_| self.editor_open) {
            request = editor.show(context, &mut self.editor_open, stage, palette).or(request);
        }
        let request = request?;
        context.request_repaint();
        self.close_all();
        match request {
            StudioRequest::Edit(file, key) => self.edit(Work::on(file, key), stage),
            StudioRequest::Resume(at) => {
                let draft = self.library.drafts.remove(at);
                self.edit(draft, stage);
            }
            StudioRequest::Grow(file) => self.take_to_the_lab(file, stage),
            StudioRequest::Setting(key) => self.tuning.look_up(key),
            StudioRequest::Save { in_place } => {
                self.library.save(stage.host, &mut self.editor.as_mut()?.work, in_place);
                self.library.open = true;
            }
            StudioRequest::SaveBody => {
                self.library.save(stage.host, self.body_lab.work.as_mut()?, false);
                self.library.open = true;
            }
            StudioRequest::Place(file) => {
                let settings = stage.player.world().settings();
                let edited = self.editor.as_ref().map(|it| &it.work).filter(|it| *it.genome() == file.genome);
                let species = edited.map(|work| work.home(settings)).unwrap_or_else(|| {
                    home_of(&file.genome, species_of_selected(&file.genome, stage).as_deref(), settings)
                });
                return for_the_brush(file, species, stage);
            }
        }
        None
    }
}

/// The name of the selected organism's species, if `genome` is its own.
fn species_of_selected(genome: &Genome, stage: &Stage) -> Option<String> {
    let world = stage.player.world();
    let id = stage.playback.selected.filter(|&id| world.genome(id).as_ref() == Some(genome))?;
    Some(world.settings().species.name(world.profile(id)?.identity.species).into())
}

/// A copy that is within the limits of `species`.
fn for_the_brush(
    GenomeFile { name, genome, .. }: GenomeFile,
    species: Species,
    stage: &mut Stage,
) -> ForTheBrush {
    let settings = &stage.player.world().settings().of_species(species);
    let fitting = if genome.check(settings).is_ok() { Ok(genome) } else { genome.adapted(settings) };
    let fitting = fitting.map_err(|fault| stage.notes.add(format!("{name} cannot live here: {fault}")));
    Some((name, fitting.ok()?, settings.species.name(species).into()))
}

/// What one window asks of another.
enum StudioRequest {
    /// With its key, if it is one of the player's in the library.
    Edit(GenomeFile, Option<String>),
    /// Go on with this one of the drafts.
    Resume(usize),
    /// In the body lab.
    Grow(GenomeFile),
    Place(GenomeFile),
    Setting(&'static str),
    /// What is in the editor.
    Save {
        in_place: bool,
    },
    /// What is in the body lab.
    SaveBody,
}

//! Where the player studies and designs: settings, genomes, breeding, the arena, lessons and puzzles.

mod arena;
mod body_lab;
mod breeding;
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
    Internal, OrganismId, Species,
    genome::{Genome, GenomeFile},
};

use crate::{
    Host,
    stage::Stage,
    widgets::{list, main_button, window},
};
use arena::ArenaWindow;
use body_lab::BodyLab;
use breeding::Breeding;
use editor::Editor;
use lessons::{Classroom, LessonList, LessonPanel};
use library::LibraryWindow;
use tuning::TuningWindow;
use work::Work;

pub use lessons::keep_lesson;
pub(crate) use tuning::settings_of;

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
    /// It too keeps its work while it is closed.
    breeding: Option<Breeding>,
    breeding_open: bool,
    arena: ArenaWindow,
    lessons: LessonList,
    lesson: LessonPanel,
    classroom: Classroom,
    /// What the lesson's panel has asked for in this frame.
    request: Option<StudioRequest>,
}

impl Studio {
    /// Gets ready for another world. Genomes belong to none.
    pub(crate) fn start_over(&mut self) {
        self.tuning.start_over();
        self.lesson = LessonPanel::default();
    }

    /// The panel of the lesson under way. Says whether there is one.
    pub(crate) fn lesson(&mut self, ui: &mut Ui, stage: &mut Stage) -> bool {
        if self.lesson.attend(ui, stage) {
            self.close_all();
            ui.request_repaint();
        }
        self.request = self.lesson.show(ui, stage).or(self.request.take());
        self.is_in_a_lesson()
    }

    pub(crate) fn is_in_a_lesson(&self) -> bool {
        self.lesson.is_in_session()
    }

    /// Those of the puzzle under way.
    pub(crate) fn allowed_brushes(&self) -> Option<Vec<&'static str>> {
        self.lesson.puzzle().map(|it| it.brushes.clone())
    }

    pub(crate) fn open_lessons(&mut self) {
        self.close_all();
        self.lessons.open = true;
    }

    /// Says whether a file that was opened has gone to a class's results.
    pub(crate) fn collects(&mut self, name: &str, bytes: &[u8]) -> bool {
        self.classroom.collects(name, bytes)
    }

    /// Its entries in the Sandbox menu.
    pub(crate) fn menu(&mut self, ui: &mut Ui) {
        let entries = [
            ("Settings", "Change the rules of this world", true),
            ("Genome library", "Saved and evolved organisms, to place, edit or export", true),
            ("Genome editor", "The genome last edited", self.editor.is_some()),
            ("Breeding", "Pick among a litter of mutants, again and again", true),
            ("Arena", "Rank genomes in a race or a shared pond", true),
            ("Lessons and puzzles", "Guided experiments, and worlds to put right", true),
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
    fn switches(&mut self) -> [&mut bool; 7] {
        let Self { tuning, library, editor_open, breeding_open, arena, lessons, classroom, .. } = self;
        [
            &mut tuning.open,
            &mut library.open,
            editor_open,
            breeding_open,
            &mut arena.open,
            &mut lessons.open,
            &mut classroom.open,
        ]
    }

    /// They all open over the middle of the world, so one makes way for the next.
    fn close_all(&mut self) {
        self.switches().into_iter().for_each(|open| *open = false);
    }

    /// Its buttons in the inspector, for a living organism.
    pub(crate) fn buttons(&mut self, ui: &mut Ui, stage: &mut Stage, id: OrganismId) {
        let save = ui.button("Save genome").on_hover_text("Keep it in the genome library").clicked();
        let edit = ui.button("Edit genome").on_hover_text("Change a copy of it").clicked();
        let breed = ui.button("Breed").on_hover_text("Pick among litters of its mutants").clicked();
        let Some(file) =
            (save || edit || breed).then(|| library::file_of(stage.player.world(), id)).flatten()
        else {
            return;
        };
        if save {
            self.take_in(stage.host, file);
        } else if breed {
            self.breed(file, stage);
        } else {
            self.edit(Work::on(file, None), stage);
        }
    }

    fn breed(&mut self, file: GenomeFile, stage: &mut Stage) {
        let own = species_of_selected(&file.genome, stage);
        let (species, name) = (
            tidepool_lab::home_species(&file.genome, own.as_deref(), stage.player.world().settings()),
            file.name.clone(),
        );
        let next = Breeding::of(file, species, stage)
            .map_err(|fault| stage.notes.add(format!("{name} cannot be bred here: {fault}")));
        self.close_all();
        let Ok(next) = next else { return };
        if let Some(last) = self.breeding.replace(next).and_then(|it| it.unsaved()) {
            stage.notes.add(format!("“{}” waits in the genome library, as a draft", last.name));
            self.library.drafts.push(Work::on(last, None));
        }
        self.breeding_open = true;
    }

    /// With nothing in hand it takes the selected organism, or else the one with most children, or else a specimen.
    fn show_breeding(&mut self, context: &Context, stage: &mut Stage) -> Option<StudioRequest> {
        if let Some(breeding) = &mut self.breeding {
            return breeding.show(context, &mut self.breeding_open, stage);
        }
        let (world, mut best) = (stage.player.world(), None);
        world.each_organism(|it| {
            best = best.max(Some((Some(it.id) == stage.selection.id, it.kind, it.career.children, it.id)))
        });
        stage.selection.id = best.map(|it| it.3);
        let living = stage.selection.id.and_then(|id| library::file_of(world, id));
        living.or(tidepool_lab::specimens().last().cloned()).map(StudioRequest::Breed)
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

    /// Puts a genome in the library, or in the arena while that is open.
    pub(crate) fn take_in(&mut self, host: &Arc<dyn Host>, file: GenomeFile) {
        if self.arena.open {
            return self.arena.offer(&file, true);
        }
        self.close_all();
        self.library.take_in(host, file);
    }

    /// The names of the genomes whose edits would be lost with the window.
    pub(crate) fn unsaved(&self) -> impl Iterator<Item = &str> {
        let in_hand = self.editor.iter().map(|editor| &editor.work).chain(&self.body_lab.work);
        in_hand
            .filter(|work| work.is_unsaved())
            .map(|work| &*work.name)
            .chain(self.library.unsaved())
            .chain(self.breeding.iter().filter(|it| it.unsaved().is_some()).map(Breeding::name))
    }

    /// Puts those in the library, each beside its source. Gives a note on each.
    pub(crate) fn save_all(&mut self, host: &Arc<dyn Host>) -> Vec<String> {
        let bred = self.breeding.take_if(|it| it.unsaved().is_some()).and_then(|it| it.unsaved());
        self.library.drafts.extend(bred.map(|file| Work::on(file, None)));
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
        let shown = (stage.player.world(), stage.selection.id);
        let mut request = self.body_lab.show(context, shown, palette).or(self.request.take());
        self.tuning.show(context, stage);
        request = self.lessons.show(context, stage).then_some(StudioRequest::Classroom).or(request);
        self.classroom.show(context, stage);
        if self.arena.open {
            self.library.each_file(stage.host, |file| self.arena.offer(file, false));
            self.arena.show(context, stage);
        }
        if self.breeding_open {
            request = self.show_breeding(context, stage).or(request);
        }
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
            StudioRequest::Setting(key) => self.tuning.look_up(&key),
            StudioRequest::Lessons => self.lessons.open = true,
            StudioRequest::Classroom => self.classroom.open = true,
            StudioRequest::Breed(file) => self.breed(file, stage),
            StudioRequest::Keep(file) => self.library.take_in(stage.host, file),
            StudioRequest::PlaceAs(file, species) => {
                let species =
                    tidepool_lab::home_species(&file.genome, Some(&species), stage.player.world().settings());
                return for_the_brush(file, species, stage);
            }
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
                    tidepool_lab::home_species(
                        &file.genome,
                        species_of_selected(&file.genome, stage).as_deref(),
                        settings,
                    )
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
    let id = stage.selection.id.filter(|&id| world.genome(id).as_ref() == Some(genome))?;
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
    /// As a member of the species of this name.
    PlaceAs(GenomeFile, String),
    Breed(GenomeFile),
    /// In the library.
    Keep(GenomeFile),
    Lessons,
    Classroom,
    Setting(String),
    /// What is in the editor.
    Save {
        in_place: bool,
    },
    /// What is in the body lab.
    SaveBody,
}

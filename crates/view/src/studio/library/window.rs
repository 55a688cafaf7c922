//! The library as a list with portraits.

use std::sync::Arc;

use egui::{Context, Label, RichText, Ui};
use tidepool_art::Palette;
use tidepool_sim::{
    Kind,
    genome::{Genome, GenomeFile},
};

use super::{Entry, Library, export};
use crate::{
    Host,
    stage::Stage,
    studio::{StudioRequest, list, window, work::Work},
    theme,
    undo::{self, Step},
};

const PORTRAIT: f32 = 64.0;
/// Of what a file says about itself.
const MOST_LETTERS: usize = 200;

/// While it is drawn the shelf is read this often, in seconds, as another window may have changed it.
const REFRESH: f64 = 1.0;

#[derive(Default)]
pub(in crate::studio) struct LibraryWindow {
    pub(in crate::studio) open: bool,
    /// Unsaved work that has made way for another genome.
    pub(in crate::studio) drafts: Vec<Work>,
    /// It is made when it is first needed.
    library: Option<Library>,
    read_at: Option<f64>,
    /// How the last change went.
    news: Option<Result<String, String>>,
    /// The key of the entry to scroll to.
    newest: Option<String>,
    /// The key of the entry whose deletion waits for a second click.
    doomed: Option<String>,
}

enum Click {
    StudioRequest(StudioRequest),
    Delete(String),
    Discard(usize),
    BringBack,
}

impl LibraryWindow {
    /// Adds a genome and shows it. One that is there already keeps its name.
    pub(in crate::studio) fn take_in(&mut self, host: &Arc<dyn Host>, file: GenomeFile) {
        let library = self.library.get_or_insert_default();
        library.read(host);
        self.open = true;
        let Some(known) = library.find(&file.genome) else {
            return self.save(host, &mut Work::on(file, None), false);
        };
        self.news = Some(Ok(format!("That genome is here already, as “{}”.", known.file.name)));
        self.newest = known.key.clone();
    }

    /// Keeps `work` beside the entry that it came from, or `in_place` of that.
    pub(in crate::studio) fn save(&mut self, host: &Arc<dyn Host>, work: &mut Work, in_place: bool) {
        let old = work.key.as_deref().filter(|_| in_place).map(|key| (key, &work.source));
        let Entry { file, key, refusal, .. } =
            self.library.get_or_insert_default().save(host, work.file(), old);
        self.news = refusal.is_none().then(|| Ok(format!("Kept “{}”.", file.name)));
        self.newest = key.clone();
        work.mark_saved(file.clone(), key.clone().unwrap_or_default());
    }

    /// The player's genomes as the shelf last had them, and then the specimens.
    pub(in crate::studio) fn each_file(&mut self, host: &Arc<dyn Host>, visit: impl FnMut(&GenomeFile)) {
        let library = self.library.get_or_insert_with(|| {
            let mut library = Library::default();
            library.read(host);
            library
        });
        library.entries.iter().map(|entry| &entry.file).for_each(visit);
    }

    /// The names of the genomes that it holds only in memory.
    pub(in crate::studio) fn unsaved(&self) -> impl Iterator<Item = &str> {
        let refused = self.library.iter().flat_map(Library::own).filter(|entry| entry.refusal.is_some());
        self.drafts.iter().map(|work| &*work.name).chain(refused.map(|entry| &*entry.file.name))
    }

    /// Keeps those, and `others`. What the shelf refuses goes to a file. Gives a note on each.
    pub(in crate::studio) fn save_all<'a>(
        &mut self,
        host: &Arc<dyn Host>,
        others: impl Iterator<Item = &'a mut Work>,
    ) -> Vec<String> {
        let mut drafts = std::mem::take(&mut self.drafts);
        let mut notes = Vec::new();
        let mut keep = |work: &mut Work| {
            self.save(host, work, false);
            notes.extend(self.news.is_some().then(|| format!("kept “{}” in the genome library", work.name)));
        };
        others.filter(|work| work.is_unsaved()).for_each(&mut keep);
        drafts.iter_mut().for_each(keep);
        if let Some(library) = &mut self.library {
            library.entries.retain(|entry| {
                let Some(refusal) = &entry.refusal else { return true };
                let exported = export(host, &entry.file);
                notes.push(format!("{refusal}; {}", exported.as_ref().unwrap_or_else(|fault| fault)));
                exported.is_err()
            });
        }
        notes
    }

    pub(in crate::studio) fn show(
        &mut self,
        context: &Context,
        stage: &mut Stage,
        palette: Palette,
    ) -> Option<StudioRequest> {
        if !self.open {
            (self.news, self.doomed, self.read_at) = (None, None, None);
            return None;
        }
        let (library, now) = (self.library.get_or_insert_default(), context.input(|input| input.time));
        if self.read_at.is_none_or(|then| now - then >= REFRESH) {
            library.read(stage.host);
            self.read_at = Some(now);
        } else {
            // So the last frame before the window rests is one that reads it.
            context.request_repaint_after_secs(REFRESH as f32);
        }
        let mut open = true;
        let click = window(context, ("Genome library", &mut open), 440.0, |ui| {
            let undo = (undo::in_window(ui) == Some(Step::Undo)).then_some(Click::BringBack);
            let source = show_sources(ui, stage).map(Click::StudioRequest);
            let news = self.show_news(ui);
            ui.separator();
            list(ui, 60.0, |ui| self.show_list(ui, stage, palette)).or(source).or(news).or(undo)
        });
        self.open = open;
        let library = self.library.as_mut()?;
        match click?? {
            Click::StudioRequest(request) => return Some(request),
            Click::Delete(key) => self.news = library.remove(stage.host, &key).err().map(Err),
            Click::Discard(at) => library.removed.push(self.drafts.remove(at).file()),
            Click::BringBack => {
                let file = library.removed.pop()?;
                self.save(stage.host, &mut Work::on(file, None), false);
            }
        }
        context.request_repaint();
        None
    }

    fn show_news(&self, ui: &mut Ui) -> Option<Click> {
        match &self.news {
            Some(Ok(news)) => drop(ui.colored_label(theme::of(ui).good, news)),
            Some(Err(fault)) => drop(ui.colored_label(theme::of(ui).warning, fault)),
            None => {}
        }
        let last = self.library.as_ref()?.removed.last()?;
        let link = ui.link(format!("Bring back the earlier “{}”", last.name));
        link.on_hover_text("It was deleted, discarded or replaced (Ctrl+Z)")
            .clicked()
            .then_some(Click::BringBack)
    }

    fn show_list(&mut self, ui: &mut Ui, stage: &mut Stage, palette: Palette) -> Option<Click> {
        let (library, mut click) = (self.library.as_mut()?, show_drafts(ui, &self.drafts));
        let own = library.own().count();
        show_preface(ui, own, library.faults.values());
        for (at, entry) in library.entries.iter_mut().enumerate() {
            if at == own {
                theme::title(ui, "Evolved specimens");
            }
            let row = ui.horizontal_top(|ui| show_entry(ui, entry, &mut self.doomed, stage, palette));
            if self.newest.take_if(|key| Some(&*key) == entry.key.as_ref()).is_some() {
                row.response.scroll_to_me(None);
            }
            click = row.inner.or(click);
            ui.add_space(3.0);
        }
        click
    }
}

fn show_drafts(ui: &mut Ui, drafts: &[Work]) -> Option<Click> {
    if !drafts.is_empty() {
        theme::title(ui, "Unsaved drafts");
    }
    let row = |(at, work): (usize, &Work)| {
        let buttons = |ui: &mut Ui| {
            let [resume, discard] = ["Resume", "Discard"].map(|label| ui.button(label).clicked());
            ui.add(Label::new(RichText::new(&work.name).strong()).truncate());
            resume
                .then_some(Click::StudioRequest(StudioRequest::Resume(at)))
                .or(discard.then_some(Click::Discard(at)))
        };
        ui.horizontal(buttons).inner
    };
    drafts.iter().enumerate().map(row).fold(None, Option::or)
}

fn show_sources(ui: &mut Ui, stage: &Stage) -> Option<StudioRequest> {
    let mut request = None;
    ui.horizontal_wrapped(|ui| {
        if ui.button("Import…").on_hover_text("Open a genome file, or drop one on the world").clicked() {
            stage.host.pick_file();
        }
        for &kind in Kind::ALL {
            let new = ui.button(format!("New {}", kind.singular()));
            if new.on_hover_text("Design one, starting from a random genome").clicked() {
                let genome = Genome::random(kind, stage.player.world().settings(), stage.host.draw_seed());
                request = Some(StudioRequest::Edit(
                    GenomeFile::new(&format!("My {}", kind.singular()), genome),
                    None,
                ));
            }
        }
    });
    request
}

fn show_preface<'a>(ui: &mut Ui, own: usize, faults: impl Iterator<Item = &'a String>) {
    theme::title(ui, "Yours");
    if own == 0 {
        ui.weak("None yet. Click an organism, and then Save genome in the inspector.");
    }
    for fault in faults {
        ui.colored_label(theme::of(ui).warning, format!("Cannot read {fault}."));
    }
}

fn show_entry(
    ui: &mut Ui,
    Entry { file, key, refusal, portrait }: &mut Entry,
    doomed: &mut Option<String>,
    stage: &mut Stage,
    palette: Palette,
) -> Option<Click> {
    let world = stage.player.world().settings();
    let limits = world.of_species(tidepool_lab::home_species(&file.genome, None, world));
    portrait.show(ui, &file.genome, (&limits, palette), PORTRAIT);
    let details = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| {
            let kind = file.genome.kind().singular();
            if !file.name.contains(kind) {
                ui.weak(kind);
            }
            ui.add(Label::new(RichText::new(&file.name).strong()).truncate());
        });
        ui.small(RichText::new(String::from_iter(file.about.chars().take(MOST_LETTERS))).weak());
        let misfit = file.genome.check(&limits).err();
        if let Some(fault) = &misfit {
            ui.small(RichText::new(format!("{fault}.")).color(theme::of(ui).warning));
        }
        if let Some(refusal) = refusal {
            let warning = format!("It is here only until Tidepool closes, so export it: {refusal}.");
            ui.small(RichText::new(warning).color(theme::of(ui).warning));
        }
        let row = |ui: &mut Ui| {
            let request = show_buttons(ui, (file, key), misfit.is_none(), stage).map(Click::StudioRequest);
            key.as_ref().and_then(|key| show_delete(ui, key, doomed)).or(request)
        };
        ui.horizontal_wrapped(row).inner
    };
    ui.vertical(details).inner
}

fn show_buttons(
    ui: &mut Ui,
    (file, key): (&GenomeFile, &Option<String>),
    fits: bool,
    stage: &mut Stage,
) -> Option<StudioRequest> {
    let place = match fits {
        true => ui.button("Place").on_hover_text("Put it on the brush, then click in the world"),
        false => ui.button("Adapt and place").on_hover_text("Place a copy that this world allows"),
    };
    let edit = ui.button("Edit").clicked().then(|| StudioRequest::Edit(file.clone(), key.clone()));
    let breed = ui.button("Breed").on_hover_text("Pick among litters of its mutants").clicked();
    if ui.button("Copy link").on_hover_text("For another player's library or arena").clicked() {
        stage.notes.add(match tidepool_lab::Parcel::of_genome(file).write() {
            Ok(parameters) => {
                ui.copy_text(stage.host.link(&parameters));
                format!("copied a link to {}", file.name)
            }
            Err(cause) => format!("there is no link to {}: {cause}", file.name),
        });
    }
    if ui.button("Export file").on_hover_text("Save it as a RON file").clicked() {
        stage.notes.add(export(stage.host, file).unwrap_or_else(|fault| fault));
    }
    edit.or(breed.then(|| StudioRequest::Breed(file.clone())))
        .or(place.clicked().then(|| StudioRequest::Place(file.clone())))
}

fn show_delete(ui: &mut Ui, key: &str, doomed: &mut Option<String>) -> Option<Click> {
    if doomed.as_deref() != Some(key) {
        if ui.button("Delete").clicked() {
            *doomed = Some(key.into());
        }
        return None;
    }
    // The safe answer is where the pointer already is, so that a double click deletes nothing.
    doomed.take_if(|_| ui.button("Keep it").clicked());
    let sure = ui.button(RichText::new("Delete it").color(theme::of(ui).bad)).clicked();
    doomed.take_if(|_| sure).map(Click::Delete)
}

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
    interface::Stage,
    studio::{Wish, list, window},
    theme,
};

const PORTRAIT: f32 = 64.0;
/// Of what a file says about itself.
const MOST_LETTERS: usize = 200;

#[derive(Default)]
pub(in crate::studio) struct LibraryWindow {
    pub(in crate::studio) open: bool,
    /// It is read from the host when it is first needed.
    library: Option<Library>,
    /// How the last addition went.
    news: Option<Result<String, String>>,
    /// The entry to scroll to.
    newest: Option<Genome>,
    /// The key of the entry whose deletion waits for a second click.
    doomed: Option<String>,
}

enum Click {
    Wish(Wish),
    Delete(String),
}

impl LibraryWindow {
    /// Adds a genome and shows it. One that is there already keeps its name.
    pub(in crate::studio) fn take_in(&mut self, host: &Arc<dyn Host>, file: GenomeFile) {
        let library = self.library.get_or_insert_with(|| Library::load(host));
        let Some(known) = library.find(&file.genome) else { return self.replace(host, file, None) };
        self.news = Some(Ok(format!("That genome is here already, as “{}”.", known.file.name)));
        (self.open, self.newest) = (true, Some(file.genome));
    }

    pub(in crate::studio) fn replace(
        &mut self,
        host: &Arc<dyn Host>,
        file: GenomeFile,
        old: Option<&Genome>,
    ) {
        let library = self.library.get_or_insert_with(|| Library::load(host));
        (self.open, self.newest) = (true, Some(file.genome.clone()));
        let kept = match old {
            Some(old) => library.replace(host, file, old),
            None => library.add(host, file),
        };
        let lost = |fault| format!("It is here only until Tidepool closes, so export it: {fault}.");
        self.news = Some(kept.map(|name| format!("Kept “{name}”.")).map_err(lost));
    }

    /// Adds a genome without showing it, and gives its name in the library.
    pub(in crate::studio) fn keep(
        &mut self,
        host: &Arc<dyn Host>,
        file: GenomeFile,
    ) -> Result<String, String> {
        self.library.get_or_insert_with(|| Library::load(host)).add(host, file)
    }

    pub(in crate::studio) fn show(
        &mut self,
        context: &Context,
        stage: &mut Stage,
        palette: Palette,
    ) -> Option<Wish> {
        if !self.open {
            (self.news, self.doomed) = (None, None);
            return None;
        }
        let Self { open, library, news, newest, doomed } = self;
        let library = library.get_or_insert_with(|| Library::load(stage.host));
        let click = window(context, ("Genome library", open), 440.0, |ui| {
            let mut click = show_sources(ui, stage).map(Click::Wish);
            match news {
                Some(Ok(news)) => drop(ui.colored_label(theme::of(ui).good, &*news)),
                Some(Err(fault)) => drop(ui.colored_label(theme::of(ui).warning, &*fault)),
                None => {}
            }
            ui.separator();
            list(ui, 60.0, |ui| {
                let own = library.own().count();
                show_preface(ui, own, &library.faults);
                for (at, entry) in library.entries.iter_mut().enumerate() {
                    if at == own {
                        theme::title(ui, "Evolved specimens");
                    }
                    let row = ui.horizontal_top(|ui| show_entry(ui, entry, doomed, stage, palette));
                    if newest.take_if(|genome| *genome == entry.file.genome).is_some() {
                        row.response.scroll_to_me(None);
                    }
                    click = row.inner.or(click.take());
                    ui.add_space(3.0);
                }
            });
            click
        });
        match click?? {
            Click::Wish(wish) => return Some(wish),
            Click::Delete(key) => *news = library.remove(stage.host, &key).err().map(Err),
        }
        context.request_repaint();
        None
    }
}

fn show_sources(ui: &mut Ui, stage: &Stage) -> Option<Wish> {
    let mut wish = None;
    ui.horizontal_wrapped(|ui| {
        if ui.button("Import…").on_hover_text("Open a genome file, or drop one on the world").clicked() {
            stage.host.pick_file();
        }
        for &kind in Kind::ALL {
            let new = ui.button(format!("New {}", kind.singular()));
            if new.on_hover_text("Design one, starting from a random genome").clicked() {
                let genome = Genome::random(kind, stage.player.world().settings(), stage.host.draw_seed());
                wish = Some(Wish::Edit(GenomeFile::new(&format!("My {}", kind.singular()), genome)));
            }
        }
    });
    wish
}

fn show_preface(ui: &mut Ui, own: usize, faults: &[String]) {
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
    Entry { file, key, portrait }: &mut Entry,
    doomed: &mut Option<String>,
    stage: &mut Stage,
    palette: Palette,
) -> Option<Click> {
    portrait.show(ui, &file.genome, (stage.player.world().settings(), palette), PORTRAIT);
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
        let misfit = file.genome.check(stage.player.world().settings()).err();
        if let Some(fault) = &misfit {
            ui.small(RichText::new(format!("{fault}.")).color(theme::of(ui).warning));
        }
        let row = |ui: &mut Ui| {
            let wish = show_buttons(ui, file, misfit.is_none(), stage).map(Click::Wish);
            key.as_ref().and_then(|key| show_delete(ui, key, doomed)).or(wish)
        };
        ui.horizontal_wrapped(row).inner
    };
    ui.vertical(details).inner
}

fn show_buttons(ui: &mut Ui, file: &GenomeFile, fits: bool, stage: &mut Stage) -> Option<Wish> {
    let mut wish = None;
    if fits {
        let place = ui.button("Place").on_hover_text("Put it on the brush, then click in the world");
        wish = place.clicked().then(|| Wish::Place(file.clone()));
    } else if ui.button("Adapt and place").on_hover_text("Place a copy that this world allows").clicked() {
        match file.genome.adapted(stage.player.world().settings()) {
            Ok(genome) => wish = Some(Wish::Place(GenomeFile::new(&file.name, genome))),
            Err(fault) => stage.notes.add(format!("{} cannot live here: {fault}", file.name)),
        }
    }
    if ui.button("Edit").clicked() {
        wish = Some(Wish::Edit(file.clone()));
    }
    if ui.button("Export file").on_hover_text("Save it as a RON file").clicked() {
        stage.notes.add(export(stage.host, file));
    }
    wish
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

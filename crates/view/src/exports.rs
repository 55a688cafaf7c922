//! The menu that saves the run's data as files.

use std::{sync::Arc, thread::JoinHandle};

use egui::{
    Button, PopupCloseBehavior, Ui,
    containers::menu::{MenuButton, MenuConfig},
};
use tidepool_lab::export::{Export, Format, Pruning, Subject};
use tidepool_replay::Player;
use tidepool_sim::OrganismId;

use crate::{Host, notes::Notes};

#[derive(Default)]
pub(crate) struct Exports {
    as_json: bool,
    pruning: Pruning,
    /// The user's choice in this frame.
    chosen: Option<Export>,
    /// A long export must not hold up the window. It ends with a note for the user.
    running: Option<JoinHandle<String>>,
}

impl Exports {
    pub(crate) fn menu(&mut self, ui: &mut Ui, player: &Player, selected: Option<OrganismId>) {
        if self.running.is_some() {
            ui.weak("Exporting…");
            ui.ctx().request_repaint();
            return;
        }
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("Export").config(config).ui(ui, |ui| {
            ui.weak("Up to the shown cycle, into the working folder");
            let table = if self.as_json { Format::Json } else { Format::Csv };
            for (label, subject, format) in [
                ("History", Some(Subject::History), table),
                ("Organisms", Some(Subject::Organisms), table),
                ("Phylogeny", Some(Subject::Phylogeny(self.pruning)), table),
                ("Phylogeny as Newick", Some(Subject::Phylogeny(self.pruning)), Format::Newick),
                ("The selected organism's line of descent", selected.map(Subject::Descent), table),
            ] {
                let clicked = ui.add_enabled(subject.is_some(), Button::new(label)).clicked();
                if let Some(subject) = subject.filter(|_| clicked) {
                    self.chosen.insert(Export::new(subject, format)).cycle = Some(player.world().cycle());
                    ui.close();
                }
            }
            ui.separator();
            ui.checkbox(&mut self.as_json, "JSON, not CSV");
            ui.checkbox(&mut self.pruning.one_parent, "Phylogeny: first parents only");
            ui.checkbox(&mut self.pruning.survivors, "Phylogeny: survivors' lines only");
        });
    }

    /// Starts what was chosen, and tells of what has ended.
    pub(crate) fn attend(&mut self, host: &Arc<dyn Host>, player: &mut Player, notes: &mut Notes) {
        if let Some(export) = self.chosen.take() {
            player.flush();
            let host = host.clone();
            self.running = Some(std::thread::spawn(move || host.export(export)));
        }
        if let Some(ended) = self.running.take_if(|running| running.is_finished()) {
            notes.add(ended.join().unwrap_or_else(|_| "the export failed".into()));
        }
    }
}

/// Closing the window does not cut an export short.
impl Drop for Exports {
    fn drop(&mut self) {
        self.running.take().map(JoinHandle::join);
    }
}

//! The menu that saves the run's data as files.

use std::{
    io::{self, Cursor},
    sync::{
        Arc,
        mpsc::{self, Receiver, TryRecvError},
    },
};

use egui::{Button, Ui};
use tidepool_lab::export::{Export, Format, Pruning, Subject};
use tidepool_replay::{Player, Recording};
use tidepool_sim::OrganismId;

use crate::{Host, Place, notes::Notes, run::shows_waiting_edits, widgets::lasting_menu};

#[derive(Default)]
pub(crate) struct Exports {
    as_json: bool,
    pruning: Pruning,
    /// The user's choice in this frame.
    chosen: Option<Export>,
    /// A long export must not hold up the window. It ends with a note for the user.
    running: Option<Receiver<String>>,
}

impl Exports {
    pub(crate) fn menu(&mut self, ui: &mut Ui, player: &Player, selected: Option<OrganismId>) {
        if self.running.is_some() {
            ui.weak("Exporting…");
            ui.ctx().request_repaint();
            return;
        }
        lasting_menu(ui, "Export", |ui| {
            ui.weak("Up to the shown cycle");
            let table = if self.as_json { Format::Json } else { Format::Csv };
            for (label, subject, format) in [
                ("History", Some(Subject::History), table),
                ("Sizes of families", Some(Subject::Families), table),
                ("Spread of pH", Some(Subject::Histograms), table),
                ("Organisms", Some(Subject::Organisms), table),
                ("Phylogeny", Some(Subject::Phylogeny(self.pruning)), table),
                ("Phylogeny as Newick", Some(Subject::Phylogeny(self.pruning)), Format::Newick),
                ("The selected organism's line of descent", selected.map(Subject::Descent), table),
            ] {
                let clicked = ui.add_enabled(subject.is_some(), Button::new(label)).clicked();
                if let Some(subject) = subject.filter(|_| clicked) {
                    let export = self.chosen.insert(Export::new(subject, format));
                    (export.cycle, export.waiting_edits) =
                        (Some(player.world().cycle()), shows_waiting_edits(player));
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
            match player.save(Vec::new()) {
                Ok(recording) => self.start(host, export, recording, player.world().seed()),
                Err(error) => notes.add(format!("the export failed: {error}")),
            }
        }
        match self.running.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => {}
            Some(ended) => {
                self.running = None;
                notes.add(ended.unwrap_or_else(|_| "the export failed".into()));
            }
        }
    }

    fn start(&mut self, host: &Arc<dyn Host>, mut export: Export, recording: Vec<u8>, seed: u64) {
        let (ended, running) = mpsc::channel();
        let (place, saver) = (Place::Usual(file_name(&export, seed)), host.clone());
        export.name = format!("seed {seed}");
        self.running = Some(running);
        host.spawn(Box::new(move || {
            let mut caveats = Vec::new();
            let saved = saver.save(&place, &mut |out| {
                let mut recording = Recording::open(Cursor::new(&recording)).map_err(io::Error::other)?;
                export.write(&mut recording, out).map(|notes| caveats = notes).map_err(io::Error::other)
            });
            caveats.insert(0, saved.unwrap_or_else(|fault| fault));
            let note = caveats.join("; ");
            saver.note(&note);
            // It fails only if nobody is left to tell.
            let _ = ended.send(note);
        }));
    }
}

/// Closing the window does not cut an export short.
impl Drop for Exports {
    fn drop(&mut self) {
        self.running.take().map(|running| running.recv());
    }
}

fn file_name(export: &Export, seed: u64) -> String {
    let subject = match export.subject {
        Subject::History => "history".into(),
        Subject::Families => "families".into(),
        Subject::Histograms => "histograms".into(),
        Subject::Organisms => "organisms".into(),
        Subject::Descent(id) => format!("descent-of-{id}"),
        _ => String::from("phylogeny"),
    };
    let extension = match export.format {
        Format::Csv => "csv",
        Format::Newick => "nwk",
        _ => "json",
    };
    format!("seed-{seed}-cycle-{}-{subject}.{extension}", export.cycle.unwrap_or_default())
}

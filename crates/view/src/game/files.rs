//! Opens the files that the user picks or drops, and saves the run.

use std::io::{self, Read, Seek, Write};

use tidepool_lab::lesson::Lesson;
use tidepool_replay::{MAGIC, Player, Recording};
use tidepool_sim::{
    config::{Files, Loader},
    document::MAX_FILE_BYTES,
    genome::GenomeFile,
};

use super::Game;
use crate::{
    NamedFile, Place,
    requests::{Document, Successor},
    studio::{keep_lesson, settings_of},
    timeline_file::file_name,
};

impl Game {
    /// What is in a file says what it is, whatever its name.
    pub(super) fn open(
        &mut self,
        NamedFile { name, mut source, neighbours }: NamedFile,
    ) -> Result<(), String> {
        let refusal = |cause: String| format!("cannot open {name}: {cause}");
        // One byte over the limit is enough to refuse a text.
        let mut start = Vec::new();
        let read = source.by_ref().take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut start);
        read.and_then(|_| source.rewind()).map_err(|error| refusal(error.to_string()))?;
        if self.interface.studio.collects(&name, &start) {
            return Ok(());
        }
        // A broken recording is best explained by the reader of recordings.
        if !(start.starts_with(&MAGIC) || start.is_empty() || name.to_lowercase().ends_with(".pzr")) {
            return self.open_text(&name, &start, neighbours);
        }
        let recording = Recording::open(source).map_err(|error| refusal(error.to_string()))?;
        self.host.admit(recording.settings()).map_err(refusal)?;
        let player = Player::replay(recording).map_err(|error| refusal(error.to_string()))?;
        self.requests.successor = Some(Successor::Replay(Box::new(player)));
        Ok(())
    }

    fn open_text(&mut self, name: &str, text: &[u8], neighbours: Option<Files>) -> Result<(), String> {
        if Lesson::recognises(text) {
            let lesson = Lesson::read(self.host.presets(), name, text)
                .map_err(|error| format!("cannot open {error}"))?;
            keep_lesson(&*self.host, &lesson).map_err(|cause| format!("cannot open {name}: {cause}"))?;
            self.requests
                .new_world(lesson.settings.clone(), lesson.seed.unwrap_or_else(|| self.host.draw_seed()));
            return Ok(());
        }
        if GenomeFile::recognises(text) {
            let file = GenomeFile::read(name, text).map_err(|error| format!("cannot open {error}"))?;
            self.interface.studio.take_in(&self.host, file);
            return Ok(());
        }
        let loader = match neighbours {
            Some(files) => Loader::file_among(self.host.presets(), name, text, files),
            None => Loader::file(self.host.presets(), name, text),
        };
        let loaded = loader.and_then(Loader::finish).map_err(|error| format!("cannot open {error}"))?;
        self.host.admit(&loaded.settings).map_err(|cause| format!("cannot open {name}: {cause}"))?;
        loaded.warnings.into_iter().for_each(|warning| self.note(warning));
        self.requests.new_world(loaded.settings, loaded.seed.unwrap_or_else(|| self.host.draw_seed()));
        Ok(())
    }

    pub(super) fn ask_where_to_save(&mut self, document: Document) {
        let seed = self.player.world().seed();
        self.saving = document;
        self.host.pick_place(&match document {
            Document::Recording => format!("seed-{seed}.pzr"),
            Document::Settings => format!("seed-{seed}-settings.ron"),
        });
    }

    /// Whether closing the window would lose edits, to a timeline or to a genome.
    pub fn is_unsaved(&self) -> bool {
        self.player.is_unsaved() || self.interface.studio.unsaved().next().is_some()
    }

    /// Saves all that would be lost, without asking where. Says whether all was saved.
    pub fn save_the_unsaved(&mut self) -> bool {
        // There may be no further frame in which to wait.
        let _ = self.host.put_away(&mut self.player);
        self.save_timelines();
        self.interface.studio.save_all(&self.host).into_iter().for_each(|note| self.note(note));
        !self.is_unsaved()
    }

    /// The same for the timelines alone, which go into one file.
    pub(super) fn save_timelines(&mut self) -> bool {
        if self.player.is_unsaved() {
            let name = file_name(self.player.world().seed(), self.player.timeline().name());
            self.save_as(Document::Recording, &Place::Usual(name));
        }
        !self.player.is_unsaved()
    }

    pub(super) fn save(&mut self, place: &Place) {
        self.save_as(self.saving, place);
    }

    fn save_as(&mut self, saving: Document, place: &Place) {
        let Self { host, player, .. } = self;
        let saved = host.save(place, &mut |out: &mut dyn Write| match saving {
            Document::Recording => player.save_whole(out).map(drop).map_err(io::Error::other),
            Document::Settings => {
                out.write_all(settings_of(player).map_err(io::Error::other)?.to_ron().as_bytes())
            }
        });
        if saved.is_ok() && saving == Document::Recording {
            player.mark_all_saved();
        }
        self.note(saved.unwrap_or_else(|fault| fault));
    }
}

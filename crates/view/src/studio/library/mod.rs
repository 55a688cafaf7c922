//! The genome library: the player's genomes, kept between runs, and a few that evolved.

mod files;
mod portrait;
#[cfg(test)]
mod tests;
mod window;

use std::sync::Arc;

pub(super) use files::{export, file_of};
pub(super) use portrait::Portrait;
use tidepool_sim::genome::{Genome, GenomeFile};
pub(super) use window::LibraryWindow;

use crate::Host;

/// Each says in its `about` where it evolved, and a test goes back there.
const SPECIMENS: [&str; 6] = [
    include_str!("../../../specimens/basker.ron"),
    include_str!("../../../specimens/sidler.ron"),
    include_str!("../../../specimens/wader.ron"),
    include_str!("../../../specimens/stalker.ron"),
    include_str!("../../../specimens/scuttler.ron"),
    include_str!("../../../specimens/bramble.ron"),
];
const PREFIX: &str = "genome/";
pub(super) const LONGEST_NAME: usize = 40;

/// The part of a [`Host`] that keeps texts.
trait Shelf {
    fn keep(&self, name: &str, text: &str) -> Result<(), String>;
    fn forget(&self, name: &str) -> Result<(), String>;
    /// Each name that starts with `prefix`, and its text.
    fn texts(&self, prefix: &str) -> Vec<(String, String)>;
}

impl Shelf for Arc<dyn Host> {
    fn keep(&self, name: &str, text: &str) -> Result<(), String> {
        Host::keep(&**self, name, text)
    }

    fn forget(&self, name: &str) -> Result<(), String> {
        Host::forget(&**self, name)
    }

    fn texts(&self, prefix: &str) -> Vec<(String, String)> {
        let names = self.kept().into_iter().filter(|name| name.starts_with(prefix));
        names.map(|name| (name.clone(), self.recall(&name).unwrap_or_default())).collect()
    }
}

struct Entry {
    file: GenomeFile,
    /// Its name on the shelf. A specimen has none.
    key: Option<String>,
    portrait: Portrait,
}

/// The player's genomes by name, and then the specimens. The player has each genome only once.
struct Library {
    entries: Vec<Entry>,
    /// Why each kept text that is no genome could not be read. It stays on the shelf.
    faults: Vec<String>,
}

impl Library {
    fn load(shelf: &dyn Shelf) -> Self {
        let entry = |file, key| Entry { file, key, portrait: Portrait::default() };
        let specimens = SPECIMENS.map(|text| GenomeFile::read("", text.as_bytes()));
        let entries = specimens.into_iter().flatten().map(|file| entry(file, None)).collect();
        let mut library = Self { entries, faults: Vec::new() };
        for (key, text) in shelf.texts(PREFIX) {
            match GenomeFile::read(&key, text.as_bytes()) {
                Ok(file) => library.insert(file, key),
                Err(fault) => library.faults.push(fault.to_string()),
            }
        }
        library
    }

    fn own(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().take_while(|entry| entry.key.is_some())
    }

    fn find(&self, genome: &Genome) -> Option<&Entry> {
        self.own().find(|entry| entry.file.genome == *genome)
    }

    fn insert(&mut self, file: GenomeFile, key: String) {
        let name = file.name.to_lowercase();
        let at = self.own().take_while(|entry| entry.file.name.to_lowercase() < name).count();
        self.entries.insert(at, Entry { file, key: Some(key), portrait: Portrait::default() });
    }

    /// Gives the name that it has in the library. If the shelf refuses it, it is still here to export.
    fn add(&mut self, shelf: &dyn Shelf, mut file: GenomeFile) -> Result<String, String> {
        let key = self.find(&file.genome).and_then(|entry| entry.key.clone());
        let key = key.unwrap_or_else(|| format!("{PREFIX}{:016x}.ron", file.genome.hash()));
        self.entries.retain(|entry| entry.key.as_ref() != Some(&key));
        file.name = self.free_name(&file);
        let kept = shelf.keep(&key, &file.to_ron()).map(|()| file.name.clone());
        self.insert(file, key);
        kept
    }

    /// The same, in place of `old`, which goes only once the new one is safe.
    fn replace(&mut self, shelf: &dyn Shelf, file: GenomeFile, old: &Genome) -> Result<String, String> {
        let at = self.own().position(|entry| entry.file.genome == *old && *old != file.genome);
        let Some(Entry { file: old, key: Some(key), .. }) = at.map(|at| self.entries.remove(at)) else {
            return self.add(shelf, file);
        };
        let replaced = self.add(shelf, file).and_then(|name| shelf.forget(&key).map(|()| name));
        replaced.inspect_err(|_| self.insert(old, key))
    }

    fn remove(&mut self, shelf: &dyn Shelf, key: &str) -> Result<(), String> {
        shelf.forget(key).map(|()| self.entries.retain(|entry| entry.key.as_deref() != Some(key)))
    }

    fn free_name(&self, file: &GenomeFile) -> String {
        let name: String = file.name.chars().filter(|it| !it.is_control()).take(LONGEST_NAME).collect();
        let name = Some(name.trim()).filter(|it| !it.is_empty()).unwrap_or(file.genome.kind().singular());
        let is_free = |name: &String| self.entries.iter().all(|entry| entry.file.name != *name);
        let numbered = (2..).map(|number| format!("{name} {number}"));
        std::iter::once(name.to_owned()).chain(numbered).find(is_free).unwrap_or_default()
    }
}

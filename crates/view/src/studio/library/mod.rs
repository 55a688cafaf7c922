//! The genome library: the player's genomes, kept between runs, and a few that evolved.

mod files;
mod portrait;
#[cfg(test)]
mod tests;
mod window;

use std::{collections::BTreeMap, sync::Arc};

pub(super) use files::{export, file_of};
pub(super) use portrait::Portrait;
use tidepool_sim::genome::{Genome, GenomeFile};
pub(super) use window::LibraryWindow;

use crate::Host;

const PREFIX: &str = "genome/";
pub(super) const LONGEST_NAME: usize = 40;

/// The part of a [`Host`] that keeps texts.
trait Shelf {
    fn keep(&self, name: &str, text: &str) -> Result<(), String>;
    fn forget(&self, name: &str) -> Result<(), String>;
    /// Each name that starts with `prefix`, and its text.
    fn texts(&self, prefix: &str) -> BTreeMap<String, String>;
}

impl Shelf for Arc<dyn Host> {
    fn keep(&self, name: &str, text: &str) -> Result<(), String> {
        Host::keep(&**self, name, text)
    }

    fn forget(&self, name: &str) -> Result<(), String> {
        Host::forget(&**self, name)
    }

    fn texts(&self, prefix: &str) -> BTreeMap<String, String> {
        let names = self.kept().into_iter().filter(|name| name.starts_with(prefix));
        names.map(|name| (name.clone(), self.recall(&name).unwrap_or_default())).collect()
    }
}

struct Entry {
    file: GenomeFile,
    /// Its name on the shelf. A specimen has none.
    key: Option<String>,
    /// Why the shelf refused it, so that it is only in memory.
    refusal: Option<String>,
    portrait: Portrait,
}

impl Entry {
    fn new(file: GenomeFile, key: Option<String>) -> Self {
        Self { file, key, refusal: None, portrait: Portrait::default() }
    }
}

/// The player's genomes by name, and then the specimens. Other windows and tabs share its shelf, so
/// it reads that again before every change.
struct Library {
    entries: Vec<Entry>,
    /// The shelf as it was last read.
    texts: BTreeMap<String, String>,
    /// Why each kept text that is no genome could not be read. It stays on the shelf.
    faults: BTreeMap<String, String>,
    /// What was deleted or replaced here, the latest last.
    removed: Vec<GenomeFile>,
}

impl Default for Library {
    fn default() -> Self {
        let specimens = tidepool_lab::specimens().iter().cloned();
        let (texts, faults, removed) = Default::default();
        Self { entries: specimens.map(|file| Entry::new(file, None)).collect(), texts, faults, removed }
    }
}

impl Library {
    /// Takes in what has changed on the shelf.
    fn read(&mut self, shelf: &dyn Shelf) {
        let before = std::mem::replace(&mut self.texts, shelf.texts(PREFIX));
        let stands = |key: &String| self.texts.get(key) == before.get(key);
        self.entries.retain(|entry| entry.refusal.is_some() || entry.key.as_ref().is_none_or(stands));
        self.faults.retain(|key, _| stands(key));
        for (key, text) in self.texts.iter().filter(|(key, _)| !stands(key)) {
            match GenomeFile::read(key, text.as_bytes()) {
                Ok(file) => self.entries.push(Entry::new(file, Some(key.clone()))),
                Err(fault) => drop(self.faults.insert(key.clone(), fault.to_string())),
            }
        }
        self.sort();
    }

    fn sort(&mut self) {
        let name = |entry: &Entry| entry.key.is_some().then(|| entry.file.name.to_lowercase());
        self.entries.sort_by_cached_key(|entry| (entry.key.is_none(), name(entry), entry.key.clone()));
    }

    fn own(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.key.is_some())
    }

    fn find(&self, genome: &Genome) -> Option<&Entry> {
        self.own().find(|entry| entry.file.genome == *genome)
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.key.as_deref() == Some(key))
    }

    /// Keeps `file` and gives its entry. That takes the place of `old`, with its key, only if that is
    /// still as it was opened, and the shelf takes the new one. No other entry changes.
    fn save(&mut self, shelf: &dyn Shelf, mut file: GenomeFile, old: Option<(&str, &GenomeFile)>) -> &Entry {
        self.read(shelf);
        let same = || self.entries.iter().position(|entry| entry.key.is_some() && entry.file == file);
        let old = old.and_then(|(key, old)| self.position(key).filter(|&at| self.entries[at].file == *old));
        let old = old.or_else(same).map(|at| self.entries.remove(at));
        file.name = self.free_name(&file);
        let mut key = old.as_ref().and_then(|old| old.key.clone()).unwrap_or_else(|| self.free_key(&file));
        let text = file.to_ron();
        let refusal = shelf.keep(&key, &text).err();
        match old {
            Some(old) if refusal.is_some() && old.refusal.is_none() => {
                self.entries.push(old);
                (key, file.name) = (self.free_key(&file), self.free_name(&file));
            }
            old => self.removed.extend(old.map(|old| old.file).filter(|old| old.genome != file.genome)),
        }
        if refusal.is_none() {
            self.texts.insert(key.clone(), text);
        }
        self.entries.push(Entry { refusal, ..Entry::new(file, Some(key.clone())) });
        self.sort();
        &self.entries[self.position(&key).expect("it has just been added")]
    }

    fn remove(&mut self, shelf: &dyn Shelf, key: &str) -> Result<(), String> {
        self.read(shelf);
        let Some(at) = self.position(key) else { return Ok(()) };
        if self.entries[at].refusal.is_none() {
            shelf.forget(key)?;
        }
        self.removed.push(self.entries.remove(at).file);
        self.texts.remove(key);
        Ok(())
    }

    fn free_key(&self, file: &GenomeFile) -> String {
        let key = |number: u64| format!("{PREFIX}{:016x}.ron", file.genome.hash().wrapping_add(number));
        let is_free = |key: &String| !self.texts.contains_key(key) && self.position(key).is_none();
        (0..).map(key).find(is_free).unwrap_or_default()
    }

    fn free_name(&self, file: &GenomeFile) -> String {
        let name: String = file.name.chars().filter(|it| !it.is_control()).take(LONGEST_NAME).collect();
        let name = Some(name.trim()).filter(|it| !it.is_empty()).unwrap_or(file.genome.kind().singular());
        let is_free = |name: &String| self.entries.iter().all(|entry| entry.file.name != *name);
        let numbered = (2..).map(|number| format!("{name} {number}"));
        std::iter::once(name.to_owned()).chain(numbered).find(is_free).unwrap_or_default()
    }
}

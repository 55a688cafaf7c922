//! The keys under `species`, and each section's `eats`.

use std::borrow::Cow;

use super::Loader;
use crate::{
    Kind, Species,
    document::{Written, excerpt, nearest},
    settings::{EATS, KIND, SPECIES, SpeciesSettings, SpeciesTable, in_species},
};

/// What `eats` lists. One name needs no brackets.
pub(super) fn names(written: &Written) -> Result<Option<Vec<String>>, String> {
    match written {
        Written::Null => Ok(None),
        Written::Word(name) | Written::Text(name) => Ok(Some(vec![name.clone()])),
        _ => written.list()?.iter().map(Written::text).collect::<Result<_, _>>().map(Some),
    }
}

impl Loader {
    /// The species so far.
    pub fn species(&self) -> &SpeciesTable {
        &self.species
    }

    /// Whether `key` is the `kind` of a species. It must be put before any other that speaks of that one.
    pub fn adds_species(key: &str) -> bool {
        in_species(key)
            .is_some_and(|(_, rest)| rest.rsplit('.').next().is_some_and(|it| it.eq_ignore_ascii_case(KIND)))
    }

    pub(super) fn add_species(&mut self, key: &str, written: &Written) -> Result<(), String> {
        let name = &key[SPECIES.len() + 1..key.len() - KIND.len() - 1];
        let kind = Kind::read(written)?;
        match self.species.find(name).ok().filter(|known| known.is_added()) {
            Some(known) if known.kind() == kind => Ok(()),
            Some(known) => {
                Err(format!("{name} are {} already; give these another name", known.kind().plural()))
            }
            None => self.species.add(SpeciesSettings::new(name, kind)).map(drop).map_err(|error| error.cause),
        }
    }

    /// The species whose `eats` is `key`.
    pub(super) fn eater(&self, key: &str) -> Option<Species> {
        let group = key.strip_suffix(EATS)?.strip_suffix('.')?;
        self.species.all().find(|&species| self.species.key(species) == group)
    }

    /// The key that declares `key`: for one of an added species, that in the section of its kind.
    pub(super) fn in_kind<'a>(&self, key: &'a str) -> Cow<'a, str> {
        self.species
            .split(key)
            .map_or(key.into(), |(species, rest)| format!("{}.{rest}", species.kind().key()).into())
    }

    /// What is wrong with an unknown `key`, if it is under `species`.
    pub(super) fn explain_species_key(&self, key: &str) -> Option<String> {
        if key.eq_ignore_ascii_case(SPECIES) {
            return Some("expected species by name, such as {\"sheep\": (kind: \"things\")}".into());
        }
        let (name, rest) = in_species(key)?;
        let species = match self.species.find(name) {
            Ok(species) if species.is_added() => species,
            Ok(species) => {
                return Some(format!(
                    "that name is reserved; its keys are in the section `{}`",
                    species.kind().key()
                ));
            }
            Err(unknown) => return Some(format!("{unknown} To add one, first give it a `{KIND}`")),
        };
        let keys = |kind: Kind| {
            self.declared.iter().filter_map(move |it| it.key.strip_prefix(kind.key())?.strip_prefix('.'))
        };
        let own = species.kind();
        if rest.is_empty()
            || keys(own).any(|known| known.strip_prefix(rest).is_some_and(|inner| inner.starts_with('.')))
        {
            return Some("it is a group of settings, not a value; set a key in it".into());
        }
        if [KIND, EATS].contains(&rest) {
            return Some("it is fixed when a world is made".into());
        }
        Some(
            match Kind::ALL.iter().find(|&&other| keys(other).any(|known| known.eq_ignore_ascii_case(rest))) {
                Some(other) => {
                    format!("that is a key of {}, and {} are {}", other.plural(), excerpt(name), own.plural())
                }
                None => format!("unknown key; did you mean `{}`?", nearest(rest, keys(own).chain([EATS]))),
            },
        )
    }
}

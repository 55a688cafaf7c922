//! Builds settings from a preset, a file and single overrides.

mod convert;
mod explain;
mod flat;
mod species;

use std::{collections::BTreeMap, io, sync::Arc};

use super::{
    original,
    schedule::{FOUNDERS, Files, INTERVENTIONS, ZONE},
};
use crate::{
    Settings, SettingsError,
    document::{Entries, Form, Written, excerpt, parse_value, same_name},
    settings::{Declared, Rules, SPECIES, Schedule, Setting, SpeciesTable, Value, edits::Edit, in_species},
};
use convert::convert;

pub(super) const VERSION_KEY: &str = "settings_version";
const EMPTY: &str = "empty";
pub(super) const SCALE: &str = "scale";
/// How many settings the first `--dump-config` wrote. Every later one writes those, and maybe more.
const SETTINGS_IN_A_DUMP: usize = 263;

/// Named settings files, each as (name, text). The first is the default. A preset that names no
/// `preset` of its own starts from [`Settings::default`].
pub type Presets = &'static [(&'static str, &'static str)];

/// Settings that have passed every check.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// With the preset, the file and every override applied.
    pub settings: Settings,
    /// A seed named by one of the original's files.
    pub seed: Option<u64>,
    /// What the user should hear, such as keys that were ignored.
    pub warnings: Vec<String>,
}

/// Settings on their way in. It remembers who set each key and how it was spelled.
#[derive(Clone)]
pub struct Loader {
    seed: Option<u64>,
    warnings: Vec<String>,
    /// Every setting, with its value so far.
    declared: Vec<Setting>,
    /// By our key.
    spellings: BTreeMap<String, Given>,
    /// It started from one of the original's files, so errors speak in the original's keys.
    is_flat: bool,
    species: SpeciesTable,
    schedule: Schedule,
    files: Files,
    /// It applies last, wherever it is given.
    scale: f64,
}

/// Where a key was given, and how it was written there.
#[derive(Clone)]
struct Given {
    origin: String,
    spelled: String,
    /// To give it again in the same place would be ambiguous.
    is_open: bool,
}

fn no_files() -> Files {
    Arc::new(|_| {
        Err(io::Error::other("no file can be named here, so write the genome out, as --dump-config does"))
    })
}

fn is_list(key: &str) -> bool {
    [FOUNDERS, INTERVENTIONS, ZONE].iter().any(|list| list.eq_ignore_ascii_case(key))
}

impl Loader {
    fn new() -> Self {
        let declared = Settings::default().list();
        Self {
            seed: None,
            warnings: Vec::new(),
            declared,
            spellings: BTreeMap::new(),
            is_flat: false,
            species: SpeciesTable::default(),
            schedule: Schedule::default(),
            files: no_files(),
            scale: 1.0,
        }
    }

    /// Whether [`Self::preset`] knows `name`.
    pub fn is_preset(presets: Presets, name: &str) -> bool {
        same_name(EMPTY, name) || presets.iter().any(|(known, _)| same_name(known, name))
    }

    /// Starts from the preset `name`, in any letter case. `empty` is the defaults, with no life.
    pub fn preset(presets: Presets, name: &str) -> Result<Self, SettingsError> {
        if same_name(EMPTY, name) {
            return Ok(Self::new());
        }
        let Some(at) = presets.iter().position(|(known, _)| same_name(known, name)) else {
            let names: Vec<&str> = presets.iter().map(|(name, _)| *name).collect();
            let cause =
                format!("there is no preset \"{}\"; the presets are {}", excerpt(name), names.join(", "));
            return Err(SettingsError::new("", cause));
        };
        let origin = format!("the preset {}", presets[at].0);
        // Building only on earlier presets rules out a loop.
        let load = || {
            Self::nested(&presets[..at], EMPTY, &origin, Form::read(presets[at].1.as_bytes())?, no_files())
        };
        let mut loader = load().map_err(|error| error.within(&origin))?;
        loader.spellings.clear();
        Ok(loader)
    }

    /// The preset under `entries` that name none. A dump is whole, so it takes nothing from the
    /// default preset, whose lists and newer keys may have been tuned since.
    pub fn base(presets: Presets, entries: &[(String, Written)]) -> &'static str {
        let is_given =
            |setting: &&Setting| entries.iter().any(|(key, _)| key.eq_ignore_ascii_case(&setting.key));
        let is_dump = entries.len() >= SETTINGS_IN_A_DUMP
            && Settings::default().list().iter().filter(is_given).count() >= SETTINGS_IN_A_DUMP;
        presets.first().filter(|_| !is_dump).map_or(EMPTY, |(name, _)| name)
    }

    /// Starts from a file's contents, on top of the preset that it names. `origin` is its name.
    pub fn file(presets: Presets, origin: &str, bytes: &[u8]) -> Result<Self, SettingsError> {
        Self::file_among(presets, origin, bytes, no_files())
    }

    /// The same for a file that may name genomes by their paths among `files`.
    pub fn file_among(
        presets: Presets,
        origin: &str,
        bytes: &[u8],
        files: Files,
    ) -> Result<Self, SettingsError> {
        let load = || {
            let form = Form::read(bytes)?;
            form.clone().check_version(VERSION_KEY, Settings::FORMAT_VERSION)?;
            let keys = form.entries().iter().map(|(key, _)| key.as_str());
            match form.entries().iter().find(|(key, _)| original::meaning(key).is_some()) {
                Some((flat_key, _)) => Self::flat(presets, origin, flat_key, form.entries())
                    .map_err(|error| Self::explain_other_file(error, keys)),
                None => Self::nested(presets, Self::base(presets, form.entries()), origin, form, files),
            }
        };
        load().map_err(|error| error.within(origin))
    }

    /// Starts from the `entries` of a group in some other file.
    pub fn group(
        presets: Presets,
        origin: &str,
        entries: Entries,
        files: Files,
    ) -> Result<Self, SettingsError> {
        Self::nested(presets, Self::base(presets, &entries), origin, Form::new(entries), files)
    }

    /// Lets what is [put](Self::put) from now on name genomes by their paths among `files`.
    pub fn among(self, files: Files) -> Self {
        Self { files, ..self }
    }

    /// Starts from `settings`, whole.
    pub fn over(settings: &Settings) -> Self {
        let mut declared = settings.list();
        declared.retain(|it| in_species(&it.key).is_none());
        Self { declared, schedule: settings.schedule.clone(), ..Self::of_settings(settings) }
    }

    /// Overrides what the settings file `origin` gives, which can name no `preset`.
    pub fn put_file(&mut self, origin: &str, bytes: &[u8]) -> Result<(), SettingsError> {
        let put = |mut form: Form| {
            form.check_version(VERSION_KEY, Settings::FORMAT_VERSION)?;
            self.put_all(origin, form.entries())
        };
        Form::read(bytes).and_then(put).map_err(|error| error.within(origin))
    }

    /// For edits of a world that has these `settings` already.
    pub fn of_settings(settings: &Settings) -> Self {
        Self { species: settings.species.clone(), ..Self::new() }
    }

    /// One edit, written as under `interventions` but with no cycle.
    pub fn edit(&self, entries: Entries) -> Result<Edit, SettingsError> {
        let mut form = Form::new(entries);
        let edit = super::schedule::read_edit(&mut form, self, &self.files)?;
        form.finish().map(|()| edit)
    }

    pub(super) fn files(&self) -> &Files {
        &self.files
    }

    /// Overrides one setting, given as `KEY=VALUE`. Of two such, the later counts.
    pub fn set(&mut self, assignment: &str) -> Result<(), SettingsError> {
        const ORIGIN: &str = "--set";
        self.spellings
            .values_mut()
            .filter(|given| given.origin == ORIGIN)
            .for_each(|given| given.is_open = false);
        // The name of a species may hold a `=` too.
        let name = in_species(assignment)
            .filter(|(name, _)| self.species.find(name).is_ok())
            .map_or(0, |it| it.0.len());
        let skipped = if name > 0 { SPECIES.len() + 1 + name } else { 0 };
        match assignment[skipped..]
            .split_once('=')
            .map(|(key, value)| (&assignment[..skipped + key.len()], value))
        {
            Some((key, value)) if !key.trim().is_empty() => self.put_text(ORIGIN, key, value),
            _ => {
                Err(SettingsError::new(assignment, "expected KEY=VALUE, such as world.width=300")
                    .within(ORIGIN))
            }
        }
    }

    /// Overrides `key` with `text`, which is a value, a list or a group as a file would have it.
    pub fn put_text(&mut self, origin: &str, key: &str, text: &str) -> Result<(), SettingsError> {
        parse_value(key.trim(), text)
            .and_then(|entries| self.put_all(origin, &entries))
            .map_err(|error| error.within(origin))
    }

    /// Overrides the setting `key` with a value from the file `origin`, which spells it `spelled`.
    pub fn put(
        &mut self,
        origin: &str,
        key: &str,
        spelled: &str,
        written: &Written,
    ) -> Result<(), SettingsError> {
        if *written == Written::Nothing && self.is_section(key) {
            return Ok(());
        }
        self.assign(origin, key, spelled, written, false)
    }

    /// What [`Self::put`] would store.
    pub fn convert(&self, key: &str, spelled: &str, written: &Written) -> Result<Value, SettingsError> {
        if key.eq_ignore_ascii_case(SCALE) {
            let scale = super::scale::read(written);
            return scale.map(Value::Number).map_err(|cause| SettingsError::new(spelled, cause));
        }
        let setting = self.find(key).ok_or_else(|| self.explain_unknown(key));
        setting
            .and_then(|setting| convert(setting, written, false))
            .map_err(|cause| SettingsError::new(spelled, cause))
    }

    /// What [`Self::finish`] will scale [`Self::settings`] by.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// The settings so far, which are not scaled and need not fit together yet.
    pub fn settings(&self) -> Settings {
        let (mut settings, mut values) = (Settings::default(), self.declared.iter().peekable());
        settings.visit("", "", Rules::NONE, &mut |field| {
            if let Some(setting) = values.next_if(|setting| setting.key == field.key) {
                field.store(setting.value);
            }
        });
        Settings { species: self.species.clone(), schedule: self.schedule.clone(), ..settings }
    }

    /// Checks that the settings fit together.
    pub fn finish(self) -> Result<Loaded, SettingsError> {
        match self.settings().scaled(self.scale) {
            Ok(settings) => Ok(Loaded { settings, seed: self.seed, warnings: self.warnings }),
            Err(error) => Err(self.respell(error)),
        }
    }

    fn nested(
        presets: Presets,
        default: &str,
        origin: &str,
        mut form: Form,
        files: Files,
    ) -> Result<Self, SettingsError> {
        form.check_version(VERSION_KEY, Settings::FORMAT_VERSION)?;
        let base =
            form.take("preset", |name| Self::preset(presets, &name.text()?).map_err(|error| error.cause))?;
        let mut loader = base.map_or_else(|| Self::preset(presets, default), Ok)?.among(files);
        let keys = form.entries().iter().map(|(key, _)| key.as_str());
        loader.put_all(origin, form.entries()).map_err(|error| Self::explain_other_file(error, keys))?;
        Ok(loader)
    }

    fn put_all(&mut self, origin: &str, entries: &[(String, Written)]) -> Result<(), SettingsError> {
        self.put_group(origin, "", entries)
    }

    /// Overrides each of `entries`, which `origin` spells with `prefix` in front.
    pub fn put_group(
        &mut self,
        origin: &str,
        prefix: &str,
        entries: &[(String, Written)],
    ) -> Result<(), SettingsError> {
        // Any other key may be of a species, or name one.
        let (kinds, rest): (Vec<_>, Vec<_>) = entries.iter().partition(|(key, _)| Self::adds_species(key));
        kinds
            .into_iter()
            .chain(rest)
            .try_for_each(|(key, value)| self.put(origin, key, &format!("{prefix}{key}"), value))
    }

    fn assign(
        &mut self,
        origin: &str,
        key: &str,
        spelled: &str,
        written: &Written,
        negated: bool,
    ) -> Result<(), SettingsError> {
        let fail = |cause: String| SettingsError::new(spelled, cause);
        let (as_given, key) = (key, key.to_ascii_lowercase());
        if Self::adds_species(&key) {
            self.add_species(as_given, written).map_err(fail)?;
        } else if let Some(species) = self.eater(&key) {
            self.species.set_eats(species, species::names(written).map_err(fail)?);
        } else if key == SCALE {
            self.scale = super::scale::read(written).map_err(fail)?;
        } else if is_list(&key) {
            let mut schedule = self.schedule.clone();
            schedule.read(&key, written, self)?;
            self.schedule = schedule;
        } else {
            let setting = self.find(&key).ok_or_else(|| fail(self.explain_unknown(&key)))?;
            let value = convert(setting, written, negated).map_err(fail)?;
            self.species.store(&key, value);
            self.declared
                .iter_mut()
                .filter(|setting| setting.key == key)
                .for_each(|setting| setting.value = value);
        }
        match self
            .spellings
            .insert(key, Given { origin: origin.into(), spelled: spelled.into(), is_open: true })
        {
            Some(first) if first.is_open && first.origin == origin => {
                Err(SettingsError::given_twice(&first.spelled, spelled))
            }
            _ => Ok(()),
        }
    }

    fn find(&self, key: &str) -> Option<&Setting> {
        let key = self.in_kind(key);
        self.declared.iter().find(|setting| setting.key.eq_ignore_ascii_case(&key))
    }

    fn in_section(&self, key: &str) -> Option<&Setting> {
        let prefix = format!("{}.", self.in_kind(key).to_ascii_lowercase().trim_end_matches('.'));
        self.declared.iter().find(|setting| setting.key.starts_with(&prefix))
    }

    /// Whether `key` takes a list or a group, and not one value.
    pub fn takes_many(&self, key: &str) -> bool {
        is_list(key) || self.eater(&key.to_ascii_lowercase()).is_some() || self.is_section(key)
    }

    fn is_section(&self, key: &str) -> bool {
        self.in_section(key).is_some() || key.eq_ignore_ascii_case(SPECIES)
    }
}

impl Settings {
    /// The version of settings files that is written, and the newest that is read.
    pub const FORMAT_VERSION: u64 = 1;

    /// Reads what [`Settings::to_json`] wrote. A key that is absent keeps its default.
    pub fn from_json(json: &str) -> Result<Self, SettingsError> {
        Ok(Loader::nested(&[], EMPTY, "settings", Form::read(json.as_bytes())?, no_files())?
            .finish()?
            .settings)
    }
}

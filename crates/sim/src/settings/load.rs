//! Builds settings from a preset, a file and single overrides.

use std::{collections::BTreeMap, io, sync::Arc};

use super::{
    Declared, Files, Rules, Schedule, Setting, Settings, SettingsError, Value,
    declare::within,
    document::{Entries, Written, parse},
    error::excerpt,
    original::{self, Meaning},
    schedule::{FOUNDERS, INTERVENTIONS},
};

/// Named settings files, each as (name, text). The first is the default. A preset that names no
/// `preset` of its own starts from [`Settings::default`].
pub type Presets = &'static [(&'static str, &'static str)];

/// Settings that have passed every check.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    pub settings: Settings,
    /// A seed named by one of the original's files.
    pub seed: Option<u64>,
    pub warnings: Vec<String>,
}

/// Settings on their way in. It remembers who set each key and how it was spelled.
#[derive(Clone)]
pub struct Loader {
    seed: Option<u64>,
    warnings: Vec<String>,
    /// Every setting, with its value so far.
    declared: Vec<Setting>,
    /// By our key: the origin, and the key as it was written there.
    spellings: BTreeMap<String, (String, String)>,
    /// It started from one of the original's files, so errors speak in the original's keys.
    is_flat: bool,
    schedule: Schedule,
    files: Files,
}

fn no_files() -> Files {
    Arc::new(|_| {
        Err(io::Error::other("no file can be named here, so write the genome out, as --dump-config does"))
    })
}

fn is_list(key: &str) -> bool {
    [FOUNDERS, INTERVENTIONS].iter().any(|list| list.eq_ignore_ascii_case(key))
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
            schedule: Schedule::default(),
            files: no_files(),
        }
    }

    /// Starts from the preset `name`, in any letter case. `empty` is the defaults, with no life.
    pub fn preset(presets: Presets, name: &str) -> Result<Self, SettingsError> {
        if name.trim().eq_ignore_ascii_case("empty") {
            return Ok(Self::new());
        }
        let Some(at) = presets.iter().position(|(known, _)| known.eq_ignore_ascii_case(name.trim())) else {
            let names: Vec<&str> = presets.iter().map(|(name, _)| *name).collect();
            let cause =
                format!("there is no preset \"{}\"; the presets are {}", excerpt(name), names.join(", "));
            return Err(SettingsError::new("", cause));
        };
        let origin = format!("the preset {}", presets[at].0);
        // Building only on earlier presets rules out a loop.
        let load =
            || Self::nested(&presets[..at], None, &origin, parse(presets[at].1.as_bytes())?, no_files());
        let mut loader = load().map_err(|error| error.within(&origin))?;
        loader.spellings.clear();
        Ok(loader)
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
            let entries = parse(bytes)?;
            match entries.iter().find(|(key, _)| original::meaning(key).is_some()) {
                Some((flat_key, _)) => Self::flat(presets, origin, flat_key, &entries),
                None => Self::nested(presets, presets.first().map(|(name, _)| *name), origin, entries, files),
            }
        };
        load().map_err(|error| error.within(origin))
    }

    /// Lets what is [put](Self::put) from now on name genomes by their paths among `files`.
    pub fn among(self, files: Files) -> Self {
        Self { files, ..self }
    }

    pub(super) fn files(&self) -> &Files {
        &self.files
    }

    /// Overrides one setting, given as `KEY=VALUE`.
    pub fn set(&mut self, assignment: &str) -> Result<(), SettingsError> {
        const ORIGIN: &str = "--set";
        let result = match assignment.split_once('=') {
            Some((key, value)) if !key.trim().is_empty() => {
                self.spellings.retain(|_, (origin, spelled)| {
                    origin != ORIGIN || !spelled.eq_ignore_ascii_case(key.trim())
                });
                self.assign(ORIGIN, key.trim(), key.trim(), &Written::Text(value.into()), false)
            }
            _ => Err(SettingsError::new(assignment, "expected KEY=VALUE, such as world.width=300")),
        };
        result.map_err(|error| error.within(ORIGIN))
    }

    /// Overrides the setting `key` with a value from the file `origin`, which spells it `spelled`.
    pub fn put(
        &mut self,
        origin: &str,
        key: &str,
        spelled: &str,
        written: &Written,
    ) -> Result<(), SettingsError> {
        self.assign(origin, key, spelled, written, false)
    }

    /// What [`Self::put`] would store.
    pub fn convert(&self, key: &str, spelled: &str, written: &Written) -> Result<Value, SettingsError> {
        let setting = self.find(key).ok_or_else(|| self.explain_unknown(key));
        setting
            .and_then(|setting| convert(setting, written, false))
            .map_err(|cause| SettingsError::new(spelled, cause))
    }

    /// The settings so far, which need not fit together yet.
    pub fn settings(&self) -> Settings {
        let (mut settings, mut values) = (Settings::default(), self.declared.iter().peekable());
        settings.visit("", "", Rules::NONE, &mut |field| {
            if let Some(setting) = values.next_if(|setting| setting.key == field.key) {
                field.store(setting.value);
            }
        });
        Settings { schedule: self.schedule.clone(), ..settings }
    }

    /// Checks that the settings fit together.
    pub fn finish(self) -> Result<Loaded, SettingsError> {
        let settings = self.settings();
        match settings.validate() {
            Ok(()) => Ok(Loaded { settings, seed: self.seed, warnings: self.warnings }),
            Err(error) => Err(self.respell(error)),
        }
    }

    fn nested(
        presets: Presets,
        default: Option<&str>,
        origin: &str,
        entries: Entries,
        files: Files,
    ) -> Result<Self, SettingsError> {
        let (bases, entries): (Entries, Entries) =
            entries.into_iter().partition(|(key, _)| key.eq_ignore_ascii_case("preset"));
        let mut loader = match bases.as_slice() {
            [] => default.map_or_else(|| Ok(Self::new()), |name| Self::preset(presets, name))?,
            [(key, Written::Text(name))] => {
                Self::preset(presets, name).map_err(|error| SettingsError::new(key, error.cause))?
            }
            [(key, other)] => {
                return Err(SettingsError::new(key, format!("expected a name in quotes, but found {other}")));
            }
            [_, (key, _), ..] => return Err(SettingsError::new(key, "it is given twice")),
        };
        loader.files = files;
        for (key, value) in &entries {
            if *value != Written::Nothing || !loader.is_section(key) {
                loader.assign(origin, key, key, value, false)?;
            }
        }
        Ok(loader)
    }

    fn flat(
        presets: Presets,
        origin: &str,
        flat_key: &str,
        entries: &Entries,
    ) -> Result<Self, SettingsError> {
        let mut loader = Self::preset(presets, original::PRESET)?;
        loader.is_flat = true;
        let mut ignored: Vec<String> = Vec::new();
        for (key, value) in entries {
            match original::meaning(key) {
                Some(Meaning::Same(ours)) => loader.assign(origin, ours, key, value, false)?,
                Some(Meaning::Negated(ours)) => loader.assign(origin, ours, key, value, true)?,
                Some(Meaning::Seed) => {
                    loader.seed = seed(value).map_err(|cause| SettingsError::new(key, cause))?
                }
                Some(Meaning::Unused) => {}
                None if loader.is_ours(key) && original::meaning(flat_key) == Some(Meaning::Seed) => {
                    return Err(SettingsError::new(flat_key, "the seed is no setting; give it with --seed"));
                }
                None if loader.is_ours(key) => {
                    let cause = format!(
                        "this key of the original Protozoa cannot be mixed with ours, such as `{}`",
                        excerpt(key)
                    );
                    return Err(SettingsError::new(flat_key, cause));
                }
                None => ignored.push(excerpt(key)),
            }
        }
        if !ignored.is_empty() {
            loader.warnings.push(format!("{origin}: ignored unknown keys: {}", ignored.join(", ")));
        }
        Ok(loader)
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
        let key = key.to_ascii_lowercase();
        if is_list(&key) {
            let mut schedule = self.schedule.clone();
            schedule.read(&key, written, self)?;
            self.schedule = schedule;
        } else {
            let setting = self.find(&key).ok_or_else(|| fail(self.explain_unknown(&key)))?;
            let value = convert(setting, written, negated).map_err(fail)?;
            self.declared
                .iter_mut()
                .filter(|setting| setting.key == key)
                .for_each(|setting| setting.value = value);
        }
        match self.spellings.insert(key, (origin.into(), spelled.into())) {
            Some((earlier, first)) if earlier == origin && first == spelled => {
                Err(fail("it is given twice".into()))
            }
            Some((earlier, first)) if earlier == origin => {
                Err(fail(format!("it is given twice, also as `{first}`")))
            }
            _ => Ok(()),
        }
    }

    fn find(&self, key: &str) -> Option<&Setting> {
        self.declared.iter().find(|setting| setting.key.eq_ignore_ascii_case(key))
    }

    fn in_section(&self, key: &str) -> Option<&Setting> {
        let prefix = format!("{}.", key.to_ascii_lowercase());
        self.declared.iter().find(|setting| setting.key.starts_with(&prefix))
    }

    fn is_section(&self, key: &str) -> bool {
        self.in_section(key).is_some()
    }

    fn is_ours(&self, key: &str) -> bool {
        let top = key.split('.').next().unwrap_or(key);
        top.eq_ignore_ascii_case("preset") || is_list(top) || self.is_section(top) || self.find(top).is_some()
    }

    fn explain_unknown(&self, key: &str) -> String {
        if key.eq_ignore_ascii_case("preset") {
            return "a preset is chosen by --config, or by `preset` at the top of a file".into();
        }
        if let Some(first) = self.in_section(key) {
            return format!(
                "it is a group of settings, not a value; set a key in it, such as `{}`",
                first.key
            );
        }
        if let Some(setting) = key.rsplit_once('.').and_then(|(outer, _)| self.find(outer)) {
            return format!("`{}` takes one value, not a group", setting.key);
        }
        if let Some(Meaning::Same(ours) | Meaning::Negated(ours)) = original::meaning(key) {
            return format!("that is the original Protozoa's key; did you mean `{ours}`?");
        }
        let key = excerpt(&key.to_ascii_lowercase());
        // A key in the wrong group is as likely as a slip in spelling.
        let distance = |known: &&str| {
            let misplaced = known.rsplit('.').next() == key.rsplit('.').next();
            let slips = strsim::damerau_levenshtein(&key, known);
            (if misplaced { slips.min(3) } else { slips }, slips)
        };
        let ours = self.declared.iter().map(|setting| setting.key.as_str()).chain(["preset", INTERVENTIONS]);
        let flat = original::KEYS
            .iter()
            .map(|(flat, _)| *flat)
            .filter(|flat| strsim::damerau_levenshtein(&key, flat) <= 2);
        format!("unknown key; did you mean `{}`?", ours.chain(flat).min_by_key(distance).unwrap_or_default())
    }

    /// Puts the user's spelling on every key in `error`, and blames whoever set one of them.
    fn respell(&self, mut error: SettingsError) -> SettingsError {
        if let Some((origin, _)) =
            error.key.as_ref().and_then(|key| self.spellings.get(key.split_once('[')?.0))
        {
            error = error.within(origin);
        } else if let Some((origin, spelled)) = error.key.as_ref().and_then(|key| self.spellings.get(key)) {
            (error.origin, error.key) = (Some(origin.clone()), Some(spelled.clone()));
        }
        for (key, (origin, spelled)) in &self.spellings {
            let quoted = format!("`{key}`");
            if error.cause.contains(&quoted) {
                error.cause = error.cause.replace(&quoted, &format!("`{spelled}`"));
                error = error.within(origin);
            }
        }
        for &(flat, meaning) in original::KEYS.iter().filter(|_| self.is_flat) {
            if let Meaning::Same(ours) | Meaning::Negated(ours) = meaning
                && !self.spellings.contains_key(ours)
            {
                error.key = error.key.map(|key| if key == ours { flat.into() } else { key });
                error.cause = error.cause.replace(&format!("`{ours}`"), &format!("`{flat}`"));
            }
        }
        error
    }
}

impl Settings {
    /// Reads what [`Settings::to_json`] wrote. A key that is absent keeps its default.
    pub fn from_json(json: &str) -> Result<Self, SettingsError> {
        Ok(Loader::nested(&[], None, "settings", parse(json.as_bytes())?, no_files())?.finish()?.settings)
    }
}

/// What was written as a value of the type of `setting`, within its range.
fn convert(setting: &Setting, written: &Written, negated: bool) -> Result<Value, String> {
    // Subtracting from 0 gives no negative zero.
    let signed = |number: f64| if negated { 0.0 - number } else { number + 0.0 };
    let number = |expected: &str| {
        let number = written.number().map_err(|_| format!("expected {expected}, but found {written}"))?;
        let range =
            setting.range.map(|[min, max]| if negated { [signed(max), signed(min)] } else { [min, max] });
        within(number, range).map(|()| signed(number))
    };
    match setting.value {
        Value::Number(_) => number("a number").map(Value::Number),
        Value::Count(_) => match number("a whole number")? {
            whole if whole.fract() == 0.0 => Ok(Value::Count(whole as u32)),
            fraction => Err(format!("expected a whole number, but found {fraction}")),
        },
        Value::Switch(_) => written.switch().map(Value::Switch),
    }
}

/// To the original, 0 means none.
fn seed(written: &Written) -> Result<Option<u64>, String> {
    written.whole(0, u64::MAX).map(|seed| (seed != 0).then_some(seed))
}

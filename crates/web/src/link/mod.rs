//! A moment of a run, as the parameters of an address. They take the place of flags.

mod changes;
mod parameters;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use tidepool_lab::{
    Parcel,
    lesson::{Lesson, all_built_in},
};
use tidepool_sim::{
    Cycle, RULES_VERSION, Settings, Simulation,
    config::{Loader, Presets},
    edit::Script,
};

use crate::{MAX_LINK_BYTES, admit};

pub use parameters::Parameters;

/// All that is needed to reach a moment again. Its errors are clauses about "the link".
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The lesson or the puzzle whose world it is.
    pub lesson: Option<Arc<Lesson>>,
    pub settings: Settings,
    pub seed: Option<u64>,
    pub script: Script,
    /// Where to pause.
    pub cycle: Option<Cycle>,
    /// The version of the rules that it was made under.
    pub rules: Option<u64>,
}

impl Link {
    /// To the start of a run.
    pub fn to(settings: Settings, seed: u64) -> Self {
        Self {
            lesson: None,
            settings,
            seed: Some(seed),
            script: Script::default(),
            cycle: None,
            rules: Some(RULES_VERSION.into()),
        }
    }

    pub fn read(presets: Presets, text: &str) -> Result<Self, String> {
        Self::of(presets, Parameters::read(text)?)
    }

    pub fn of(presets: Presets, mut given: Parameters) -> Result<Self, String> {
        let rules = given.take_number(&["rules"])?;
        let mut read = || {
            let seed = given.take_number(&["seed"])?;
            let cycle = given.take_number(&["cycle", "cycles"])?.map(Cycle);
            given.take(&["new"])?;
            let edits = given.take(&["edits"])?.unwrap_or_default();
            let lesson = lesson(presets, &mut given)?;
            let settings = lesson
                .as_ref()
                .map_or_else(|| settings(presets, &mut given), |it| Ok(it.settings.clone()))?;
            let seed = lesson.as_ref().and_then(|it| it.seed).or(seed);
            Ok(Self { lesson, script: script(&edits, &settings)?, settings, seed, cycle, rules })
        };
        // Other rules may well have other settings.
        read().map_err(|fault: String| match other_rules(rules) {
            Some(caveat) => format!("{fault} ({caveat})"),
            None => fault,
        })
    }

    /// What the user should hear before relying on it.
    pub fn caveat(&self) -> Option<String> {
        other_rules(self.rules)
            .map(|caveat| format!("{caveat}, so this is another run than the one it came from, with the same seed, settings and edits"))
    }

    /// Its world at cycle 0. `drawn` serves if it names no seed.
    pub fn world(&self, drawn: u64) -> Result<Simulation, String> {
        let world = Simulation::new(&self.settings, self.seed.unwrap_or(drawn));
        let mut world = world.map_err(|error| error.to_string())?;
        world.set_script(self.script.clone());
        Ok(world)
    }

    /// It names the nearest preset, and what differs from that.
    pub fn write(&self, presets: Presets) -> Result<String, String> {
        let from = |&(name, _): &(&'static str, &str)| {
            Some((
                name,
                changes::between(
                    &Loader::preset(presets, name).and_then(Loader::finish).ok()?.settings,
                    &self.settings,
                )?,
            ))
        };
        let nearest = presets.iter().filter_map(from).min_by_key(|(_, changes)| changes.concat().len());
        let (preset, mut changes) = nearest.ok_or("there is no preset to start from")?;
        let mut parts = vec![format!("preset={preset}")];
        let is_its_world =
            |it: &Lesson| it.settings == self.settings && (it.seed.is_none() || it.seed == self.seed);
        if let Some((name, _)) = all_built_in(presets).iter().find(|it| is_its_world(&it.1)) {
            (parts, changes) = (vec![format!("{}={name}", Parcel::LESSON)], Vec::new());
        }
        parts.extend(self.seed.map(|seed| format!("seed={seed}")));
        parts.extend(changes);
        if !self.script.is_empty() {
            parts.push(format!("edits={}", URL_SAFE_NO_PAD.encode(self.script.to_bytes())));
        }
        parts.extend(self.cycle.map(|cycle| format!("cycle={}", cycle.0)));
        parts.extend(self.rules.map(|rules| format!("rules={rules}")));
        match parts.join("&") {
            text if text.len() <= MAX_LINK_BYTES => Ok(text),
            text => {
                Err(format!("it would take {} characters, and a link holds {MAX_LINK_BYTES}", text.len()))
            }
        }
    }
}

fn other_rules(rules: Option<u64>) -> Option<String> {
    let theirs = rules.filter(|&rules| rules != u64::from(RULES_VERSION))?;
    Some(format!("the link was made under rules version {theirs}, and this page has version {RULES_VERSION}"))
}

fn script(edits: &str, settings: &Settings) -> Result<Script, String> {
    let bytes = URL_SAFE_NO_PAD.decode(edits).map_err(|_| "`edits`: they are garbled or cut short")?;
    let script = Script::from_bytes(&bytes, settings).map_err(|error| error.to_string());
    script
        .and_then(|script| crate::limits::admit_edits(&script).map(|()| script))
        .map_err(|fault| format!("`edits`: {fault}"))
}

/// A lesson brings its own world, so nothing else may be `given` with one.
fn lesson(presets: Presets, given: &mut Parameters) -> Result<Option<Arc<Lesson>>, String> {
    let parcel =
        given.take(&[Parcel::LESSON])?.and_then(|it| Parcel::read(&format!("{}={it}", Parcel::LESSON)));
    let Some(parcel) = parcel.transpose()? else { return Ok(None) };
    if let Some((key, _)) = given.0.first() {
        return Err(format!("`{key}`: a lesson has its own settings"));
    }
    let lesson = Lesson::read(presets, "its lesson", &parcel.bytes).map_err(|error| error.to_string())?;
    admit(&lesson.settings).map(|()| Some(Arc::new(lesson)))
}

/// Whatever else is `given` must be a setting.
fn settings(presets: Presets, given: &mut Parameters) -> Result<Settings, String> {
    let preset = given.take(&["preset", "config"])?;
    let preset = preset.as_deref().or(presets.first().map(|(name, _)| *name)).unwrap_or_default();
    let load = || {
        let mut loader = Loader::preset(presets, preset)?;
        for (key, value) in &given.0 {
            let (key, value) =
                value.split_once('=').filter(|_| key.eq_ignore_ascii_case("set")).unwrap_or((key, value));
            loader.put_text("the link", key, value)?;
        }
        loader.finish()
    };
    let loaded = load().map_err(|mut error| {
        error.origin = None;
        error.to_string()
    })?;
    admit(&loaded.settings).map(|()| loaded.settings)
}

//! Loads one of the original's flat files. Each key takes effect, or a warning names it.

use std::cmp::Reverse;

use super::{Loader, Presets, VERSION_KEY, is_list};
use crate::{
    SettingsError,
    config::original::{self, Meaning, NEUTRAL_PH},
    document::{Written, excerpt, nearest},
    settings::within,
};

/// Of the keys that are ignored. The original's longest files have about 150.
const MOST_LISTED: usize = 500;

impl Loader {
    /// `flat_key` is the key by which the file was recognised.
    pub(super) fn flat(
        presets: Presets,
        origin: &str,
        flat_key: &str,
        entries: &[(String, Written)],
    ) -> Result<Self, SettingsError> {
        let mut loader = Self::preset(presets, original::PRESET)?;
        loader.is_flat = true;
        let mut entries = Vec::from_iter(entries);
        entries.sort_by_cached_key(|(key, _)| Reverse(original::rank(key)));
        let mut ignored = Ignored::default();
        for (key, value) in entries {
            match original::meaning(key) {
                Some(Meaning::Seed) => {
                    loader.seed = seed(value).map_err(|cause| SettingsError::new(key, cause))?
                }
                Some(Meaning::Ignored(why)) => ignored.add(key, || why.into()),
                Some(meaning) => loader.honour(origin, key, meaning, value, &mut ignored)?,
                None if loader.is_ours(key) => return Err(mixed(flat_key, key)),
                None if Self::other_file([key.as_str()].into_iter()).is_some() => {
                    return Err(SettingsError::new(key, "unknown key"));
                }
                None => ignored.add(key, || unknown(key)),
            }
        }
        loader.warnings.extend(ignored.lines().map(|line| format!("{origin}: {line}")));
        Ok(loader)
    }

    /// Gives the settings that `key` stands for, but for any that a newer key has given.
    fn honour(
        &mut self,
        origin: &str,
        key: &str,
        meaning: Meaning,
        written: &Written,
        ignored: &mut Ignored,
    ) -> Result<(), SettingsError> {
        let fail = |cause| SettingsError::new(key, cause);
        for (end, &ours) in meaning.ours().iter().enumerate() {
            if let Some(newer) = self.spellings.get(ours) {
                ignored.add(key, || format!("`{}` gives `{ours}`", newer.spelled));
                continue;
            }
            let number = |number: f64| Written::Word(number.to_string());
            let value = match meaning {
                Meaning::Damage(_) => number(self.damage(origin, key, ours, written).map_err(fail)?),
                Meaning::Band(_) => {
                    let width = written.number().map_err(fail)?;
                    within(width, Some([0.0, 2.0 * NEUTRAL_PH])).map_err(fail)?;
                    number(NEUTRAL_PH + [-0.5, 0.5][end] * width)
                }
                _ => written.clone(),
            };
            self.assign(origin, ours, key, &value, matches!(meaning, Meaning::Negated(_)))?;
        }
        Ok(())
    }

    /// Some versions give hundreds, which an ability that Protozoa lack here then scales down.
    fn damage(&mut self, origin: &str, key: &str, ours: &str, written: &Written) -> Result<f64, String> {
        let damage = written.number()?.abs();
        let most = self.find(ours).and_then(|setting| setting.range).map_or(damage, |[_, most]| most);
        if damage.is_finite() && damage > most {
            let change = format!("`{key}` is taken as {most}, the most that `{ours}` can be");
            self.warnings.push(format!("{origin}: {change}"));
            return Ok(most);
        }
        Ok(damage)
    }

    fn is_ours(&self, key: &str) -> bool {
        let top = key.split('.').next().unwrap_or(key);
        ["preset", VERSION_KEY].iter().any(|ours| ours.eq_ignore_ascii_case(top))
            || is_list(top)
            || self.is_section(top)
            || self.find(top).is_some()
    }
}

fn mixed(flat_key: &str, our_key: &str) -> SettingsError {
    let instead = match original::meaning(flat_key) {
        Some(Meaning::Seed) => {
            return SettingsError::new(flat_key, "the seed is no setting; give it with --seed");
        }
        Some(Meaning::Ignored(_)) | None => "leave it out".into(),
        Some(meaning) => format!("use `{}`", meaning.ours().join("` and `")),
    };
    let our_key = excerpt(our_key);
    let cause = format!(
        "this key of the original Protozoa cannot be mixed with ours, such as `{our_key}`; {instead}"
    );
    SettingsError::new(flat_key, cause)
}

/// To the original, 0 means none.
fn seed(written: &Written) -> Result<Option<u64>, String> {
    written.whole(0, u64::MAX).map(|seed| (seed != 0).then_some(seed))
}

fn unknown(key: &str) -> String {
    let known = nearest(key, original::all().map(|(known, _)| known));
    match strsim::damerau_levenshtein(&key.to_ascii_lowercase(), known) {
        ..=2 => format!("did you mean `{known}`?"),
        _ => "Tidepool has no such rule".into(),
    }
}

/// Keys that have no effect, by the reason why.
#[derive(Default)]
struct Ignored {
    reasons: Vec<(String, Vec<String>)>,
    count: usize,
}

impl Ignored {
    fn add(&mut self, key: &str, why: impl FnOnce() -> String) {
        self.count += 1;
        if self.count > MOST_LISTED {
            return;
        }
        let why = why();
        match self.reasons.iter_mut().find(|(known, _)| *known == why) {
            Some((_, keys)) => keys.push(excerpt(key)),
            None => self.reasons.push((why, vec![excerpt(key)])),
        }
    }

    fn lines(self) -> impl Iterator<Item = String> {
        let rest =
            (self.count > MOST_LISTED).then(|| format!("ignored {} more keys", self.count - MOST_LISTED));
        self.reasons.into_iter().map(|(why, keys)| format!("ignored {}: {why}", keys.join(", "))).chain(rest)
    }
}

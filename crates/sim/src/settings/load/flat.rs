//! Loads one of the original's flat files.

use super::{Loader, Presets, VERSION_KEY, is_list};
use crate::settings::{
    SettingsError, Written, excerpt,
    original::{self, Meaning},
};

/// Of the unknown keys in the warning.
const MOST_LISTED: usize = 100;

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
                None if Self::other_file([key.as_str()].into_iter()).is_some() => {
                    return Err(SettingsError::new(key, "unknown key"));
                }
                None => ignored.push(excerpt(key)),
            }
        }
        if ignored.len() > MOST_LISTED {
            let rest = format!("and {} more", ignored.len() - MOST_LISTED);
            ignored.splice(MOST_LISTED.., [rest]);
        }
        if !ignored.is_empty() {
            loader.warnings.push(format!("{origin}: ignored unknown keys: {}", ignored.join(", ")));
        }
        Ok(loader)
    }

    fn is_ours(&self, key: &str) -> bool {
        let top = key.split('.').next().unwrap_or(key);
        ["preset", VERSION_KEY].iter().any(|ours| ours.eq_ignore_ascii_case(top))
            || is_list(top)
            || self.is_section(top)
            || self.find(top).is_some()
    }
}

/// To the original, 0 means none.
fn seed(written: &Written) -> Result<Option<u64>, String> {
    written.whole(0, u64::MAX).map(|seed| (seed != 0).then_some(seed))
}

//! Says what is wrong in the user's own words.

use super::{Given, Loader};
use crate::{
    SettingsError,
    config::{
        original::{self, Meaning},
        schedule::INTERVENTIONS,
    },
    document::{excerpt, unknown_key},
};

/// Keys by which a file of another sort gives itself away, and what to do with that.
const OTHER_FILES: [(&[&str], &str); 2] = [
    (
        &["genome_version", "kind"],
        "this looks like a genome, not settings; settings can name it under `founders`",
    ),
    (
        &["plan_version", "vary", "replicates"],
        "this looks like a plan, not settings; run it with `tidepool sweep`",
    ),
];

impl Loader {
    /// What to say of a file that has these `keys`, if it was never meant as settings.
    pub(super) fn other_file<'a>(mut keys: impl Iterator<Item = &'a str>) -> Option<&'static str> {
        keys.find_map(|key| {
            let is_top =
                |mark: &&str| key.split('.').next().is_some_and(|top| top.eq_ignore_ascii_case(mark));
            OTHER_FILES.iter().find(|(marks, _)| marks.iter().any(is_top)).map(|&(_, advice)| advice)
        })
    }

    pub(super) fn explain_other_file<'a>(
        mut error: SettingsError,
        keys: impl Iterator<Item = &'a str>,
    ) -> SettingsError {
        if let Some(advice) = Self::other_file(keys) {
            error.cause = format!("{}; {advice}", error.cause.split(';').next().unwrap_or_default());
        }
        error
    }

    pub(super) fn explain_unknown(&self, key: &str) -> String {
        if key.eq_ignore_ascii_case("preset") {
            return "a preset is chosen by --config, or by `preset` at the top of a file".into();
        }
        if let Some(cause) = self.explain_species_key(key) {
            return cause;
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
        match original::meaning(key) {
            None | Some(Meaning::Seed) => {}
            Some(Meaning::Ignored(why)) => return format!("that is the original Protozoa's key: {why}"),
            Some(meaning) => {
                let ours = meaning.ours().join("` and `");
                return format!("that is the original Protozoa's key; did you mean `{ours}`?");
            }
        }
        let key = excerpt(&key.to_ascii_lowercase());
        // A key in the wrong group is as likely as a slip in spelling.
        let distance = |known: &&str| {
            let misplaced = known.rsplit('.').next() == key.rsplit('.').next();
            let slips = strsim::damerau_levenshtein(&key, known);
            (if misplaced { slips.min(3) } else { slips }, slips)
        };
        let ours = self.declared.iter().map(|setting| setting.key.as_str()).chain([
            "preset",
            super::SCALE,
            INTERVENTIONS,
        ]);
        let flat =
            original::all().map(|(flat, _)| flat).filter(|flat| strsim::damerau_levenshtein(&key, flat) <= 2);
        let meant = ours.chain(flat).min_by_key(distance).unwrap_or_default();
        unknown_key(&key, meant, distance(&meant).0)
    }

    /// Puts the user's spelling on every key in `error`, and blames whoever set one of them.
    pub(super) fn respell(&self, mut error: SettingsError) -> SettingsError {
        if let Some(Given { origin, .. }) =
            error.key.as_ref().and_then(|key| self.spellings.get(key.split_once('[')?.0))
        {
            error = error.within(origin);
        } else if let Some(Given { origin, spelled, .. }) =
            error.key.as_ref().and_then(|key| self.spellings.get(key))
        {
            (error.origin, error.key) = (Some(origin.clone()), Some(spelled.clone()));
        }
        for (key, Given { origin, spelled, .. }) in &self.spellings {
            let quoted = format!("`{key}`");
            if error.cause.contains(&quoted) {
                error.cause = error.cause.replace(&quoted, &format!("`{spelled}`"));
                error = error.within(origin);
            }
        }
        for &(flat, meaning) in original::KEYS.iter().filter(|_| self.is_flat) {
            if let &[ours] = meaning.ours()
                && !self.spellings.contains_key(ours)
            {
                error.key = error.key.map(|key| if key == ours { flat.into() } else { key });
                error.cause = error.cause.replace(&format!("`{ours}`"), &format!("`{flat}`"));
            }
        }
        error
    }
}

//! Gives the entries of a file their meaning, one key at a time.

use super::{Entries, SettingsError, Written, error::excerpt};

/// The entries that have not been asked for yet. Keys match in any letter case.
pub(crate) struct Form {
    entries: Entries,
    asked: Vec<String>,
}

/// The one of `known` that is most like `text`.
pub(crate) fn nearest<'a>(text: &str, known: impl Iterator<Item = &'a str>) -> &'a str {
    known.min_by_key(|known| slips(text, known)).unwrap_or_default()
}

fn slips(text: &str, known: &str) -> usize {
    strsim::damerau_levenshtein(&excerpt(text).to_lowercase(), &known.to_lowercase())
}

impl Form {
    pub(crate) fn new(entries: Entries) -> Self {
        Self { entries, asked: Vec::new() }
    }

    pub(crate) fn take<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&Written) -> Result<T, String>,
    ) -> Result<Option<T>, SettingsError> {
        self.asked.push(key.into());
        let found: Entries =
            self.entries.extract_if(.., |(spelled, _)| spelled.eq_ignore_ascii_case(key)).collect();
        match found.as_slice() {
            [] | [(_, Written::Null)] => Ok(None),
            [(spelled, value)] => read(value).map(Some).map_err(|cause| SettingsError::new(spelled, cause)),
            [_, (spelled, _), ..] => Err(SettingsError::new(spelled, "it is given twice")),
        }
    }

    pub(crate) fn need<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&Written) -> Result<T, String>,
    ) -> Result<T, SettingsError> {
        self.take(key, read)?.ok_or_else(|| {
            match self.entries.iter().find(|(spelled, _)| slips(spelled, key) == 1) {
                Some((spelled, _)) => {
                    SettingsError::new(spelled, format!("unknown key; did you mean `{key}`?"))
                }
                None => SettingsError::new(key, "it is missing"),
            }
        })
    }

    /// An error names the item, counting from 0.
    pub(crate) fn need_list<T>(
        &mut self,
        key: &str,
        read: impl Fn(&Written) -> Result<T, String>,
    ) -> Result<Vec<T>, SettingsError> {
        let items = self.need(key, |written| written.list().map(<[Written]>::to_vec))?;
        let read =
            |(at, item)| read(item).map_err(|cause| SettingsError::new(&format!("{key}[{at}]"), cause));
        items.iter().enumerate().map(read).collect()
    }

    /// The entries in the group `key`, without that prefix.
    pub(crate) fn take_group(&mut self, key: &str) -> Entries {
        self.asked.push(key.into());
        let prefix = format!("{key}.");
        let inside = |(spelled, _): &mut (String, Written)| {
            spelled.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(&prefix))
        };
        self.entries
            .extract_if(.., inside)
            .map(|(spelled, value)| (spelled[prefix.len()..].into(), value))
            .collect()
    }

    /// Refuses whatever is left.
    pub(crate) fn finish(self) -> Result<(), SettingsError> {
        self.entries.first().map_or(Ok(()), |(key, _)| {
            let meant = nearest(key, self.asked.iter().map(String::as_str));
            Err(SettingsError::new(key, format!("unknown key; did you mean `{meant}`?")))
        })
    }
}

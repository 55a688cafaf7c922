//! Gives the entries of a file their meaning, one key at a time.

use crate::{
    SettingsError,
    error::excerpt,
    parse,
    written::{Entries, Written},
};

/// The entries of a file that have not been asked for yet. Keys match in any letter case.
#[derive(Clone, Debug)]
pub struct Form {
    entries: Entries,
    asked: Vec<String>,
}

/// The one of `known` that is most like `text`.
pub fn nearest<'a>(text: &str, known: impl Iterator<Item = &'a str>) -> &'a str {
    known.min_by_key(|known| slips(text, known)).unwrap_or_default()
}

fn slips(text: &str, known: &str) -> usize {
    strsim::damerau_levenshtein(&excerpt(text).to_lowercase(), &known.to_lowercase())
}

/// A key that is cut short, or whose group is misspelled, is nearer than its length makes it.
fn unlikeness(key: &str, known: &str) -> usize {
    let is_start = known.starts_with(&key.to_ascii_lowercase());
    let is_group = key.split_once('.').is_some_and(|(top, _)| slips(top, known) <= 2);
    slips(key, known).min(if is_start || is_group { 3 } else { usize::MAX })
}

/// What to say of the unknown `key`. The nearest known one is `meant`, so many `slips` away.
pub fn unknown_key(key: &str, meant: &str, slips: usize) -> String {
    // A word with no letter left in its place is no slip of the finger.
    match slips < key.chars().count() {
        true => format!("unknown key; did you mean `{meant}`?"),
        false => "unknown key, and none is like it".into(),
    }
}

/// The rest of `key`, if it is in `group`.
fn inside<'a>(group: &str, key: &'a str) -> Option<&'a str> {
    let (start, rest) = key.split_at_checked(group.len())?;
    rest.strip_prefix('.').filter(|_| start.eq_ignore_ascii_case(group))
}

impl Form {
    /// Reads RON or JSON, however it was saved.
    pub fn read(bytes: &[u8]) -> Result<Self, SettingsError> {
        parse(bytes).map(Self::new)
    }

    /// Of entries that have been read already, such as those of one group.
    pub fn new(entries: Entries) -> Self {
        Self { entries, asked: Vec::new() }
    }

    /// What is left, in the order of the file.
    pub fn entries(&self) -> &[(String, Written)] {
        &self.entries
    }

    /// Whether `key` is there, and has not been asked for yet.
    pub fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|(spelled, _)| spelled.eq_ignore_ascii_case(key))
    }

    /// Refuses a file whose version, under `key`, is over `newest`. With none it is of version 1.
    /// This is asked first, as a newer file may well have keys that are unknown here.
    pub fn check_version(&mut self, key: &str, newest: u64) -> Result<(), SettingsError> {
        let version = |written: &Written| match written.whole(1, u64::MAX)? {
            version if version > newest => Err(format!(
                "{version} is from a newer Tidepool; this one reads up to version {newest}, so upgrade to open it"
            )),
            _ => Ok(()),
        };
        self.take(key, version).map(drop)
    }

    /// The value of `key`, as `read` makes of it, unless it is absent or null.
    pub fn take<T>(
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
            [(first, _), (second, _), ..] => Err(SettingsError::given_twice(first, second)),
        }
    }

    pub fn put_back(&mut self, key: &str, value: Written) {
        self.entries.push((key.into(), value));
    }

    pub fn need<T>(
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
    pub fn need_list<T>(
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
    pub fn take_group(&mut self, key: &str) -> Entries {
        self.asked.push(key.into());
        let found = self.entries.extract_if(.., |(spelled, _)| inside(key, spelled).is_some());
        found.map(|(spelled, value)| (spelled[key.len() + 1..].into(), value)).collect()
    }

    /// Refuses whatever is left, but for a known group that is empty.
    pub fn finish(self) -> Result<(), SettingsError> {
        let asked = || self.asked.iter().map(String::as_str);
        self.entries.iter().try_for_each(|(key, value)| {
            let is_group =
                asked().any(|known| known.eq_ignore_ascii_case(key) || inside(key, known).is_some());
            let cause = match (value, asked().find(|known| inside(known, key).is_some())) {
                (Written::Nothing | Written::Null, _) if is_group => return Ok(()),
                _ if is_group => format!("expected a group of keys, but found {value}"),
                (_, Some(outer)) => format!("`{outer}` takes one value, not a group"),
                (_, None) => {
                    let meant = asked().min_by_key(|known| unlikeness(key, known)).unwrap_or_default();
                    unknown_key(key, meant, unlikeness(key, meant))
                }
            };
            Err(SettingsError::new(key, cause))
        })
    }
}

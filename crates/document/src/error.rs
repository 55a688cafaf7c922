//! What is wrong with some settings.

use std::fmt;

/// A fault in settings. It prints as `file: key: cause`, with keys as the user spelled them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SettingsError {
    /// The file, preset or flag that the fault is in.
    pub origin: Option<String>,
    /// The setting or field at fault, if it is one alone.
    pub key: Option<String>,
    /// What is wrong, for a person to read.
    pub cause: String,
}

impl SettingsError {
    /// `cause` puts any other key that it names in backticks, so that it can be respelled.
    pub fn new(key: &str, cause: impl Into<String>) -> Self {
        Self { origin: None, key: (!key.is_empty()).then(|| key.into()), cause: cause.into() }
    }

    /// One key under two spellings, which may be alike.
    pub fn given_twice(first: &str, second: &str) -> Self {
        let also = if first == second { String::new() } else { format!(", also as `{}`", excerpt(first)) };
        Self::new(second, format!("it is given twice{also}"))
    }

    /// The same fault, in a group at the key `outer`.
    pub fn under(self, outer: &str) -> Self {
        Self { key: Some(self.key.map_or_else(|| outer.into(), |key| format!("{outer}.{key}"))), ..self }
    }

    /// The same fault in the file, preset or flag `origin`, unless it names one already.
    pub fn within(self, origin: &str) -> Self {
        Self { origin: self.origin.or_else(|| Some(origin.into())), ..self }
    }
}

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A cause may quote the file, which can hold anything.
        const LONGEST: usize = 1_200;
        if let Some(origin) = &self.origin {
            write!(f, "{}: ", printable(origin, LONGEST))?;
        }
        if let Some(key) = &self.key {
            write!(f, "`{}`: ", excerpt(key))?;
        }
        f.write_str(&printable(&self.cause, LONGEST))
    }
}

impl std::error::Error for SettingsError {}

/// Refuses a lower limit above its upper limit. Each is a key and its value.
pub fn ordered(low: (&str, f64), high: (&str, f64)) -> Result<(), SettingsError> {
    if low.1 > high.1 {
        return Err(SettingsError::new(
            low.0,
            format!("{} is above `{}`, which is {}", low.1, high.0, high.1),
        ));
    }
    Ok(())
}

/// A user's text, made short and safe enough to print on a terminal.
pub fn excerpt(text: &str) -> String {
    printable(text, 80)
}

fn printable(text: &str, longest: usize) -> String {
    let mut shown: String =
        text.chars().take(longest).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(longest).is_some() {
        shown.push('…');
    }
    shown
}

//! Reads what people write into keys and values, before any of them has a meaning.
//!
//! Settings, plans, genomes, `--set` and links all come through here. docs/files.md lists the
//! spellings. The parser is our own because serde's data model loses what they need: the digits of
//! a number, a word without quotes, and the spaces around a comma.

mod encoding;
mod numeral;
mod scanner;
mod syntax;
#[cfg(test)]
mod tests;
mod written;

pub use encoding::MAX_FILE_BYTES;
pub(crate) use encoding::decode;
pub(crate) use written::same_name;
pub use written::{Entries, Written};

use super::SettingsError;

/// Reads RON or JSON in any usual encoding.
pub(crate) fn parse(bytes: &[u8]) -> Result<Entries, SettingsError> {
    let text = decode(bytes).map_err(|cause| SettingsError::new("", cause))?;
    let entries = syntax::read("", &text)?;
    match entries.as_slice() {
        [(key, Written::Nothing)] if key.is_empty() => Ok(Vec::new()),
        [(key, value)] if key.is_empty() => Err(SettingsError::new(
            "",
            format!("expected keys in JSON's {{ }} or RON's ( ), but found {value}"),
        )),
        _ => Ok(entries),
    }
}

/// Reads the value of `KEY=VALUE`. Only a list, a group or text in quotes has any syntax.
pub(crate) fn parse_value(key: &str, text: &str) -> Result<Entries, SettingsError> {
    let text = text.trim_matches(scanner::is_space);
    if text.starts_with(['[', '{', '(']) || text.starts_with(scanner::opens_text) {
        return syntax::read(key, text);
    }
    Ok(vec![(key.into(), Written::Text(text.into()))])
}

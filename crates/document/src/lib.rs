//! Reads what people write into keys and values, before any of them has a meaning.
//!
//! Settings, plans, genomes, `--set` and links all come through here. docs/files.md lists the
//! spellings. A crate parses each format into `Node`s, which `flatten` spreads over dotted keys.
//!
//! This crate is a part of Tidepool and has no stable API. Programs should use the `tidepool` crate.

mod error;
mod fault;
mod flatten;
mod form;
mod json;
mod numeral;
mod ron;
mod spelling;
#[cfg(test)]
mod tests;
mod text;
mod written;

use fault::Fault;

pub use error::{SettingsError, excerpt, ordered};
pub use form::{Form, nearest, unknown_key};
pub use spelling::same_name;
pub use text::{Syntax, Text};
pub use written::{Entries, Written};

/// The most text in one file, counted in UTF-8.
const MAX_TEXT_BYTES: usize = 1 << 20;
/// No encoding makes a file of settings, a plan or a genome larger than this, so nothing past it need be read.
pub const MAX_FILE_BYTES: usize = 4 * MAX_TEXT_BYTES;

/// A value of either format.
enum Node {
    /// A number, a switch or a name, as it is spelled from the byte `start` of the text.
    Word {
        spelling: String,
        start: usize,
    },
    Text(String),
    Null,
    List(Vec<Node>),
    Group(Vec<(String, Node)>),
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark. Any other byte becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Reads a file of RON or JSON.
pub fn parse(bytes: &[u8]) -> Result<Entries, SettingsError> {
    // RON ends a comment at `\n` alone.
    let text =
        (bytes.len() <= MAX_FILE_BYTES).then(|| decode(bytes).replace("\r\n", "\n").replace('\r', "\n"));
    let Some(text) = text.filter(|text| text.len() <= MAX_TEXT_BYTES) else {
        let cause = format!("the file is over the limit of {} MiB of text", MAX_TEXT_BYTES >> 20);
        return Err(SettingsError::new("", cause));
    };
    let is_garbled = text.contains('\u{fffd}') && str::from_utf8(bytes).is_err();
    let entries = flatten::entries("", tree("", &text)?, is_garbled.then_some(&text))?;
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
pub fn parse_value(key: &str, text: &str) -> Result<Entries, SettingsError> {
    let text = text.trim_matches(spelling::is_space);
    if text.starts_with(['[', '{', '(', '"', '\'']) {
        return flatten::entries(key, tree(key, text)?, None);
    }
    Ok(vec![(key.into(), Written::Text(text.trim_matches(['“', '”', '‘', '’']).into()))])
}

/// The one value in `text`. Its first mark cannot tell the format, as RON has `{ }` and `[ ]` too.
fn tree(key: &str, text: &str) -> Result<Node, SettingsError> {
    let as_json = match json::read(text) {
        Ok(node) => return node.ok_or_else(|| SettingsError::new(key, "the file is empty")),
        Err(fault) => fault,
    };
    ron::read(text).map_err(|as_ron| Fault::likelier(as_json, as_ron).explain(key, text))
}

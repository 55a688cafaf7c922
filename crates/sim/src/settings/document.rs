//! Reads a RON or JSON file into keys and values, before any of them has a meaning.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{SettingsError, error::excerpt};
use crate::Kind;

/// The largest settings file that is read.
pub const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_DEPTH: usize = 16;

/// A value as it was written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Written {
    Switch(bool),
    Whole(i128),
    Number(f64),
    Text(String),
    List(Vec<Written>),
    /// A group that is an item of a list. Any other is spread over dotted keys.
    Group(Entries),
    /// JSON's `null`, or RON's `None`.
    Null,
    /// `()`, `{}` or a bare word.
    Nothing,
}

impl Written {
    /// A number may also be written in quotes.
    pub fn number(&self) -> Result<f64, String> {
        match self {
            Self::Whole(whole) => Some(*whole as f64),
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
        .ok_or_else(|| format!("expected a number, but found {self}"))
    }

    /// A whole number within limits, with all of its digits.
    pub fn whole(&self, least: u64, most: u64) -> Result<u64, String> {
        let exact = match self {
            Self::Whole(whole) => u64::try_from(*whole).ok(),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        let small = self.number().ok().filter(|number| number.fract() == 0.0 && (0.0..9e15).contains(number));
        let whole =
            exact.or(small.map(|number| number as u64)).filter(|whole| (least..=most).contains(whole));
        whole.ok_or_else(|| format!("expected a whole number from {least} to {most}, but found {self}"))
    }

    pub(crate) fn text(&self) -> Result<String, String> {
        let Self::Text(text) = self else { return Err(format!("expected text in quotes, but found {self}")) };
        Ok(text.clone())
    }

    pub(crate) fn list(&self) -> Result<&[Self], String> {
        let Self::List(items) = self else { return Err(format!("expected a list in [ ], but found {self}")) };
        Ok(items)
    }

    pub(crate) fn kind(&self) -> Result<Kind, String> {
        let text = self.text().unwrap_or_default();
        let named = |kind: &&Kind| {
            [kind.key(), kind.singular()].iter().any(|name| name.eq_ignore_ascii_case(text.trim()))
        };
        let kind = Kind::ALL.iter().find(named).copied();
        kind.ok_or_else(|| format!("expected \"protozoa\", \"things\" or \"creatures\", but found {self}"))
    }

    pub fn switch(&self) -> Result<bool, String> {
        match self {
            Self::Switch(on) => Some(*on),
            Self::Text(text) => text.trim().to_ascii_lowercase().parse().ok(),
            _ => None,
        }
        .ok_or_else(|| format!("expected true or false, but found {self}"))
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => on.fmt(f),
            Self::Whole(whole) => whole.fmt(f),
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Text(text) => write!(f, "the text \"{}\"", excerpt(text)),
            Self::List(_) => f.write_str("a list"),
            Self::Group(_) => f.write_str("a group"),
            Self::Null => f.write_str("null"),
            Self::Nothing => f.write_str("an empty value or a word without quotes"),
        }
    }
}

/// Each value in a file, in order, under its dotted key as the user spelled it.
pub type Entries = Vec<(String, Written)>;

/// Reads RON or JSON, told apart by content.
pub fn parse(bytes: &[u8]) -> Result<Entries, SettingsError> {
    let text = decode(bytes).map_err(|cause| SettingsError::new("", cause))?;
    if text.trim().is_empty() {
        return Err(SettingsError::new("", "the file is empty"));
    }
    let entries = if text.trim_start().starts_with('{') {
        // RON's maps are JSON's with comments, trailing commas and NaN, so it gets a second try.
        parse_json(&text).or_else(|error| parse_ron(&text).map_err(|_| error))?
    } else {
        parse_ron(&text)?
    };
    match entries.as_slice() {
        [(key, Written::Nothing)] if key.is_empty() && text.contains(['(', '{']) => Ok(Vec::new()),
        [(key, value)] if key.is_empty() => Err(SettingsError::new(
            "",
            format!("expected settings in JSON's {{ }} or RON's ( ), but found {value}"),
        )),
        _ => Ok(entries),
    }
}

/// UTF-8, or UTF-16 with a byte-order mark, as Windows editors save it.
fn decode(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("the file is over the limit of {MAX_FILE_BYTES} bytes for settings"));
    }
    let utf16 = |body: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = body.as_chunks::<2>();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| odd.is_empty())
    };
    let text = match bytes {
        [0xff, 0xfe, body @ ..] => utf16(body, u16::from_le_bytes),
        [0xfe, 0xff, body @ ..] => utf16(body, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, body @ ..] | body => String::from_utf8(body.to_vec()).ok(),
    };
    text.filter(|text| !text.contains('\0'))
        .map(|text| text.replace("\r\n", "\n").replace('\r', "\n"))
        .ok_or_else(|| "the file is not text; save it as UTF-8".into())
}

fn parse_json(text: &str) -> Result<Entries, SettingsError> {
    let mut reader = Reader { is_json: true, ..Reader::default() };
    let mut json = serde_json::Deserializer::from_str(text);
    match (&mut reader).deserialize(&mut json).and_then(|()| json.end()) {
        Ok(()) => Ok(reader.entries),
        Err(error) => {
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or(&message);
            Err(reader.syntax_error("JSON", text, error.line(), error.column(), cause))
        }
    }
}

fn parse_ron(text: &str) -> Result<Entries, SettingsError> {
    let mut reader = Reader::default();
    match ron::Options::default().from_str_seed(text, &mut reader) {
        Ok(()) => Ok(reader.entries),
        Err(error) => {
            let at = error.span.end;
            Err(reader.syntax_error("RON", text, at.line, at.col, &error.code.to_string()))
        }
    }
}

#[derive(Default)]
struct Reader {
    /// The keys around the value being read. After an error, it is where that happened.
    path: Vec<String>,
    entries: Entries,
    is_json: bool,
}

impl Reader {
    fn found<E>(&mut self, value: Written) -> Result<(), E> {
        self.entries.push((self.path.join("."), value));
        Ok(())
    }

    fn syntax_error(
        &self,
        format: &str,
        text: &str,
        line: usize,
        column: usize,
        cause: &str,
    ) -> SettingsError {
        let mut key = self.path.join(".");
        let mut after = "";
        if let Some((last, _)) = self
            .entries
            .last()
            .filter(|(last, _)| self.path.is_empty() || last.starts_with(&format!("{key}.")))
        {
            (key, after) = (last.clone(), " after this key,");
        }
        let source = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let nearby: String = source.chars().skip(column.saturating_sub(50)).collect();
        let place = format!("bad {format} syntax{after} at line {line}, column {column}");
        SettingsError::new(&key, format!("{place}: {}, near: {}", excerpt(cause), excerpt(nearby.trim())))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Reader {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Reader {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, true, false or a group of settings")
    }

    fn visit_bool<E>(self, on: bool) -> Result<(), E> {
        self.found(Written::Switch(on))
    }

    fn visit_i64<E>(self, whole: i64) -> Result<(), E> {
        self.found(Written::Whole(whole.into()))
    }

    fn visit_u64<E>(self, whole: u64) -> Result<(), E> {
        self.found(Written::Whole(whole.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.found(Written::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.found(Written::Text(text.into()))
    }

    /// RON gives a bare word as a unit too, and that must not pass for an absent value.
    fn visit_unit<E>(self) -> Result<(), E> {
        self.found(if self.is_json { Written::Null } else { Written::Nothing })
    }

    fn visit_none<E>(self) -> Result<(), E> {
        self.found(Written::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let mut values: Vec<Written> = Vec::new();
        let mut item = Reader { is_json: self.is_json, ..Reader::default() };
        while items.next_element_seed(&mut item)?.is_some() {
            let plain = item.entries.pop_if(|(key, _)| key.is_empty()).map(|(_, value)| value);
            values.push(plain.unwrap_or_else(|| Written::Group(std::mem::take(&mut item.entries))));
        }
        self.found(Written::List(values))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        if self.path.len() >= MAX_DEPTH {
            return Err(de::Error::custom(format!("groups are nested over {MAX_DEPTH} deep")));
        }
        let before = self.entries.len();
        while let Some(key) = map.next_key_seed(Key)? {
            self.path.push(key);
            map.next_value_seed(&mut *self)?;
            self.path.pop();
        }
        if self.entries.len() == before { self.found(Written::Nothing) } else { Ok(()) }
    }
}

/// A key in quotes, or one of RON's bare ones.
struct Key;

impl<'de> DeserializeSeed<'de> for Key {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl Visitor<'_> for Key {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a setting")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<String, E> {
        // Every value under a key repeats it, so a long one would multiply the file's size.
        const LONGEST: usize = 128;
        if key.is_empty() || key.len() > LONGEST {
            return Err(E::custom(format!("a key must have 1 to {LONGEST} characters")));
        }
        Ok(key.into())
    }
}

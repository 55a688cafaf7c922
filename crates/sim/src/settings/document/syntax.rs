//! Groups and lists. One grammar covers both RON and JSON, and anything between the two.

use std::collections::BTreeMap;

use super::{
    Entries, Written,
    numeral::SEPARATED,
    scanner::{Scanner, is_space},
};
use crate::settings::{SettingsError, excerpt};

const MAX_DEPTH: usize = 16;
/// Of a whole dotted key. Every value under a key repeats it, so a long one would multiply the file's size.
const MAX_KEY_BYTES: usize = 128;
/// Strict JSON has no comments, so people write them as keys that start like this.
const REMARKS: [&str; 4] = ["//", "_comment", "$comment", "$schema"];

type Read<T> = Result<T, SettingsError>;

/// The one value that `text` holds, as entries at or under `key`.
pub(super) fn read(key: &str, text: &str) -> Read<Entries> {
    let mut parser = Parser { text, at: Scanner { rest: text, is_json: false }, depth: 0 };
    // A file that starts with a comment could be either, so it is read as whichever gets past that.
    parser.at.is_json = parser.skip(key).is_err();
    parser.skip(key)?;
    parser.at.is_json = parser.at.rest.starts_with('{');
    if parser.at.rest.is_empty() {
        return Err(SettingsError::new(key, "the file is empty"));
    }
    let mut entries = Entries::new();
    parser.value(key, "", &mut entries).and_then(|()| parser.skip(key))?;
    // Text that opens with no bracket is better explained by whoever wanted one.
    let is_prose = key.is_empty()
        && matches!(entries.as_slice(), [(only, Written::Word(_) | Written::Text(_))] if only.is_empty());
    if !(parser.at.rest.is_empty() || is_prose) {
        return Err(parser.fault(key, "expected nothing more"));
    }
    Ok(entries.into_iter().map(|(inner, value)| (dotted(key, &inner), value)).collect())
}

fn dotted(outer: &str, inner: &str) -> String {
    [outer, inner].join(if outer.is_empty() || inner.is_empty() { "" } else { "." })
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

fn is_numeral(value: &Written) -> bool {
    matches!(value, Written::Word(word) if starts_with_digit(word.trim_start_matches(['-', '+'])))
}

/// Its methods take `place`, which names a value in errors, and some `key`, which names its entry.
/// They differ inside a list, whose items have entries of their own.
struct Parser<'a> {
    text: &'a str,
    at: Scanner<'a>,
    depth: usize,
}

impl Parser<'_> {
    fn fault(&self, place: &str, cause: &str) -> SettingsError {
        let read = &self.text[..self.text.len() - self.at.rest.len()];
        let start = read.rfind('\n').map_or(0, |end| end + 1);
        let (line, column) = (read.matches('\n').count() + 1, read[start..].chars().count() + 1);
        let source = self.text[start..].lines().next().unwrap_or_default();
        let nearby: String = source.chars().skip(column.saturating_sub(50)).take(100).collect();
        let nearby = match self.at.rest {
            "" => "but the text ends there".into(),
            _ => format!("near: {}", excerpt(nearby.trim_matches(is_space))),
        };
        let format = if self.at.is_json { "JSON" } else { "RON" };
        SettingsError::new(
            place,
            format!("bad {format} syntax at line {line}, column {column}: {cause}, {nearby}"),
        )
    }

    fn skip(&mut self, place: &str) -> Read<()> {
        self.at.skip().map_err(|cause| self.fault(place, &cause))
    }

    fn token(&mut self, place: &str) -> Read<Option<Written>> {
        self.skip(place)?;
        self.at.token().map_err(|cause| self.fault(place, &cause))
    }

    /// Passes over `mark` if it comes next.
    fn eat(&mut self, place: &str, mark: &str) -> Read<bool> {
        self.skip(place).map(|()| self.at.eat(mark))
    }

    fn value(&mut self, place: &str, key: &str, entries: &mut Entries) -> Read<()> {
        let value = match self.token(place)? {
            // RON can name a group, and wraps an optional value in `Some`.
            Some(Written::Word(name)) if name.starts_with(char::is_alphabetic) && self.opens_group() => {
                self.skip(place)?;
                return self.nested(place, key, entries, name == "Some");
            }
            Some(Written::Word(word))
                if ["null", "none"].iter().any(|null| null.eq_ignore_ascii_case(&word)) =>
            {
                Written::Null
            }
            Some(value) => value,
            None => return self.nested(place, key, entries, false),
        };
        entries.push((key.into(), value));
        Ok(())
    }

    fn opens_group(&self) -> bool {
        self.at.rest.trim_start_matches(is_space).starts_with('(')
    }

    fn nested(&mut self, place: &str, key: &str, entries: &mut Entries, is_some: bool) -> Read<()> {
        let brackets = [("{", "}"), ("(", ")"), ("[", "]")].into_iter().find(|(open, _)| self.at.eat(open));
        let (_, close) = brackets.ok_or_else(|| self.fault(place, "expected a value"))?;
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(
                self.fault(place, &format!("groups and lists are nested over the limit of {MAX_DEPTH} deep"))
            );
        } else if is_some {
            self.value(place, key, entries)?;
            if !self.eat(place, close)? {
                return Err(self.fault(place, "expected `)`"));
            }
        } else if close == "]" || (close == ")" && self.is_tuple()) {
            entries.push((key.into(), Written::List(self.list(place, close)?)));
        } else {
            self.group(place, key, close, entries)?;
        }
        self.depth -= 1;
        Ok(())
    }

    /// Whether what has just been opened starts with a value, and not with a key.
    fn is_tuple(&self) -> bool {
        let mut ahead = self.at;
        match ahead.skip().and_then(|()| ahead.token()) {
            Ok(None) => ahead.rest.starts_with(['(', '[', '{']),
            Ok(Some(_)) => ahead.skip().is_ok() && ahead.rest.starts_with([',', ')']),
            Err(_) => false,
        }
    }

    fn group(&mut self, place: &str, key: &str, close: &str, entries: &mut Entries) -> Read<()> {
        let (before, mut names, mut last) = (entries.len(), BTreeMap::new(), place.to_owned());
        while !self.eat(&last, close)? {
            let name = self.name(&last, close)?;
            let is_remark = REMARKS.iter().any(|start| name.starts_with(start));
            let name = if is_remark { REMARKS[0].into() } else { name };
            last = dotted(place, &name);
            if last.len() > MAX_KEY_BYTES {
                return Err(
                    self.fault(&last, &format!("a key is over the limit of {MAX_KEY_BYTES} characters"))
                );
            } else if !self.eat(&last, ":")? {
                return Err(self.fault(&last, "expected `:`"));
            } else if is_remark {
                self.value(&last, "", &mut Entries::new())?;
            } else if let Some(first) = names.insert(name.to_ascii_lowercase(), last.clone()) {
                return Err(SettingsError::given_twice(&first, &last));
            } else {
                self.value(&last, &dotted(key, &name), entries)?;
            }
            let after_number = entries.last().is_some_and(|(_, value)| is_numeral(value));
            if after_number
                && starts_with_digit(self.at.rest.trim_start_matches(|mark| mark == ',' || is_space(mark)))
            {
                return Err(self.fault(&last, SEPARATED));
            }
            self.separator(&last, close)?;
        }
        if entries.len() == before {
            entries.push((key.into(), Written::Nothing));
        }
        Ok(())
    }

    fn name(&mut self, place: &str, close: &str) -> Read<String> {
        let name = self.token(place)?.and_then(|name| name.text().ok()).unwrap_or_default();
        match name.trim_matches(is_space) {
            "" => Err(self.fault(place, &format!("expected a key or `{close}`"))),
            name => Ok(name.into()),
        }
    }

    fn separator(&mut self, place: &str, close: &str) -> Read<()> {
        if self.eat(place, ",")? || self.at.rest.starts_with(close) {
            return Ok(());
        }
        Err(self.fault(place, &format!("expected `,` or `{close}`")))
    }

    fn list(&mut self, place: &str, close: &str) -> Read<Vec<Written>> {
        // For each item, whether a bare comma joins its digits to those of the next.
        let (mut items, mut joined) = (Vec::new(), Vec::new());
        while !self.eat(place, close)? {
            let (place, mut entries) = (format!("{place}[{}]", items.len()), Entries::new());
            self.value(&place, "", &mut entries)?;
            let plain = entries.pop_if(|(key, _)| key.is_empty()).map(|(_, value)| value);
            let item = plain.unwrap_or(Written::Group(entries));
            let next =
                self.at.rest.strip_prefix(',').filter(|next| is_numeral(&item) && starts_with_digit(next));
            if next.is_some_and(|next| next.strip_prefix('0').is_some_and(starts_with_digit)) {
                return Err(self.fault(&place, SEPARATED));
            }
            joined.push(next.is_some());
            items.push(item);
            self.separator(&place, close)?;
        }
        if reads_as_decimals(&items, &joined) {
            return Err(self.fault(place, &format!("{SEPARATED}, or space the list's commas alike")));
        }
        Ok(items)
    }
}

/// As `[0,5, 1, 1,5]` does: it has other commas, and each bare one could be within a number.
fn reads_as_decimals(items: &[Written], joined: &[bool]) -> bool {
    let is_digits =
        |item: &Written| is_numeral(item) && matches!(item, Written::Word(word) if !word.contains('.'));
    items.len() > 2
        && joined.contains(&true)
        && !joined.array_windows().any(|&[first, second]| first && second)
        && items.iter().all(is_digits)
}

//! From groups within groups to values under dotted keys, refusing what could mean two things.

use std::collections::BTreeMap;

use crate::{
    Node, SettingsError,
    fault::NOT_UTF_8,
    numeral::SEPARATED,
    spelling::{dotted, is_space},
    written::{Entries, Written},
};

const MAX_DEPTH: usize = 16;
/// Of a whole dotted key. Every value under a key repeats it, so a long one would multiply the file's size.
const MAX_KEY_BYTES: usize = 128;
/// Strict JSON has no comments, so people write them as keys that start like this.
const REMARKS: [&str; 4] = ["//", "_comment", "$comment", "$schema"];

type Read<T> = Result<T, SettingsError>;

/// `node` as entries at or under `key`. `garbled` is the file's text, if some of it could not be decoded.
pub(super) fn entries(key: &str, node: Node, garbled: Option<&str>) -> Read<Entries> {
    let mut entries = Entries::new();
    Level { depth: 0, garbled }.value(key, key, node, &mut entries).map(|()| entries)
}

pub(super) fn too_deep() -> String {
    format!("groups and lists are nested over the limit of {MAX_DEPTH} deep")
}

/// Its methods take `place`, which names a value in errors, and some `key`, which names its entry.
/// They differ inside a list, whose items have entries of their own.
#[derive(Clone, Copy)]
struct Level<'a> {
    depth: usize,
    garbled: Option<&'a str>,
}

impl Level<'_> {
    fn value(self, place: &str, key: &str, node: Node, entries: &mut Entries) -> Read<()> {
        let inner = Self { depth: self.depth + 1, ..self };
        let is_null = |word: &str| ["null", "none"].iter().any(|null| null.eq_ignore_ascii_case(word));
        let value = match node {
            Node::Null => Written::Null,
            Node::Word { spelling, .. } if is_null(&spelling) => Written::Null,
            Node::Word { spelling, .. } => Written::Word(spelling),
            Node::Text(text) => Written::Text(self.legible(place, text)?),
            _ if inner.depth > MAX_DEPTH => return Err(SettingsError::new(place, too_deep())),
            Node::List(items) => Written::List(inner.list(place, items)?),
            Node::Group(fields) => return inner.group(place, key, fields, entries),
        };
        entries.push((key.into(), value));
        Ok(())
    }

    /// A lost letter does no harm in a comment, but would change a name or a path.
    fn legible(self, place: &str, text: String) -> Read<String> {
        let Some(file) = self.garbled.filter(|_| text.contains('\u{fffd}')) else { return Ok(text) };
        let line_with = |part: &str| file.lines().position(|line| line.contains(part));
        let line = line_with(&text).or_else(|| line_with("\u{fffd}")).unwrap_or_default() + 1;
        Err(SettingsError::new(place, format!("line {line} {NOT_UTF_8}")))
    }

    fn group(self, place: &str, key: &str, fields: Vec<(String, Node)>, entries: &mut Entries) -> Read<()> {
        let (before, mut names) = (entries.len(), BTreeMap::new());
        for (name, node) in fields {
            let name = name.trim_matches(is_space);
            if REMARKS.iter().any(|start| name.starts_with(start)) {
                continue;
            }
            let inner = dotted(place, name);
            if name.is_empty() {
                return Err(SettingsError::new(place, "a key is empty"));
            } else if inner.len() > MAX_KEY_BYTES {
                let cause = format!("a key is over the limit of {MAX_KEY_BYTES} characters");
                return Err(SettingsError::new(&inner, cause));
            } else if let Some(first) = names.insert(name.to_ascii_lowercase(), inner.clone()) {
                return Err(SettingsError::given_twice(&first, &inner));
            }
            self.value(&inner, &dotted(key, name), node, entries)?;
        }
        if entries.len() == before {
            entries.push((key.into(), Written::Nothing));
        }
        Ok(())
    }

    fn list(self, place: &str, items: Vec<Node>) -> Read<Vec<Written>> {
        if has_commas_within_numbers(&items) {
            return Err(SettingsError::new(place, format!("{SEPARATED}, or space the list's commas alike")));
        }
        let item = |(at, node)| {
            let mut entries = Entries::new();
            self.value(&format!("{place}[{at}]"), "", node, &mut entries)?;
            let plain = entries.pop_if(|(key, _)| key.is_empty()).map(|(_, value)| value);
            Ok(plain.unwrap_or(Written::Group(entries)))
        };
        items.into_iter().enumerate().map(item).collect()
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

/// Its spelling, and where that starts.
fn numeral(node: &Node) -> Option<(&str, usize)> {
    let Node::Word { spelling, start } = node else { return None };
    starts_with_digit(spelling.trim_start_matches(['-', '+'])).then_some((spelling, *start))
}

/// As `[1,000]` may, and `[0,5, 1, 1,5]`, which has other commas, and whose bare ones could each be in a number.
fn has_commas_within_numbers(items: &[Node]) -> bool {
    // For each comma with digits right against it on both sides, those after it.
    let joined = Vec::from_iter(items.array_windows().map(|[first, next]| {
        let ((first, start), (next, next_start)) = (numeral(first)?, numeral(next)?);
        (start + first.len() + 1 == next_start && starts_with_digit(next)).then_some(next)
    }));
    let has_leading_zero = |digits: &&str| digits.strip_prefix('0').is_some_and(starts_with_digit);
    let reads_as_decimals = items.len() > 2
        && joined.iter().any(Option::is_some)
        && !joined.array_windows().any(|[first, second]| first.is_some() && second.is_some())
        && items.iter().all(|item| numeral(item).is_some_and(|(digits, _)| !digits.contains('.')));
    reads_as_decimals || joined.iter().flatten().any(has_leading_zero)
}

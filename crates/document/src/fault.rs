//! A parser's complaint, with its place and what to write instead.

use crate::{
    SettingsError,
    error::excerpt,
    numeral::SEPARATED,
    spelling::{dotted, is_space},
};

pub(super) const NO_KEY: &str = "expected a key";
pub(super) const NOT_UTF_8: &str = "is not UTF-8; save the file as UTF-8";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Json,
    /// It stopped at something that RON may know.
    MaybeJson,
    Ron,
}

pub(super) struct Fault {
    pub(super) format: Format,
    /// The line and the column, each from 1.
    pub(super) at: (usize, usize),
    pub(super) key: String,
    pub(super) cause: String,
}

impl Fault {
    /// The one that the writer of a text that is neither format would want to hear.
    pub(super) fn likelier(json: Self, ron: Self) -> Self {
        if json.format == Format::MaybeJson && (ron.at > json.at || json.at == (1, 1)) {
            return ron;
        } else if ron.cause == NO_KEY && ron.at < json.at {
            // JSON's parser takes the 5 of `0,5` for a key, and stops only at what follows.
            return Self { format: Format::Json, ..ron };
        }
        // Only RON's parser tells the key.
        Self { key: if json.at.0 == ron.at.0 && json.at <= ron.at { ron.key } else { json.key }, ..json }
    }

    /// `outer` is the key of the whole of `text`.
    pub(super) fn explain(self, outer: &str, text: &str) -> SettingsError {
        if text.contains(|mark| ('\0'..='\u{8}').contains(&mark)) || text.starts_with("{\\rtf") {
            let line = self.at.0;
            return SettingsError::new(
                outer,
                format!("line {line} is not plain text; save the file as UTF-8"),
            );
        }
        let (line, column) = self.at;
        let source = text.split('\n').nth(line - 1).unwrap_or_default();
        let (before, rest) =
            source.split_at(source.char_indices().nth(column - 1).map_or(source.len(), |it| it.0));
        let nearby: String = source.chars().skip(column.saturating_sub(50)).take(100).collect();
        let nearby = match rest.is_empty() && line == text.split('\n').count() {
            true => "but the text ends there".into(),
            false => format!("near: {}", excerpt(nearby.trim_matches(is_space))),
        };
        let mut cause = advice(&self, before, rest).unwrap_or_else(|| excerpt(&self.cause));
        cause.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
        let format = if self.format == Format::Ron { "RON" } else { "JSON" };
        let key =
            if self.key.starts_with('[') { format!("{outer}{}", self.key) } else { dotted(outer, &self.key) };
        SettingsError::new(
            &key,
            format!("bad {format} syntax at line {line}, column {column}: {cause}, {nearby}"),
        )
    }
}

/// For a habit from elsewhere, given the line `before` the fault and the `rest` of it.
fn advice(fault: &Fault, before: &str, rest: &str) -> Option<String> {
    // A parser stops on the mark that it cannot take, or a mark or two past it.
    let marks = rest.chars().take(1).chain(before.chars().rev().take(2));
    let of_mark = |mark: char| {
        Some(match mark {
            '#' if !before.contains("#!") => "a comment starts with `//`, not `#`".into(),
            '“' | '”' | '„' | '‘' | '’' | '‚' | '«' | '»' => {
                "write straight quotes, `\"`".into()
            }
            '\\' => "a `\\` starts no known escape here; in a path, write `/`".into(),
            '−' | '–' => "write a minus as `-`".into(),
            '=' => "write `:` after a key, not `=`".into(),
            '`' => "leave out the backticks".into(),
            '\u{fffd}' => format!("this line {NOT_UTF_8}"),
            mark if is_space(mark) && !mark.is_ascii_whitespace() => {
                format!("the space U+{:04X} is not a plain one; delete it, or type one", u32::from(mark))
            }
            _ => return None,
        })
    };
    if splits_a_number(before, rest) {
        return Some(SEPARATED.into());
    }
    marks.into_iter().find_map(of_mark).or_else(|| {
        let is_quoted_key = (before.trim_end().ends_with('"') && rest.starts_with(':'))
            || rest
                .strip_prefix('"')
                .and_then(|rest| rest.split_once('"'))
                .is_some_and(|(_, rest)| rest.starts_with(':') && fault.cause == NO_KEY);
        let is_single = rest.starts_with('\'') || before.chars().rev().take(2).any(|mark| mark == '\'');
        let is_in_word = before.ends_with(char::is_alphabetic) && rest.starts_with(['-', '/']);
        [
            (is_quoted_key, "a key in quotes needs `{ }` around it, not `( )`"),
            (is_single, "write double quotes, `\"`"),
            (is_in_word, "put a name or a path in quotes"),
        ]
        .into_iter()
        .filter(|_| fault.format == Format::Ron)
        .find_map(|(applies, advice)| applies.then(|| advice.into()))
    })
}

/// Whether the fault is in, or just after, digits such as `0,5` or `1 000`.
fn splits_a_number(before: &str, rest: &str) -> bool {
    let is_gap = |mark: char| mark == ',' || is_space(mark);
    let belongs = |mark: &char| mark.is_ascii_digit() || is_gap(*mark);
    let mut digits: Vec<char> = before.chars().rev().take_while(belongs).collect();
    digits.reverse();
    digits.extend(rest.chars().take_while(belongs));
    digits
        .array_windows()
        .any(|&[first, gap, next]| first.is_ascii_digit() && is_gap(gap) && next.is_ascii_digit())
}

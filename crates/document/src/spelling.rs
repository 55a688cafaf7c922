//! How names and keys may be typed.

/// Word processors and web pages leave some that cannot be seen, and DOS a Ctrl-Z.
pub(super) fn is_space(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

/// Whether `typed` spells `name`, in any letter case and with spaces, `-` or `_` between its words.
pub fn same_name(name: &str, typed: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        let words = text.split(|mark| is_space(mark) || mark == '_' || mark == '-');
        words
            .filter(|word| !word.is_empty())
            .flat_map(|word| word.chars().chain([' ']))
            .map(|it| it.to_ascii_lowercase())
    }
    letters(name).eq(letters(typed))
}

pub(super) fn dotted(outer: &str, inner: &str) -> String {
    [outer, inner].join(if outer.is_empty() || inner.is_empty() { "" } else { "." })
}

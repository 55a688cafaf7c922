//! Values on their way to RON or JSON.

use std::fmt::Display;

/// How one of the two formats spells things.
pub struct Syntax {
    pub open: char,
    pub close: char,
    pub quote: &'static str,
    pub comments: bool,
}

impl Syntax {
    pub const JSON: Self = Self { open: '{', close: '}', quote: "\"", comments: false };
    pub const RON: Self = Self { open: '(', close: ')', quote: "", comments: true };
}

pub enum Text {
    /// It is spelled alike in both.
    Plain(String),
    /// Each item on a line of its own.
    List(Vec<Text>),
    /// Each as its key, its help and its value.
    Group(Vec<(String, String, Text)>),
}

impl Text {
    pub fn plain(value: impl Display) -> Self {
        Self::Plain(value.to_string())
    }

    pub fn number(number: impl std::fmt::Debug) -> Self {
        Self::Plain(format!("{number:?}"))
    }

    /// The two formats escape control characters differently, so those become spaces.
    pub fn quoted(text: &str) -> Self {
        Self::plain(serde_json::Value::from(text.replace(char::is_control, " ")))
    }

    /// A list of plain values on one line.
    pub fn row(items: impl IntoIterator<Item = Self>) -> Self {
        let items: Vec<String> = items.into_iter().map(|item| item.write(&Syntax::JSON, 0)).collect();
        Self::Plain(format!("[{}]", items.join(", ")))
    }

    /// A plain value, further to the right.
    pub fn indented(self, depth: usize) -> Self {
        Self::Plain("  ".repeat(depth.min(32)) + &self.write(&Syntax::JSON, 0))
    }

    pub fn group() -> Self {
        Self::Group(Vec::new())
    }

    pub fn with(self, key: &str, value: Self) -> Self {
        self.with_help(key, "", value)
    }

    /// This group with one more field. Each part of a dotted `key` is a group.
    pub fn with_help(mut self, key: &str, help: &str, value: Self) -> Self {
        let Self::Group(fields) = &mut self else { return self };
        match key.split_once('.') {
            None => fields.push((key.into(), help.into(), value)),
            Some((outer, inner)) => {
                let known = fields.iter().position(|(key, ..)| key == outer);
                let group = known.map_or_else(Self::group, |at| fields.remove(at).2);
                fields.push((outer.into(), String::new(), group.with_help(inner, help, value)));
            }
        }
        self
    }

    /// For a line that is indented by `depth`.
    pub fn write(&self, syntax: &Syntax, depth: usize) -> String {
        let line = format!("\n{}", "  ".repeat(depth));
        // RON takes a key that is not one plain word only in a map.
        let is_word = |key: &str| {
            key.starts_with(|first: char| first.is_ascii_lowercase())
                && key.chars().all(|mark| mark.is_ascii_alphanumeric() || mark == '_')
        };
        let is_map = matches!(self, Self::Group(fields) if !fields.iter().all(|(key, ..)| is_word(key)));
        let brackets = if is_map { &Syntax::JSON } else { syntax };
        let field = |(key, help, value): &(String, String, Self)| {
            let key =
                if brackets.quote.is_empty() { key.clone() } else { Self::quoted(key).write(syntax, 0) };
            let comment = if syntax.comments && !help.is_empty() {
                format!("// {help}{line}  ")
            } else {
                String::new()
            };
            format!("{comment}{key}: {}", value.write(syntax, depth + 1))
        };
        let (open, items, close): (char, Vec<String>, char) = match self {
            Self::Plain(text) => return text.clone(),
            Self::List(items) => ('[', items.iter().map(|item| item.write(syntax, depth + 1)).collect(), ']'),
            Self::Group(fields) => (brackets.open, fields.iter().map(field).collect(), brackets.close),
        };
        let last_comma = if syntax.comments { "," } else { "" };
        format!("{open}{line}  {}{last_comma}{line}{close}", items.join(&format!(",{line}  ")))
    }
}

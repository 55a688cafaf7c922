//! The ways in which people and their editors write one and the same file.

use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Habit {
    Clean,
    Minified,
    LineComments,
    BlockComments,
    CommentKeys,
    TrailingCommas,
    PointZero,
    Exponents,
    QuotedValues,
    UnquotedWords,
    Shouting,
    TitleCase,
    SingleQuotes,
    NoBreakSpaces,
    Tuples,
}

use Habit::*;

#[rustfmt::skip]
pub const HABITS: [Habit; 15] = [
    Clean, Minified, LineComments, BlockComments, CommentKeys, TrailingCommas, PointZero,
    Exponents, QuotedValues, UnquotedWords, Shouting, TitleCase, SingleQuotes, NoBreakSpaces, Tuples,
];
pub const LINE_ENDS: [&str; 3] = ["\n", "\r\n", "\r"];
pub const ENCODINGS: [(&str, fn(&str) -> Vec<u8>); 4] = [
    ("UTF-8", |text| text.into()),
    ("UTF-8 with a mark", |text| marked(text).into()),
    ("UTF-16 LE with a mark", |text| marked(text).encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("UTF-16 BE with a mark", |text| marked(text).encode_utf16().flat_map(u16::to_be_bytes).collect()),
];

pub fn marked(text: &str) -> String {
    format!("\u{feff}{text}")
}

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub habit: Habit,
    pub is_ron: bool,
}

impl Hand {
    pub fn write(self, value: &Value) -> String {
        format!("{0}{1}{0}", self.gap(), self.value("", value))
    }

    fn gap(self) -> &'static str {
        match self.habit {
            Minified => "",
            LineComments => " // café, 0,5 € and a \"quote\n",
            BlockComments => " /* déjà vu,\n } ) */ ",
            NoBreakSpaces if !self.is_ron => "\u{a0}\n\u{a0}",
            _ => "\n",
        }
    }

    fn value(self, key: &str, value: &Value) -> String {
        match value {
            Value::Object(fields) => {
                let field = |(key, value): (&String, _)| {
                    let name = if self.is_ron { self.cased(key) } else { self.word(&self.cased(key)) };
                    format!("{name}:{}{}", self.gap(), self.value(key, value))
                };
                let remarks = [r#""//": "one""#, r#""//": "two""#, r#""_comment": ["three"]"#];
                let remarks = if self.is_ron { [r#"_comment: "one""#; 3] } else { remarks };
                let remarks = remarks.into_iter().filter(|_| self.habit == CommentKeys).map(String::from);
                self.within(if self.is_ron { "()" } else { "{}" }, remarks.chain(fields.iter().map(field)))
            }
            Value::Array(items) => self.within(
                if self.habit == Tuples { "()" } else { "[]" },
                items.iter().map(|item| self.value(key, item)),
            ),
            // A title is the user's own, and a seed in quotes has digits that no double holds.
            Value::String(text) if ["name", "seed"].contains(&key) => self.quoted(text),
            Value::String(name) if self.habit == NoBreakSpaces => self.quoted(&name.replace(' ', "\u{a0}")),
            Value::String(name) => self.word(&self.cased(name)),
            _ if self.habit == QuotedValues => self.quoted(&value.to_string()),
            Value::Number(number) if self.habit == PointZero => format!("{:?}", number.as_f64().unwrap()),
            Value::Number(number) if self.habit == Exponents => format!("{:e}", number.as_f64().unwrap()),
            _ => self.cased(&value.to_string()),
        }
    }

    fn within(self, brackets: &str, items: impl Iterator<Item = String>) -> String {
        let (gap, last) = (self.gap(), if self.habit == TrailingCommas { "," } else { "" });
        let items = Vec::from_iter(items).join(&format!(",{gap}"));
        format!("{}{gap}{items}{last}{gap}{}", &brackets[..1], &brackets[1..])
    }

    fn cased(self, text: &str) -> String {
        match self.habit {
            Shouting => text.to_uppercase(),
            TitleCase => text[..1].to_uppercase() + &text[1..].to_lowercase(),
            _ => text.into(),
        }
    }

    fn word(self, text: &str) -> String {
        if self.habit == UnquotedWords && !text.contains('%') {
            text.replace(' ', "_")
        } else {
            self.quoted(text)
        }
    }

    fn quoted(self, text: &str) -> String {
        match self.habit {
            SingleQuotes if !self.is_ron => format!("'{text}'"),
            _ => format!("\"{text}\""),
        }
    }
}

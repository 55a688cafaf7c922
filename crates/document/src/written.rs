//! A value as it was written, and what it can be taken for.

use std::fmt;

use crate::{error::excerpt, numeral, spelling::is_space};

/// Each value in a file, in order, under its dotted key as the user spelled it.
pub type Entries = Vec<(String, Written)>;

/// A value as it was written. Whoever knows its key asks for it as a number, a switch or text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    /// Without quotes: a number, `true`, `false` or a name.
    Word(String),
    /// In quotes.
    Text(String),
    /// In `[ ]`, or one of RON's tuples.
    List(Vec<Written>),
    /// A group that is an item of a list. Any other is spread over dotted keys.
    Group(Entries),
    /// JSON's `null`, or RON's `None`.
    Null,
    /// `()` or `{}`.
    Nothing,
}

impl Written {
    /// Quotes make no difference to a value.
    fn spelling(&self) -> Option<&str> {
        let (Self::Word(text) | Self::Text(text)) = self else { return None };
        Some(text)
    }

    fn numeral<T>(
        &self,
        expected: &str,
        read: impl Fn(&str) -> Result<T, numeral::Fault>,
    ) -> Result<T, String> {
        read(self.spelling().unwrap_or_default())
            .map_err(|fault| format!("expected {expected}, but found {self}{}", fault.explanation()))
    }

    /// Any number, finite or not.
    pub fn number(&self) -> Result<f64, String> {
        self.numeral("a number", numeral::number)
    }

    /// A whole number of any size and sign.
    pub fn integer(&self) -> Result<i128, String> {
        self.numeral("a whole number", numeral::whole)
    }

    /// A whole number within limits, with all of its digits.
    pub fn whole(&self, least: u64, most: u64) -> Result<u64, String> {
        self.numeral(&format!("a whole number from {least} to {most}"), |text| {
            let whole = u64::try_from(numeral::whole(text)?).ok();
            whole.filter(|whole| (least..=most).contains(whole)).ok_or(numeral::Fault::Other)
        })
    }

    /// `true` or `false`, in any letter case.
    pub fn switch(&self) -> Result<bool, String> {
        let on =
            self.spelling().and_then(|text| text.trim_matches(is_space).to_ascii_lowercase().parse().ok());
        on.ok_or_else(|| format!("expected true or false, but found {self}"))
    }

    /// Text in quotes, or one word without them.
    pub fn text(&self) -> Result<String, String> {
        self.spelling().map(String::from).ok_or_else(|| format!("expected text in quotes, but found {self}"))
    }

    pub fn list(&self) -> Result<&[Self], String> {
        let Self::List(items) = self else { return Err(format!("expected a list in [ ], but found {self}")) };
        Ok(items)
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(&excerpt(word)),
            Self::Text(text) => write!(f, "the text \"{}\"", excerpt(text)),
            Self::List(_) => f.write_str("a list"),
            Self::Group(_) => f.write_str("a group"),
            Self::Null => f.write_str("null"),
            Self::Nothing => f.write_str("an empty group"),
        }
    }
}

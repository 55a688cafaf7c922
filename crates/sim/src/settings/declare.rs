//! The one declaration of a setting, from which loading, checking, dumping and the reference follow.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::sections::BrainKind;
use crate::SettingsError;

/// Declares a struct of settings. A field is one of:
///
/// ```text
/// /// Help.
/// count: u32 = 5, range(0, 10);     (or f64)
/// /// Help.
/// switch: bool = false;              (or BrainKind)
/// /// Help.
/// section: OtherSettings;
/// ```
///
/// Any of them may end in `, fixed`: it cannot change while a world runs.
macro_rules! settings {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $($(#[doc = $help:literal])+ $field:ident: $type:ty $(= $default:expr)? $(, $rule:ident $(($($limit:expr),+))?)*;)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $help])+ pub $field: $type,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $crate::settings::settings!(@default $($default)?),)+ }
            }
        }

        impl $crate::settings::Declared for $name {
            fn visit(
                &mut self,
                key: &str,
                help: &'static str,
                outer: $crate::settings::Rules,
                visit: &mut dyn FnMut($crate::settings::Field),
            ) {
                let prefix = $crate::settings::Field::section(key, help, visit);
                $($crate::settings::Declared::visit(
                    &mut self.$field,
                    &format!("{prefix}{}", stringify!($field)),
                    concat!($($help),+).trim(),
                    outer$(.$rule($($($limit),+)?))*,
                    visit,
                );)+
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}
pub(crate) use settings;

/// What a declaration asks of a setting, or of all in a section.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    range: Option<[f64; 2]>,
    live: bool,
}

impl Rules {
    pub(crate) const NONE: Self = Self { range: None, live: true };

    pub(crate) fn range(self, min: impl Into<f64>, max: impl Into<f64>) -> Self {
        Self { range: Some([min.into(), max.into()]), ..self }
    }

    pub(crate) fn fixed(self) -> Self {
        Self { live: false, ..self }
    }
}

/// A setting, or a struct of them.
pub(crate) trait Declared {
    fn visit(&mut self, key: &str, help: &'static str, rules: Rules, visit: &mut dyn FnMut(Field));
}

/// A setting or a section, as it is visited. A section comes before what it holds.
pub(crate) struct Field<'a> {
    pub(crate) key: &'a str,
    pub(crate) help: &'static str,
    rules: Rules,
    slot: Slot<'a>,
}

enum Slot<'a> {
    Section,
    Switch(&'a mut bool),
    Count(&'a mut u32),
    Number(&'a mut f64),
    Brain(&'a mut BrainKind),
}

macro_rules! declared {
    ($($type:ty => $slot:ident),+) => {$(
        impl Declared for $type {
            fn visit(&mut self, key: &str, help: &'static str, rules: Rules, visit: &mut dyn FnMut(Field)) {
                visit(Field { key, help, rules, slot: Slot::$slot(self) });
            }
        }
    )+};
}
declared!(bool => Switch, u32 => Count, f64 => Number, BrainKind => Brain);

impl Field<'_> {
    /// Visits the section `key`, unless it is the root, and gives the prefix of the keys in it.
    pub(crate) fn section(key: &str, help: &'static str, visit: &mut dyn FnMut(Field)) -> String {
        if key.is_empty() {
            return String::new();
        }
        visit(Field { key, help, rules: Rules::NONE, slot: Slot::Section });
        format!("{key}.")
    }

    /// Nothing for a section.
    pub(crate) fn setting(&self) -> Option<Setting> {
        let value = match &self.slot {
            Slot::Section => return None,
            Slot::Switch(on) => Value::Switch(**on),
            Slot::Count(count) => Value::Count(**count),
            Slot::Number(number) => Value::Number(**number),
            Slot::Brain(kind) => Value::Brain(**kind),
        };
        Some(Setting {
            key: self.key.into(),
            help: self.help,
            value,
            range: self.rules.range,
            live: self.rules.live,
        })
    }

    /// Stores a value of the field's own type.
    pub(crate) fn store(self, value: Value) {
        match (self.slot, value) {
            (Slot::Switch(slot), Value::Switch(on)) => *slot = on,
            (Slot::Count(slot), Value::Count(count)) => *slot = count,
            (Slot::Number(slot), Value::Number(number)) => *slot = number,
            (Slot::Brain(slot), Value::Brain(kind)) => *slot = kind,
            _ => debug_assert!(false, "{} cannot hold {value}", self.key),
        }
    }
}

/// One setting, with its value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setting {
    /// Such as `world.width`.
    pub key: String,
    /// What it means, in a sentence or two.
    pub help: &'static str,
    /// Its present value.
    pub value: Value,
    /// The least and the most that a number may be.
    pub range: Option<[f64; 2]>,
    /// It can change while a world runs.
    pub live: bool,
}

impl Setting {
    pub(crate) fn validate(&self) -> Result<(), SettingsError> {
        let number = match self.value {
            Value::Switch(_) | Value::Brain(_) => return Ok(()),
            Value::Count(count) => count.into(),
            Value::Number(number) => number,
        };
        within(number, self.range).map_err(|cause| SettingsError::new(&self.key, cause))
    }
}

pub(crate) fn within(number: f64, range: Option<[f64; 2]>) -> Result<(), String> {
    let [min, max] = range.unwrap_or([f64::MIN, f64::MAX]);
    if !number.is_finite() {
        Err(format!("{number} is not a finite number; use one from {min} to {max}"))
    } else if !(min..=max).contains(&number) {
        let shown = if number.abs() < 1e20 { format!("{number}") } else { format!("{number:e}") };
        Err(format!("{shown} is out of range; use a number from {min} to {max}"))
    } else {
        Ok(())
    }
}

/// The value of a setting. It prints as both RON and JSON read it.
// Recordings store these by position: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    /// On or off.
    Switch(bool),
    /// A whole number.
    Count(u32),
    /// Any finite number.
    Number(f64),
    /// `"tree"` or `"net"`.
    Brain(BrainKind),
}

impl Value {
    /// Whether both are of one type.
    pub(crate) fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => on.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Brain(kind) => write!(f, "\"{}\"", kind.name()),
        }
    }
}

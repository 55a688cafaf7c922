//! The senses that an experiment takes away.

use std::fmt;

use super::{Bearing, Organ};
use crate::{
    document::{excerpt, nearest, same_name},
    organism::Input,
};

/// Some senses, by one name: an organ such as `sight`, all that tells of one thing such as `threat`, or a
/// single input such as `Hungry`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blindness(String);

impl Blindness {
    /// An error says what was probably meant.
    pub fn new(name: &str) -> Result<Self, String> {
        let inputs = Input::all().filter(|input| input.organ().is_some()).map(Input::label);
        let known = Vec::from_iter(Self::groups().into_iter().chain(inputs));
        let found = known.iter().find(|it| same_name(it, name) || same_name(&format!("If {it}"), name));
        found.cloned().map(Self).ok_or_else(|| {
            let meant = nearest(name, known.iter().map(String::as_str));
            format!("there is no sense \"{}\"; did you mean \"{meant}\"?", excerpt(name))
        })
    }

    /// Every sense of sight.
    pub fn of_sight() -> Self {
        Self(Organ::NAMES[Organ::Sight as usize].into())
    }

    /// The names that each stand for several senses.
    pub fn groups() -> Vec<String> {
        let seen = Bearing::ALL.into_iter().filter(|(it, _)| it.organ() == Organ::Sight);
        let things = seen.map(|(_, name)| name.to_lowercase());
        Organ::NAMES.into_iter().map(String::from).chain(things).chain(["scent".into()]).collect()
    }

    pub(crate) fn covers(&self, input: Input) -> bool {
        let label = input.label();
        let names = |organ: Organ| {
            [Organ::NAMES[organ as usize], label.split(' ').next().unwrap_or_default(), &label]
        };
        input.organ().is_some_and(|organ| names(organ).iter().any(|name| name.eq_ignore_ascii_case(&self.0)))
    }
}

impl fmt::Display for Blindness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

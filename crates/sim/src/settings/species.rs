//! The species of a world: the kinds' own, and those under `species`.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Declared, Field, Rules, Setting, Settings, Value,
    sections::{BrainKind, NetSettings},
};
use crate::{
    Kind, SettingsError, Species,
    document::{Text, excerpt, nearest},
};

pub(crate) const SPECIES: &str = "species";
pub(crate) const KIND: &str = "kind";
pub(crate) const EATS: &str = "eats";
pub(crate) const FOOD: &str = "food";
pub(crate) const STUFF: &str = "stuff";
/// In bytes, which leaves room for the longest key after it.
const MAX_NAME: usize = 40;

/// One species, as settings give it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpeciesSettings {
    /// It is matched in any letter case.
    pub name: String,
    /// Its body plan.
    pub kind: Kind,
    /// The most that it may eat: names of species, `food` and `stuff`. Without it, it eats what the
    /// section of its kind and the keys under `links` say.
    pub eats: Option<Vec<String>>,
    /// Where it differs from the section of its kind, by key within that: `energy.move_cost`.
    pub values: BTreeMap<String, Value>,
}

impl SpeciesSettings {
    /// One that is in every way like its kind's own.
    pub fn new(name: &str, kind: Kind) -> Self {
        Self { name: name.into(), kind, eats: None, values: BTreeMap::new() }
    }
}

/// Every species of a world, in the order of [`Species::index`].
#[derive(Clone, Debug, PartialEq)]
pub struct SpeciesTable(Arc<Vec<SpeciesSettings>>);

impl Default for SpeciesTable {
    fn default() -> Self {
        Self(Arc::new(Kind::ALL.iter().map(|&kind| SpeciesSettings::new(kind.key(), kind)).collect()))
    }
}

/// Its keys depend on the other sections, so [`Settings::list`] adds them.
impl Declared for SpeciesTable {
    fn visit(&mut self, _: &str, _: &'static str, _: Rules, _: &mut dyn FnMut(Field)) {}
}

impl SpeciesTable {
    /// The kinds' own, and then those that were added.
    pub fn all(&self) -> impl Iterator<Item = Species> + Clone {
        self.0.iter().enumerate().map(|(index, species)| Species::new(index, species.kind))
    }

    /// The species of this name, or else words that say which there are.
    pub fn find(&self, name: &str) -> Result<Species, String> {
        self.all().find(|&species| self.name(species).eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let meant = nearest(name, self.0.iter().map(|species| &*species.name));
            format!("there is no species \"{}\"; did you mean \"{meant}\"?", excerpt(name))
        })
    }

    /// A species of another world is taken for its kind's own.
    pub fn get(&self, species: Species) -> &SpeciesSettings {
        self.0.get(species.index()).unwrap_or(&self.0[species.kind() as usize])
    }

    /// As in settings and exports: `things`, `wolves`.
    pub fn name(&self, species: Species) -> &str {
        &self.get(species).name
    }

    /// As in a sentence: `Things`, `wolves`.
    pub fn label(&self, species: Species) -> &str {
        if species.is_added() { self.name(species) } else { species.kind().plural() }
    }

    /// The start of its keys: `things`, `species.wolves`.
    pub fn key(&self, species: Species) -> String {
        let name = self.name(species).to_ascii_lowercase();
        if species.is_added() { format!("{SPECIES}.{name}") } else { name }
    }

    /// Whether its kind has other species too.
    pub fn shares_kind(&self, species: Species) -> bool {
        self.0[Kind::ALL.len()..].iter().any(|other| other.kind == species.kind())
    }

    /// Adds a species. Its diet and values are checked with all other settings.
    pub fn add(&mut self, species: SpeciesSettings) -> Result<Species, SettingsError> {
        let name = species.name.as_str();
        let is = |other: &str| other.eq_ignore_ascii_case(name);
        let fault = if name.is_empty() || name.trim() != name || name.contains(char::is_control) {
            Some("a name cannot be empty, begin or end with a space, or hold a line break or a tab".into())
        } else if name.contains('.') {
            Some("a name cannot hold a dot, which parts the groups of a key".into())
        } else if name.len() > MAX_NAME {
            Some(format!("a name has {MAX_NAME} bytes at most"))
        } else if Kind::ALL.iter().any(|kind| is(kind.key())) {
            Some(format!(
                "that name is reserved; its keys are in the section `{}`",
                name.to_ascii_lowercase()
            ))
        } else if [FOOD, STUFF, "outside"].into_iter().any(is) {
            Some("that name is reserved for a part of the food web".into())
        } else if self.find(name).is_ok() {
            Some("there is a species of that name already".into())
        } else if self.0.len() == Species::MAX {
            Some(format!("a world has {} species at most, with those of the three kinds", Species::MAX))
        } else {
            None
        };
        if let Some(cause) = fault {
            return Err(SettingsError::new(&format!("{SPECIES}.{name}"), cause));
        }
        let added = Species::new(self.0.len(), species.kind);
        Arc::make_mut(&mut self.0).push(species);
        Ok(added)
    }

    /// Says what `species` eats. `None` leaves that to its kind and the keys under `links`.
    pub fn set_eats(&mut self, species: Species, eats: Option<Vec<String>>) {
        Arc::make_mut(&mut self.0)
            .get_mut(species.index())
            .into_iter()
            .for_each(|it| it.eats.clone_from(&eats));
    }

    /// The added species that `key` is of, and the rest of that key.
    pub(crate) fn split<'a>(&self, key: &'a str) -> Option<(Species, &'a str)> {
        let (name, rest) = in_species(key)?;
        Some((self.find(name).ok().filter(|species| species.is_added())?, rest))
    }

    /// `change` is given each key within its species, and its value.
    pub(crate) fn change_values(&mut self, change: impl Fn(&str, Value) -> Value) {
        let values = Arc::make_mut(&mut self.0).iter_mut().flat_map(|species| &mut species.values);
        values.for_each(|(key, value)| *value = change(key, *value));
    }

    /// Stores the `value` of a `key` of an added species. Any other key is passed over.
    pub(crate) fn store(&mut self, key: &str, value: Value) {
        if let Some((species, rest)) = self.split(key) {
            Arc::make_mut(&mut self.0)[species.index()].values.insert(rest.to_ascii_lowercase(), value);
        }
    }

    /// The list `eats` of `species`, if it has one.
    pub(crate) fn eats_text(&self, species: Species) -> Option<Text> {
        Some(Text::row(self.get(species).eats.as_ref()?.iter().map(|name| Text::quoted(name))))
    }

    /// The group `species`, if it has any.
    pub(crate) fn text(&self) -> Option<Text> {
        let own = |species: Species| {
            let text = Text::group().with(KIND, Text::quoted(species.kind().key()));
            let text = self.eats_text(species).into_iter().fold(text, |text, eats| text.with(EATS, eats));
            self.get(species)
                .values
                .iter()
                .fold(text, |text, (key, value)| text.with(key, Text::plain(value)))
        };
        let added = self.all().filter(|species| species.is_added());
        added.fold(None, |text, it| Some(text.unwrap_or_else(Text::group).with(self.name(it), own(it))))
    }
}

/// The name in a key under `species`, and the rest of that key, which may be empty.
pub(crate) fn in_species(key: &str) -> Option<(&str, &str)> {
    let (top, rest) = key.split_once('.')?;
    top.eq_ignore_ascii_case(SPECIES).then(|| rest.split_once('.').unwrap_or((rest, "")))
}

/// The keys that every kind's section has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numbers {
    pub(crate) founders: u32,
    pub(crate) max_population: u32,
    pub(crate) exchange_rate: u32,
}

impl Settings {
    /// The settings that `species` lives by: these, with its own values in the section of its kind.
    pub fn of_species(&self, species: Species) -> Self {
        let mut own = self.with_values_of(species);
        let eats =
            self.species.get(species).eats.as_ref().or(self.species.get(species.kind().into()).eats.as_ref());
        if eats.is_some() {
            own.species.set_eats(species.kind().into(), eats.cloned());
            own.suit_diet(species.kind());
        }
        own
    }

    pub(crate) fn with_values_of(&self, species: Species) -> Self {
        let (mut own, SpeciesSettings { kind, values, .. }) = (self.clone(), self.species.get(species));
        if !values.is_empty() {
            own.section(*kind).visit("", "", Rules::NONE, &mut |field| {
                if let Some(&value) = values.get(field.key) {
                    field.store(value);
                }
            });
        }
        own
    }

    pub(crate) fn section(&mut self, kind: Kind) -> &mut dyn Declared {
        match kind {
            Kind::Protozoa => &mut self.protozoa,
            Kind::Things => &mut self.things,
            Kind::Creatures => &mut self.creatures,
        }
    }

    /// Takes on the section of `kind` from `other`.
    pub(crate) fn take_section(&mut self, kind: Kind, other: &Self) {
        match kind {
            Kind::Protozoa => self.protozoa = other.protozoa.clone(),
            Kind::Things => self.things = other.things.clone(),
            Kind::Creatures => self.creatures = other.creatures.clone(),
        }
    }

    /// Sets `key` in the section of `kind`, if that has it.
    pub(crate) fn store_in(&mut self, kind: Kind, key: &str, value: Value) {
        self.section(kind).visit("", "", Rules::NONE, &mut |field| {
            if field.key == key {
                field.store(value);
            }
        });
    }

    /// What founders of `kind` think with, and the settings of its nets.
    pub(crate) fn brain(&self, kind: Kind) -> (BrainKind, &NetSettings) {
        match kind {
            Kind::Protozoa => (self.protozoa.brain, &self.protozoa.net),
            Kind::Things => (self.things.brain, &self.things.net),
            Kind::Creatures => (self.creatures.brain, &self.creatures.net),
        }
    }

    pub(crate) fn numbers(&self, kind: Kind) -> Numbers {
        macro_rules! of {
            ($section:expr) => {
                Numbers {
                    founders: $section.founders,
                    max_population: $section.max_population,
                    exchange_rate: $section.exchange_rate,
                }
            };
        }
        match kind {
            Kind::Protozoa => of!(self.protozoa),
            Kind::Things => of!(self.things),
            Kind::Creatures => of!(self.creatures),
        }
    }

    /// Every setting of each added species, with the value that it has or takes from its kind.
    pub(crate) fn list_species(&self, list: &mut Vec<Setting>) {
        for species in self.species.all().filter(|species| species.is_added()) {
            let (mut own, key) = (self.with_values_of(species), self.species.key(species));
            own.section(species.kind())
                .visit(&key, "", Rules::NONE, &mut |field| list.extend(field.setting()));
        }
    }
}

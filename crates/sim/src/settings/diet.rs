//! Who may eat what: each species' `eats`, or else what the keys under `links` say.

use super::{
    Settings,
    species::{EATS, FOOD, STUFF},
};
use crate::{Kind, SettingsError, Species};

/// What `eats` implies for a link that is off.
const THINGS_EAT_PROTOZOA: f64 = 1.0;
const CREATURES_CATCH: f64 = 0.15;
const CREATURES_GRAZE: f64 = 0.12;

/// The most that one species may eat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Eats {
    pub food: bool,
    pub stuff: bool,
    /// A bit for each species, by index, and for each of their kinds.
    prey: u64,
    kinds: u8,
}

impl Eats {
    pub(crate) const EVERYTHING: Self =
        Self { food: true, stuff: true, prey: u64::MAX, kinds: (1 << Kind::ALL.len()) - 1 };

    pub fn of(species: Species, settings: &Settings) -> Self {
        settings.of_species(species).eats(species.kind())
    }

    #[inline]
    pub fn preys_on(self, species: Species) -> bool {
        self.prey >> species.index() & 1 == 1
    }

    /// What is left for one whose genes may deny it Stuff, or all else.
    pub(crate) fn narrowed(self, grazes: bool, hunts: bool) -> Self {
        let Self { food, stuff, prey, kinds } = self;
        Self {
            food: food & hunts,
            stuff: stuff & grazes,
            prey: prey * u64::from(hunts),
            kinds: kinds * u8::from(hunts),
        }
    }

    pub(crate) fn has_prey(self) -> bool {
        self.prey != 0
    }

    pub(crate) fn has_prey_beyond(self, kind: Kind) -> bool {
        self.kinds & !(1 << kind as u8) != 0
    }

    fn with(mut self, species: Species) -> Self {
        self.prey |= 1 << species.index();
        self.kinds |= 1 << species.kind() as u8;
        self
    }
}

/// Whether the body of `eater` can take in Stuff, and which kinds it can catch. All can eat food.
fn abilities(eater: Kind) -> (bool, &'static [Kind]) {
    match eater {
        Kind::Protozoa => (false, &[]),
        Kind::Things => (true, &[Kind::Protozoa, Kind::Things]),
        Kind::Creatures => (true, Kind::ALL),
    }
}

impl Settings {
    /// What the species in the section of `kind` eats. For an added one, ask [its settings](Self::of_species).
    pub(crate) fn eats(&self, kind: Kind) -> Eats {
        let Some(names) = &self.species.get(kind.into()).eats else { return self.eats_by_links(kind) };
        names.iter().map(|name| name.trim()).fold(Eats::default(), |eats, name| {
            let is = |wanted: &str| name.eq_ignore_ascii_case(wanted);
            let prey = self.species.all().filter(|&species| is(self.species.name(species)));
            prey.fold(
                Eats { food: eats.food || is(FOOD), stuff: eats.stuff || is(STUFF), ..eats },
                Eats::with,
            )
        })
    }

    /// A link opens a whole kind as prey.
    fn eats_by_links(&self, kind: Kind) -> Eats {
        let (links, catches) = (&self.links, self.links.creatures_catch > 0.0);
        let (food, stuff, kinds) = match kind {
            Kind::Protozoa => (true, false, [false; 3]),
            Kind::Things => (false, true, [links.things_eat_protozoa > 0.0, self.things.eat_things, false]),
            Kind::Creatures => (true, links.creatures_graze > 0.0, [catches, catches, true]),
        };
        let prey = self.species.all().filter(|species| kinds[species.kind() as usize]);
        prey.fold(Eats { food, stuff, ..Eats::default() }, Eats::with)
    }

    /// Lets the species in the section of `kind` get what its `eats` lists.
    pub(crate) fn suit_diet(&mut self, kind: Kind) {
        let eats = self.eats(kind);
        let open = |link: &mut f64, usual: f64| *link = if *link > 0.0 { *link } else { usual };
        match kind {
            Kind::Protozoa => {}
            Kind::Things => {
                open(&mut self.links.things_eat_protozoa, THINGS_EAT_PROTOZOA);
                self.things.suit(eats);
            }
            Kind::Creatures => {
                open(&mut self.links.creatures_catch, CREATURES_CATCH);
                open(&mut self.links.creatures_graze, CREATURES_GRAZE);
            }
        }
    }

    pub(crate) fn validate_diet(&self, species: Species) -> Result<(), SettingsError> {
        let (eater, (grazes, catches)) = (species.kind().plural(), abilities(species.kind()));
        let check = |name: &String| match name.trim().to_ascii_lowercase().as_str() {
            FOOD => Ok(()),
            STUFF if grazes => Ok(()),
            STUFF => Err(format!("{eater} cannot eat Stuff")),
            _ => match self.species.find(name) {
                Ok(prey) if catches.contains(&prey.kind()) => Ok(()),
                Ok(prey) => {
                    Err(format!("\"{name}\" are {}, which {eater} cannot catch", prey.kind().plural()))
                }
                Err(cause) => Err(format!("{cause} It can also list \"{FOOD}\" and \"{STUFF}\"")),
            },
        };
        let mut names = self.species.get(species).eats.iter().flatten();
        names
            .try_for_each(check)
            .map_err(|cause| SettingsError::new(&format!("{}.{EATS}", self.species.key(species)), cause))
    }
}

//! Where energy can be, and why it moves.

use serde::{Deserialize, Serialize};

use crate::{Energy, Kind, Settings, Species};

/// Somewhere that energy can be.
// Snapshots store accounts and causes by position: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Account {
    /// Not in the world. Sources draw on it and losses return to it.
    Outside,
    Protozoa,
    Things,
    Creatures,
    Food,
    Stuff,
    /// One that is [added](Species::is_added). Those above are the kinds' own.
    Species(Species),
}

impl Account {
    const FIXED: [Self; 6] =
        [Self::Outside, Self::Protozoa, Self::Things, Self::Creatures, Self::Food, Self::Stuff];
    /// The most that a world has.
    pub(crate) const MAX: usize = Self::FIXED.len() + Species::MAX - Kind::ALL.len();

    /// Those of a world, in the order of [`Self::index`].
    pub(crate) fn all(settings: &Settings) -> Vec<Self> {
        Self::FIXED
            .into_iter()
            .chain(settings.species.all().skip(Kind::ALL.len()).map(Self::Species))
            .collect()
    }

    /// Its place among the accounts of its world.
    #[inline(always)]
    pub fn index(self) -> usize {
        match self {
            Self::Outside => 0,
            Self::Protozoa => 1,
            Self::Things => 2,
            Self::Creatures => 3,
            Self::Food => 4,
            Self::Stuff => 5,
            Self::Species(species) => Self::index_of(species),
        }
    }

    /// The [index](Self::index) of its account.
    #[inline(always)]
    pub(crate) fn index_of(species: Species) -> usize {
        species.index() + if species.is_added() { Self::FIXED.len() - Kind::ALL.len() } else { 1 }
    }

    /// Whose it is, if it is that of a species.
    pub fn species(self) -> Option<Species> {
        match self {
            Self::Species(species) => Some(species),
            _ => Kind::ALL.get(self.index().checked_sub(1)?).map(|&kind| kind.into()),
        }
    }

    /// For a reader, in a world with these `settings`.
    pub fn name(self, settings: &Settings) -> &str {
        match (self, self.species()) {
            (_, Some(species)) => settings.species.label(species),
            (Self::Food, _) => "Food",
            (Self::Stuff, _) => "Stuff",
            _ => "Outside",
        }
    }
}

impl From<Species> for Account {
    #[inline]
    fn from(species: Species) -> Self {
        if species.is_added() { Self::Species(species) } else { Self::FIXED[Self::index_of(species)] }
    }
}

macro_rules! causes {
    ($($(#[$doc:meta])+ $cause:ident = $label:literal,)+) => {
        /// Why energy moved.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Cause {
            $($(#[$doc])+ $cause,)+
        }

        impl Cause {
            pub(crate) const ALL: &[Self] = &[$(Self::$cause),+];

            /// Its name for a reader: `plant growth`.
            pub fn label(self) -> &'static str {
                [$($label),+][self as usize]
            }
        }
    };
}

causes! {
    /// A source: what the world starts with.
    Founding = "founders",
    /// A source: a Protozoan makes energy where the pH suits it.
    Chemosynthesis = "chemosynthesis",
    /// A source: food that falls into the world.
    FoodDrop = "falling food",
    /// A source: body that nobody pays for, such as a newborn's.
    FreeBody = "free bodies",
    /// A source: what the dying spent or lost beyond what they had.
    Overdraft = "bodies of the starved",
    /// A source: Stuff grows.
    PlantGrowth = "plant growth",
    /// A source: Stuff sprouts from bare ground.
    SeedBank = "seed bank",
    /// The cost of being alive.
    Living = "living",
    /// The cost of a brain's nodes or links.
    Thinking = "thinking",
    /// Harm from pH outside an organism's tolerance.
    HostilePh = "hostile pH",
    /// The cost of moving and turning.
    Moving = "moving",
    /// The cost of any other action.
    Effort = "effort",
    /// Harm from an attack.
    Wound = "wounds",
    /// Energy handed to another organism, or to nobody.
    Gift = "gifts",
    /// Food that is eaten.
    Meal = "meals",
    /// Stuff that is eaten.
    Grazing = "grazing",
    /// An organism that is eaten.
    Predation = "predation",
    /// What an organism could not digest, store or grow by.
    Waste = "waste",
    /// What parents give their young.
    Birth = "births",
    /// What the dead leave as food.
    Corpse = "corpses",
    /// What the dead, and scraps of food, lose to the world.
    Decay = "decay",
    /// A source and a loss: what the player adds or takes away.
    Player = "the player",
    /// The strain of living among too many of its kind.
    Crowding = "crowding",
    /// The cost of scents and flashes.
    Signalling = "signals",
}

/// The energy that is really in the world, by account.
pub(crate) struct Stocks([i128; Account::MAX]);

impl Stocks {
    pub(crate) const NONE: Self = Self([0; _]);

    /// In millionths.
    pub(crate) fn of(&self, account: Account) -> i128 {
        self.0[account.index()]
    }

    pub(crate) fn add(&mut self, account: Account, energy: Energy) {
        self.0[account.index()] += i128::from(energy.millionths());
    }
}

//! Every sense, for every kind. A new one is a row at the end of the table, and what that row calls.

mod bearings;
mod blindness;

use bevy::math::Vec2;

use super::{
    perception::{Being, Eyes, Side::*, Subject},
    tree::Word,
};
use crate::{
    Kind,
    dice::Purpose,
    quantities::{Cell, Ground},
};

pub(crate) use bearings::{Bearing, SECTORS, Sectors, closeness};
pub use blindness::Blindness;

const ONE_IN_TEN: Purpose = Purpose::named("senses.whim");

macro_rules! senses {
    ($($sense:ident = $label:literal, $organ:ident, |$it:ident| $read:expr;)+) => {
        /// A number that an organism can read from the world and itself.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Sense {
            $($sense,)+
        }

        impl Word for Sense {
            const WORDS: &[Self] = &[$(Self::$sense),+];

            fn label(self) -> &'static str {
                [$($label),+][self as usize]
            }

            fn number(self) -> usize {
                self as usize
            }
        }

        impl Sense {
            pub(crate) fn organ(self) -> Organ {
                [$(Organ::$organ),+][self as usize]
            }

            #[inline(always)]
            fn read_inline(self, subject: &Subject<impl Eyes>) -> f64 {
                match self {
                    $(Self::$sense => {
                        let $it = subject;
                        f64::from($read)
                    })+
                }
            }
        }
    };
}

/// What a sense depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Organ {
    Sight,
    Touch,
    Taste,
    Body,
    Chance,
    Smell,
    Clock,
    Position,
}

impl Organ {
    /// As in settings, in the order above.
    const NAMES: [&str; 8] = ["sight", "touch", "ph", "body", "noise", "smell", "clock", "position"];
}

// Stored brains number these by their order here: add new ones at the end.
// A condition is a yes or a no, and its label starts with "If". Any other is a level.
senses! {
    CanMoveAhead = "If Can Move Ahead", Touch, |it| !it.is_blocked();
    Blocked = "If Blocked", Touch, |it| it.is_blocked();
    WallAhead = "If Wall Ahead", Touch, |it| it.feels_wall(Ahead);
    WallLeft = "If Wall Left", Touch, |it| it.feels_wall(Left);
    WallRight = "If Wall Right", Touch, |it| it.feels_wall(Right);
    FoodAhead = "If Food Ahead", Sight, |it| it.sees(Target::Food, Ahead);
    FoodLeft = "If Food Left", Sight, |it| it.sees(Target::Food, Left);
    FoodRight = "If Food Right", Sight, |it| it.sees(Target::Food, Right);
    StuffHere = "If Stuff Here", Touch, |it| it.can_graze(it.cell);
    StuffInSight = "If Stuff In Sight", Sight, |it| it.sees(Target::Stuff, Anywhere);
    OrganismAhead = "If Organism Ahead", Sight, |it| it.sees(Target::Anyone, Ahead);
    OrganismLeft = "If Organism Left", Sight, |it| it.sees(Target::Anyone, Left);
    OrganismRight = "If Organism Right", Sight, |it| it.sees(Target::Anyone, Right);
    BiggerOrganismAhead = "If Bigger Organism Ahead", Sight, |it| it.sees(Target::Bigger, Ahead);
    ThingAhead = "If Thing Ahead", Sight, |it| it.sees(Target::Of(Kind::Things), Ahead);
    CreatureAhead = "If Creature Ahead", Sight, |it| it.sees(Target::Of(Kind::Creatures), Ahead);
    KinAhead = "If Kin Ahead", Sight, |it| it.sees(Target::Kin, Ahead);
    KinLeft = "If Kin Left", Sight, |it| it.sees(Target::Kin, Left);
    KinRight = "If Kin Right", Sight, |it| it.sees(Target::Kin, Right);
    MateAhead = "If Mate Ahead", Sight, |it| it.sees(Target::Mate, Ahead);
    MateLeft = "If Mate Left", Sight, |it| it.sees(Target::Mate, Left);
    MateRight = "If Mate Right", Sight, |it| it.sees(Target::Mate, Right);
    ThreatAhead = "If Threat Ahead", Sight, |it| it.sees(Target::Threat, Ahead);
    ThreatLeft = "If Threat Left", Sight, |it| it.sees(Target::Threat, Left);
    ThreatRight = "If Threat Right", Sight, |it| it.sees(Target::Threat, Right);
    PreyAhead = "If Prey Ahead", Sight, |it| it.sees(Target::Prey, Ahead);
    PreyLeft = "If Prey Left", Sight, |it| it.sees(Target::Prey, Left);
    PreyRight = "If Prey Right", Sight, |it| it.sees(Target::Prey, Right);
    PreyInSight = "If Prey In Sight", Sight, |it| it.sees(Target::Prey, Anywhere);
    HealthyPhHere = "If Healthy pH Here", Taste, |it| !is_harmful(it, it.cell);
    HealthierPhAhead = "If Healthier pH Ahead", Taste, |it| it.ahead().is_some_and(|cell| is_healthier(it, cell));
    HarmfulPhAhead = "If Harmful pH Ahead", Taste, |it| it.ahead().is_some_and(|cell| is_harmful(it, cell));
    OnWetGack = "If On Wet Gack", Touch, |it| it.world.terrain.at(it.cell) == Ground::Wet;
    OnDryGack = "If On Dry Gack", Touch, |it| it.world.terrain.at(it.cell) == Ground::Dry;
    BadGackAhead = "If Bad Gack Ahead", Touch, |it| it.ahead().is_some_and(|cell| it.world.terrain.at(cell) == Ground::Bad);
    HealthAboveHalf = "If Health Above 50%", Body, |it| it.feelings.health;
    Hungry = "If Hungry", Body, |it| it.feelings.hungry;
    Hurt = "If Hurt", Body, |it| it.feelings.wounded || it.feelings.health < 0.5;
    Tired = "If Tired", Body, |it| it.feelings.tired;
    Holding = "If Holding", Body, |it| it.feelings.holding;
    Restless = "If Restless", Body, |it| it.feelings.restless;
    CoinLandsHeads = "If Coin Lands Heads", Chance, |it| it.toss();
    OneInTen = "If One Day in Ten", Chance, |it| it.world.now.dice(it.id, ONE_IN_TEN).chance(0.1);
    ThreatInSight = "If Threat In Sight", Sight, |it| it.sees(Target::Threat, Anywhere);
    KinInSight = "If Kin In Sight", Sight, |it| it.sees(Target::Kin, Anywhere);
    Touch = "Touch", Touch, |it| (f32::from(it.touching().min(8)) / 8.0).sqrt();
    Pain = "Pain", Touch, |it| it.world.cues.is_in_pain(it.id);
    Age = "Age", Body, |it| it.age() as f32 / (it.age() as f32 + 200.0);
    PhAboveIdeal = "pH Above Ideal", Taste, |it| (0.5 + (it.world.ph.at(it.cell).value() - f64::from(it.niche.ideal)) / 4.0).clamp(0.0, 1.0);
    Clock = "Clock", Clock, |it| (it.age() % 32).abs_diff(16) as f32 / 16.0;
    Noise = "Noise", Chance, |it| f32::from((it.world.turns.lots().lot(it.id) >> 16) as u16) / 65_535.0;
    FirstScent = "Scent 1", Smell, |it| smell(it, 0);
    SecondScent = "Scent 2", Smell, |it| smell(it, 1);
    FarEast = "Far East", Position, |it| place(it).x;
    FarNorth = "Far North", Position, |it| place(it).y;
    FarOut = "Far From Middle", Position, |it| (place(it) - 0.5).length() * std::f32::consts::SQRT_2;
}

impl Sense {
    /// These belong to no one kind. Mutation offers them to all nets, and the conditions to all trees.
    pub(crate) const COMMON: &[Self] = Self::WORDS.split_at(Self::ThreatInSight as usize).1;

    pub(crate) fn is_condition(self) -> bool {
        matches!(self.label().as_bytes(), [b'I', b'f', b' ', ..])
    }

    /// From 0 to 1.
    #[inline]
    pub(crate) fn read(self, subject: &Subject<impl Eyes>) -> f64 {
        self.read_inline(subject)
    }

    /// As a condition in a tree.
    #[inline]
    pub(crate) fn holds(self, subject: &Subject<impl Eyes>) -> bool {
        self.read(subject) > 0.5
    }

    /// The same for a sense that is a constant, which compiles to its own row alone.
    #[inline(always)]
    pub(crate) fn holds_inline(self, subject: &Subject<impl Eyes>) -> bool {
        self.read_inline(subject) > 0.5
    }
}

fn smell(it: &Subject<impl Eyes>, scent: usize) -> f32 {
    let level = it.world.scents.at(scent, it.cell);
    level / (level + 1.0)
}

/// From 0 in the south-west to 1 in the north-east.
fn place(it: &Subject<impl Eyes>) -> Vec2 {
    it.outlook().position / it.world.grid.space().size
}

fn is_harmful(it: &Subject<impl Eyes>, cell: Cell) -> bool {
    it.niche.stress(it.world.ph.at(cell)) > 0.0
}

fn is_healthier(it: &Subject<impl Eyes>, cell: Cell) -> bool {
    it.niche.distance(it.world.ph.at(cell)) < it.niche.distance(it.world.ph.at(it.cell))
}

/// What an organism can look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Food,
    Stuff,
    Anyone,
    Of(Kind),
    Bigger,
    /// With the same founder.
    Kin,
    Mate,
    /// It could eat the one that looks, and is the better armed if that is mutual.
    Threat,
    /// The one that looks could eat it. Another body must be lighter and no better armed.
    Prey,
}

impl Target {
    /// Whether `other` is one for `it`.
    #[inline(always)]
    pub(crate) fn is(self, other: &Being, it: &Subject<impl Eyes>) -> bool {
        let (own, preys_on) = (&it.own, |eater: &Being, prey: &Being| {
            it.world.roster.eats(eater.species).preys_on(prey.species)
        });
        match self {
            Self::Food | Self::Stuff => false,
            Self::Anyone => true,
            Self::Of(kind) => other.species.kind() == kind,
            Self::Bigger => it.world.ledger.rates.convert(other.size, other.species, own.species) > own.size,
            Self::Kin => other.founder == own.founder,
            Self::Mate => other.species == own.species && own.sex.pairs_with(other.sex),
            Self::Threat => {
                preys_on(other, own) && other.weapons > if preys_on(own, other) { own.weapons } else { 0 }
            }
            Self::Prey => {
                it.eats.preys_on(other.species)
                    && (other.weight == 0.0 || (other.weight < own.weight && other.weapons <= own.weapons))
            }
        }
    }
}

#[cfg(test)]
mod tests;

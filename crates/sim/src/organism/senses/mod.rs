//! Every sense, for every kind. A new one is a row at the end of the table, and what that row calls.

use super::{
    Kind,
    perception::{Being, Eyes, Side::*, Subject},
    tree::Word,
};
use crate::{
    dice::Purpose,
    world::{Cell, gack::Ground},
};

const WHIM: Purpose = Purpose::named("senses.whim");

macro_rules! senses {
    ($($sense:ident = $label:literal, |$it:ident| $read:expr;)+) => {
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
            /// From 0 to 1.
            #[inline]
            pub(crate) fn read(self, subject: &Subject<impl Eyes>) -> f64 {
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

// Stored trees number these by their order here: add new ones at the end.
senses! {
    CanMoveAhead = "If Can Move Ahead", |it| !it.is_blocked();
    Blocked = "If Blocked", |it| it.is_blocked();
    WallAhead = "If Wall Ahead", |it| it.feels_wall(Ahead);
    WallLeft = "If Wall Left", |it| it.feels_wall(Left);
    WallRight = "If Wall Right", |it| it.feels_wall(Right);
    FoodAhead = "If Food Ahead", |it| it.sees(Target::Food, Ahead);
    FoodLeft = "If Food Left", |it| it.sees(Target::Food, Left);
    FoodRight = "If Food Right", |it| it.sees(Target::Food, Right);
    StuffHere = "If Stuff Here", |it| it.can_graze(it.cell);
    StuffInSight = "If Stuff In Sight", |it| it.sees(Target::Stuff, Anywhere);
    OrganismAhead = "If Organism Ahead", |it| it.sees(Target::Anyone, Ahead);
    OrganismLeft = "If Organism Left", |it| it.sees(Target::Anyone, Left);
    OrganismRight = "If Organism Right", |it| it.sees(Target::Anyone, Right);
    BiggerOrganismAhead = "If Bigger Organism Ahead", |it| it.sees(Target::Bigger, Ahead);
    ThingAhead = "If Thing Ahead", |it| it.sees(Target::Of(Kind::Things), Ahead);
    CreatureAhead = "If Creature Ahead", |it| it.sees(Target::Of(Kind::Creatures), Ahead);
    KinAhead = "If Kin Ahead", |it| it.sees(Target::Kin, Ahead);
    KinLeft = "If Kin Left", |it| it.sees(Target::Kin, Left);
    KinRight = "If Kin Right", |it| it.sees(Target::Kin, Right);
    MateAhead = "If Mate Ahead", |it| it.sees(Target::Mate, Ahead);
    MateLeft = "If Mate Left", |it| it.sees(Target::Mate, Left);
    MateRight = "If Mate Right", |it| it.sees(Target::Mate, Right);
    ThreatAhead = "If Threat Ahead", |it| it.sees(Target::Threat, Ahead);
    ThreatLeft = "If Threat Left", |it| it.sees(Target::Threat, Left);
    ThreatRight = "If Threat Right", |it| it.sees(Target::Threat, Right);
    PreyAhead = "If Prey Ahead", |it| it.sees(Target::Prey, Ahead);
    PreyLeft = "If Prey Left", |it| it.sees(Target::Prey, Left);
    PreyRight = "If Prey Right", |it| it.sees(Target::Prey, Right);
    PreyInSight = "If Prey In Sight", |it| it.sees(Target::Prey, Anywhere);
    HealthyPhHere = "If Healthy pH Here", |it| !is_harmful(it, it.cell);
    HealthierPhAhead = "If Healthier pH Ahead", |it| it.ahead().is_some_and(|cell| is_healthier(it, cell));
    HarmfulPhAhead = "If Harmful pH Ahead", |it| it.ahead().is_some_and(|cell| is_harmful(it, cell));
    OnWetGack = "If On Wet Gack", |it| it.world.terrain.at(it.cell) == Ground::Wet;
    OnDryGack = "If On Dry Gack", |it| it.world.terrain.at(it.cell) == Ground::Dry;
    BadGackAhead = "If Bad Gack Ahead", |it| it.ahead().is_some_and(|cell| it.world.terrain.at(cell) == Ground::Bad);
    HealthAboveHalf = "If Health Above 50%", |it| it.feelings.health;
    Hungry = "If Hungry", |it| it.feelings.hungry;
    Hurt = "If Hurt", |it| it.feelings.wounded || it.feelings.health < 0.5;
    Tired = "If Tired", |it| it.feelings.tired;
    Holding = "If Holding", |it| it.feelings.holding;
    Restless = "If Restless", |it| it.feelings.restless;
    CoinLandsHeads = "If Coin Lands Heads", |it| it.toss();
    Whim = "If One Day in Ten", |it| it.world.now.dice(it.id, WHIM).chance(0.1);
    ThreatInSight = "If Threat In Sight", |it| it.sees(Target::Threat, Anywhere);
    KinInSight = "If Kin In Sight", |it| it.sees(Target::Kin, Anywhere);
}

impl Sense {
    /// These belong to no one kind, and mutation offers them to all.
    pub(crate) const COMMON: &[Self] = Self::WORDS.split_at(Self::ThreatInSight as usize).1;

    /// As a condition in a tree.
    #[inline]
    pub(crate) fn holds(self, subject: &Subject<impl Eyes>) -> bool {
        self.read(subject) > 0.5
    }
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
    #[inline]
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

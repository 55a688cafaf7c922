//! The books: every movement of energy, totalled by source, destination and cause.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Energy,
    check::{Checked, ensure},
    cycle::Systems,
    plugin::Plugin,
    snapshot::{decode, encode},
};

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
}

impl Account {
    pub(crate) const ALL: [Self; 6] =
        [Self::Outside, Self::Protozoa, Self::Things, Self::Creatures, Self::Food, Self::Stuff];
}

macro_rules! causes {
    ($($(#[$doc:meta])+ $cause:ident,)+) => {
        /// Why energy moved.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Cause {
            $($(#[$doc])+ $cause,)+
        }

        impl Cause {
            const ALL: &[Self] = &[$(Self::$cause),+];
        }
    };
}

causes! {
    /// A source: what the world starts with.
    Founding,
    /// A source: a Protozoan makes energy where the pH suits it.
    Chemosynthesis,
    /// A source: food that falls into the world.
    FoodDrop,
    /// A source: body that nobody pays for, such as a newborn's.
    FreeBody,
    /// A source: what the dying spent or lost beyond what they had.
    Overdraft,
    /// A source: Stuff grows.
    PlantGrowth,
    /// A source: Stuff sprouts from bare ground.
    SeedBank,
    /// The cost of being alive.
    Living,
    /// The cost of a decision tree's nodes.
    Thinking,
    /// Harm from pH outside an organism's tolerance.
    HostilePh,
    /// The cost of moving and turning.
    Moving,
    /// The cost of any other action.
    Effort,
    /// Harm from an attack.
    Wound,
    /// Energy handed to another organism, or to nobody.
    Gift,
    /// Food that is eaten.
    Meal,
    /// Stuff that is eaten.
    Grazing,
    /// An organism that is eaten.
    Predation,
    /// What an organism could not digest, store or grow by.
    Waste,
    /// What parents give their young.
    Birth,
    /// What the dead leave as food.
    Corpse,
    /// What the dead, and scraps of food, lose to the world.
    Decay,
}

/// The total that has moved one way for one cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flow {
    pub from: Account,
    pub to: Account,
    pub cause: Cause,
    millionths: i128,
}

impl Flow {
    pub fn units(&self) -> f64 {
        self.millionths as f64 / Energy::PER_UNIT as f64
    }
}

/// All energy that has moved since the world began.
#[derive(Resource, Default)]
pub struct Ledger {
    totals: Box<[[[i128; Cause::ALL.len()]; Account::ALL.len()]; Account::ALL.len()]>,
}

impl Ledger {
    pub(crate) fn transfer(&mut self, from: Account, to: Account, cause: Cause, amount: Energy) {
        debug_assert!(amount >= Energy::ZERO, "{cause:?} of {amount} runs backward");
        self.totals[from as usize][to as usize][cause as usize] += i128::from(amount.millionths());
    }

    /// Energy enters the world.
    pub(crate) fn gain(&mut self, account: Account, cause: Cause, amount: Energy) {
        self.transfer(Account::Outside, account, cause, amount);
    }

    /// Energy leaves the world.
    pub(crate) fn lose(&mut self, account: Account, cause: Cause, amount: Energy) {
        self.transfer(account, Account::Outside, cause, amount);
    }

    /// Every flow that has carried energy, in a fixed order.
    pub fn flows(&self) -> impl Iterator<Item = Flow> {
        let routes = Account::ALL.into_iter().flat_map(|from| Account::ALL.map(|to| (from, to)));
        routes
            .flat_map(move |(from, to)| {
                let totals = &self.totals[from as usize][to as usize];
                Cause::ALL.iter().zip(totals).map(move |(&cause, &millionths)| Flow {
                    from,
                    to,
                    cause,
                    millionths,
                })
            })
            .filter(|flow| flow.millionths != 0)
    }

    /// The units of energy that have moved for `cause`, between any accounts.
    pub fn total(&self, cause: Cause) -> f64 {
        self.flows().filter(|flow| flow.cause == cause).fold(0.0, |sum, flow| sum + flow.units())
    }

    /// What `account` should hold, in millionths.
    pub(crate) fn balance(&self, account: Account) -> i128 {
        let total = |from: Account, to: Account| self.totals[from as usize][to as usize].iter().sum::<i128>();
        Account::ALL.into_iter().map(|other| total(other, account) - total(account, other)).sum()
    }
}

pub(crate) struct LedgerPlugin;

impl Plugin for LedgerPlugin {
    fn name(&self) -> &'static str {
        "ledger"
    }

    fn install(&self, world: &mut World, _: &mut Systems) {
        world.init_resource::<Ledger>();
    }

    fn save(&self, world: &World) -> Vec<u8> {
        encode(&world.resource::<Ledger>().flows().collect::<Vec<_>>())
    }

    fn restore(&self, world: &mut World, bytes: &[u8]) -> Checked {
        let mut ledger = world.resource_mut::<Ledger>();
        for Flow { from, to, cause, millionths } in decode::<Vec<Flow>>(bytes)? {
            ensure!((0..1 << 110).contains(&millionths), "the total for {cause:?} is out of range");
            ledger.totals[from as usize][to as usize][cause as usize] = millionths;
        }
        Ok(())
    }
}

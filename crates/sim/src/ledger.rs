//! The books: every movement of energy, totalled by source, destination and cause.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Energy, OrganismId, Settings, Species,
    check::{Checked, ensure},
    codec::{decode, encode},
    cycle::Register,
    identity::Identity,
    settings::Roster,
};

pub use crate::accounts::{Account, Cause};

pub(crate) fn plugin(app: &mut App) {
    let ledger = Ledger::new(app.settings(), app.world().resource());
    app.insert_resource(ledger).add_section("ledger", save, restore);
}

/// One side of a transfer: the [index](Account::index) of an account, and the organism in it if that is known.
#[derive(Clone, Copy)]
pub(crate) struct Party(usize, OrganismId);

/// Ids start at 1.
const NOBODY: OrganismId = OrganismId(0);

impl From<Account> for Party {
    #[inline(always)]
    fn from(account: Account) -> Self {
        Self(account.index(), NOBODY)
    }
}

impl From<&Identity> for Party {
    #[inline(always)]
    fn from(identity: &Identity) -> Self {
        Self(Account::index_of(identity.species), identity.id)
    }
}

impl From<Species> for Party {
    #[inline(always)]
    fn from(species: Species) -> Self {
        Self(Account::index_of(species), NOBODY)
    }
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

/// The total that one organism has gained from an account, or lost to it, for one cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    pub other: Account,
    pub cause: Cause,
    pub gained: bool,
    millionths: i128,
}

impl Entry {
    pub fn units(&self) -> f64 {
        self.millionths as f64 / Energy::PER_UNIT as f64
    }
}

/// What one unit of each account is worth in the ledger's unit, which is that of food and Stuff.
/// They are whole numbers, so that the books stay exact.
pub(crate) struct Rates([i64; Account::MAX]);

impl Rates {
    /// `amount` in the unit of `to`, rounded down so that no loop of meals gains.
    #[inline]
    pub(crate) fn convert(&self, amount: Energy, from: impl Into<Party>, to: impl Into<Party>) -> Energy {
        match (self.0[from.into().0], self.0[to.into().0]) {
            (from, to) if from == to => amount,
            (from, to) => Energy::from_millionths(amount.millionths().saturating_mul(from) / to),
        }
    }

    /// In millionths of the ledger's unit.
    #[inline(always)]
    pub(crate) fn worth(&self, millionths: impl Into<i128>, owner: impl Into<Party>) -> i128 {
        match self.0[owner.into().0] {
            // In wasm, the product is a call.
            1 if cfg!(target_family = "wasm") => millionths.into(),
            rate => millionths.into() * i128::from(rate),
        }
    }
}

/// All energy that has moved since the world began.
#[derive(Resource)]
pub struct Ledger {
    accounts: Vec<Account>,
    /// By [`Self::route`], and then by cause.
    totals: Vec<[i128; Cause::ALL.len()]>,
    pub(crate) rates: Rates,
    followed: OrganismId,
    entries: Vec<Entry>,
}

impl Ledger {
    fn new(settings: &Settings, roster: &Roster) -> Self {
        let (accounts, mut rates) = (Account::all(settings), Rates([1; _]));
        for species in settings.species.all() {
            rates.0[Account::from(species).index()] =
                roster[species].numbers(species.kind()).exchange_rate.into();
        }
        let totals = vec![[0; _]; accounts.len() * accounts.len()];
        Self { accounts, totals, rates, followed: OrganismId(u64::MAX), entries: Vec::new() }
    }

    pub(crate) fn accounts(&self) -> &[Account] {
        &self.accounts
    }

    #[inline]
    fn route(&self, from: impl Into<Party>, to: impl Into<Party>) -> usize {
        from.into().0 * self.accounts.len() + to.into().0
    }

    /// Carries on the account that `earlier` kept of one organism.
    pub(crate) fn follow_on(&mut self, earlier: &Self) {
        (self.followed, self.entries) = (earlier.followed, earlier.entries.clone());
    }

    /// Moves `amount`, in the giver's unit, and says what that is in the receiver's.
    #[inline(always)]
    pub(crate) fn transfer(
        &mut self,
        from: impl Into<Party>,
        to: impl Into<Party>,
        cause: Cause,
        amount: Energy,
    ) -> Energy {
        let (from, to): (Party, Party) = (from.into(), to.into());
        let received = self.rates.convert(amount, from, to);
        let arrived = self.rates.worth(received.millionths(), to);
        self.book(from, to, cause, arrived);
        if let change @ 1.. = self.rates.worth(amount.millionths(), from) - arrived {
            self.book(from, Account::Outside.into(), Cause::Waste, change);
        }
        received
    }

    /// Energy enters the world. `amount` is in the receiver's unit.
    #[inline]
    pub(crate) fn gain(&mut self, to: impl Into<Party>, cause: Cause, amount: Energy) {
        let to: Party = to.into();
        self.book(Account::Outside.into(), to, cause, self.rates.worth(amount.millionths(), to));
    }

    /// Energy leaves the world.
    #[inline(always)]
    pub(crate) fn lose(&mut self, from: impl Into<Party>, cause: Cause, amount: Energy) {
        // Many costs are off in most worlds.
        if amount == Energy::ZERO {
            return;
        }
        let from: Party = from.into();
        self.book(from, Account::Outside.into(), cause, self.rates.worth(amount.millionths(), from));
    }

    /// Says who got `amount`, which was booked to its whole species.
    pub(crate) fn credit(&mut self, to: &Identity, from: Account, cause: Cause, amount: Energy) {
        if to.id == self.followed {
            self.enter(from, cause, true, self.rates.worth(amount.millionths(), to));
        }
    }

    #[inline(always)]
    fn book(&mut self, from: Party, to: Party, cause: Cause, millionths: i128) {
        debug_assert!(millionths >= 0, "{cause:?} of {millionths} millionths runs backward");
        let route = self.route(from, to);
        self.totals[route][cause as usize] += millionths;
        if from.1 == self.followed {
            self.enter(self.accounts[to.0], cause, false, millionths);
        } else if to.1 == self.followed {
            self.enter(self.accounts[from.0], cause, true, millionths);
        }
    }

    #[cold]
    fn enter(&mut self, other: Account, cause: Cause, gained: bool, millionths: i128) {
        match self.entries.iter_mut().find(|it| (it.other, it.cause, it.gained) == (other, cause, gained)) {
            Some(entry) => entry.millionths += millionths,
            None if millionths > 0 => self.entries.push(Entry { other, cause, gained, millionths }),
            None => {}
        }
    }

    /// Starts an account of the organism `id`'s own.
    pub(crate) fn follow(&mut self, id: OrganismId) {
        (self.followed, self.entries) = (if id == NOBODY { OrganismId(u64::MAX) } else { id }, Vec::new());
    }

    pub(crate) fn followed(&self) -> OrganismId {
        self.followed
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Every flow that has carried energy, in a fixed order.
    pub fn flows(&self) -> impl Iterator<Item = Flow> {
        let routes = self.accounts.iter().flat_map(|&from| self.accounts.iter().map(move |&to| (from, to)));
        routes
            .flat_map(move |(from, to)| {
                let totals = &self.totals[self.route(from, to)];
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
        let total = |from: Account, to: Account| self.totals[self.route(from, to)].iter().sum::<i128>();
        self.accounts.iter().map(|&other| total(other, account) - total(account, other)).sum()
    }
}

fn save(world: &World) -> Vec<u8> {
    encode(&world.resource::<Ledger>().flows().collect::<Vec<_>>())
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    let mut ledger = world.resource_mut::<Ledger>();
    for Flow { from, to, cause, millionths } in decode::<Vec<Flow>>(bytes)? {
        ensure!((0..1 << 110).contains(&millionths), "the total for {cause:?} is out of range");
        ensure!(ledger.accounts.contains(&from) && ledger.accounts.contains(&to), "an account is unknown");
        let route = ledger.route(from, to);
        ledger.totals[route][cause as usize] = millionths;
    }
    Ok(())
}

//! The invariant checker.

use bevy::prelude::World;

use crate::{Account, Cycle, Energy, Ledger, PLUGINS, cycle::Now};

/// A broken invariant: a bug, or a world restored from forged data.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at cycle {cycle}, {fault}")]
#[non_exhaustive]
pub struct Violation {
    /// When it was found.
    pub cycle: Cycle,
    /// What is wrong, for a person to read.
    pub fault: String,
}

/// The outcome of a check. The error says what is wrong.
pub(crate) type Checked = Result<(), String>;

/// Fails the surrounding check with a message unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}
pub(crate) use ensure;

/// The energy that is really in the world, by account.
pub(crate) struct Stocks([i128; Account::MAX]);

impl Stocks {
    pub(crate) fn add(&mut self, account: Account, energy: Energy) {
        self.0[account.index()] += i128::from(energy.millionths());
    }
}

pub(crate) fn check(world: &World) -> Result<(), Violation> {
    PLUGINS
        .iter()
        .try_for_each(|plugin| plugin.check(world))
        .and_then(|()| books_balance(world))
        .map_err(|fault| Violation { cycle: world.resource::<Now>().cycle, fault })
}

fn books_balance(world: &World) -> Checked {
    let mut stocks = Stocks([0; _]);
    for plugin in PLUGINS {
        plugin.stock(world, &mut stocks);
    }
    let ledger = world.resource::<Ledger>();
    for &account in ledger.accounts().iter().filter(|&&account| account != Account::Outside) {
        let (held, booked) =
            (ledger.rates.worth(stocks.0[account.index()], account), ledger.balance(account));
        ensure!(
            held == booked,
            "the ledger does not balance: {account:?} holds {held} millionths of energy, but the books say {booked}"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Settings, Simulation,
        organism::{Census, DeathCause, Identity, Vitals},
        world::{Grid, Place},
    };

    /// What the checker says after `tamper` has had its way with one Protozoan's world.
    fn verdict(tamper: impl FnOnce(&mut World, bevy::prelude::Entity)) -> String {
        let mut settings = Settings::default();
        settings.protozoa.founders = 3;
        let mut simulation = Simulation::new(&settings, 1).unwrap();
        simulation.check().unwrap();
        let entity = simulation.world.resource::<Census>().find(crate::OrganismId(2)).unwrap();
        tamper(&mut simulation.world, entity);
        simulation.check().unwrap_err().fault
    }

    #[test]
    fn energy_that_goes_missing_unbalances_the_books() {
        let fault = verdict(|world, one| world.get_mut::<Vitals>(one).unwrap().health -= Energy::SPECK);
        assert!(fault.contains("ledger does not balance"), "{fault}");
    }

    #[test]
    fn an_organism_that_vanishes_is_missed() {
        let fault = verdict(|world, one| assert!(world.despawn(one)));
        assert!(fault.contains("not the population"), "{fault}");
    }

    #[test]
    fn a_death_with_no_removal_is_noticed() {
        let fault = verdict(|world, one| {
            let identity = *world.get::<Identity>(one).unwrap();
            world.resource_mut::<Census>().bury(&identity, DeathCause::Eaten);
        });
        assert!(fault.contains("3 Protozoa have lived and 1 have died"), "{fault}");
    }

    #[test]
    fn a_grid_that_disagrees_with_the_entities_is_noticed() {
        let fault = verdict(|world, one| {
            let cell = world.get::<Place>(one).unwrap().cell();
            world.resource_mut::<Grid>().resize(cell, Energy::whole(999));
        });
        assert!(fault.contains("misdescribes organism 2"), "{fault}");
    }
}

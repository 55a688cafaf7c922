//! The invariant checker.

use bevy::prelude::World;

use crate::{
    Account, Ledger, Violation,
    accounts::Stocks,
    check::{Checked, ensure},
    cycle::{Hooks, Now},
};

pub(crate) fn check(world: &World) -> Result<(), Violation> {
    world
        .resource::<Hooks>()
        .checks
        .iter()
        .try_for_each(|check| check(world))
        .and_then(|()| books_balance(world))
        .map_err(|fault| Violation { cycle: world.resource::<Now>().cycle, fault })
}

fn books_balance(world: &World) -> Checked {
    let mut stocks = Stocks::NONE;
    world.resource::<Hooks>().stocks.iter().for_each(|stock| stock(world, &mut stocks));
    let ledger = world.resource::<Ledger>();
    for &account in ledger.accounts().iter().filter(|&&account| account != Account::Outside) {
        let (held, booked) = (ledger.rates.worth(stocks.of(account), account), ledger.balance(account));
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
    use crate::Energy;
    use crate::{
        Settings, Simulation,
        census::Census,
        organism::{DeathCause, Identity, Vitals},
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

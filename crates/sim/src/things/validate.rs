//! Checks the settings of Things against their Factors and their founders' tree.

use super::{brain, factors::Factor};
use crate::{
    Settings, SettingsError,
    document::ordered,
    settings::things::{FactorSettings, ThingsSettings},
};

impl FactorSettings {
    fn validate(&self, factor: Factor) -> Result<(), SettingsError> {
        let key = |name: &str| format!("things.factors.{}.{name}", factor.key());
        if self.max > factor.ceiling() {
            let cause =
                format!("{} is too high; {} is at most {}", self.max, factor.name(), factor.ceiling());
            return Err(SettingsError::new(&key("max"), cause));
        }
        let [min, max] = [("min", self.min), ("max", self.max)];
        let [founder_min, founder_max] =
            [("founder_min", self.founder_min), ("founder_max", self.founder_max)];
        [(min, max), (founder_min, founder_max), (min, founder_min), (founder_max, max)]
            .into_iter()
            .try_for_each(|(low, high)| ordered((&key(low.0), low.1), (&key(high.0), high.1)))
    }
}

impl ThingsSettings {
    pub(crate) fn validate(&self, all: &Settings) -> Result<(), SettingsError> {
        Factor::ALL.iter().try_for_each(|&factor| self.factors.of(factor).validate(factor))?;
        ordered(("things.base.energy", self.base.energy), ("things.energy.max", self.energy.max))?;
        let nodes = brain::instinct().size();
        if self.tree.max_nodes < nodes {
            let cause =
                format!("{} is too few for the founders' tree, which has {nodes}", self.tree.max_nodes);
            return Err(SettingsError::new("things.tree.max_nodes", cause));
        }
        self.validate_ground(all)
    }

    /// A world that is too small even without Gack is left to the check on room for all kinds.
    fn validate_ground(&self, all: &Settings) -> Result<(), SettingsError> {
        let founders = self.founders as usize;
        if founders == 0 {
            return Ok(());
        }
        let open = all.world.open_cells() as usize;
        let plain = open - all.gack.shares(open).iter().sum::<usize>();
        if plain < founders && founders <= open {
            let cause = format!(
                "{founders} need a cell of plain ground each, but `gack.wet_coverage`, `gack.dry_coverage` and `gack.bad_coverage` leave only {plain}"
            );
            return Err(SettingsError::new("things.founders", cause));
        }
        Ok(())
    }
}

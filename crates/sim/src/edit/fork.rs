//! A running world that goes on under other settings, as edits that its recording repeats.

use super::{Brush, Edit, EditError, Intervention, Unattended};
use crate::{Cycle, Settings, Simulation};

impl Simulation {
    /// The settings in force, with nothing scheduled: what [`Self::fork`] takes for no change.
    #[doc(hidden)]
    pub fn settings_to_fork(&self) -> Settings {
        Settings { schedule: Default::default(), ..self.settings().clone() }
    }

    /// From the next cycle on it has the `wanted` settings, with their founders and zone, and draws from `seed`.
    /// Their interventions up to `last` join its script. An error leaves it as it was.
    #[doc(hidden)]
    pub fn fork(&mut self, wanted: &Settings, seed: Option<u64>, last: Cycle) -> Result<(), EditError> {
        let (own, next) = (self.settings_to_fork(), self.cycle().plus(1));
        let before = own.list();
        let changed = wanted
            .list()
            .into_iter()
            .filter(|it| !before.iter().any(|old| old.key == it.key && old.value == it.value));
        let changes = Vec::from_iter(changed.map(|it| (it.key, it.value)));
        let eats = |settings: &Settings| {
            Vec::from_iter(settings.species.all().map(|it| settings.species.get(it).eats.clone()))
        };
        if eats(&own) != eats(wanted) {
            return Err(EditError::new(
                "species",
                "no species or diet can change while a world runs; start a new world with it",
            ));
        }
        let set = (!changes.is_empty()).then_some(Edit::Set(changes));
        set.iter().try_for_each(|edit| self.vet(edit))?;
        let zone = wanted.schedule.zone().iter().map(|area| Edit::paint(Brush::Zone(true), area.clone()));
        let first = set
            .into_iter()
            .chain(seed.map(Edit::Reseed))
            .chain(zone)
            .chain(wanted.schedule.founders().iter().cloned());
        let mut script = self.script().clone();
        let later = wanted.schedule.unrolled(next, last)?;
        first.map(|edit| Intervention::new(next, edit)).chain(later).try_for_each(|it| script.add(it))?;
        script.check(self.initial_settings())?;
        self.set_script(script);
        self.run_unattended();
        Ok(())
    }

    /// Nobody watches its script, so [`Self::shortfalls`] tells of that too.
    #[doc(hidden)]
    pub fn run_unattended(&mut self) {
        self.world.insert_resource(Unattended);
    }
}

//! A running world that goes on under other settings, as edits that its recording repeats.

use crate::{
    Cycle, Internal, Settings, Simulation,
    settings::edits::{Brush, Edit, EditError, Intervention},
};

pub(super) fn fork(
    world: &mut Simulation,
    wanted: &Settings,
    seed: Option<u64>,
    last: Cycle,
) -> Result<(), EditError> {
    let (own, next) = (world.settings_to_fork(), world.cycle().plus(1));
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
    set.iter().try_for_each(|edit| world.vet(edit))?;
    let zone = wanted.schedule.zone().iter().map(|area| Edit::paint(Brush::Zone(true), area.clone()));
    let first = set
        .into_iter()
        .chain(seed.map(Edit::Reseed))
        .chain(zone)
        .chain(wanted.schedule.founders().iter().cloned());
    let mut script = world.script().clone();
    let later = wanted.schedule.unrolled(next, last)?;
    first.map(|edit| Intervention::new(next, edit)).chain(later).try_for_each(|it| script.add(it))?;
    script.check(world.initial_settings())?;
    world.set_script(script);
    world.run_unattended();
    Ok(())
}

//! Edits that wait for the next cycle, made visible.

use super::retune;
use crate::{
    Simulation,
    census::Census,
    cycle::Now,
    edit::{due, paint_due},
    settings::edits::Edit,
};

/// A copy of a world with the edits of its next cycle already made. It is only for looking at:
/// the run goes on from the original.
pub struct Preview {
    world: Simulation,
    /// How many of those edits it shows.
    shown: usize,
}

impl Preview {
    pub fn of(original: &Simulation) -> Self {
        Self::on(original.copy())
    }

    /// The same, on a copy of the original that was made beforehand.
    pub fn on(copy: Simulation) -> Self {
        let mut preview = Self { world: copy, shown: 0 };
        retune::open_edits(&mut preview.world.world);
        preview.paint();
        preview
    }

    pub fn world(&self) -> &Simulation {
        &self.world
    }

    /// For a reader that needs to own what it looks at.
    pub fn into_world(self) -> Simulation {
        self.world
    }

    /// Takes in the edits that have been added since to the script of the same `original`.
    pub fn catch_up(&mut self, original: &Simulation) {
        let edits = due(&original.world, original.cycle().plus(1));
        if edits.iter().skip(self.shown).any(|edit| matches!(edit, Edit::Set(_))) {
            // Settings change before anything is painted.
            *self = Self::of(original);
        } else {
            self.world.set_script(original.script().clone());
            self.paint();
        }
    }

    fn paint(&mut self) {
        let (cycle, world) = (self.world.cycle(), &mut self.world.world);
        world.resource_mut::<Now>().cycle = cycle.plus(1);
        paint_due(world, self.shown);
        world.resource_mut::<Census>().strike_off_the_dead(cycle.plus(1));
        self.shown = due(world, cycle.plus(1)).len();
        world.resource_mut::<Now>().cycle = cycle;
    }
}

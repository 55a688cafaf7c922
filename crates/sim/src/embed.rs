//! A simulation inside someone else's Bevy app.

use bevy::prelude::*;

use crate::Simulation;

/// Steps the app's [`Simulation`] resource once in each `FixedUpdate`, while there is one.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SimulationPlugin;

/// The set in which [`SimulationPlugin`] steps. Order a system after it to see each cycle.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SimulationStep;

impl Plugin for SimulationPlugin {
    fn build(&self, app: &mut App) {
        let step = |mut simulation: If<ResMut<Simulation>>| simulation.step();
        app.add_systems(FixedUpdate, step.in_set(SimulationStep));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cycle, Settings};

    #[test]
    fn the_plugin_steps_a_world_once_a_fixed_update_and_waits_while_there_is_none() {
        let mut app = App::new();
        app.add_plugins(SimulationPlugin).world_mut().run_schedule(FixedUpdate);
        app.insert_resource(Simulation::new(&Settings::default(), 1).unwrap());
        (0..3).for_each(|_| app.world_mut().run_schedule(FixedUpdate));
        assert_eq!(app.world().resource::<Simulation>().cycle(), Cycle(3));
    }
}

//! A world inside a Bevy app of one's own.

use bevy::prelude::*;
use tidepool::{Cycle, SettingsError, Simulation, SimulationPlugin, SimulationStep};

fn main() -> Result<AppExit, SettingsError> {
    let world = Simulation::new(&tidepool::preset("small")?, 1)?;
    Ok(App::new()
        .add_plugins((MinimalPlugins, SimulationPlugin::default()))
        .insert_resource(world)
        .insert_resource(Time::<Fixed>::from_hz(200.0))
        .add_systems(FixedUpdate, watch.after(SimulationStep))
        .run())
}

fn watch(world: Res<Simulation>, mut exit: MessageWriter<AppExit>) {
    if world.cycle().falls_on(50) {
        println!("cycle {}: {} alive", world.cycle(), world.population().total());
    }
    if world.cycle() == Cycle(200) {
        exit.write(AppExit::Success);
    }
}

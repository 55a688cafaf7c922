//! Makes a world, steps it, records it, and goes back to one of its cycles.

use std::{error::Error, io::Cursor};

use tidepool::{Cycle, Recorder, Recording, Simulation};

fn main() -> Result<(), Box<dyn Error>> {
    let mut settings = tidepool::preset("small")?;
    settings.mutation_scale = 2.0;
    let mut world = Simulation::new(&settings, 1)?;

    // Any writer will do. With a `File`, `tidepool --replay` can open the result.
    let mut recorder = Recorder::start(Vec::new(), &world, None)?;
    while world.cycle() < Cycle(1_000) {
        world.step();
        recorder.record(&world)?;
        if world.cycle().falls_on(250) {
            println!("cycle {}: {} alive, hash {}", world.cycle(), world.population().total(), world.hash());
        }
    }
    let bytes = recorder.finish(&world)?;

    let earlier = Recording::open(Cursor::new(bytes))?.world_at(Cycle(750))?;
    println!("back at cycle {}: hash {}", earlier.cycle(), earlier.hash());
    Ok(())
}

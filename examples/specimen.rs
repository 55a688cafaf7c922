//! Prints the genome file of one organism of a preset's run, as the library's specimens were made.
//!
//! ```sh
//! cargo run --release --no-default-features --example specimen -- protozoa 1 0 1 Founder
//! ```

use std::error::Error;

use tidepool::{Cycle, GenomeFile, OrganismId, RULES_VERSION, Simulation};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [preset, seed, cycle, id, name] = &arguments[..] else {
        return Err("expected PRESET SEED CYCLE ID NAME".into());
    };
    let settings = tidepool::preset(preset)?;
    let mut world = Simulation::new(&settings, seed.parse()?)?;
    world.run_to(Cycle(cycle.parse()?));
    let genome = world.genome(OrganismId(id.parse()?)).ok_or("no such organism is alive in that cycle")?;
    let mut file = GenomeFile::new(name, genome);
    file.about = format!(
        "Evolved under rules version {RULES_VERSION}, in preset {preset}, seed {seed}, cycle {cycle}, id {id}."
    );
    print!("{}", file.to_ron());
    Ok(())
}

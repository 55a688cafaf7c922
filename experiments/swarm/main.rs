//! Runs worlds with random valid settings and edits, extremes included. Each is checked in every
//! cycle, restored at a random one, and compared with the run straight through.
//!
//! `swarm [CASES [FIRST]]` runs 2,400 cases from number 0. Without `--release`, overflow counts too.

mod case;

use std::{error::Error, panic::catch_unwind};

use case::Case;
use tidepool::{Settings, Simulation};

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// What came of cases that kept the laws.
#[derive(Default)]
struct Tally {
    ran: u64,
    /// Their founders found no room, which only the seed can tell.
    refused: u64,
    /// Something was still alive at the end.
    lived: u64,
    births: u64,
    edits: usize,
}

fn run(number: u64) -> Outcome<Tally> {
    let Case { settings, cycles, restore_at, mut edits } = Case::draw(number)?;
    if Settings::from_json(&settings.to_json())? != settings {
        return Err("its settings do not load again unchanged".into());
    }
    let Ok(mut straight) = Simulation::new(&settings, number) else {
        return Ok(Tally { refused: 1, ..Tally::default() });
    };
    let mut snapshot = None;
    for cycle in 0..cycles {
        straight.check()?;
        if cycle == restore_at {
            snapshot = Some(straight.snapshot());
        }
        // A new value may not fit the other settings, and is then refused.
        edits.extract_if(.., |(due, _)| *due == cycle).for_each(|(_, edit)| _ = straight.queue(edit));
        straight.step();
    }
    straight.check()?;

    let mut restored = Simulation::restore(&settings, &snapshot.ok_or("it took no snapshot")?)?;
    restored.set_script(straight.script().clone());
    restored.run_to(straight.cycle());
    if (restored.hash(), restored.measure()) != (straight.hash(), straight.measure()) {
        return Err(format!("restored at cycle {restore_at}, it differs at cycle {cycles}").into());
    }
    let (lived, edits) =
        ((straight.population().total() > 0).into(), straight.script().interventions().len());
    Ok(Tally { ran: 1, refused: 0, lived, births: straight.totals().births, edits })
}

/// The sum of the cases that passed, and a line for each that did not.
fn swarm(first: u64, cases: u32) -> Outcome<(Tally, Vec<String>)> {
    let (mut sum, mut faults) = (Tally::default(), Vec::new());
    let attempt = |number| Some((number, catch_unwind(|| run(number)).unwrap_or(Err("it panicked".into()))));
    let threads = std::thread::available_parallelism()?.get();
    tidepool_lab::trials(first, cases, threads, attempt, |(number, outcome)| match outcome {
        Ok(Tally { ran, refused, lived, births, edits }) => {
            (sum.ran, sum.refused, sum.lived) = (sum.ran + ran, sum.refused + refused, sum.lived + lived);
            (sum.births, sum.edits) = (sum.births + births, sum.edits + edits);
        }
        Err(fault) => faults.push(format!("case {number}: {fault}")),
    })?;
    Ok((sum, faults))
}

fn main() -> Outcome<()> {
    let argument = |at, default| std::env::args().nth(at).map_or(Ok(default), |text| text.parse::<u32>());
    let (Tally { ran, refused, lived, births, edits }, faults) =
        swarm(argument(2, 0)?.into(), argument(1, 2_400)?)?;
    println!(
        "{ran} worlds kept every law, with {births} births and {edits} edits; {lived} were alive at the end"
    );
    println!("{refused} more had no room for their founders, and said so");
    faults.iter().for_each(|fault| println!("{fault}"));
    if faults.is_empty() { Ok(()) } else { Err(format!("{} cases failed", faults.len()).into()) }
}

#[test]
fn random_valid_settings_keep_every_law_and_restore_exactly() {
    let (tally, faults) = swarm(0, 40).unwrap();
    assert_eq!(faults, [""; 0]);
    assert!(tally.ran >= 30 && tally.lived >= 10 && tally.births > 100 && tally.edits > 20);
}

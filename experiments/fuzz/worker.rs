//! Runs inputs until the time is up or one of them ends the process.

use std::{collections::BTreeSet, fs, io, path::Path};

use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

use crate::{mutate::Dice, targets::Target};

/// Of processor time, for one input.
pub const MOST_SECONDS: u64 = 5;
const MOST_KEPT: usize = 2_000;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Tally {
    pub seconds: f64,
    pub inputs: u64,
    pub accepted: u64,
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.seconds += other.seconds;
        self.inputs += other.inputs;
        self.accepted += other.accepted;
    }
}

/// Before each input it writes that to `current`, and prints the tally so far.
pub fn work(target: Target, seed: u64, seconds: f64, current: &Path) -> io::Result<()> {
    let (started, mut dice, mut tally) = (ProcessTime::now(), Dice(seed), Tally::default());
    let (seeds, mut found, mut seen) = (target.seeds(), Vec::new(), BTreeSet::new());
    loop {
        tally.seconds = started.elapsed().as_secs_f64();
        println!("{}", serde_json::json!(tally));
        if tally.seconds >= seconds {
            return Ok(());
        }
        let parents = if found.is_empty() || dice.below(3) > 0 { &seeds } else { &found };
        let (parent, donor) = (dice.pick(parents), dice.pick(&seeds));
        let input = target.mutate(parent, donor, &mut dice);
        fs::write(current, &input)?;
        #[cfg(unix)]
        cap(tally.seconds.ceil() as u64 + MOST_SECONDS)?;
        let verdict = target.run(&input);
        tally.inputs += 1;
        tally.accepted += u64::from(verdict.is_ok());
        let is_new =
            verdict.err().map_or_else(|| dice.below(20) == 0, |message| seen.insert(sort_of(&message)));
        if is_new && found.len() < MOST_KEPT {
            found.push(input);
        }
    }
}

/// The system ends the process at `seconds` of processor time in all, or at 1 GiB.
#[cfg(unix)]
fn cap(seconds: u64) -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    for (resource, most) in [(Resource::Cpu, seconds), (Resource::Data, 1 << 30), (Resource::Core, 0)] {
        setrlimit(resource, Rlimit { current: Some(most), ..getrlimit(resource) })?;
    }
    Ok(())
}

/// A message without its numbers, and without what it quotes.
pub fn sort_of(message: &str) -> String {
    let own = message.split(", near: ").next().unwrap_or(message).split(['`', '"']).step_by(2);
    own.flat_map(str::chars).filter(char::is_ascii_alphabetic).take(120).collect()
}

//! Runs and worlds as text for a person.

use std::{
    sync::LazyLock,
    time::{Duration, Instant},
};

use indicatif::{HumanBytes, HumanCount};
use serde_json::{Map, Value};
use tidepool::{Kind, Simulation};
use tidepool_lab::{Ended, Summary};
use tidepool_sim::Internal;

use crate::{console, failure::Outcome};

pub fn print_summary(summary: &Summary, json: bool) -> Outcome {
    if json {
        return console::print_json(summary);
    }
    let ending = match summary.ended {
        Ended::Extinct => "died out at",
        Ended::Interrupted => "was interrupted at",
        _ => "ran to",
    };
    let stuff =
        if summary.stuff > 0 { format!(", {} Stuff", HumanCount(summary.stuff)) } else { String::new() };
    let mut rows = vec![
        ("Alive", population(&summary.species)),
        ("Ground", format!("{} food{stuff}", HumanCount(summary.food))),
        ("Lives", format!("{} births, {} deaths", HumanCount(summary.births), HumanCount(summary.deaths))),
        (
            "Work",
            format!(
                "{} organism-steps; ran for {:.2} s",
                HumanCount(summary.organism_steps),
                summary.seconds
            ),
        ),
        ("Hash", summary.hash.to_string()),
    ];
    rows.extend(summary.replay.clone().map(|path| ("Recording", path)));
    console::print(table(
        &format!("Seed {} {ending} cycle {}", summary.seed, HumanCount(summary.cycles.0)),
        &rows,
    ))
}

pub fn table(title: &str, rows: &[(&str, String)]) -> String {
    rows.iter().fold(title.into(), |text, (label, value)| format!("{text}\n  {label:<11}{value}"))
}

/// From the count of each species, by name.
pub fn population(species: &Map<String, Value>) -> String {
    let living =
        species.iter().filter_map(|(name, count)| Some((name, count.as_u64().filter(|&count| count > 0)?)));
    let words = |(name, count): (&String, u64)| {
        let kind = Kind::ALL.iter().find(|kind| kind.key() == name);
        format!(
            "{} {}",
            HumanCount(count),
            kind.map_or(&**name, |it| if count == 1 { it.singular() } else { it.plural() })
        )
    };
    let counts: Vec<String> = living.map(words).collect();
    if counts.is_empty() { "nobody".into() } else { counts.join(", ") }
}

/// The clock that times the phases of a cycle.
pub fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// What `--debug` shows of a headless run.
pub fn debug(world: &Simulation, summary: &Summary) -> String {
    let cycles = summary.cycles.0 as f64;
    let phases: Vec<(String, String)> = (world.phase_times().into_iter())
        .filter(|_| cycles > 0.0)
        .map(|(phase, time)| {
            (format!("{phase:?}"), format!("{:9.2} µs a cycle", time.as_secs_f64() * 1e6 / cycles))
        })
        .collect();
    let mut rows: Vec<(&str, String)> =
        phases.iter().map(|(phase, time)| (phase.as_str(), time.clone())).collect();
    let speed = (cycles > 0.0).then(|| format!("{:9.0} cycles/s", cycles / summary.seconds));
    rows.push(("Speed", speed.unwrap_or("no cycle ran".into())));
    rows.extend(
        memory_stats::memory_stats()
            .map(|memory| ("Memory", HumanBytes(memory.physical_mem as u64).to_string())),
    );
    table(&format!("Debug, seed {}", summary.seed), &rows)
}

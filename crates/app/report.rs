//! Runs and worlds as text for a person.

use std::{
    sync::LazyLock,
    time::{Duration, Instant},
};

use indicatif::{HumanBytes, HumanCount};
use tidepool::{Kind, Population, Simulation};
use tidepool_lab::{Ended, Summary};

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
        ("Alive", population(summary.population)),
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

pub fn population(population: Population) -> String {
    let living = Kind::ALL.iter().map(|&kind| (kind, population.of(kind))).filter(|&(_, count)| count > 0);
    let counts: Vec<String> = living
        .map(|(kind, count)| {
            format!("{} {}", HumanCount(count), if count == 1 { kind.singular() } else { kind.plural() })
        })
        .collect();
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

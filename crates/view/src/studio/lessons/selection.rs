//! Selection: which of two strains is the fitter depends on their world.

use tidepool_art::Palette;
use tidepool_sim::{history::Row, settings::Value};

use super::{Evidence, Finding, Goal, Lesson, OTHERWISE, Strain, percent};
use crate::{
    graphs::{Lines, Rows},
    theme,
};

pub(super) static LESSON: Lesson = Lesson {
    title: "Selection",
    scene: "Blue Protozoa live on the water alone. Orange ones can also eat, but their larger tree costs \
        energy in every cycle.",
    question: "Which strain is the fitter?",
    guesses: &["Blue, which is cheaper to run", "Orange, which can do more", "It depends on their world"],
    scenario: include_str!("../../../lessons/selection.ron"),
    seed: 1,
    steps: &[
        ("Make a guess.", Goal::Guess),
        ("Click an orange one, and read its tree in the inspector.", Goal::Select(Strain::Orange)),
        ("Play 600 cycles. The dead rot at once, so there is no food.", Goal::Run(600)),
        ("Let the dead lie: set food decay to 0.", Goal::Set("food.decay", Value::Number(0.0))),
        ("Play 600 cycles more.", Goal::Run(600)),
    ],
    graphs,
    conclude,
};

fn graphs(rows: Rows, palette: Palette) -> Vec<Lines> {
    let line =
        |strain: Strain| (format!("{strain:?}"), strain.ink(), move |row: &Row| strain.share(&row.families));
    vec![Lines::new(
        "Share of the living, %",
        rows,
        [Strain::Blue, Strain::Orange].map(line),
        Some(100.0),
        palette,
    )]
}

/// Whether food lay about between two rows. Even where the dead rot at once, a row counts those of
/// its own cycle.
fn had_food(evidence: &Evidence, [first, last]: [&Row; 2]) -> bool {
    let cycles = last.cycle.since(first.cycle).max(1);
    evidence.mean("food", last.cycle, cycles) > 2.0 * (last.deaths - first.deaths) as f64 / cycles as f64
}

fn conclude(evidence: &Evidence) -> Finding {
    let rows = [&evidence.rows[0], evidence.at(evidence.turn), evidence.last()];
    let shares @ [start, turn, end] = rows.map(|row| Strain::Orange.share(&row.families));
    let fed = [[rows[0], rows[1]], [rows[1], rows[2]]].map(|stretch| had_food(evidence, stretch));
    // A change of a few points could be chance.
    let answer = match (turn - start, end - turn) {
        _ if fed != [false, true] => None,
        (..-10.0, 10.0..) => Some(2),
        (..-10.0, ..0.0) => Some(0),
        (10.0.., 0.0..) => Some(1),
        _ => None,
    };
    let ([start, turn, end], [_, then, last]) =
        (shares.map(percent), rows.map(|row| theme::count(row.cycle.0)));
    let [before, after] = fed.map(|fed| if fed { "With food" } else { "Without food" });
    let measured = format!(
        "{before}, orange went from {start} of the living to {turn} by cycle {then}. {after}, it went \
         on to {end} by cycle {last}."
    );
    let explanation = "No gene changed: one strain simply left more children. The larger tree was a burden \
        with nothing to eat, and a boon with food about. Fitness belongs to a genome and its world together.";
    Finding { answer, measured, explanation: if answer == Some(2) { explanation } else { OTHERWISE } }
}

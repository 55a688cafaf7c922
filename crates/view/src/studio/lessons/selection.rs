//! Selection: which of two strains is the fitter depends on their world.

use tidepool_art::Palette;
use tidepool_sim::{history::Row, settings::Value};

use super::{Evidence, Finding, Goal, Lesson, OTHERWISE, Strain, percent};
use crate::{graphs::Lines, theme};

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

fn graphs(columns: &[&Row], palette: Palette) -> Vec<Lines> {
    let line = |strain: Strain| {
        (format!("{strain:?}"), strain.ink(), columns.iter().map(|row| strain.share(&row.families)).collect())
    };
    vec![Lines::new(
        "Share of the living, %",
        columns,
        [Strain::Blue, Strain::Orange].map(line),
        Some(100.0),
        palette,
    )]
}

fn conclude(evidence: &Evidence) -> Finding {
    let rows = [&evidence.rows[0], evidence.at(evidence.turn), evidence.last()];
    let shares @ [start, turn, end] = rows.map(|row| Strain::Orange.share(&row.families));
    // A change of a few points could be chance.
    let answer = match (turn - start, end - turn) {
        (..-10.0, 10.0..) => Some(2),
        (..-10.0, ..0.0) => Some(0),
        (10.0.., 0.0..) => Some(1),
        _ => None,
    };
    let ([start, turn, end], [_, then, last]) =
        (shares.map(percent), rows.map(|row| theme::count(row.cycle.0)));
    let measured = format!(
        "Without food, orange went from {start} of the living to {turn} by cycle {then}. With food, it went \
         on to {end} by cycle {last}."
    );
    let explanation = "No gene changed: one strain simply left more children. The larger tree was a burden \
        with nothing to eat, and a boon with food about. Fitness belongs to a genome and its world together.";
    Finding { answer, measured, explanation: if answer == Some(2) { explanation } else { OTHERWISE } }
}

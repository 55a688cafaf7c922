//! Hunters and prey: a hunter changes even what it never eats.

use tidepool_art::Palette;
use tidepool_sim::history::Row;

use super::{Evidence, Finding, Goal, Lesson, OTHERWISE};
use crate::graphs::{Lines, Rows};

/// Hunters and prey rise and fall, so each is compared by its mean over this many cycles.
const BEFORE: u64 = 400;
const AFTER: u64 = 1_000;

pub(super) static LESSON: Lesson = Lesson {
    title: "Hunters and prey",
    scene: "Grazing Things have a meadow to themselves. You will let hunters in, which eat grazers and \
        never touch a plant.",
    question: "What will hunters do to the grass?",
    guesses: &["It will get shorter", "Nothing, as they do not eat it", "It will grow taller"],
    scenario: include_str!("../../../lessons/hunters.ron"),
    seed: 1,
    steps: &[
        ("Make a guess.", Goal::Guess),
        ("Play 600 cycles, and see how many grazers the meadow feeds.", Goal::Run(600)),
        ("Release some hunters among them.", Goal::Release("../specimens/stalker.ron", 10)),
        ("Play 1,600 cycles more, and watch both graphs.", Goal::Run(1_600)),
    ],
    graphs,
    conclude,
};

fn graphs(rows: Rows, palette: Palette) -> Vec<Lines> {
    let line = |(label, measure, colour): (&str, &'static str, _)| {
        (label.to_owned(), colour, move |row: &Row| row.value(measure).unwrap_or(f64::NAN))
    };
    let things = [("Grazers", "grazers", [110, 170, 230, 255]), ("Hunters", "hunters", [240, 100, 130, 255])];
    let grass = [("", "mean_stuff_energy", [96, 190, 90, 255])];
    vec![
        Lines::new("Things", rows, things.map(line), None, palette),
        Lines::new("Grass: energy in a plant", rows, grass.map(line), None, palette),
    ]
}

fn conclude(evidence: &Evidence) -> Finding {
    let means = |measure| {
        [evidence.mean(measure, evidence.turn, BEFORE), evidence.mean(measure, evidence.last().cycle, AFTER)]
    };
    let ([grazers, prey], [_, hunters], [short, tall]) =
        (means("grazers"), means("hunters"), means("mean_stuff_energy"));
    let answer = match tall / short {
        _ if hunters < 1.0 => None,
        1.1.. => Some(2),
        0.9..1.1 => Some(1),
        ..0.9 => Some(0),
        _ => None,
    };
    let [short, tall] = [short, tall].map(|it| if it.is_nan() { "no".into() } else { format!("{it:.1}") });
    let measured = format!(
        "Alone, about {grazers:.0} grazers kept each plant at {short} energy. In the last 1,000 cycles, \
         about {hunters:.0} hunters left {prey:.0} grazers, and a plant held {tall} energy."
    );
    let explanation = "Hunters keep the grazers below what the meadow could feed, so each plant has longer \
        to regrow. An effect that runs down a food chain like this is called a trophic cascade. \
        Look at the waves too: hunters thrive after grazers do, eat too many, and starve.";
    let expected = answer == Some(2) && prey >= 1.0;
    Finding { answer, measured, explanation: if expected { explanation } else { OTHERWISE } }
}

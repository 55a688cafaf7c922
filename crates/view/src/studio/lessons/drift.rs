//! Drift: chance alone decides between equals, and the sooner the fewer they are.

use tidepool_art::Palette;
use tidepool_sim::history::Row;

use super::{Evidence, Finding, Goal, Lesson, OTHERWISE, Strain, percent};
use crate::{
    graphs::{Lines, Rows},
    theme,
};

/// The scenario founds each pond in turn, and then the lake.
const PONDS: u64 = 16;
const FOUNDERS_OF_A_POND: u64 = 16;
const LAKE: u64 = PONDS;

pub(super) static LESSON: Lesson = Lesson {
    title: "Drift",
    scene: "Blue and orange Protozoa differ in nothing but colour. Sixteen tiny ponds and one lake each \
        start with half of each.",
    question: "Where will one colour take over?",
    guesses: &["Nowhere, as neither is better", "In most of the ponds", "In the ponds and the lake alike"],
    scenario: include_str!("../../../lessons/drift.ron"),
    seed: 1,
    steps: &[
        ("Make a guess.", Goal::Guess),
        ("Click a blue one, and read its tree and traits in the inspector.", Goal::Select(Strain::Blue)),
        ("Click an orange one. It has the same.", Goal::Select(Strain::Orange)),
        ("Play 500 cycles, and watch the ponds on the left.", Goal::Run(500)),
        ("Play on to cycle 2,000. Does a lost colour ever come back?", Goal::Run(2_000)),
    ],
    graphs,
    conclude,
};

/// The percentage that is blue. Nobody crosses a wall, so a family lives where it was founded.
fn blue(row: &Row, water: u64) -> f64 {
    let home = |founder: u64| (founder.saturating_sub(1) / FOUNDERS_OF_A_POND).min(LAKE);
    Strain::Blue.share(row.families.iter().filter(|family| home(family.id.0) == water))
}

/// How many ponds have only blue, and how many only orange.
fn settled(row: &Row) -> [usize; 2] {
    [100.0, 0.0].map(|share| (0..PONDS).filter(|&pond| blue(row, pond) == share).count())
}

fn graphs(rows: Rows, palette: Palette) -> Vec<Lines> {
    let values = |water| move |row: &Row| blue(row, water);
    let ponds = (0..PONDS).map(|pond| (String::new(), palette.distinct(pond as usize), values(pond)));
    let lake = [(String::new(), Strain::Blue.ink(), values(LAKE))];
    vec![
        Lines::new("Blue in each pond, %", rows, ponds, Some(100.0), palette),
        Lines::new("Blue in the lake, %", rows, lake, Some(100.0), palette),
    ]
}

fn conclude(evidence: &Evidence) -> Finding {
    let last = evidence.last();
    let ([blue_ponds, orange_ponds], lake) = (settled(last), blue(last, LAKE));
    let ponds = blue_ponds + orange_ponds;
    let answer = match (ponds as u64, lake > 0.0 && lake < 100.0) {
        (0, true) => Some(0),
        (ponds, mixed) if ponds > PONDS / 2 && !lake.is_nan() => Some(if mixed { 1 } else { 2 }),
        _ => None,
    };
    let measured = format!(
        "By cycle {}, {ponds} of the {PONDS} ponds had one colour left: {blue_ponds} blue and {orange_ponds} \
         orange. In the lake, blue went from {} to {}.",
        theme::count(last.cycle.0),
        percent(blue(&evidence.rows[0], LAKE)),
        percent(lake)
    );
    let explanation = "Neither colour was better, so either could win. Who dies and who fills the gap is \
        luck. Among hundreds that evens out, but among sixteen a run of it ends a colour for good.";
    Finding { answer, measured, explanation: if answer == Some(1) { explanation } else { OTHERWISE } }
}

//! The page of a class: every student's run on the same graphs.

use serde_json::Value;

use super::{
    html::{self, Html, html},
    plot::Plot,
};
use crate::lesson::{Class, Graded, Lesson, Line};

pub fn of_class(class: &Class) -> String {
    let files = class.skipped.iter().map(|(file, cause)| vec![file.clone(), cause.clone()]);
    let skipped = html::section(
        "Skipped files",
        "These are in none of the figures.",
        html::table(&["File", "Why"], files),
    );
    let skipped = if class.skipped.is_empty() { Html::default() } else { skipped };
    let Some(lesson) = &class.lesson else { return html::page("No results", skipped) };
    let (heads, rows) = class.gradebook();
    let cell = |value: Value| match value {
        Value::Null => String::new(),
        Value::Bool(yes) => if yes { "yes" } else { "no" }.into(),
        Value::String(text) => text,
        other => other.to_string(),
    };
    let students = html::table(
        &Vec::from_iter(heads.iter().map(String::as_str)),
        rows.into_iter().map(|row| row.into_iter().map(cell).collect()),
    );
    let graphs = lesson
        .graphs
        .iter()
        .flat_map(|graph| graph.lines.iter().map(|line| figure(class, &graph.title, line, graph.top)));
    let checked = format!(
        "{} results, each checked by running it again from its seed and its edits.",
        class.graded.len()
    );
    let sections = [
        html::section(&lesson.question, &checked, tally(lesson, &class.graded)),
        html::section(
            "Everybody's runs",
            "Each line is one student's. They differ by chance, and by what each did.",
            html::grid(graphs),
        ),
        html::section(
            "Students",
            "The gradebook has the same columns.",
            html!("<div style=\"overflow-x:auto\">{}</div>", students),
        ),
        skipped,
    ];
    html::page(&format!("{}: the class's results", lesson.title), sections.into_iter().collect())
}

fn tally(lesson: &Lesson, graded: &[Graded]) -> Html {
    let count = |counts: &dyn Fn(&Graded) -> bool| graded.iter().filter(|it| counts(it)).count().to_string();
    if lesson.puzzle.is_some() {
        let row =
            |(label, solved): (&str, bool)| vec![label.into(), count(&|it| it.finding.is_expected == solved)];
        return html::table(&["", "Students"], [("Solved", true), ("Not solved", false)].map(row));
    }
    let answers =
        lesson.guesses.iter().enumerate().map(|(at, text)| (Some(at), &**text)).chain([(None, "Left open")]);
    let row = |(guess, text): (Option<usize>, &str)| {
        vec![text.into(), count(&|it| it.submission.guess() == guess), count(&|it| it.finding.guess == guess)]
    };
    html::table(&["Answer", "Guessed it", "Found it"], answers.map(row))
}

fn figure(class: &Class, title: &str, line: &Line, top: Option<f64>) -> Html {
    /// A page of 200 students stays small with this many points to a line.
    const POINTS: usize = 120;
    let points = |it: &Graded| {
        let readings =
            it.readings.iter().step_by(it.readings.len().div_ceil(POINTS).max(1)).chain(it.readings.last());
        Vec::from_iter(readings.map(|reading| [reading.cycle.0 as f64, line.value(reading)]))
    };
    let runs = Vec::from_iter(class.graded.iter().map(points));
    let all = || runs.iter().flatten();
    let last = all().map(|it| it[0]).fold(0.0, f64::max);
    let mut plot = Plot::new([520.0, 260.0], [0.0, last], all().map(|it| it[1]).chain([0.0]).chain(top));
    let [red, green, blue, _] = line.colour;
    let opacity = (255.0 / (runs.len() as f64).sqrt().max(1.0)).max(40.0) as u8;
    runs.iter().for_each(|run| plot.line(run.iter().copied(), [red, green, blue, opacity]));
    html::figure(title, &line.label, plot.over_time())
}

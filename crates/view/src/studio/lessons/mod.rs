//! Guided lessons. Each is an ordinary world with a fixed seed, beside a panel that follows it.

mod course;
mod drift;
mod hunters;
mod panel;
mod selection;
#[cfg(test)]
mod tests;

use std::{io, sync::Arc};

pub(super) use panel::LessonsPanel;
use tidepool_art::{Palette, Rgba};
use tidepool_sim::{
    Cycle, Settings, SettingsError, Simulation,
    genome::GenomeFile,
    history::Row,
    organism::{Colour, Family},
    settings::{Loader, Value},
};

use crate::graphs::{Lines, Rows};

static LESSONS: [&Lesson; 3] = [&selection::LESSON, &drift::LESSON, &hunters::LESSON];

/// The genomes that lessons name, by their paths from the folder of the scenarios.
const GENOMES: [(&str, &str); 5] = [
    ("blue-plain.ron", include_str!("../../../lessons/blue-plain.ron")),
    ("orange-plain.ron", include_str!("../../../lessons/orange-plain.ron")),
    ("orange-scavenger.ron", include_str!("../../../lessons/orange-scavenger.ron")),
    ("../specimens/wader.ron", include_str!("../../../specimens/wader.ron")),
    ("../specimens/stalker.ron", include_str!("../../../specimens/stalker.ron")),
];

struct Lesson {
    title: &'static str,
    /// What is in its world.
    scene: &'static str,
    question: &'static str,
    guesses: &'static [&'static str],
    /// A settings file.
    scenario: &'static str,
    seed: u64,
    steps: &'static [(&'static str, Goal)],
    graphs: fn(Rows, Palette) -> Vec<Lines>,
    conclude: fn(&Evidence) -> Finding,
}

/// What the player must do to finish a step.
#[derive(Clone, Copy)]
enum Goal {
    Guess,
    Select(Strain),
    /// Play this many cycles on from the last edit that a step asked for, or else from the start.
    Run(u64),
    Set(&'static str, Value),
    /// Place organisms with one of the [`GENOMES`]. The lesson offers to place this many.
    Release(&'static str, u32),
}

/// The history of a finished lesson.
struct Evidence<'a> {
    /// Up to the end of its last step. There is at least one.
    rows: &'a [Row],
    /// The last cycle before the player's edit, or 0.
    turn: Cycle,
}

/// What one run showed, which is not what the lesson expects if the player has meddled enough.
struct Finding {
    /// The guess that it bears out, if any.
    answer: Option<usize>,
    measured: String,
    explanation: &'static str,
}

const OTHERWISE: &str = "That is not how it goes by the steps alone: other edits, or their timing, have had \
    their say. Restart to compare.";

/// The lessons' Protozoa are of two colours, which never mutate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Strain {
    Blue,
    Orange,
}

impl Strain {
    fn of(colour: Colour) -> Self {
        if colour.hue > 140.0 { Self::Blue } else { Self::Orange }
    }

    fn ink(self) -> Rgba {
        if self == Self::Blue { [70, 160, 240, 255] } else { [240, 130, 40, 255] }
    }

    /// Its percentage of the living in `families`. NaN if there are none.
    fn share<'a>(self, families: impl IntoIterator<Item = &'a Family>) -> f64 {
        let [own, all] = families.into_iter().fold([0.0; 2], |[own, all], family| {
            let living = f64::from(family.living);
            [own + if Self::of(family.colour) == self { living } else { 0.0 }, all + living]
        });
        100.0 * own / all
    }
}

fn percent(share: f64) -> String {
    if share.is_nan() { "none".into() } else { format!("{share:.0}%") }
}

fn genome_text(path: &str) -> io::Result<Vec<u8>> {
    let found = GENOMES.iter().find(|(known, _)| *known == path);
    found.map(|(_, text)| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
}

fn genome_file(path: &str) -> Option<GenomeFile> {
    GenomeFile::read(path, &genome_text(path).ok()?).ok()
}

impl Lesson {
    fn settings(&self) -> Result<Settings, SettingsError> {
        let loader = Loader::file_among(&[], self.title, self.scenario.as_bytes(), Arc::new(genome_text));
        Ok(loader?.finish()?.settings)
    }

    /// Its last cycle, for a player who edits as soon as asked.
    fn length(&self) -> Cycle {
        let (_, end) = self.steps.iter().fold((0, 0), |(turn, end), (_, goal)| match goal {
            Goal::Run(cycles) => (turn, turn + cycles),
            _ => (end, end),
        });
        Cycle(end)
    }

    /// So a lesson goes on in its recording, and after the page is loaded again.
    fn of(world: &Simulation) -> Option<&'static Self> {
        let is_its = |lesson: &&Self| {
            lesson.seed == world.seed() && lesson.settings().is_ok_and(|own| own == *world.initial_settings())
        };
        LESSONS.into_iter().find(is_its)
    }
}

/// Where a new world should pause, if it is a lesson's. A scenario finishes its scene in cycle 1.
pub(crate) fn first_halt(world: &Simulation) -> Option<Cycle> {
    Lesson::of(world).map(|_| Cycle(1))
}

impl Evidence<'_> {
    /// The last row that is not after `cycle`.
    fn at(&self, cycle: Cycle) -> &Row {
        self.rows.iter().rfind(|row| row.cycle <= cycle).unwrap_or(&self.rows[0])
    }

    fn last(&self) -> &Row {
        &self.rows[self.rows.len() - 1]
    }

    /// Of a measure, over the rows of the `cycles` that lead up to `end`. NaN if none has it.
    fn mean(&self, measure: &str, end: Cycle, cycles: u64) -> f64 {
        let end = self.at(end).cycle;
        let rows = self.rows.iter().filter(|row| row.cycle <= end && end.since(row.cycle) < cycles);
        let values = Vec::from_iter(rows.filter_map(|row| row.value(measure)));
        values.iter().sum::<f64>() / values.len() as f64
    }
}

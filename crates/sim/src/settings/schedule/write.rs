//! A schedule as text that loads again unchanged.

use super::{FOUNDERS, INTERVENTIONS, Schedule, read::GROUNDS};
use crate::{
    Cycle,
    edit::{Area, Brush, Edit, Founder},
    genome::GenomeFile,
    settings::Text,
    world::Cell,
};

impl Schedule {
    /// The lists that have anything in them, each with its key.
    pub(in crate::settings) fn lists(&self) -> Vec<(&'static str, Text)> {
        let founders = self.founders.iter().map(|placing| edit(None, placing));
        let timed = self.script.interventions().iter().map(|it| edit(Some(it.cycle), &it.edit));
        let lists: [(&str, Vec<Text>); 2] =
            [(FOUNDERS, founders.collect()), (INTERVENTIONS, timed.collect())];
        lists
            .into_iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(key, list)| (key, Text::List(list)))
            .collect()
    }
}

/// Founders have no cycle, and need name no brush.
pub(super) fn edit(cycle: Option<Cycle>, edit: &Edit) -> Text {
    let text = cycle.into_iter().fold(Text::group(), |text, cycle| text.with("cycle", Text::plain(cycle)));
    match edit {
        Edit::Set(changes) => {
            // Of two changes to one key, the later counts.
            let last = |&(at, (key, _)): &(usize, &(String, _))| {
                changes[at + 1..].iter().all(|(other, _)| other != key)
            };
            let changes = changes.iter().enumerate().filter(last);
            changes.fold(text, |text, (_, (key, value))| text.with(&format!("set.{key}"), Text::plain(value)))
        }
        Edit::Paint { brush, area, share } => {
            let text = cycle.iter().fold(text, |text, _| text.with("brush", Text::quoted(name(brush))));
            let text = if *share == 1.0 { text } else { text.with("share", Text::number(share)) };
            with_brush(with_area(text, area), brush)
        }
    }
}

fn name(brush: &Brush) -> &'static str {
    match brush {
        Brush::Food => "food",
        Brush::Wall => "wall",
        Brush::Ph(_) => "ph",
        Brush::Gack(ground) => GROUNDS[*ground as usize].0,
        Brush::Stuff => "stuff",
        Brush::Erase => "erase",
        Brush::Kill(_) | Brush::KillSpecies(_) => "kill",
        Brush::Mutate(_) | Brush::MutateSpecies(_) => "mutate",
        Brush::Place { .. } => "place",
    }
}

fn with_brush(text: Text, brush: &Brush) -> Text {
    match brush {
        Brush::Ph(ph) => text.with("ph", Text::number(ph)),
        Brush::Kill(Some(kind)) | Brush::Mutate(Some(kind)) => text.with("kind", Text::quoted(kind.key())),
        Brush::KillSpecies(name) | Brush::MutateSpecies(name) => text.with("species", Text::quoted(name)),
        Brush::Place { founder, count } => {
            let text = text.with("count", Text::plain(count));
            let text = match founder {
                Founder::Random(kind) => text.with("kind", Text::quoted(kind.key())),
                Founder::Of(_) => text,
                Founder::OfSpecies { species, .. } => text.with("species", Text::quoted(species)),
            };
            founder
                .genome()
                .iter()
                .fold(text, |text, &it| text.with("genome", GenomeFile::new("", it.clone()).text()))
        }
        _ => text,
    }
}

fn with_area(text: Text, area: &Area) -> Text {
    let cells =
        |cells: &[Cell]| Text::row(cells.iter().map(|cell| Text::row([cell.x, cell.y].map(Text::plain))));
    match area {
        Area::Stroke { path, radius } => text.with("path", cells(path)).with("radius", Text::plain(radius)),
        Area::Rectangle(corners) => text.with("rectangle", cells(corners)),
        Area::Everywhere => text,
    }
}

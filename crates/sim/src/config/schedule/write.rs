//! A schedule as text that loads again unchanged.

use super::{FOUNDERS, INTERVENTIONS, ZONE, read::GROUNDS};
use crate::{
    Cycle,
    document::Text,
    genome::GenomeFile,
    quantities::Cell,
    settings::{
        Schedule,
        edits::{Area, Brush, Chosen, Edit, Founder, Rank, Treatment},
    },
};

impl Schedule {
    /// The lists that have anything in them, each with its key.
    pub(in crate::config) fn lists(&self) -> Vec<(&'static str, Text)> {
        let founders = self.founders.iter().map(|placing| edit(None, placing));
        let zone = self.zone.iter().map(|area| with_area(Text::group(), area));
        let mut repeats = self.repeats.iter().peekable();
        let timed = self.script.interventions().iter().map(|it| {
            let (text, repeat) =
                (edit(Some(it.cycle), &it.edit), repeats.next_if(|repeat| repeat.first == *it));
            let text = repeat.iter().fold(text, |text, repeat| text.with("every", Text::plain(repeat.every)));
            repeat
                .and_then(|repeat| repeat.until)
                .into_iter()
                .fold(text, |text, last| text.with("until", Text::plain(last)))
        });
        let lists: [(&str, Vec<Text>); 3] =
            [(FOUNDERS, founders.collect()), (ZONE, zone.collect()), (INTERVENTIONS, timed.collect())];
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
            with_brush(with_area(with_share(text, *share), area), brush)
        }
        Edit::Treat { chosen, treatment } => with_chosen(with_treatment(text, treatment), chosen),
        Edit::Write { field, runs } => {
            let runs = runs.iter().map(|(count, value)| Text::row([Text::plain(count), Text::number(value)]));
            text.with("brush", Text::quoted("write"))
                .with("field", Text::quoted(field.name()))
                .with("values", Text::row(runs))
        }
        Edit::Reseed(seed) => text.with("seed", Text::quoted(&seed.to_string())),
    }
}

fn with_share(text: Text, share: f32) -> Text {
    if share == 1.0 { text } else { text.with("share", Text::number(share)) }
}

fn with_treatment(text: Text, treatment: &Treatment) -> Text {
    let brush = |name: &str| text.with("brush", Text::quoted(name));
    match treatment {
        Treatment::Kill => brush("kill"),
        Treatment::Mutate => brush("mutate"),
        Treatment::Feed(meal) => brush("feed").with("energy", Text::number(meal)),
        Treatment::Breed(count) => brush("breed").with("count", Text::plain(count)),
        Treatment::Blind(sense) => brush("blind").with("sense", Text::quoted(sense)),
        Treatment::Cut { from, to } => {
            brush("cut").with("from", Text::quoted(from)).with("to", Text::quoted(to))
        }
    }
}

fn with_chosen(text: Text, Chosen { area, kind, species, ids, ranges, rank, share }: &Chosen) -> Text {
    let rank = match rank {
        Rank::Random => None,
        Rank::Lowest(name) => Some(("lowest".into(), Text::quoted(name))),
        Rank::Highest(name) => Some(("highest".into(), Text::quoted(name))),
    };
    let keys: [Option<(String, Text)>; 4] = [
        kind.map(|kind| ("kind".into(), Text::quoted(kind.key()))),
        species.as_ref().map(|name| ("species".into(), Text::quoted(name))),
        ids.as_ref().map(|ids| ("organisms".into(), Text::row(ids.iter().map(Text::plain)))),
        rank,
    ];
    let ranges =
        ranges.iter().map(|(name, range)| (format!("where.{name}"), Text::row(range.map(Text::number))));
    let text = with_area(with_share(text, *share), area);
    keys.into_iter().flatten().chain(ranges).fold(text, |text, (key, value)| text.with(&key, value))
}

fn name(brush: &Brush) -> &'static str {
    match brush {
        Brush::Food => "food",
        Brush::Wall => "wall",
        Brush::Ph(_) => "ph",
        Brush::Gack(ground) => GROUNDS[*ground as usize].0,
        Brush::Stuff => "stuff",
        Brush::Erase => "erase",
        Brush::Zone(true) => "zone",
        Brush::Zone(false) => "no_zone",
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
                Founder::Strain { name, species, .. } => {
                    text.with("strain", Text::quoted(name)).with("species", Text::quoted(species))
                }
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
        Area::Rows(rows) => {
            text.with("rows", Text::row(rows.iter().map(|row| Text::row(row.map(Text::plain)))))
        }
        Area::Everywhere => text,
    }
}

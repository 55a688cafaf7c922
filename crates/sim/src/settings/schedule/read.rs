//! A schedule from the lists in a settings file.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use super::{FOUNDERS, Files, Schedule};
use crate::{
    Cycle, Kind,
    edit::{Area, Brush, Edit, Founder, Script},
    genome::{Genome, GenomeFile},
    settings::{Form, Loader, SettingsError, Written, excerpt, same_name},
    world::{Cell, gack::Ground},
};

/// The brushes that lay each [`Ground`], in its order.
pub(super) const GROUNDS: [(&str, Ground); 4] = [
    ("no_gack", Ground::Plain),
    ("wet_gack", Ground::Wet),
    ("dry_gack", Ground::Dry),
    ("bad_gack", Ground::Bad),
];
const BRUSHES: &str =
    "food, wall, ph, wet_gack, dry_gack, bad_gack, no_gack, stuff, erase, kill, mutate, place";

/// Of all the genome files that one list names.
const MAX_NAMED_BYTES: usize = 32 << 20;

type Read<T> = Result<T, SettingsError>;

impl Schedule {
    /// Replaces the list `key` with what is `written`.
    pub(in crate::settings) fn read(&mut self, key: &str, written: &Written, loader: &Loader) -> Read<()> {
        let founding = key.eq_ignore_ascii_case(FOUNDERS);
        let hint =
            if founding { "; a count of random founders is a key such as `protozoa.founders`" } else { "" };
        let items = written.list().map_err(|cause| SettingsError::new(key, cause + hint))?;
        match founding {
            true => (self.founders, self.text_bytes[0]) = Default::default(),
            false => (self.script, self.text_bytes[1]) = (Script::default(), 0),
        }
        let files = rationed(loader.files().clone());
        items.iter().enumerate().try_for_each(|(at, item)| {
            self.read_item(founding, item, loader, &files)
                .map_err(|error| error.under(&format!("{key}[{at}]")))
        })
    }

    fn read_item(&mut self, founding: bool, item: &Written, loader: &Loader, files: &Files) -> Read<()> {
        let Written::Group(entries) = item else {
            return Err(SettingsError::new("", format!("expected a group of keys, but found {item}")));
        };
        let mut form = Form::new(entries.clone());
        if founding {
            let edit = Edit::paint(place(&mut form, loader, files)?, area(&mut form)?);
            return form.finish().and_then(|()| self.found(edit));
        }
        let cycle = form.need("cycle", |written| written.whole(1, Cycle::LIMIT.0 - 1))?;
        let edit = edit(&mut form, loader, files)?;
        form.finish().and_then(|()| self.add(Cycle(cycle), edit))
    }
}

fn rationed(files: Files) -> Files {
    let read = AtomicUsize::new(0);
    Arc::new(move |path| {
        let bytes = files(path)?;
        if read.fetch_add(bytes.len(), Ordering::Relaxed) + bytes.len() > MAX_NAMED_BYTES {
            let limit = MAX_NAMED_BYTES >> 20;
            return Err(io::Error::other(format!("the files of one list are over the limit of {limit} MiB")));
        }
        Ok(bytes)
    })
}

fn edit(form: &mut Form, loader: &Loader, files: &Files) -> Read<Edit> {
    let changes = form.take_group("set");
    if changes.is_empty() {
        let name = form.need("brush", Written::text)?;
        let share = form.take("share", Written::number)?.unwrap_or(1.0) as f32;
        return Ok(Edit::Paint { brush: brush(&name, form, loader, files)?, area: area(form)?, share });
    }
    let change = |(key, value): &(String, Written)| {
        Ok((key.to_ascii_lowercase(), loader.convert(key, &format!("set.{key}"), value)?))
    };
    let mut changes: Vec<_> = changes.iter().map(change).collect::<Read<_>>()?;
    // Text groups them by key, and must load again as the same edit.
    changes.sort_by(|a, b| a.0.cmp(&b.0));
    match changes.array_windows().find(|[a, b]| a.0 == b.0) {
        Some([(key, _), _]) => Err(SettingsError::new(&format!("set.{key}"), "it is given twice")),
        None => Ok(Edit::Set(changes)),
    }
}

fn brush(name: &str, form: &mut Form, loader: &Loader, files: &Files) -> Read<Brush> {
    Ok(match BRUSHES.split(", ").find(|known| same_name(known, name)).unwrap_or_default() {
        "food" => Brush::Food,
        "wall" => Brush::Wall,
        "ph" => Brush::Ph(form.need("ph", Written::number)? as f32),
        "stuff" => Brush::Stuff,
        "erase" => Brush::Erase,
        "kill" => match whom(form, loader)? {
            (kind, None) => Brush::Kill(kind),
            (_, Some(species)) => Brush::KillSpecies(species),
        },
        "mutate" => match whom(form, loader)? {
            (kind, None) => Brush::Mutate(kind),
            (_, Some(species)) => Brush::MutateSpecies(species),
        },
        "place" => place(form, loader, files)?,
        other => Brush::Gack(GROUNDS.iter().find(|(known, _)| *known == other).map(|it| it.1).ok_or_else(
            || {
                SettingsError::new(
                    "brush",
                    format!("there is no brush \"{}\"; the brushes are {BRUSHES}", excerpt(name)),
                )
            },
        )?),
    })
}

fn place(form: &mut Form, loader: &Loader, files: &Files) -> Read<Brush> {
    let count = form.take("count", |written| written.whole(0, Brush::MAX_PLACED.into()))?.unwrap_or(1) as u32;
    let founder = match (genome(form, files)?, whom(form, loader)?) {
        (Some(genome), (Some(kind), species)) if genome.kind() != kind => {
            let cause = format!("the genome is that of a {}", genome.kind().singular());
            return Err(SettingsError::new(if species.is_some() { "species" } else { "kind" }, cause));
        }
        (genome, (Some(kind), Some(species))) => Founder::OfSpecies { species, kind, genome },
        (Some(genome), _) => Founder::Of(genome),
        (None, (Some(kind), _)) => Founder::Random(kind),
        (None, (None, _)) => {
            let cause = "it is missing; give one, or a `kind` or a `species` for random ones";
            return Err(SettingsError::new("genome", cause));
        }
    };
    Ok(Brush::Place { founder, count })
}

/// The `kind` that an edit is for, and the name of its `species`, which implies one.
fn whom(form: &mut Form, loader: &Loader) -> Read<(Option<Kind>, Option<String>)> {
    let (kind, table) = (form.take("kind", Written::kind)?, loader.species());
    match form.take("species", |written| table.find(&written.text()?))? {
        Some(species) if kind.is_some_and(|kind| kind != species.kind()) => Err(SettingsError::new(
            "kind",
            format!("{} are {}", table.name(species), species.kind().plural()),
        )),
        Some(species) => Ok((Some(species.kind()), Some(table.name(species).into()))),
        None => Ok((kind, None)),
    }
}

/// It is written out in place, or named by the path of its file.
fn genome(form: &mut Form, files: &Files) -> Read<Option<Genome>> {
    let inline = form.take_group("genome");
    if !inline.is_empty() {
        return GenomeFile::of_form(Form::new(inline))
            .map(|file| Some(file.genome))
            .map_err(|error| error.under("genome"));
    }
    form.take("genome", |written| {
        let path = written.text()?;
        // A `\n` or a `\t` in a path from Windows has become a control character.
        let has_backslash = path.contains(|mark: char| mark == '\\' || mark.is_control());
        let advice = if has_backslash { "; write `/` between folders" } else { "" };
        let bytes =
            files(&path).map_err(|error| format!("cannot read \"{}\": {error}{advice}", excerpt(&path)))?;
        GenomeFile::read(&excerpt(&path), &bytes).map(|file| file.genome).map_err(|error| error.to_string())
    })
}

fn area(form: &mut Form) -> Read<Area> {
    let corners =
        |written: &Written| <[Cell; 2]>::try_from(cells(written)?).map_err(|_| "expected two corners".into());
    let radius = form.take("radius", |written| written.whole(0, Area::MAX_RADIUS.into()))?;
    match (form.take("path", cells)?, form.take("rectangle", corners)?) {
        (Some(_), Some(_)) => Err(SettingsError::new("path", "give either it or `rectangle`")),
        (Some(path), None) => Ok(Area::Stroke { path, radius: radius.unwrap_or(0) as u8 }),
        (None, _) if radius.is_some() => Err(SettingsError::new("radius", "it needs a `path`")),
        (None, corners) => Ok(corners.map_or(Area::Everywhere, Area::Rectangle)),
    }
}

fn cells(written: &Written) -> Result<Vec<Cell>, String> {
    let along = |written: &Written| written.whole(0, u16::MAX.into()).map(|whole| whole as u16);
    let cell = |written: &Written| match written.list() {
        Ok([x, y]) => Ok(Cell { x: along(x)?, y: along(y)? }),
        _ => Err("expected a list of cells, such as [[10, 0], [10, 50]]".into()),
    };
    written.list()?.iter().map(cell).collect()
}

//! A schedule from the lists in a settings file.

use std::{
    io,
    num::NonZeroU32,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use super::{FOUNDERS, Files, ZONE};
use crate::{
    Cycle, Kind, OrganismId, SettingsError,
    config::load::Loader,
    document::{Form, Written, excerpt, same_name},
    genome::GenomeFile,
    organism::Blindness,
    quantities::{Cell, Ground},
    settings::{
        Schedule,
        edits::{Area, Brush, Chosen, Edit, Field, Founder, Rank, Script, Treatment},
    },
};

/// The brushes that lay each [`Ground`], in its order.
pub(super) const GROUNDS: [(&str, Ground); 4] = [
    ("no_gack", Ground::Plain),
    ("wet_gack", Ground::Wet),
    ("dry_gack", Ground::Dry),
    ("bad_gack", Ground::Bad),
];
const BRUSHES: &str = "food, wall, ph, wet_gack, dry_gack, bad_gack, no_gack, stuff, erase, kill, mutate, place, zone, no_zone, feed, breed, blind, cut, write";

/// Of all the genome files that one list names.
const MAX_NAMED_BYTES: usize = 32 << 20;

type Read<T> = Result<T, SettingsError>;

impl Schedule {
    /// Replaces the list `key` with what is `written`.
    pub(in crate::config) fn read(&mut self, key: &str, written: &Written, loader: &Loader) -> Read<()> {
        let founding = key.eq_ignore_ascii_case(FOUNDERS);
        let hint =
            if founding { "; a count of random founders is a key such as `protozoa.founders`" } else { "" };
        let items = written.list().map_err(|cause| SettingsError::new(key, cause + hint))?;
        if founding {
            (self.founders, self.text_bytes[0]) = Default::default();
        } else if key == ZONE {
            (self.zone, self.text_bytes[2]) = Default::default();
        } else {
            (self.script, self.repeats, self.text_bytes[1]) = (Script::default(), Arc::default(), 0);
        }
        let files = rationed(loader.files().clone());
        items.iter().enumerate().try_for_each(|(at, item)| {
            self.read_item(key, item, loader, &files).map_err(|error| error.under(&format!("{key}[{at}]")))
        })
    }

    fn read_item(&mut self, list: &str, item: &Written, loader: &Loader, files: &Files) -> Read<()> {
        let Written::Group(entries) = item else {
            return Err(SettingsError::new("", format!("expected a group of keys, but found {item}")));
        };
        let mut form = Form::new(entries.clone());
        if list == ZONE {
            let area = area(&mut form)?;
            return form.finish().and_then(|()| self.add_to_zone(area));
        } else if list == FOUNDERS {
            let edit = Edit::paint(place(&mut form, loader, files)?, area(&mut form)?);
            return form.finish().and_then(|()| self.found(edit));
        }
        let a_cycle = |written: &Written| written.whole(1, Cycle::LIMIT.0 - 1).map(Cycle);
        let every = form
            .take("every", |written| written.whole(1, u32::MAX.into()))?
            .and_then(|it| NonZeroU32::new(it as u32));
        let cycle = match every {
            Some(every) => form.take("cycle", a_cycle)?.unwrap_or(Cycle(every.get().into())),
            None => form.need("cycle", a_cycle)?,
        };
        let (until, edit) = (form.take("until", a_cycle)?, edit(&mut form, loader, files)?);
        form.finish()?;
        match every {
            Some(every) => self.repeat(cycle, every, until, edit),
            None if until.is_some() => Err(SettingsError::new("until", "it needs `every`")),
            None => self.add(cycle, edit),
        }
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

pub(in crate::config) fn edit(form: &mut Form, loader: &Loader, files: &Files) -> Read<Edit> {
    let changes = form.take_group("set");
    if changes.is_empty() {
        return match form.take("seed", |written| written.whole(0, u64::MAX))? {
            Some(seed) => Ok(Edit::Reseed(seed)),
            None => stroke(form, loader, files),
        };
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

fn stroke(form: &mut Form, loader: &Loader, files: &Files) -> Read<Edit> {
    let typed = form.need("brush", Written::text)?;
    let name = BRUSHES.split(", ").find(|known| same_name(known, &typed)).ok_or_else(|| {
        SettingsError::new(
            "brush",
            format!("there is no brush \"{}\"; the brushes are {BRUSHES}", excerpt(&typed)),
        )
    })?;
    if name == "write" {
        return write(form);
    }
    let share = form.take("share", Written::number)?.unwrap_or(1.0) as f32;
    if let Some(treatment) = treatment(name, form)? {
        return Ok(plainest(chosen(form, loader, share)?, treatment));
    }
    let brush = match name {
        "food" => Brush::Food,
        "wall" => Brush::Wall,
        "ph" => Brush::Ph(form.need("ph", Written::number)? as f32),
        "stuff" => Brush::Stuff,
        "erase" => Brush::Erase,
        "zone" | "no_zone" => Brush::Zone(name == "zone"),
        "place" => place(form, loader, files)?,
        _ => Brush::Gack(GROUNDS.iter().find(|(known, _)| *known == name).map_or(Ground::Plain, |it| it.1)),
    };
    Ok(Edit::Paint { brush, area: area(form)?, share })
}

fn treatment(name: &str, form: &mut Form) -> Read<Option<Treatment>> {
    Ok(Some(match name {
        "kill" => Treatment::Kill,
        "mutate" => Treatment::Mutate,
        "feed" => Treatment::Feed(form.need("energy", Written::number)?),
        "breed" => Treatment::Breed(count(form)?),
        "blind" => {
            let sense =
                |written: &Written| written.text().and_then(|name| Blindness::new(&name).map(|_| name));
            Treatment::Blind(form.take("sense", sense)?.unwrap_or("sight".into()))
        }
        "cut" => {
            Treatment::Cut { from: form.need("from", Written::text)?, to: form.need("to", Written::text)? }
        }
        _ => return Ok(None),
    }))
}

fn chosen(form: &mut Form, loader: &Loader, share: f32) -> Read<Chosen> {
    let (kind, species) = whom(form, loader)?;
    let id = |written: &Written| written.whole(1, u64::MAX).map(OrganismId);
    let ids = form.take("organisms", |written| written.list()?.iter().map(id).collect())?;
    let range = |(name, written): (String, Written)| {
        let range = match written.list() {
            Ok([low, high]) => low.number().and_then(|low| Ok([low, high.number()?])),
            _ => Err(format!("expected the least and the most, such as [0.5, 2], but found {written}")),
        };
        let range = range.map_err(|cause| SettingsError::new(&format!("where.{name}"), cause))?;
        Ok((name.to_ascii_lowercase(), range))
    };
    let ranges = form.take_group("where").into_iter().map(range).collect::<Read<_>>()?;
    let [lowest, highest] =
        ["lowest", "highest"].map(|key| form.take(key, |it| Ok(it.text()?.trim().to_ascii_lowercase())));
    let rank = match (lowest?, highest?) {
        (Some(_), Some(_)) => return Err(SettingsError::new("lowest", "give either it or `highest`")),
        (lowest, highest) => lowest.map(Rank::Lowest).or(highest.map(Rank::Highest)).unwrap_or(Rank::Random),
    };
    Ok(Chosen {
        area: area(form)?,
        kind: kind.filter(|_| species.is_none()),
        species,
        ids,
        ranges,
        rank,
        share,
    })
}

/// A brush, where one will do.
fn plainest(chosen: Chosen, treatment: Treatment) -> Edit {
    let is_by_place = chosen.ids.is_none() && chosen.ranges.is_empty() && chosen.rank == Rank::Random;
    let brush = match (&treatment, chosen.species.clone()) {
        (Treatment::Kill, species) if is_by_place => {
            species.map_or(Brush::Kill(chosen.kind), Brush::KillSpecies)
        }
        (Treatment::Mutate, species) if is_by_place => {
            species.map_or(Brush::Mutate(chosen.kind), Brush::MutateSpecies)
        }
        _ => return Edit::Treat { chosen, treatment },
    };
    Edit::Paint { brush, area: chosen.area, share: chosen.share }
}

fn write(form: &mut Form) -> Read<Edit> {
    let field = form.need("field", |written| {
        let known =
            Field::ALL.into_iter().find(|(_, name)| written.text().is_ok_and(|it| same_name(name, &it)));
        known.map(|it| it.0).ok_or_else(|| {
            format!("expected one of {}, but found {written}", Field::ALL.map(|it| it.1).join(", "))
        })
    })?;
    let runs = form.need_list("values", |written| match written.list() {
        Ok([count, value]) => Ok((count.whole(1, u32::MAX.into())? as u32, value.number()? as f32)),
        _ => written.number().map(|value| (1, value as f32)),
    })?;
    Ok(Edit::Write { field, runs: runs.into() })
}

fn count(form: &mut Form) -> Read<u32> {
    Ok(form.take("count", |written| written.whole(0, Brush::MAX_PLACED.into()))?.unwrap_or(1) as u32)
}

fn place(form: &mut Form, loader: &Loader, files: &Files) -> Read<Brush> {
    let (count, file) = (count(form)?, genome(form, files)?);
    let strain =
        form.take("strain", Written::text)?.or_else(|| Some(file.as_ref()?.name.clone())).unwrap_or_default();
    let founder = match (file.map(|file| file.genome), whom(form, loader)?) {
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
    Ok(Brush::Place { founder: founder.named(&strain), count })
}

/// The `kind` that an edit is for, and the name of its `species`, which implies one.
fn whom(form: &mut Form, loader: &Loader) -> Read<(Option<Kind>, Option<String>)> {
    let (kind, table) = (form.take("kind", Kind::read)?, loader.species());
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
fn genome(form: &mut Form, files: &Files) -> Read<Option<GenomeFile>> {
    let inline = form.take_group("genome");
    if !inline.is_empty() {
        return GenomeFile::of_form(Form::new(inline)).map(Some).map_err(|error| error.under("genome"));
    }
    form.take("genome", |written| {
        let path = written.text()?;
        // A `\n` or a `\t` in a path from Windows has become a control character.
        let has_backslash = path.contains(|mark: char| mark == '\\' || mark.is_control());
        let advice = if has_backslash { "; write `/` between folders" } else { "" };
        let bytes =
            files(&path).map_err(|error| format!("cannot read \"{}\": {error}{advice}", excerpt(&path)))?;
        GenomeFile::read(&excerpt(&path), &bytes).map_err(|error| error.to_string())
    })
}

fn area(form: &mut Form) -> Read<Area> {
    let corners =
        |written: &Written| <[Cell; 2]>::try_from(cells(written)?).map_err(|_| "expected two corners".into());
    if let Some(rows) = form.take("rows", rows)? {
        return Ok(Area::Rows(rows));
    }
    let radius = form.take("radius", |written| written.whole(0, Area::MAX_RADIUS.into()))?;
    match (form.take("path", cells)?, form.take("rectangle", corners)?) {
        (Some(_), Some(_)) => Err(SettingsError::new("path", "give either it or `rectangle`")),
        (Some(path), None) => Ok(Area::Stroke { path, radius: radius.unwrap_or(0) as u8 }),
        (None, _) if radius.is_some() => Err(SettingsError::new("radius", "it needs a `path`")),
        (None, corners) => Ok(corners.map_or(Area::Everywhere, Area::Rectangle)),
    }
}

fn along(written: &Written) -> Result<u16, String> {
    written.whole(0, u16::MAX.into()).map(|whole| whole as u16)
}

fn rows(written: &Written) -> Result<Vec<[u16; 3]>, String> {
    let row = |written: &Written| match written.list() {
        Ok([y, west, east]) if along(west)? <= along(east)? => Ok([along(y)?, along(west)?, along(east)?]),
        _ => Err("expected a list of rows, each as y, first x and last x, such as [[4, 10, 19]]".into()),
    };
    written.list()?.iter().map(row).collect()
}

fn cells(written: &Written) -> Result<Vec<Cell>, String> {
    let cell = |written: &Written| match written.list() {
        Ok([x, y]) => Ok(Cell { x: along(x)?, y: along(y)? }),
        _ => Err("expected a list of cells, such as [[10, 0], [10, 50]]".into()),
    };
    written.list()?.iter().map(cell).collect()
}

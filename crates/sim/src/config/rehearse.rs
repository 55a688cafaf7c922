//! Holds edits against the settings of the world that they are for.

use bevy::prelude::*;

use crate::{
    Kind, Settings,
    document::{excerpt, nearest},
    identity::Genome,
    organism::Blindness,
    quantities::{Cell, Extent},
    settings::edits::{
        Area, Brush, Chosen, Edit, EditError, Field, Founder, Intervention, Rank, STATE, Script, Treatment,
    },
    world::Scent,
};

impl Edit {
    /// Checks it against the `settings` in force, and makes its changes to them.
    pub(crate) fn rehearse(&self, settings: &mut Settings) -> Result<(), EditError> {
        match self {
            Self::Paint { brush, area, .. } => {
                match brush {
                    Brush::Place { founder, .. } => founder.check(settings)?,
                    Brush::KillSpecies(name) | Brush::MutateSpecies(name) => {
                        settings.species.find(name).map_err(|cause| EditError::new("species", cause))?;
                    }
                    _ => {}
                }
                area.check_within(settings.world.extent())
            }
            Self::Set(changes) => settings.change_live(changes).map(|changed| *settings = changed),
            Self::Treat { chosen, treatment } => {
                if let Treatment::Blind(sense) = treatment {
                    Blindness::new(sense).map_err(|cause| EditError::new("sense", cause))?;
                }
                chosen.check(settings)
            }
            Self::Write { field, runs } => field.check(runs, settings),
            Self::Reseed(_) => Ok(()),
        }
    }
}

impl Founder {
    /// Says why they could not live under `settings`.
    fn check(&self, settings: &Settings) -> Result<(), EditError> {
        let species =
            settings.species.find(self.species()).map_err(|cause| EditError::new("species", cause))?;
        if species.kind() != self.kind() || self.genome().is_some_and(|it| it.kind() != species.kind()) {
            let cause = format!("`{}` are {}, and these are not", self.species(), species.kind().plural());
            return Err(EditError::new("species", cause));
        }
        let own = |genome: &Genome| genome.check(&settings.of_species(species));
        self.genome().map_or(Ok(()), own).map_err(|error| error.under("genome"))
    }
}

impl Chosen {
    /// Each trait that it names, with its key in a file.
    fn traits(&self) -> impl Iterator<Item = (String, &str)> {
        let ranked = match &self.rank {
            Rank::Random => None,
            Rank::Lowest(name) => Some(("lowest".into(), name.as_str())),
            Rank::Highest(name) => Some(("highest".into(), name.as_str())),
        };
        self.ranges.iter().map(|(name, _)| (format!("where.{}", excerpt(name)), name.as_str())).chain(ranked)
    }

    fn check(&self, settings: &Settings) -> Result<(), EditError> {
        let species = self.species.as_ref().map(|name| settings.species.find(name));
        let species = species.transpose().map_err(|cause| EditError::new("species", cause))?;
        let kind = species.map(|species| species.kind()).or(self.kind);
        let kinds = Kind::ALL.iter().filter(|&&it| kind.is_none_or(|kind| kind == it));
        let known = Vec::from_iter(kinds.flat_map(|kind| kind.trait_names()).chain(&STATE).copied());
        if let Some((key, name)) = self.traits().find(|(_, name)| !known.contains(name)) {
            let meant = nearest(name, known.into_iter());
            return Err(EditError::new(
                &key,
                format!("there is no trait \"{}\"; did you mean \"{meant}\"?", excerpt(name)),
            ));
        }
        self.area.check_within(settings.world.extent())
    }
}

impl Field {
    fn check(self, runs: &[(u32, f32)], settings: &Settings) -> Result<(), EditError> {
        let (cells, area) =
            (runs.iter().map(|&(count, _)| u64::from(count)).sum::<u64>(), settings.world.extent().area());
        let [low, high] = if self == Self::Ph {
            [settings.ph.min as f32, settings.ph.max as f32]
        } else {
            [0.0, Scent::MOST]
        };
        let cause = match runs.iter().find(|(_, value)| !(low..=high).contains(value)) {
            Some((_, value)) => format!("{value} is out of range; use a number from {low} to {high}"),
            None if cells != area as u64 => format!("there are {cells}, and the world has {area} cells"),
            None => return Ok(()),
        };
        Err(EditError::new("values", cause))
    }
}

impl Area {
    fn check_within(&self, extent: Extent) -> Result<(), EditError> {
        let ends: Vec<Cell>;
        let (key, corners): (&str, &[Cell]) = match self {
            Self::Rows(rows) => {
                ends = rows.iter().map(|&[y, west, east]| Cell { x: west.max(east), y }).collect();
                ("rows", &ends)
            }
            Self::Stroke { path, .. } => ("path", path),
            Self::Rectangle(corners) => ("rectangle", corners),
            Self::Everywhere => return Ok(()),
        };
        corners.iter().find(|&&cell| !extent.contains(cell)).map_or(Ok(()), |cell| {
            let Extent { width, height } = extent;
            Err(EditError::new(key, format!("{cell} is outside the world, which is {width} by {height}")))
        })
    }
}

impl Script {
    /// Checks that every edit makes sense in a world that begins with `settings`.
    pub fn check(&self, settings: &Settings) -> Result<(), EditError> {
        let mut settings = settings.clone();
        self.interventions().iter().try_for_each(|Intervention { cycle, edit, .. }| {
            edit.rehearse(&mut settings).map_err(|error| error.within(&format!("the edit of cycle {cycle}")))
        })
    }

    /// Reads untrusted `bytes` for a world that begins with `settings`.
    pub fn from_bytes(bytes: &[u8], settings: &Settings) -> Result<Self, EditError> {
        let mut script = Self::default();
        script.extend_from_bytes(bytes)?;
        script.check(settings).map(|()| script)
    }
}

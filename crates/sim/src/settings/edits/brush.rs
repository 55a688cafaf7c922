//! What a stroke does.

use serde::{Deserialize, Serialize};

use super::EditError;
use crate::{Kind, identity::Genome, quantities::Ground};

/// What is done to each cell of an [`Area`](super::Area).
// Recordings and links store these by position: add new ones at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Brush {
    /// A full item on each empty cell.
    Food,
    /// A wall on each cell, in place of all that was there. Whoever is in the way dies.
    Wall,
    /// Sets the pH, as far as `ph.min` and `ph.max` allow.
    Ph(f32),
    /// Lays Gack, or takes it away. Stuff on ground that changes dies.
    Gack(Ground),
    /// Half-grown Stuff on each bare cell that can bear it.
    Stuff,
    /// Removes walls, food, Stuff, Gack and the zone, and spares the living.
    Erase,
    /// Kills the organisms of one kind, or of all, that have any part there.
    Kill(Option<Kind>),
    /// Mutates them once, as Bad Gack does.
    Mutate(Option<Kind>),
    /// Founds up to `count` organisms, on random cells that have room.
    Place { founder: Founder, count: u32 },
    /// Kills those of the species of this name.
    KillSpecies(String),
    /// Mutates those of the species of this name.
    MutateSpecies(String),
    /// Puts cells into the zone of a challenge, or takes them out.
    Zone(bool),
}

/// Who is placed. Unless it names a species, they are of their kind's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Founder {
    /// Each has a genome of its own, drawn as for the first founders.
    Random(Kind),
    /// Each has this genome.
    Of(Genome),
    /// They are of the `species` of this name and `kind`, and each has `genome` or else a random one.
    OfSpecies { species: String, kind: Kind, genome: Option<Genome> },
    /// The same, and they and their descendants are counted as the strain of this `name`.
    Strain { name: String, species: String, kind: Kind, genome: Option<Genome> },
}

impl Founder {
    /// The kind of those that it places.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Random(kind) | Self::OfSpecies { kind, .. } | Self::Strain { kind, .. } => *kind,
            Self::Of(genome) => genome.kind(),
        }
    }

    /// What they are copies of, unless they are random.
    pub fn genome(&self) -> Option<&Genome> {
        match self {
            Self::Random(_) => None,
            Self::Of(genome) => Some(genome),
            Self::OfSpecies { genome, .. } | Self::Strain { genome, .. } => genome.as_ref(),
        }
    }

    /// The name of their species.
    pub fn species(&self) -> &str {
        if let Self::OfSpecies { species, .. } | Self::Strain { species, .. } = self {
            species
        } else {
            self.kind().key()
        }
    }

    /// The name of their strain, if they have one.
    pub fn strain(&self) -> Option<&str> {
        if let Self::Strain { name, .. } = self { Some(name) } else { None }
    }

    /// The same founders, as the strain of this name. With no name they are of none.
    pub fn named(self, name: &str) -> Self {
        // As a dump writes it, or a recording would name another strain than its snapshots do.
        match name.replace(char::is_control, " ").trim() {
            "" => self,
            name => Self::Strain {
                name: name.into(),
                species: self.species().into(),
                kind: self.kind(),
                genome: self.genome().cloned(),
            },
        }
    }
}

impl Brush {
    /// The most organisms that one edit places.
    pub const MAX_PLACED: u32 = 100_000;

    /// Its name, such as `Wet Gack`.
    pub fn label(&self) -> String {
        match self {
            Self::Food => "Food".into(),
            Self::Wall => "Wall".into(),
            Self::Ph(ph) => format!("pH {ph}"),
            Self::Gack(Ground::Plain) => "Plain ground".into(),
            Self::Gack(ground) => ground.name().into(),
            Self::Stuff => "Stuff".into(),
            Self::Zone(inside) => if *inside { "Zone" } else { "No zone" }.into(),
            Self::Erase => "Erase".into(),
            Self::Kill(kind) => kind.map_or("Kill".into(), |kind| format!("Kill {}", kind.plural())),
            Self::Mutate(kind) => kind.map_or("Mutate".into(), |kind| format!("Mutate {}", kind.plural())),
            Self::KillSpecies(species) => format!("Kill {species}"),
            Self::MutateSpecies(species) => format!("Mutate {species}"),
            Self::Place { founder: Founder::Strain { name, .. }, .. } => format!("Place {name}"),
            Self::Place { founder: Founder::OfSpecies { species, .. }, .. } => format!("Place {species}"),
            Self::Place { founder, .. } => format!("Place {}", founder.kind().plural()),
        }
    }

    pub(super) fn check_limits(&self) -> Result<(), EditError> {
        match self {
            Self::Ph(ph) if !(0.0..=14.0).contains(ph) => {
                Err(EditError::new("ph", format!("{ph} is out of range; use a number from 0 to 14")))
            }
            Self::Place { count, .. } if *count > Self::MAX_PLACED => Err(EditError::new(
                "count",
                format!("{count} is out of range; use a number up to {}", Self::MAX_PLACED),
            )),
            _ => Ok(()),
        }
    }
}

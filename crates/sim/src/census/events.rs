//! Births, deaths and what causes them.

use serde::{Deserialize, Serialize};

use crate::{Kind, OrganismId};

/// What an organism died of.
// Recordings store these by position: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum DeathCause {
    /// It ran out of energy.
    Starvation,
    /// The pH was too far from its ideal.
    HostilePh,
    /// It was attacked.
    Wounds,
    /// Another ate it.
    Eaten,
    /// It reached its lifespan, or met a challenge at the end of its generation.
    OldAge,
    /// It gave all that it had to its child.
    Childbirth,
    /// By `protozoa.death_rate`.
    Accident,
    /// An edit killed it.
    Player,
    /// It did not meet the conditions of a challenge.
    Challenge,
    /// The hazard of a challenge passed over it.
    Hazard,
}

impl DeathCause {
    /// As in exports: `old_age`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Starvation => "starvation",
            Self::HostilePh => "hostile_ph",
            Self::Wounds => "wounds",
            Self::Eaten => "eaten",
            Self::OldAge => "old_age",
            Self::Childbirth => "childbirth",
            Self::Accident => "accident",
            Self::Player => "player",
            Self::Challenge => "challenge",
            Self::Hazard => "hazard",
        }
    }

    /// Its name for a reader: `old age`.
    pub fn label(self) -> String {
        self.key().replace('_', " ").replace(" ph", " pH")
    }

    /// Completes "It …".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Starvation => "ran out of energy",
            Self::HostilePh => "died of the pH",
            Self::Wounds => "died of its wounds",
            Self::Eaten => "was eaten",
            Self::OldAge => "died of old age",
            Self::Childbirth => "gave all it had to its child",
            Self::Accident => "met with an accident",
            Self::Player => "was killed by the player",
            Self::Challenge => "failed the challenge",
            Self::Hazard => "was caught by the hazard",
        }
    }
}

/// A birth or a death. All of a run's events together are its family tree. There will be no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LifeEvent {
    /// `id`, of `kind`, came to life. A founder has no `parents`, and most others have only the first.
    Born { id: OrganismId, kind: Kind, parents: [Option<OrganismId>; 2] },
    /// `id` died of `cause`.
    Died { id: OrganismId, cause: DeathCause },
}

//! What a recording holds, in forms that other tools read.

mod breakdown;
mod descent;
pub(crate) mod history;
mod newick;
mod organisms;
mod phylogeny;
pub(crate) mod table;

use std::io::{Read, Seek, Write};

pub use phylogeny::{Phylogeny, Pruning};
use table::Table;
use tidepool_replay::Recording;
use tidepool_sim::{Cycle, OrganismId};

use crate::LabError;

/// What to export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    History,
    /// The size of each family over time.
    Families,
    /// The spread of pH, and of the pH effect of Protozoa, over time.
    Histograms,
    /// Those alive at the cycle.
    Organisms,
    Phylogeny(Pruning),
    /// The genomes from this organism's founder down to itself, by first parents.
    Descent(OrganismId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    Csv,
    /// One array of objects.
    Json,
    /// One object a line.
    JsonLines,
    /// For a phylogeny only.
    Newick,
}

/// One export.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    pub subject: Subject,
    pub format: Format,
    /// It shows the run as it stood at this cycle, or else at its last.
    pub cycle: Option<Cycle>,
    /// Labels the root of a Newick tree.
    pub name: String,
}

impl Export {
    pub fn new(subject: Subject, format: Format) -> Self {
        Self { subject, format, cycle: None, name: String::new() }
    }

    /// Writes each row as it is made.
    pub fn write<R: Read + Seek>(
        &self,
        recording: &mut Recording<R>,
        out: &mut dyn Write,
    ) -> Result<(), LabError> {
        let cycle = recording.reached(self.cycle)?;
        match self.subject {
            Subject::Phylogeny(pruning) => {
                Phylogeny::of(recording, cycle)?.write(pruning, self.format, &self.name, out)?
            }
            _ if self.format == Format::Newick => {
                return Err(LabError::Request("only a phylogeny can be written as Newick".into()));
            }
            Subject::History => history::write(recording, cycle, self.format, out)?,
            Subject::Families => breakdown::FAMILIES.write(recording, cycle, self.format, out)?,
            Subject::Histograms => breakdown::HISTOGRAMS.write(recording, cycle, self.format, out)?,
            Subject::Organisms => organisms::write(&recording.world_at(cycle)?, self.format, out)?,
            Subject::Descent(id) => descent::write(recording, cycle, id, self.format, out)?,
        }
        Ok(out.flush()?)
    }
}

//! What a recording holds, in forms that other tools read.

mod breakdown;
mod descent;
pub(crate) mod history;
mod newick;
mod organisms;
mod phylogeny;
mod rows;
pub(crate) mod table;

use std::io::{Read, Seek, Write};

use tidepool_replay::{Recording, RecordingError};
use tidepool_sim::{Cycle, OrganismId, Preview, Simulation};

use crate::LabError;

pub use phylogeny::{Phylogeny, Pruning};
pub(crate) use rows::Rows;
pub(crate) use table::Table;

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
    /// CSV with tabs for commas.
    Tsv,
    /// One array of objects.
    Json,
    /// One object a line.
    JsonLines,
    /// For a phylogeny only.
    Newick,
    /// For a phylogeny only: one object keyed by id, as ALifeStdDev reads it.
    AlifeJson,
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
    /// Shows the edits that wait for the next cycle as made, as a paused window does.
    pub waiting_edits: bool,
}

impl Export {
    pub fn new(subject: Subject, format: Format) -> Self {
        Self { subject, format, cycle: None, name: String::new(), waiting_edits: false }
    }

    /// Writes each row as it is made. Gives notes on what a recording of other rules could not supply.
    pub fn write<R: Read + Seek>(
        &self,
        recording: &mut Recording<R>,
        out: &mut dyn Write,
    ) -> Result<Vec<String>, LabError> {
        let (cycle, format) = (recording.reached(self.cycle)?, self.format);
        let notes = match self.subject {
            Subject::Phylogeny(pruning) => {
                self.phylogeny(recording, cycle)?.write(pruning, format, &self.name, out)?;
                Vec::new()
            }
            _ if matches!(format, Format::Newick | Format::AlifeJson) => {
                return Err(LabError::Request(
                    "only a phylogeny can be written as Newick or `alife-json`".into(),
                ));
            }
            Subject::Descent(id) => {
                let phylogeny = self.phylogeny(recording, cycle)?;
                let line = phylogeny.line_of_descent(id, cycle)?;
                let settings = phylogeny.species(id).map(|species| recording.settings().of_species(species));
                descent::write(recording, &line, &settings.unwrap_or_default(), format, out)?;
                Vec::new()
            }
            Subject::Organisms => {
                let shown = self.cycle.or(recording.last_reachable()).unwrap_or(cycle);
                organisms::write(&self.world_at(recording, shown)?, format, out)?;
                Vec::from_iter((shown != cycle).then(|| crate::last_snapshot_note(shown, cycle)))
            }
            Subject::History | Subject::Families | Subject::Histograms => {
                let world =
                    recording.can_reach(cycle).then(|| self.world_at(recording, cycle)).transpose()?;
                let rows = Rows { last: cycle, last_world: world.as_ref(), spacing: 1, lack: |_| None };
                match self.subject {
                    Subject::History => history::write(recording, rows, format, out)?,
                    Subject::Families => breakdown::FAMILIES.write(recording, rows, format, out)?,
                    _ => breakdown::HISTOGRAMS.write(recording, rows, format, out)?,
                }
            }
        };
        out.flush()?;
        Ok(notes)
    }

    fn has_waiting_edits<R: Read + Seek>(&self, recording: &Recording<R>, cycle: Cycle) -> bool {
        self.waiting_edits && !recording.script().at(cycle.plus(1)).is_empty()
    }

    fn world_at<R: Read + Seek>(
        &self,
        recording: &mut Recording<R>,
        cycle: Cycle,
    ) -> Result<Simulation, LabError> {
        let world = recording.world_at(cycle)?;
        Ok(if self.has_waiting_edits(recording, cycle) { Preview::of(&world).into_world() } else { world })
    }

    fn phylogeny<R: Read + Seek>(
        &self,
        recording: &mut Recording<R>,
        cycle: Cycle,
    ) -> Result<Phylogeny, LabError> {
        let mut phylogeny = Phylogeny::of(recording, cycle)?;
        if self.has_waiting_edits(recording, cycle) {
            let (edited, next) = (self.world_at(recording, cycle)?, cycle.plus(1));
            if !edited.life_events().iter().all(|&event| phylogeny.add(next, event)) {
                return Err(RecordingError::RecordDiffers { cycle, what: "lineage" }.into());
            }
            phylogeny.name_species(&edited);
        }
        Ok(phylogeny)
    }
}

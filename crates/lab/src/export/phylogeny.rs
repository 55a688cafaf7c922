//! Everyone who has lived, and who their parents were.

use std::io::{self, Read, Seek, Write};

use serde_json::{Value, json};
use tidepool_replay::{Recording, RecordingError};
use tidepool_sim::{
    Cycle, OrganismId, Simulation, Species,
    organism::{DeathCause, LifeEvent},
    settings::SpeciesTable,
};

use super::{Format, Table, newick};
use crate::LabError;

/// What to leave out of a phylogeny.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pruning {
    /// Keep only first parents, which makes it a tree. Newick always does.
    pub one_parent: bool,
    /// Keep only the living and their ancestors.
    pub survivors: bool,
}

pub(super) struct Life {
    /// By position, which is one less than the id.
    pub(super) parents: [Option<u32>; 2],
    pub(super) born: Cycle,
    pub(super) died: Option<(Cycle, DeathCause)>,
    pub(super) species: Species,
}

/// Lives in id order, at 48 bytes each. No method recurses, so any depth is safe.
#[derive(Default)]
pub struct Phylogeny {
    pub(super) lives: Vec<Life>,
    names: SpeciesTable,
}

impl Phylogeny {
    /// As it stood at `cycle`.
    pub fn of<R: Read + Seek>(recording: &mut Recording<R>, cycle: Cycle) -> Result<Self, LabError> {
        let (mut phylogeny, mut misfit) = (Self::default(), None);
        recording.each_life_event(cycle, |cycle, event| {
            misfit = misfit.or((!phylogeny.add(cycle, event)).then_some(cycle))
        })?;
        if let Some(cycle) = misfit {
            return Err(RecordingError::RecordDiffers { cycle, what: "lineage" }.into());
        }
        if recording.settings().species.all().any(Species::is_added) {
            let world =
                if recording.can_reach(cycle) { recording.world_at(cycle) } else { recording.last_world() };
            phylogeny.name_species(&world?);
        }
        Ok(phylogeny)
    }

    /// Lineage holds only kinds. A `world` that has seen all the founders knows their species.
    pub(super) fn name_species(&mut self, world: &Simulation) {
        self.names = world.settings().species.clone();
        for at in 0..self.lives.len() {
            let Life { parents: [parent, _], species, .. } = self.lives[at];
            let founded = || world.species_of_founder(OrganismId(at as u64 + 1), species.kind());
            self.lives[at].species =
                parent.map_or_else(founded, |parent| self.lives[parent as usize].species);
        }
    }

    pub(super) fn species(&self, id: OrganismId) -> Option<Species> {
        Some(self.lives[self.position(id)? as usize].species)
    }

    /// Takes in the next birth or death, and says whether that fits with what came before.
    #[must_use]
    pub fn add(&mut self, cycle: Cycle, event: LifeEvent) -> bool {
        match event {
            LifeEvent::Born { id, kind, parents: ids } => {
                let parents = ids.map(|parent| parent.and_then(|parent| self.position(parent)));
                let fits = id.0 == self.lives.len() as u64 + 1
                    && ids.map(|id| id.is_some()) == parents.map(|at| at.is_some());
                self.lives.extend(fits.then_some(Life {
                    parents,
                    born: cycle,
                    died: None,
                    species: kind.into(),
                }));
                fits
            }
            LifeEvent::Died { id, cause } => self
                .position(id)
                .is_some_and(|at| self.lives[at as usize].died.replace((cycle, cause)).is_none()),
        }
    }

    /// A table follows the ALife Data Standard. `name` labels the root of a Newick tree.
    pub fn write(
        &self,
        mut pruning: Pruning,
        format: Format,
        name: &str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        pruning.one_parent |= format == Format::Newick;
        let parents = if pruning.one_parent { 1 } else { 2 };
        let mut kept: Vec<bool> =
            self.lives.iter().map(|life| !pruning.survivors || life.died.is_none()).collect();
        for (at, life) in self.lives.iter().enumerate().rev() {
            for &parent in life.parents[..parents].iter().flatten() {
                kept[parent as usize] |= kept[at];
            }
        }
        if format == Format::Newick {
            return newick::write(&self.lives, &kept, name, out);
        }
        let columns =
            ["id", "ancestor_list", "origin_time", "destruction_time", "kind", "death_cause", "species"];
        let mut table = Table::new(out, format, columns)?;
        for (at, life) in self.lives.iter().enumerate().filter(|&(at, _)| kept[at]) {
            table.row([
                Value::from(at + 1),
                ancestor_list(&life.parents[..parents], format),
                life.born.0.into(),
                life.died.map_or_else(|| still_alive(format), |(cycle, _)| cycle.0.into()),
                life.species.kind().key().into(),
                life.died.map(|(_, cause)| cause.key()).into(),
                self.names.name(life.species).into(),
            ])?;
        }
        table.finish()
    }

    /// `id` and its ancestors by first parents, each with the cycle of its birth, from the founder down.
    pub(super) fn line_of_descent(
        &self,
        id: OrganismId,
        now: Cycle,
    ) -> Result<Vec<(OrganismId, Cycle)>, LabError> {
        let last = self.position(id).ok_or_else(|| {
            let lives = self.lives.len();
            LabError::Request(format!(
                "there is no organism {id}; by cycle {now} the ids run from 1 to {lives}"
            ))
        })?;
        let ancestors = std::iter::successors(Some(last), |&at| self.lives[at as usize].parents[0]);
        let mut line =
            Vec::from_iter(ancestors.map(|at| (OrganismId(u64::from(at) + 1), self.lives[at as usize].born)));
        line.reverse();
        Ok(line)
    }

    fn position(&self, id: OrganismId) -> Option<u32> {
        u32::try_from(id.0.checked_sub(1)?).ok().filter(|&at| (at as usize) < self.lives.len())
    }
}

/// The field's tools parse it out of text in any table, and take no empty list for a root. Only
/// ALifeStdDev's own JSON has real lists.
fn ancestor_list(parents: &[Option<u32>], format: Format) -> Value {
    let ids: Value = parents.iter().flatten().map(|&parent| u64::from(parent) + 1).collect();
    match (format, parents[0]) {
        (Format::AlifeJson, Some(_)) => ids,
        (Format::AlifeJson, None) => json!(["none"]),
        (_, Some(_)) => ids.to_string().into(),
        (_, None) => "[none]".into(),
    }
}

/// A survivor's `destruction_time`. phylotrackpy knows it by `inf` alone, which JSON lacks.
fn still_alive(format: Format) -> Value {
    match format {
        Format::Csv | Format::Tsv => "inf".into(),
        Format::AlifeJson => "none".into(),
        _ => Value::Null,
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Kind;

    use super::*;

    fn born(id: u64, parents: &[u64]) -> LifeEvent {
        let parents = [0, 1].map(|at| parents.get(at).copied().map(OrganismId));
        LifeEvent::Born { id: OrganismId(id), kind: Kind::Things, parents }
    }

    fn died(id: u64) -> LifeEvent {
        LifeEvent::Died { id: OrganismId(id), cause: DeathCause::OldAge }
    }

    /// 1 and 2 have 4, which lives. 1 also has 5, which dies, as do all the founders.
    fn written(one_parent: bool, survivors: bool, format: Format, name: &str) -> String {
        let (mut phylogeny, mut bytes) = (Phylogeny::default(), Vec::new());
        let births = [
            (0, born(1, &[])),
            (0, born(2, &[])),
            (0, born(3, &[])),
            (4, born(4, &[1, 2])),
            (6, born(5, &[1])),
        ];
        for (cycle, event) in births.into_iter().chain([1, 2, 3, 5].map(|id| (9, died(id)))) {
            assert!(phylogeny.add(Cycle(cycle), event));
        }
        phylogeny.write(Pruning { one_parent, survivors }, format, name, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn a_table_lists_everyone_with_their_ancestors_and_no_end_for_a_survivor() {
        let table = written(false, false, Format::Csv, "");
        let lines: Vec<&str> = table.lines().collect();
        assert_eq!(
            lines[..2],
            [
                "id,ancestor_list,origin_time,destruction_time,kind,death_cause,species",
                "1,[none],0,9,things,old_age,things"
            ]
        );
        assert_eq!(lines[4..], ["4,\"[1,2]\",4,inf,things,,things", "5,[1],6,9,things,old_age,things"]);
    }

    #[test]
    fn pruning_keeps_the_living_and_their_ancestors_through_one_parent_or_both() {
        let ids = |one_parent| {
            written(one_parent, true, Format::Csv, "")
                .lines()
                .skip(1)
                .map(|line| &line[..1])
                .collect::<String>()
        };
        assert_eq!([ids(false), ids(true)], ["124", "14"]);
    }

    #[test]
    fn newick_joins_the_founders_under_a_root_whose_name_stays_text() {
        assert_eq!(written(false, false, Format::Newick, "run"), "((id4:4,id5:6)id1:0,id2:0,id3:0)'run';\n");
        assert_eq!(written(false, true, Format::Newick, "it's (a),\nb;"), "((id4:4)id1:0)'it''s (a), b;';\n");
        for number in ["7", "1e3", "NaN"] {
            assert!(written(false, true, Format::Newick, number).ends_with(&format!(")'run {number}';\n")));
        }
    }

    #[test]
    fn a_very_deep_line_is_written_without_recursion() {
        let (mut phylogeny, mut bytes) = (Phylogeny::default(), Vec::new());
        assert!(phylogeny.add(Cycle(0), born(1, &[])));
        assert!((2..=200_000).all(|id| phylogeny.add(Cycle(id), born(id, &[id - 1]))));
        phylogeny.write(Pruning::default(), Format::Newick, "", &mut bytes).unwrap();
        assert_eq!(bytes.iter().take_while(|&&byte| byte == b'(').count(), 200_000);
    }

    #[test]
    fn events_that_do_not_fit_are_refused() {
        let mut phylogeny = Phylogeny::default();
        let events = [born(2, &[]), born(1, &[1]), born(1, &[]), died(2), died(1), died(1)];
        assert_eq!(
            events.map(|event| phylogeny.add(Cycle(0), event)),
            [false, false, true, false, true, false]
        );
    }
}

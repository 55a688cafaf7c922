//! The genomes along one organism's line of descent.

use std::{
    collections::HashSet,
    io::{Read, Seek, Write},
};

use serde_json::Value;
use tidepool_replay::{Recording, RecordingError};
use tidepool_sim::{Cycle, OrganismId, Simulation, organism::Genes};

use super::{
    Format, Phylogeny, Table,
    organisms::{GeneColumns, genome_hash},
    table::single,
};
use crate::LabError;

/// Lineage holds no genes, so each ancestor is looked at in the cycle of its birth.
pub(super) fn write<R: Read + Seek>(
    recording: &mut Recording<R>,
    cycle: Cycle,
    id: OrganismId,
    format: Format,
    out: &mut dyn Write,
) -> Result<(), LabError> {
    let phylogeny = Phylogeny::of(recording, cycle)?;
    let last = phylogeny.position(id).ok_or_else(|| {
        LabError::Request(format!(
            "there is no organism {id}; by cycle {cycle} the ids run from 1 to {}",
            phylogeny.lives.len()
        ))
    })?;
    let ancestors = std::iter::successors(Some(last), |&at| phylogeny.lives[at as usize].parents[0]);
    let mut line: Vec<(OrganismId, Cycle)> =
        ancestors.map(|at| (OrganismId(u64::from(at) + 1), phylogeny.lives[at as usize].born)).collect();
    line.reverse();

    let mut world = recording.world_at(line[0].1)?;
    let columns = GeneColumns::new([genes_of(&world, line[0].0)?]);
    let names = ["id", "generation", "origin_time", "genome_hash", "changes"]
        .into_iter()
        .chain(columns.names())
        .chain(["genome"]);
    let mut table = Table::new(out, format, names)?;
    let mut parent: Option<(Value, Value)> = None;
    for (generation, &(id, born)) in line.iter().enumerate() {
        recording.advance(&mut world, born)?;
        let genes = genes_of(&world, id)?;
        let genome: Value = serde_json::from_str(&genes.to_json()).map_err(std::io::Error::from)?;
        let traits: Value =
            genes.traits.iter().map(|(name, value)| (name.as_ref(), single(*value))).collect();
        let mut changes: Vec<String> = Vec::new();
        if let Some((old_traits, old_genome)) = &parent {
            list_changes("", old_traits, &traits, &mut changes);
            list_changes("", old_genome, &genome, &mut changes);
            // A trait that is stored under its own name has been found twice.
            let mut seen = HashSet::new();
            changes.retain(|change| seen.insert(change.split(':').next().map(String::from)));
        }
        let own =
            [id.0.into(), generation.into(), born.0.into(), genome_hash(&genes), changes.join("; ").into()];
        table.row(own.into_iter().chain(columns.values(&genes)).chain([genome.clone()]))?;
        parent = Some((traits, genome));
    }
    Ok(table.finish()?)
}

fn genes_of(world: &Simulation, id: OrganismId) -> Result<Genes<'_>, RecordingError> {
    world.genes(id).ok_or(RecordingError::RecordDiffers { cycle: world.cycle(), what: "lineage" })
}

/// Names each gene that differs, with both values where it is one number.
fn list_changes(name: &str, old: &Value, new: &Value, changes: &mut Vec<String>) {
    match (old, new) {
        _ if old == new => {}
        (Value::Object(old), Value::Object(new)) => {
            new.iter().for_each(|(name, new)| {
                list_changes(name, old.get(name).unwrap_or(&Value::Null), new, changes)
            });
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            let changed = old.iter().zip(new).filter(|(old, new)| old != new).count();
            changes.push(format!("{name}: {changed} of {} changed", new.len()));
        }
        (Value::Array(old), Value::Array(new)) => {
            changes.push(format!("{name}: length {} -> {}", old.len(), new.len()))
        }
        _ => changes.push(format!("{name}: {old} -> {new}")),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_genes_that_differ_are_listed() {
        let old = json!({"traits": {"size": 1.5, "gap": 4}, "tree": [1], "weights": [1, 2, 3]});
        let new = json!({"traits": {"size": 2.5, "gap": 4}, "tree": [1, 2, 3], "weights": [1, 0, 3]});
        let mut changes = Vec::new();
        list_changes("", &old, &new, &mut changes);
        assert_eq!(changes, ["size: 1.5 -> 2.5", "tree: length 1 -> 3", "weights: 1 of 3 changed"]);
    }
}

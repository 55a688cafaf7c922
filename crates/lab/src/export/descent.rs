//! The genomes along one organism's line of descent.

use std::io::{Read, Seek, Write};

use serde_json::{Map, Value};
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
    let mut parent: Option<Map<String, Value>> = None;
    for (generation, &(id, born)) in line.iter().enumerate() {
        recording.advance(&mut world, born)?;
        let genes = genes_of(&world, id)?;
        let genome: Value = serde_json::from_str(&genes.to_json()).map_err(std::io::Error::from)?;
        let readable = readable(&genes, &genome);
        let changes = parent.as_ref().map_or_else(Vec::new, |parent| changes(parent, &readable));
        let own =
            [id.0.into(), generation.into(), born.0.into(), genome_hash(&genes), changes.join("; ").into()];
        table.row(own.into_iter().chain(columns.values(&genes)).chain([genome]))?;
        parent = Some(readable);
    }
    Ok(table.finish()?)
}

fn genes_of(world: &Simulation, id: OrganismId) -> Result<Genes<'_>, RecordingError> {
    world.genes(id).ok_or(RecordingError::RecordDiffers { cycle: world.cycle(), what: "lineage" })
}

/// The genes by the names of their columns, and then those that have no column.
fn readable(genes: &Genes, genome: &Value) -> Map<String, Value> {
    let traits = genes.traits.iter().map(|(name, value)| (name.to_string(), single(*value)));
    let unlisted = genes.unlisted.iter().map(|&name| (name.into(), genome[name].clone()));
    traits.chain([("tree".into(), genes.tree_text().into())]).chain(unlisted).collect()
}

/// Names each gene that differs, with both values unless it is a long list.
fn changes(old: &Map<String, Value>, new: &Map<String, Value>) -> Vec<String> {
    let describe = |(name, new): (&String, &Value)| match (old.get(name)?, new) {
        (old, new) if old == new => None,
        (Value::Array(old), Value::Array(new)) => {
            let changed = old.iter().zip(new).filter(|(old, new)| old != new).count();
            Some(format!("{name}: {changed} of {} changed", new.len()))
        }
        (old, new) => Some(format!("{name}: {old} -> {new}")),
    };
    new.iter().filter_map(describe).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_genes_that_differ_are_listed() {
        let old = json!({"size": 1.5, "gap": 4, "tree": "Eat", "weights": [1, 2, 3]});
        let new = json!({"size": 2.5, "gap": 4, "tree": "Feed", "weights": [1, 0, 3]});
        let listed = changes(old.as_object().unwrap(), new.as_object().unwrap());
        assert_eq!(listed, ["size: 1.5 -> 2.5", "tree: \"Eat\" -> \"Feed\"", "weights: 1 of 3 changed"]);
    }
}

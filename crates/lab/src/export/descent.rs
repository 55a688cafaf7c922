//! The genomes along one organism's line of descent.

use std::io::{Read, Seek, Write};

use serde_json::{Map, Value};
use tidepool_replay::{Recording, RecordingError};
use tidepool_sim::{
    Cycle, Internal, OrganismId, Settings, Simulation,
    genome::{Genome, GenomeFile},
    organism::Genes,
};

use super::{
    Format, Table,
    organisms::{GeneColumns, genome_hash},
    table::single,
};
use crate::LabError;

/// `line` has each ancestor and the cycle of its birth, from the founder down. Lineage holds no
/// genes, so each of those cycles is run again. `settings` are those of their species.
pub(super) fn write<R: Read + Seek>(
    recording: &mut Recording<R>,
    line: &[(OrganismId, Cycle)],
    settings: &Settings,
    format: Format,
    out: &mut dyn Write,
) -> Result<(), LabError> {
    let can_rerun = |born: Cycle| {
        recording.can_reach(born.minus(1))
            && (born == Cycle(0) || recording.rules().can_recompute(born..=born))
    };
    if let Some(&(id, born)) = line.iter().find(|&&(_, born)| !can_rerun(born)) {
        return Err(LabError::OtherRules(format!(
            "this line of descent cannot be recomputed: organism {id} was born in cycle {born}, under rules version {}, \
             and its genome is not stored; `phylogeny` gives the ancestors, and `organisms` the genes at a snapshot",
            recording.rules().at(born)
        )));
    }
    let mut world = recording.world_at(line[0].1.minus(1))?;
    let columns = GeneColumns::new([genome_at_birth(recording, &mut world, line[0])?.genes(settings)]);
    let names = ["id", "generation", "origin_time", "genome_hash", "changes"]
        .into_iter()
        .chain(columns.names())
        .chain(["genome"]);
    let mut table = Table::new(out, format, names)?;
    let mut parent: Option<Map<String, Value>> = None;
    for (generation, &(id, born)) in line.iter().enumerate() {
        let genome = genome_at_birth(recording, &mut world, (id, born))?;
        let genes = genome.genes(settings);
        let readable = readable(&genes, &parsed(&genes.to_json())?);
        let changes = parent.as_ref().map_or_else(Vec::new, |parent| changes(parent, &readable));
        let own =
            [id.0.into(), generation.into(), born.0.into(), genome_hash(&genes), changes.join("; ").into()];
        let mut file = GenomeFile::new(&format!("Organism {id}"), genome);
        file.about = format!("Born in cycle {born} of seed {}", world.seed());
        table.row(own.into_iter().chain(columns.values(&genes)).chain([parsed(&file.to_json())?]))?;
        parent = Some(readable);
    }
    Ok(table.finish()?)
}

fn parsed(json: &str) -> std::io::Result<Value> {
    Ok(serde_json::from_str(json)?)
}

/// By the end of the cycle of its birth, an organism may have mutated or died.
fn genome_at_birth<R: Read + Seek>(
    recording: &mut Recording<R>,
    world: &mut Simulation,
    (id, born): (OrganismId, Cycle),
) -> Result<Genome, RecordingError> {
    recording.advance(world, born.minus(1))?;
    let genome = if born == Cycle(0) {
        world.genome(id)
    } else {
        world.follow(id);
        world.step();
        world.birth_genome().cloned()
    };
    genome.ok_or(RecordingError::RecordDiffers { cycle: born, what: "lineage" })
}

/// The genes by the names of their columns, and then those that have no column.
fn readable(genes: &Genes, genome: &Value) -> Map<String, Value> {
    let traits = genes.traits.iter().map(|(name, value)| (name.to_string(), single(*value)));
    let unlisted = genes.unlisted.iter().map(|&name| (name.into(), genome[name].clone()));
    traits
        .chain([("tree".into(), genes.tree_text().into()), ("net".into(), genes.net_text().into())])
        .chain(unlisted)
        .collect()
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

//! The living as a table.

use std::io::{self, Write};

use serde_json::Value;
use tidepool_sim::{
    Internal, Simulation,
    organism::{Genes, Specimen},
};

use super::{Format, Table, table::single};

const COLUMNS: [&str; 11] =
    ["id", "kind", "founder", "x", "y", "age", "health", "size", "genome_hash", "generation", "family"];
const GENE_COLUMNS: [&str; 8] =
    ["tree_size", "tree", "body_parts", "hue", "saturation", "lightness", "net_size", "net"];

/// The columns that describe genes: what every kind has, then the traits of the kinds present.
pub(super) struct GeneColumns {
    traits: Vec<String>,
}

impl GeneColumns {
    /// `samples` has an organism of each kind.
    pub(super) fn new<'a>(samples: impl IntoIterator<Item = Genes<'a>>) -> Self {
        let mut traits: Vec<String> = Vec::new();
        for (name, _) in samples.into_iter().flat_map(|genes| genes.traits) {
            if !traits.iter().any(|known| *known == name) {
                traits.push(name.into());
            }
        }
        Self { traits }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.traits.iter().map(String::as_str).chain(GENE_COLUMNS)
    }

    /// A trait of another kind is left empty.
    pub(super) fn values(&self, genes: &Genes) -> impl Iterator<Item = Value> {
        let value = |name: &String| {
            genes.traits.iter().find(|(own, _)| own == name).map_or(Value::Null, |&(_, value)| single(value))
        };
        let colour = [genes.colour.hue, genes.colour.saturation, genes.colour.lightness].map(single);
        self.traits
            .iter()
            .map(value)
            .chain([genes.tree.len().into(), genes.tree_text().into(), genes.parts.into()])
            .chain(colour)
            .chain([genes.net.len().into(), genes.net_text().into()])
    }
}

pub(super) fn genome_hash(genes: &Genes) -> Value {
    format!("{:016x}", genes.hash).into()
}

pub(super) fn write(world: &Simulation, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let mut samples = std::collections::BTreeMap::new();
    world.each_organism(|one| {
        samples.insert(one.kind as usize, one.id);
    });
    let columns = GeneColumns::new(samples.into_values().filter_map(|id| world.genes(id)));
    let mut table =
        Table::new(out, format, COLUMNS.into_iter().chain(columns.names()).chain(["species", "strain"]))?;
    for Specimen { identity, vitals, centre, genes, .. } in world.specimens() {
        let own: [Value; COLUMNS.len()] = [
            identity.id.0.into(),
            identity.kind.key().into(),
            identity.founder.0.into(),
            (centre[0] as u16).min(world.extent().width - 1).into(),
            (centre[1] as u16).min(world.extent().height - 1).into(),
            world.cycle().since(identity.born).into(),
            vitals.health.units().into(),
            vitals.size.units().into(),
            genome_hash(&genes),
            identity.generation.into(),
            identity.family.0.into(),
        ];
        let species = world.settings().species.name(identity.species);
        table.row(
            own.into_iter()
                .chain(columns.values(&genes))
                .chain([species.into(), world.strain_of_founder(identity.founder).into()]),
        )?;
    }
    table.finish()
}

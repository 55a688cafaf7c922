//! The diversity, complexity and depth of descent of a world's life.

use std::collections::BTreeMap;

use serde::Serialize;
use tidepool_sim::{OrganismId, Simulation, organism::Specimen};

use crate::{Ancestry, statistics::shannon};

/// Figures over all living organisms. Means are absent in an empty world, and those of trees where all think with nets.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Metrics {
    /// Families with a living member.
    pub families: u64,
    /// The Shannon entropy of their sizes, in nats.
    pub family_diversity: f64,
    /// Different genomes.
    pub genotypes: u64,
    /// The Shannon entropy of their counts, in nats.
    pub genotype_diversity: f64,
    /// Different decision trees.
    pub distinct_trees: u64,
    /// Nodes in a decision tree.
    pub mean_tree_size: Option<f64>,
    /// Conditions on the longest way through a tree.
    pub mean_tree_depth: Option<f64>,
    /// Parts in a body. A single cell has one.
    pub mean_body_parts: Option<f64>,
    /// Births between an organism and its founder.
    pub mean_generation: Option<f64>,
    /// The most births between an organism and its founder.
    pub max_generation: Option<u32>,
    /// Cycles since the birth of the latest ancestor of all, by first parents, if there is one.
    pub time_to_common_ancestor: Option<u64>,
    /// The branches of the tree of the living and their ancestors, by first parents.
    pub phylogenetic_diversity: Option<u64>,
}

impl Metrics {
    /// Each field's name and what it means.
    pub(crate) const MEANINGS: &[(&str, &str)] = &[
        ("families", "Families with a living member"),
        ("family_diversity", "Shannon entropy of family sizes, in nats"),
        ("genotypes", "Different genomes"),
        ("genotype_diversity", "Shannon entropy of genotype counts, in nats"),
        ("distinct_trees", "Different decision trees"),
        ("mean_tree_size", "Nodes in a decision tree"),
        ("mean_tree_depth", "Conditions on the longest way through a tree"),
        ("mean_body_parts", "Parts in a body; a single cell has one"),
        ("mean_generation", "Births between an organism and its founder"),
        ("max_generation", "The most births between an organism and its founder"),
        ("time_to_common_ancestor", "Cycles since the birth of the latest ancestor of all, by first parents"),
        ("phylogenetic_diversity", "Branches of the tree of the living and their ancestors"),
    ];

    /// `ancestry` has followed the run up to `world`.
    pub fn of(world: &Simulation, ancestry: &mut Ancestry) -> Self {
        let mut families: BTreeMap<OrganismId, u64> = BTreeMap::new();
        let mut genotypes: BTreeMap<u64, u64> = BTreeMap::new();
        let mut trees: BTreeMap<String, u64> = BTreeMap::new();
        let (mut nodes, mut depths, mut parts, mut generations, mut max_generation) = (0, 0, 0, 0, None);
        for Specimen { identity, genes, .. } in world.specimens() {
            *families.entry(identity.family).or_default() += 1;
            *genotypes.entry(genes.hash).or_default() += 1;
            if !genes.tree.is_empty() {
                *trees.entry(genes.tree_text()).or_default() += 1;
            }
            nodes += genes.tree.len() as u64;
            depths += genes.tree.iter().map(|line| line.path.len() as u64).max().unwrap_or(0);
            parts += u64::from(genes.parts);
            generations += u64::from(identity.generation);
            max_generation = max_generation.max(Some(identity.generation));
        }
        let living = world.population().total();
        let mean = |sum: u64| (living > 0).then(|| sum as f64 / living as f64);
        let with_trees: u64 = trees.values().sum();
        let mean_of_trees = |sum: u64| (with_trees > 0).then(|| sum as f64 / with_trees as f64);
        Self {
            families: families.len() as u64,
            family_diversity: shannon(families.values().copied()),
            genotypes: genotypes.len() as u64,
            genotype_diversity: shannon(genotypes.values().copied()),
            distinct_trees: trees.len() as u64,
            mean_tree_size: mean_of_trees(nodes),
            mean_tree_depth: mean_of_trees(depths),
            mean_body_parts: mean(parts),
            mean_generation: mean(generations),
            max_generation,
            time_to_common_ancestor: ancestry.common_ancestor_born().map(|born| world.cycle().since(born)),
            phylogenetic_diversity: ancestry.phylogenetic_diversity(),
        }
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::{Cycle, Settings};

    use super::*;

    fn metrics(founders: u32, mutation_scale: f64, cycles: u64) -> (Metrics, Simulation) {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height) = (30, 30);
        (settings.protozoa.founders, settings.mutation_scale) = (founders, mutation_scale);
        settings.protozoa.energy.chemosynthesis = 0.2;
        let world = Simulation::new(&settings, 1).map(|mut world| {
            world.run_to(Cycle(cycles));
            world
        });
        let world = world.unwrap();
        (Metrics::of(&world, &mut Ancestry::default()), world)
    }

    #[test]
    fn founders_are_each_a_family_and_a_genotype_of_generation_zero() {
        let (metrics, world) = metrics(50, 1.0, 0);
        assert_eq!((metrics.families, metrics.genotypes, metrics.max_generation), (50, 50, Some(0)));
        assert!((metrics.family_diversity - 50_f64.ln()).abs() < 1e-9);
        assert_eq!(metrics.mean_tree_size, Some(world.measure().measure("mean_tree_size")));
    }

    #[test]
    fn without_mutation_each_family_is_one_genotype() {
        let [(clones, _), (mutants, world)] = [0.0, 1.0].map(|scale| metrics(100, scale, 300));
        assert!(clones.max_generation > Some(1) && clones.genotypes == clones.families);
        assert_eq!(mutants.genotypes, world.population().total());
    }

    #[test]
    fn a_net_is_no_tree() {
        let mut settings = Settings::default();
        (settings.creatures.founders, settings.creatures.brain) = (5, tidepool_sim::settings::BrainKind::Net);
        let metrics = Metrics::of(&Simulation::new(&settings, 1).unwrap(), &mut Ancestry::default());
        assert_eq!((metrics.genotypes, metrics.distinct_trees, metrics.mean_tree_size), (5, 0, None));
    }

    #[test]
    fn an_empty_world_has_no_means_and_every_field_has_a_meaning() {
        let fields = serde_json::to_value(metrics(0, 1.0, 0).0).unwrap();
        assert!(fields["mean_generation"].is_null() && fields["families"] == 0);
        assert!(fields.as_object().unwrap().keys().eq(Metrics::MEANINGS.iter().map(|(name, _)| name)));
    }
}

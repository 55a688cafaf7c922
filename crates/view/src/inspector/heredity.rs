//! How an organism differs from its parents.

use egui::Ui;
use tidepool_art::short;
use tidepool_sim::{
    OrganismId, Simulation,
    organism::{NetLink, TreeLine},
};

use super::show_fact;
use crate::{theme, words::in_words};

/// A Creature has hundreds of rule weights, and all of them drift.
const MOST_SHOWN: usize = 6;

/// What an organism inherited, apart from its world.
pub(super) struct Genome {
    traits: Vec<(String, f32)>,
    tree: Vec<TreeLine>,
    net: Vec<NetLink>,
}

#[derive(Debug, PartialEq)]
struct Change<'a> {
    name: &'a str,
    /// From the parent that it is most like.
    from: f32,
    to: f32,
}

impl Genome {
    pub(super) fn of(world: &Simulation, id: OrganismId) -> Option<Self> {
        let genes = world.genes(id)?;
        let traits = genes.traits.into_iter().map(|(name, value)| (name.into_owned(), value)).collect();
        Some(Self { traits, tree: genes.tree, net: genes.net })
    }

    /// How many of its links no parent has, how many have a weight that none has, and how many of its first
    /// parent's it lacks.
    fn rewiring(&self, parents: &[Self]) -> [usize; 3] {
        let has_ends =
            |net: &[NetLink], link: &NetLink| net.iter().any(|it| it.from == link.from && it.to == link.to);
        let own = self.net.iter().filter(|link| !parents.iter().any(|it| it.net.contains(link)));
        let (changed, new): (Vec<_>, Vec<_>) =
            own.partition(|link| parents.iter().any(|it| has_ends(&it.net, link)));
        let lost = parents.iter().take(1).flat_map(|it| &it.net).filter(|link| !has_ends(&self.net, link));
        [new.len(), changed.len(), lost.count()]
    }

    /// The traits that it has from neither parent, the greatest change first.
    fn changes(&self, parents: &[Self]) -> Vec<Change<'_>> {
        let mut changes: Vec<Change> = (self.traits.iter().enumerate())
            .filter_map(|(at, (name, to))| {
                let theirs = parents.iter().filter_map(|parent| Some(parent.traits.get(at)?.1));
                let from = theirs.min_by(|a, b| (a - to).abs().total_cmp(&(b - to).abs()))?;
                (from != *to).then_some(Change { name, from, to: *to })
            })
            .collect();
        let size = |it: &Change| (it.to - it.from).abs() / it.to.abs().max(it.from.abs());
        changes.sort_by(|a, b| size(b).total_cmp(&size(a)));
        changes
    }
}

/// Whether no parent has this node in this place.
pub(super) fn is_new(line: &TreeLine, parents: &[Genome]) -> bool {
    let mut theirs = parents.iter().flat_map(|parent| &parent.tree);
    !parents.is_empty() && !theirs.any(|their| their.label == line.label && their.path == line.path)
}

pub(super) fn show(ui: &mut Ui, own: &Genome, parents: &[Genome]) {
    if parents.is_empty() {
        return;
    }
    theme::title(ui, "Mutations").on_hover_text("What it was born with that no parent of it had.");
    let (changes, nodes) =
        (own.changes(parents), own.tree.iter().filter(|line| is_new(line, parents)).count());
    if nodes > 0 {
        show_fact(
            ui,
            "Decision tree",
            &format!("{nodes} new, marked ★"),
            "Nodes that no parent has in that place.",
        );
    }
    let links =
        own.rewiring(parents).into_iter().zip(["new", "changed", "lost"]).filter(|&(count, _)| count > 0);
    let links = Vec::from_iter(links.map(|(count, what)| format!("{count} {what}")));
    if !links.is_empty() {
        show_fact(ui, "Links of its net", &links.join(", "), "Against those of its parents.");
    }
    for Change { name, from, to } in changes.iter().take(MOST_SHOWN) {
        let step = format!("{}{}", if to > from { "+" } else { "−" }, short((to - from).abs().into()));
        let help = format!("Its parent had {from}, and it has {to}.");
        show_fact(ui, &in_words(name), &format!("{} ({step})", short((*to).into())), &help);
    }
    match changes.len().saturating_sub(MOST_SHOWN) {
        0 if changes.is_empty() && nodes == 0 && links.is_empty() => {
            drop(ui.weak("None in its traits or its brain."))
        }
        0 => {}
        more => drop(ui.weak(format!("and {more} smaller"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn genome(values: [f32; 3]) -> Genome {
        Genome {
            traits: ["a", "b", "c"].map(String::from).into_iter().zip(values).collect(),
            tree: Vec::new(),
            net: Vec::new(),
        }
    }

    #[test]
    fn a_trait_is_a_mutation_if_it_comes_from_neither_parent() {
        let (child, parents) = (genome([1.0, 5.5, 4.0]), [genome([9.0, 5.0, 2.0]), genome([1.0, 7.0, 1.0])]);
        let expected = [Change { name: "c", from: 2.0, to: 4.0 }, Change { name: "b", from: 5.0, to: 5.5 }];
        assert_eq!(child.changes(&parents), expected);
    }

    #[test]
    fn a_link_is_new_changed_or_lost_against_the_parents() {
        let net = |links: &[(&str, f32)]| Genome {
            net: links.iter().map(|&(from, weight)| NetLink::new(from, "Rest", weight)).collect(),
            ..genome([0.0; 3])
        };
        let (child, parent) = (
            net(&[("a", 1.0), ("b", 2.0), ("c", 2.0), ("e", 1.0)]),
            net(&[("a", 1.0), ("b", 1.0), ("c", 1.0), ("d", 1.0)]),
        );
        assert_eq!(child.rewiring(&[parent]), [1, 2, 1]);
    }

    #[test]
    fn a_node_is_new_only_if_the_tree_differs_from_the_parents() {
        let player = crate::testing::mixed_player(0);
        let trees: Vec<Genome> =
            (1..40).filter_map(|id| Genome::of(player.world(), OrganismId(id))).collect();
        let mut differing = 0;
        for (child, parent) in trees.iter().zip(trees[1..].chunks(1)) {
            assert_eq!(child.tree.iter().any(|line| is_new(line, parent)), child.tree != parent[0].tree);
            differing += usize::from(child.tree != parent[0].tree);
        }
        assert!(differing > 0);
    }
}

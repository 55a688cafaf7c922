//! A genome taken apart, in one form for every kind.

use super::{GenomeError, portable::Gene};
use crate::{
    Kind, Settings,
    document::{excerpt, nearest, same_name},
    growth::{BodyPlan, RuleWeights},
    heredity::portable::Codec,
    identity::{Colour, Genome},
    organism::{NetLink, TreeLine},
    settings::{BrainKind, MAX_TREE_NODES},
};

/// A genome that is being edited. It may hold anything until [`Self::finish`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Draft {
    pub(super) codec: &'static dyn Codec,
    /// Its traits, and then its colour.
    pub(super) numbers: Vec<Number>,
    /// The labels of the nodes in pre-order: a condition, its true branch, its false branch.
    pub(super) tree: Vec<&'static str>,
    pub(super) max_nodes: u32,
    /// If it has one, this is its brain, and the tree counts for nothing.
    pub net: Option<Vec<NetLink>>,
    /// For a kind whose bodies grow.
    pub body: Option<BodyGenes>,
}

/// One inherited number.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Number {
    /// Its group in a file: `traits` or `colour`.
    pub group: &'static str,
    /// As in files and exports: `ideal_ph`.
    pub key: &'static str,
    pub help: &'static str,
    pub value: f64,
    /// The least and the most that it may be.
    pub range: [f64; 2],
    /// It has no fraction.
    pub whole: bool,
}

/// What shapes a body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyGenes {
    pub weights: RuleWeights,
    /// Keys every draw of the growth.
    pub seed: u64,
}

/// The labels that the brains of one kind are made of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Words {
    pub conditions: Vec<&'static str>,
    pub actions: Vec<&'static str>,
    /// Where a link of a net can start, and where it can end.
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
}

impl Words {
    /// The label that `text` spells, in any letter case.
    pub(super) fn find(&self, text: &str) -> Result<&'static str, String> {
        let all = || self.conditions.iter().chain(&self.actions).copied();
        all().find(|label| same_name(label, text)).ok_or_else(|| {
            format!(
                "\"{}\" is no condition or action; did you mean \"{}\"?",
                excerpt(text),
                nearest(text, all())
            )
        })
    }
}

impl Number {
    pub(super) fn new(group: &'static str, gene: &Gene, value: f64) -> Self {
        Self { group, key: gene.key, help: gene.help, value, range: gene.limits, whole: gene.whole }
    }

    fn is_in_range(&self) -> bool {
        // Most are stored in single precision, and evolve up to their limit in that.
        (self.range[0] as f32..=self.range[1] as f32).contains(&(self.value as f32))
    }

    /// Its place in a file: `traits.ideal_ph`.
    pub fn field(&self) -> String {
        format!("{}.{}", self.group, self.key)
    }
}

impl Draft {
    pub fn kind(&self) -> Kind {
        self.codec.kind()
    }

    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// Some ranges depend on other numbers, so [`Self::fit`] should follow a change.
    pub fn numbers_mut(&mut self) -> &mut [Number] {
        &mut self.numbers
    }

    pub fn number_mut(&mut self, key: &str) -> Option<&mut Number> {
        self.numbers.iter_mut().find(|number| number.key == key)
    }

    pub fn colour(&self) -> Colour {
        let shades = self.numbers.iter().filter(|number| number.group == "colour");
        let shades: Vec<f32> = shades.map(|number| number.value as f32).collect();
        Colour { hue: shades[0], saturation: shades[1], lightness: shades[2] }
    }

    pub fn words(&self) -> Words {
        self.codec.words()
    }

    /// Replaces its brain with the least one of a `kind`: a net with no links, or a tree of one action.
    pub fn start_brain(&mut self, kind: BrainKind) {
        (self.tree, self.net) = (vec![self.words().actions[0]], (kind == BrainKind::Net).then(Vec::new));
    }

    /// The tree, one line for each node. The methods that change it take an index into this.
    pub fn tree(&self) -> Vec<TreeLine> {
        self.codec.outline(&self.tree).unwrap_or_default()
    }

    /// The most nodes that the tree may have.
    pub fn max_nodes(&self) -> u32 {
        self.max_nodes
    }

    /// Puts one of the [`Self::words`] at a node. An action in place of a condition drops both its
    /// branches. A condition in place of an action has that action on both.
    pub fn set_node(&mut self, node: usize, word: &str) -> Result<(), GenomeError> {
        let (words, fail) = (self.words(), |cause| GenomeError::new(&format!("tree[{node}]"), cause));
        let (new, old) = (words.find(word).map_err(fail)?, self.tree.get(node).copied());
        let old = old.ok_or_else(|| fail("the tree has no such node".into()))?;
        match (words.conditions.contains(&old), words.conditions.contains(&new)) {
            (true, false) => _ = self.tree.splice(node..self.end_of(node), [new]),
            (false, true) if self.tree.len() + 2 > self.max_nodes as usize => {
                return Err(fail(format!("the tree may have {} nodes at most", self.max_nodes)));
            }
            (false, true) => _ = self.tree.splice(node..=node, [new, old, old]),
            _ => self.tree[node] = new,
        }
        Ok(())
    }

    /// Swaps the true and false branches of the condition at `node`.
    pub fn swap_branches(&mut self, node: usize) {
        if let Some([yes, no]) = self.branches(node) {
            self.tree[yes.start..no.end].rotate_left(yes.len());
        }
    }

    /// Takes out the condition at `node`, and keeps only its true branch, or else its false one.
    pub fn keep_branch(&mut self, node: usize, keep_true: bool) {
        if let Some([yes, no]) = self.branches(node) {
            let kept = self.tree[if keep_true { yes } else { no.clone() }].to_vec();
            self.tree.splice(node..no.end, kept);
        }
    }

    fn branches(&self, node: usize) -> Option<[std::ops::Range<usize>; 2]> {
        self.tree.get(node).filter(|label| self.words().conditions.contains(label))?;
        Some([node + 1..self.end_of(node + 1), self.end_of(node + 1)..self.end_of(node)])
    }

    /// The index just past the subtree at `node`.
    fn end_of(&self, node: usize) -> usize {
        let (conditions, mut wanted, mut end) = (self.words().conditions, 1, node);
        while wanted > 0 && end < self.tree.len() {
            wanted += if conditions.contains(&self.tree[end]) { 1 } else { -1 };
            end += 1;
        }
        end
    }

    /// The body that it would grow, if its kind grows one.
    pub fn grow(&self, settings: &Settings) -> Option<BodyPlan> {
        self.codec.grow(self, settings)
    }

    /// Brings it within what `settings` allow: numbers are clamped, and a tree that is too large
    /// loses its last conditions.
    pub fn fit(&mut self, settings: &Settings) {
        self.fit_numbers(settings, |_, _| true);
        while self.tree.len() > self.max_nodes as usize {
            let conditions = self.words().conditions;
            let Some(last) = self.tree.iter().rposition(|label| conditions.contains(label)) else { break };
            self.keep_branch(last, false);
        }
    }

    /// Clamps only the numbers that have changed since `before`, and those that this has put out of
    /// range. What `settings` did not allow before either stays as it is.
    pub fn fit_changes(&mut self, before: &Self, settings: &Settings) {
        self.fit_numbers(settings, |at, number| {
            number.value != before.numbers[at].value || before.numbers[at].is_in_range()
        });
    }

    fn fit_numbers(&mut self, settings: &Settings, may_move: impl Fn(usize, &Number) -> bool) {
        // A range depends only on the numbers before it.
        for at in 0..self.numbers.len() {
            self.measure_against(settings);
            if may_move(at, &self.numbers[at]) {
                let Number { value, range: [low, high], whole, .. } = &mut self.numbers[at];
                *value = if *whole { value.round() } else { *value }.max(*low).min(*high);
            }
        }
    }

    /// The genome, if some world allows it. [`Genome::check`] says whether a given one does.
    pub fn finish(&self) -> Result<Genome, GenomeError> {
        let mut widest = self.clone();
        widest.max_nodes = MAX_TREE_NODES;
        let genes = self.codec.all_genes();
        widest.numbers.iter_mut().zip(genes).for_each(|(number, (_, gene))| number.range = gene.limits);
        widest.check_ranges("use")?;
        Ok(Genome { kind: self.kind(), bytes: self.codec.assemble(self)?.into() })
    }

    pub(crate) fn measure_against(&mut self, settings: &Settings) {
        self.codec.narrow(self, settings);
    }

    pub(crate) fn check_ranges(&self, advice: &str) -> Result<(), GenomeError> {
        for number @ &Number { value, range: [low, high], whole, .. } in &self.numbers {
            if !number.is_in_range() {
                let [value, low, high] = [value, low, high].map(|number| number as f32);
                let cause = format!("{value:?} is out of range; {advice} a number from {low} to {high}");
                return Err(GenomeError::new(&number.field(), cause));
            } else if whole && value.fract() != 0.0 {
                return Err(GenomeError::new(
                    &number.field(),
                    format!("expected a whole number, but found {value}"),
                ));
            }
        }
        if self.tree.len() > self.max_nodes as usize {
            let cause = format!("it has {} nodes; {advice} {} at most", self.tree.len(), self.max_nodes);
            return Err(GenomeError::new("tree", cause));
        }
        Ok(())
    }
}

//! The weight of every rule of growth: the part of a genome that shapes the body.

use std::sync::LazyLock;

use tidepool_wfc::Rule;

use super::part::{Part, rules, rules_among};
use crate::{dice::Dice, settings::creatures::CreaturesSettings};

const LEVELS_PER_DOUBLING: f64 = 16.0;
/// The level of a weight of 1.
const UNIT_LEVEL: f64 = 128.0;
/// How far a founder strays from the usual leaning, in doublings: for each part, and each rule.
const FOUNDER_PART_SPREAD: f64 = 0.8;
const FOUNDER_RULE_SPREAD: f64 = 1.2;

static WEIGHT_OF_LEVEL: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| match level {
        0 => 0.0,
        _ => libm::exp2((level as f64 - UNIT_LEVEL) / LEVELS_PER_DOUBLING) as f32,
    })
});

/// For each rule, the part that it grows on and the part that it adds. The core stands for void.
static PARTS_OF_RULE: LazyLock<Vec<[Part; 2]>> = LazyLock::new(|| rules().iter().map(parts_of).collect());

fn parts_of(rule: Rule) -> [Part; 2] {
    [Part::ALL[rule.base.part], rule.joins.map_or(Part::Core, |socket| Part::ALL[socket.part])]
}

/// One weight for each of the [`rules`], in their order.
///
/// Each is a byte on a logarithmic scale: 0, or from about 1/256 to about 256 in steps of 4%.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RuleWeights(Vec<u8>);

impl RuleWeights {
    /// The least weight above 0.
    pub const LEAST: f32 = 0.004;
    pub const MOST: f32 = 245.0;

    /// The nearest that can be stored to the given weights.
    pub fn from_fn(mut weight: impl FnMut(Rule) -> f32) -> Self {
        Self(rules().iter().map(|rule| level(weight(rule).into())).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = f32> {
        let table = &*WEIGHT_OF_LEVEL;
        self.0.iter().map(move |&level| table[usize::from(level)])
    }

    pub fn of(&self, rule: Rule) -> f32 {
        rules().index(rule).map_or(0.0, |at| WEIGHT_OF_LEVEL[usize::from(self.0[at])])
    }

    /// How many parts, from the start of the table, have all the rules with any weight among them.
    pub fn parts(&self) -> usize {
        let weighed = PARTS_OF_RULE.iter().zip(&self.0).filter(|&(_, &level)| level > 0);
        weighed.map(|(&[base, added], _)| base.max(added).index() + 1).max().unwrap_or(0)
    }

    /// The levels of [the rules among](rules_among) so many `parts`.
    pub(crate) fn levels(&self, parts: usize) -> Vec<u8> {
        let parts = rules_among(parts).parts().len();
        let kept =
            PARTS_OF_RULE.iter().zip(&self.0).filter(|&(&[base, added], _)| base.max(added).index() < parts);
        kept.map(|(_, &level)| level).collect()
    }

    /// Undoes [`Self::levels`]. How many there are tells among how many parts.
    pub(crate) fn of_levels(levels: &[u8]) -> Option<Self> {
        let among = (0..=Part::COUNT).map(rules_among).find(|rules| rules.count() == levels.len())?;
        Some(Self(rules().iter().map(|rule| among.index(rule).map_or(0, |at| levels[at])).collect()))
    }

    /// The weights with each replaced by what `change` makes of it.
    pub fn map(&self, mut change: impl FnMut(Rule, f32) -> f32) -> Self {
        Self(
            rules()
                .iter()
                .zip(self.iter())
                .map(|(rule, weight)| level(change(rule, weight).into()))
                .collect(),
        )
    }

    /// For each part that can grow, the mean level of the rules that add it, from 0 to 1.
    pub(crate) fn leanings(&self, settings: &CreaturesSettings) -> impl Iterator<Item = f32> + use<> {
        let mut sums = [(0_u32, 0_u32); Part::COUNT];
        for (at, [_, added]) in open_rules(settings) {
            let (sum, count) = &mut sums[added.index()];
            (*sum, *count) = (*sum + u32::from(self.0[at]), *count + 1);
        }
        sums.into_iter().filter(|&(_, count)| count > 0).map(|(sum, count)| sum as f32 / count as f32 / 255.0)
    }

    pub(crate) fn random(settings: &CreaturesSettings, dice: &mut Dice) -> Self {
        let mut leanings = Part::ALL.map(|part| {
            // A part has one rule for each of its faces, and they share its leaning.
            let faces = part.faces().open().count() as f64;
            let spread = if part.can_grow(settings) { dice.spread(FOUNDER_PART_SPREAD) } else { 0.0 };
            settings.leaning(part) / faces * libm::exp2(spread)
        });
        leanings[Part::Core.index()] = settings.leaning(Part::Core);
        let mut levels = vec![0; rules().count()];
        for (at, [_, added]) in open_rules(settings) {
            let weight = leanings[added.index()] * libm::exp2(dice.spread(FOUNDER_RULE_SPREAD));
            levels[at] = level(f64::from(weight as f32));
        }
        Self(levels)
    }

    /// Takes all the rules for each face from one parent or the other, as they compete in one draw.
    pub(crate) fn crossed(&self, other: &Self, dice: &mut Dice) -> Self {
        let rows = self.0.chunks(rules().width()).zip(other.0.chunks(rules().width()));
        Self(rows.flat_map(|(ours, theirs)| if dice.coin() { ours } else { theirs }).copied().collect())
    }

    pub(crate) fn mutate(&mut self, settings: &CreaturesSettings, scale: f64, dice: &mut Dice) {
        let genes = &settings.genes;
        let mut shift = |at: usize, doublings: f64| {
            self.0[at] = (f64::from(self.0[at]) + doublings * LEVELS_PER_DOUBLING + 0.5) as u8;
        };
        for (at, _) in open_rules(settings) {
            if dice.chance(genes.weight_mutation_chance * scale) {
                shift(at, dice.spread(genes.weight_step));
            }
        }
        if dice.chance(genes.part_mutation_chance * scale) {
            let part =
                dice.pick(&Vec::from_iter(Part::ALL.into_iter().filter(|&part| part.can_grow(settings))));
            let doublings = dice.spread(genes.weight_step);
            open_rules(settings)
                .filter(|&(_, [_, added])| added == part)
                .for_each(|(at, _)| shift(at, doublings));
        }
    }
}

/// The place and the parts of each rule between two parts that can grow.
fn open_rules(settings: &CreaturesSettings) -> impl Iterator<Item = (usize, [Part; 2])> + use<> {
    let can_grow = Part::ALL.map(|part| part.can_grow(settings));
    let rules = PARTS_OF_RULE.iter().copied().enumerate();
    rules.filter(move |(_, parts)| parts.iter().all(|part| can_grow[part.index()]))
}

fn level(weight: f64) -> u8 {
    if weight > 0.0 {
        (UNIT_LEVEL + libm::log2(weight) * LEVELS_PER_DOUBLING + 0.5).max(1.0) as u8
    } else {
        0
    }
}

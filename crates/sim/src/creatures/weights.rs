//! The weight of every rule of growth: the part of a genome that shapes the body.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use tidepool_wfc::Rule;

use super::{GeneSettings, Part, part::VOID_LEANING, rules};
use crate::dice::Dice;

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

/// One weight for each of the [`rules`], in their order.
///
/// Each is a byte on a logarithmic scale: 0, or from about 1/256 to about 256 in steps of 4%.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<u8>")]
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

    /// The mean level of the rules that add each part, from 0 to 1. The core stands for void.
    pub(super) fn leanings(&self) -> [f32; Part::COUNT] {
        let mut sums = [(0_u32, 0_u32); Part::COUNT];
        for (rule, &level) in rules().iter().zip(&self.0) {
            let (sum, count) = &mut sums[rule.joins.map_or(Part::Core.index(), |socket| socket.part)];
            (*sum, *count) = (*sum + u32::from(level), *count + 1);
        }
        sums.map(|(sum, count)| sum as f32 / count.max(1) as f32 / 255.0)
    }

    pub(super) fn random(genes: &GeneSettings, dice: &mut Dice) -> Self {
        let leanings = Part::ALL.map(|part| {
            let flesh = if part == Part::Flesh { genes.founder_flesh } else { 1.0 };
            // A part has one rule for each of its faces, and they share its leaning.
            let faces = part.faces().open().count() as f64;
            part.leaning() * flesh / faces * libm::exp2(dice.spread(FOUNDER_PART_SPREAD))
        });
        Self::from_fn(|rule| {
            let leaning = rule.joins.map_or(VOID_LEANING, |socket| leanings[socket.part]);
            (leaning * libm::exp2(dice.spread(FOUNDER_RULE_SPREAD))) as f32
        })
    }

    /// Takes all the rules for each face from one parent or the other, as they compete in one draw.
    pub(super) fn crossed(&self, other: &Self, dice: &mut Dice) -> Self {
        let rows = self.0.chunks(rules().width()).zip(other.0.chunks(rules().width()));
        Self(rows.flat_map(|(ours, theirs)| if dice.coin() { ours } else { theirs }).copied().collect())
    }

    pub(super) fn mutate(&mut self, genes: &GeneSettings, scale: f64, dice: &mut Dice) {
        let shift = |level: &mut u8, doublings: f64| {
            *level = (f64::from(*level) + doublings * LEVELS_PER_DOUBLING + 0.5) as u8;
        };
        for level in &mut self.0 {
            if dice.chance(genes.weight_mutation_chance * scale) {
                shift(level, dice.spread(genes.weight_step));
            }
        }
        if dice.chance(genes.part_mutation_chance * scale) {
            // No rule adds a core, so that draw stands for void.
            let part = Some(dice.pick(&Part::ALL)).filter(|&part| part != Part::Core);
            let doublings = dice.spread(genes.weight_step);
            for (rule, level) in rules().iter().zip(&mut self.0) {
                if rule.joins.map(|socket| socket.part) == part.map(Part::index) {
                    shift(level, doublings);
                }
            }
        }
    }
}

fn level(weight: f64) -> u8 {
    if weight > 0.0 {
        (UNIT_LEVEL + libm::log2(weight) * LEVELS_PER_DOUBLING + 0.5).max(1.0) as u8
    } else {
        0
    }
}

impl TryFrom<Vec<u8>> for RuleWeights {
    type Error = &'static str;

    fn try_from(levels: Vec<u8>) -> Result<Self, Self::Error> {
        if levels.len() == rules().count() {
            Ok(Self(levels))
        } else {
            Err("there is not one weight for each rule")
        }
    }
}

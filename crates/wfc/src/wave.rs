//! One undecided cell: its options, their entropy and the draw among them.

use crate::{Face, Piece, Rule, Rules, Spot};

/// Entropies closer than this are a tie. Sums of the same weights in another order differ in
/// their last bits, which would otherwise always favour the same side.
const ENTROPY_GRAIN: f64 = 1e-9;

/// The Shannon entropy in bits, `Σ p·log2(1/p)`, of a draw with these weights.
pub fn entropy(weights: impl Iterator<Item = f64> + Clone) -> f64 {
    let total: f64 = weights.clone().sum();
    let chances = weights.map(|weight| weight / total).filter(|&chance| chance > 0.0);
    chances.fold(0.0, |bits, chance| bits - chance * libm::log2(chance))
}

#[derive(Clone, Copy, Debug)]
struct Candidate {
    /// `None` is void.
    piece: Option<Piece>,
    weight: f64,
    luck: u32,
}

/// A cell that lies beside an open face and is not decided yet.
#[derive(Clone, Debug)]
pub struct Wave {
    spot: Spot,
    /// Never empty, and every weight is positive.
    candidates: Vec<Candidate>,
    entropy: f64,
    tie_break: u32,
}

impl Wave {
    /// How many random words a cell needs: to break ties, for void, and for each piece.
    pub(crate) fn words(rules: &Rules) -> usize {
        2 + 4 * rules.parts().len()
    }

    /// A cell in which anything could still be. It must be narrowed before it is read.
    pub(crate) fn new(spot: Spot, rules: &Rules, words: &[u32]) -> Wave {
        let mut candidates = Vec::with_capacity(words.len());
        for part in (0..rules.parts().len()).filter(|&part| part != rules.root()) {
            candidates.extend(Face::ALL.map(|facing| Candidate {
                piece: Some(Piece { part, facing }),
                weight: 1.0,
                luck: words[2 + 4 * part + facing.index()],
            }));
        }
        candidates.push(Candidate { piece: None, weight: 1.0, luck: words[1] });
        Wave { spot, candidates, entropy: 0.0, tie_break: words[0] }
    }

    pub fn spot(&self) -> Spot {
        self.spot
    }

    /// In bits. A cell with one option has none.
    pub fn entropy(&self) -> f64 {
        self.entropy
    }

    /// What the cell could become, each with its chance. `None` is void.
    pub fn options(&self) -> impl Iterator<Item = (Option<Piece>, f64)> {
        let total: f64 = self.candidates.iter().map(|candidate| candidate.weight).sum();
        self.candidates.iter().map(move |candidate| (candidate.piece, candidate.weight / total))
    }

    /// Keeps the options that fit `neighbour`, which lies to `side`, and weighs each by the rule
    /// that it would use. Returns false if none is left, so that the cell can only be void.
    pub(crate) fn narrow(&mut self, rules: &Rules, weights: &[f32], side: Face, neighbour: Piece) -> bool {
        let base = neighbour.socket(side.opposite());
        if rules.is_open(neighbour, side.opposite()) {
            self.candidates.retain_mut(|candidate| {
                let joins = candidate.piece.map(|piece| piece.socket(side));
                let rule = rules.index(Rule { base, joins });
                candidate.weight *= rule.map_or(0.0, |rule| f64::from(weights[rule]));
                candidate.weight > 0.0
            });
        } else {
            let fits = |piece| !rules.is_open(piece, side);
            self.candidates.retain(|candidate| candidate.piece.is_none_or(fits));
        }
        !self.candidates.is_empty()
    }

    /// Keeps the options that are their own mirror image.
    pub(crate) fn keep_symmetrical(&mut self) {
        self.candidates.retain(|it| it.piece.is_none_or(|piece| piece.facing.mirrored() == piece.facing));
    }

    pub(crate) fn leave_only_void(&mut self) {
        self.candidates.clear();
        self.candidates.push(Candidate { piece: None, weight: 1.0, luck: 0 });
        self.entropy = 0.0;
    }

    pub(crate) fn measure(&mut self) {
        self.entropy = entropy(self.candidates.iter().map(|candidate| candidate.weight));
    }

    /// The cell with the least of this is decided next.
    pub(crate) fn rank(&self) -> (u64, u32, Spot) {
        ((self.entropy / ENTROPY_GRAIN + 0.5) as u64, self.tie_break, self.spot)
    }

    /// The Gumbel-max draw, as a race: each option waits an exponential time at the rate of its
    /// weight, and the first wins. Changing one weight can only make that option win or lose.
    pub(crate) fn draw(&self) -> Option<Piece> {
        let mut first = (f64::INFINITY, None);
        for candidate in &self.candidates {
            let uniform = (f64::from(candidate.luck) + 0.5) / 4_294_967_296.0;
            // -ln(u) is at least 1 - u, which rules most options out without a logarithm.
            if 1.0 - uniform < first.0 * candidate.weight {
                let wait = -libm::log(uniform) / candidate.weight;
                if wait < first.0 {
                    first = (wait, candidate.piece);
                }
            }
        }
        first.1
    }
}

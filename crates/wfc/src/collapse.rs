//! The algorithm: choose a cell, decide it, propagate, repeat.

use crate::{Error, Face, Piece, Rules, Spot, Wave};

/// The caller's randomness.
pub trait Luck {
    /// Fills `words` with uniform random bits that depend only on `spot` and the caller's seed.
    fn fill(&mut self, spot: Spot, words: &mut [u32]);
}

impl<F: FnMut(Spot, &mut [u32])> Luck for F {
    fn fill(&mut self, spot: Spot, words: &mut [u32]) {
        self(spot, words);
    }
}

/// How large a shape may grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// No part is farther than this from the root, in a straight line.
    pub radius: u8,
    /// The root counts.
    pub max_parts: usize,
}

/// A part in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placed {
    pub spot: Spot,
    pub piece: Piece,
}

/// One decision.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The cell as it was just before.
    pub wave: Wave,
    /// `None` is void.
    pub chosen: Option<Piece>,
}

#[derive(Clone, Copy, Debug)]
enum Cell {
    Unreached,
    /// An index into the frontier.
    Undecided(u32),
    Void,
    /// An index into the placed parts.
    Part(u32),
}

/// A shape that is growing. Each item of the iterator decides one cell.
#[derive(Clone, Debug)]
pub struct Collapse<'a, L> {
    rules: &'a Rules,
    weights: &'a [f32],
    bounds: Bounds,
    luck: L,
    /// A square around the root, with a border so that every cell in bounds has neighbours.
    cells: Vec<Cell>,
    frontier: Vec<Wave>,
    placed: Vec<Placed>,
    words: Vec<u32>,
    mirrored: bool,
}

impl<'a, L: Luck> Collapse<'a, L> {
    /// Places the root, facing north. `weights` follows the order of [`Rules::iter`].
    pub fn new(rules: &'a Rules, weights: &'a [f32], bounds: Bounds, luck: L) -> Result<Self, Error> {
        Self::start(rules, weights, bounds, luck, false)
    }

    /// Like [`Self::new`], but each part east of the root is placed with its mirror image. Every
    /// part of the table must itself be the same to the east as to the west.
    pub fn mirrored(rules: &'a Rules, weights: &'a [f32], bounds: Bounds, luck: L) -> Result<Self, Error> {
        Self::start(rules, weights, bounds, luck, true)
    }

    fn start(
        rules: &'a Rules,
        weights: &'a [f32],
        bounds: Bounds,
        luck: L,
        mirrored: bool,
    ) -> Result<Self, Error> {
        if weights.len() != rules.count() {
            return Err(Error::WeightCount { weights: weights.len(), rules: rules.count() });
        }
        if let Some(rule) = weights.iter().position(|weight| !(0.0..=f32::MAX).contains(weight)) {
            return Err(Error::BadWeight { rule, weight: weights[rule] });
        }
        if bounds.max_parts == 0 {
            return Err(Error::NoRoomForRoot);
        }
        let side = 2 * usize::from(bounds.radius) + 3;
        let mut collapse = Collapse {
            rules,
            weights,
            bounds,
            luck,
            cells: vec![Cell::Unreached; side * side],
            frontier: Vec::new(),
            placed: Vec::new(),
            words: vec![0; Wave::words(rules)],
            mirrored,
        };
        collapse.place(Spot::ORIGIN, Piece { part: rules.root(), facing: Face::North });
        Ok(collapse)
    }

    /// The parts so far, in the order of their placing. The root is first.
    pub fn placed(&self) -> &[Placed] {
        &self.placed
    }

    /// The undecided cells beside an open face.
    pub fn frontier(&self) -> &[Wave] {
        &self.frontier
    }

    /// The cell that the next step decides: that of lowest entropy.
    pub fn upcoming(&self) -> Option<&Wave> {
        self.lowest().map(|index| &self.frontier[index])
    }

    /// Takes all the steps that are left.
    pub fn finish(mut self) -> Vec<Placed> {
        while !self.is_full() && self.next().is_some() {}
        self.placed
    }

    /// A mirrored shape needs room for a pair.
    fn is_full(&self) -> bool {
        self.placed.len() + usize::from(self.mirrored) >= self.bounds.max_parts
    }

    fn lowest(&self) -> Option<usize> {
        (0..self.frontier.len()).min_by_key(|&index| self.frontier[index].rank())
    }

    fn cell(&mut self, spot: Spot) -> &mut Cell {
        let reach = i32::from(self.bounds.radius) + 1;
        let index = (i32::from(spot.y) + reach) * (2 * reach + 1) + i32::from(spot.x) + reach;
        &mut self.cells[index as usize]
    }

    /// Void supports every option, so a cell that is still undecided never rules anything out
    /// next door. Narrowing the four neighbours therefore leaves the whole grid arc consistent.
    fn place(&mut self, spot: Spot, piece: Piece) {
        *self.cell(spot) = Cell::Part(self.placed.len() as u32);
        self.placed.push(Placed { spot, piece });
        if self.mirrored && spot.x > 0 {
            let piece = Piece { facing: piece.facing.mirrored(), ..piece };
            self.placed.push(Placed { spot: Spot { x: -spot.x, ..spot }, piece });
        }
        for side in Face::ALL {
            let beside = spot.beside(side);
            let cell = *self.cell(beside);
            match cell {
                Cell::Undecided(index) => {
                    let wave = &mut self.frontier[index as usize];
                    if !wave.narrow(self.rules, self.weights, side.opposite(), piece) {
                        wave.leave_only_void();
                    }
                    wave.measure();
                }
                Cell::Unreached if self.rules.is_open(piece, side) => self.reach(beside),
                _ => {}
            }
        }
        if self.is_full() {
            self.frontier.iter_mut().for_each(Wave::leave_only_void);
        }
    }

    /// Adds a cell to the frontier, narrowed by all the parts that are already around it.
    fn reach(&mut self, spot: Spot) {
        if !spot.is_within(self.bounds.radius) || (self.mirrored && spot.x < 0) {
            return;
        }
        self.luck.fill(spot, &mut self.words);
        let mut wave = Wave::new(spot, self.rules, &self.words);
        if self.mirrored && spot.x == 0 {
            wave.keep_symmetrical();
        }
        for side in Face::ALL {
            if let Cell::Part(index) = *self.cell(spot.beside(side))
                && !wave.narrow(self.rules, self.weights, side, self.placed[index as usize].piece)
            {
                wave.leave_only_void();
            }
        }
        wave.measure();
        *self.cell(spot) = Cell::Undecided(self.frontier.len() as u32);
        self.frontier.push(wave);
    }
}

impl<L: Luck> Iterator for Collapse<'_, L> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let index = self.lowest()?;
        let wave = self.frontier.swap_remove(index);
        if let Some(moved) = self.frontier.get(index) {
            *self.cell(moved.spot()) = Cell::Undecided(index as u32);
        }
        let chosen = wave.draw();
        match chosen {
            Some(piece) => self.place(wave.spot(), piece),
            None => *self.cell(wave.spot()) = Cell::Void,
        }
        Some(Step { wave, chosen })
    }
}

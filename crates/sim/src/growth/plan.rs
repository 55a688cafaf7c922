//! The shape of a body: which part is where.

use std::collections::BTreeMap;

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};
use tidepool_wfc::{Bounds, Face, Faces, Placed, Spot};

use super::part::Part;
use crate::check::{Checked, ensure};

/// One part of a body. In a living Creature each is an entity.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(Part, i16, i16, u8)", into = "(Part, i16, i16, u8)")]
#[non_exhaustive]
pub struct BodyPart {
    /// In parts from the core, which faces north.
    pub spot: Spot,
    pub part: Part,
    pub facing: Face,
}

impl BodyPart {
    /// Its open faces, as it is turned.
    pub fn faces(self) -> Faces {
        self.part.faces().turned(self.facing)
    }
}

impl From<(Part, i16, i16, u8)> for BodyPart {
    fn from((part, x, y, facing): (Part, i16, i16, u8)) -> Self {
        Self { spot: Spot { x, y }, part, facing: Face::ALL[usize::from(facing % 4)] }
    }
}

impl From<BodyPart> for (Part, i16, i16, u8) {
    fn from(BodyPart { spot, part, facing }: BodyPart) -> Self {
        (part, spot.x, spot.y, facing as u8)
    }
}

/// The parts of a body in the order in which they grew, the core first.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BodyPlan(pub(crate) Vec<BodyPart>);

impl BodyPlan {
    pub(crate) fn of(placed: &[Placed]) -> Self {
        let part =
            |&Placed { spot, piece }| BodyPart { spot, part: Part::ALL[piece.part], facing: piece.facing };
        Self(placed.iter().map(part).collect())
    }

    pub fn parts(&self) -> &[BodyPart] {
        &self.0
    }

    pub fn count(&self, part: Part) -> usize {
        self.0.iter().filter(|it| it.part == part).count()
    }

    /// For each part but the core, its index and that of the part that it hangs by, nearest to the core first.
    /// Where there is a choice, a mirrored body makes the mirrored one.
    pub fn tree(&self) -> Vec<[usize; 2]> {
        let mut loose: BTreeMap<Spot, usize> = self.0.iter().map(|it| it.spot).zip(0..).skip(1).collect();
        let (mut tree, mut ring) = (Vec::new(), vec![0]);
        while !ring.is_empty() {
            ring.sort_by_key(|&at: &usize| (self.0[at].spot.x.abs(), self.0[at].spot.y));
            let first = tree.len();
            for parent in ring {
                let beside = self.0[parent].faces().open().map(|side| self.0[parent].spot.beside(side));
                tree.extend(beside.filter_map(|spot| Some([loose.remove(&spot)?, parent])));
            }
            ring = tree[first..].iter().map(|&[part, _]| part).collect();
        }
        tree
    }

    /// The parts that both bodies have in the same place, over the places that either fills.
    pub fn likeness(&self, other: &Self) -> f64 {
        let ours: BTreeMap<Spot, Part> = self.0.iter().map(|it| (it.spot, it.part)).collect();
        let shared = other.0.iter().filter(|it| ours.get(&it.spot) == Some(&it.part)).count();
        let only_theirs = other.0.iter().filter(|it| !ours.contains_key(&it.spot)).count();
        shared as f64 / (ours.len() + only_theirs) as f64
    }

    /// Equal for bodies that look and work the same, however they grew.
    pub(crate) fn shape(&self) -> Vec<(Spot, Part, [bool; 4])> {
        let mut shape: Vec<_> = self.0.iter().map(|it| (it.spot, it.part, it.faces().0)).collect();
        shape.sort_unstable();
        shape
    }

    /// Checks that it is connected and bounded, has one core, and obeys the face rules.
    pub(crate) fn check(&self, bounds: Bounds) -> Checked {
        let core = BodyPart { spot: Spot::ORIGIN, part: Part::Core, facing: Face::North };
        ensure!(
            self.0.first() == Some(&core) && self.count(Part::Core) == 1,
            "its body does not grow from one core"
        );
        ensure!(self.0.len() <= bounds.max_parts, "its body has {} parts", self.0.len());
        let mut grown: BTreeMap<Spot, Faces> = BTreeMap::new();
        for part in &self.0 {
            let (Spot { x, y }, faces) = (part.spot, part.faces());
            ensure!(part.spot.is_within(bounds.radius), "its part at ({x}, {y}) is too far from the core");
            let mut joined = grown.is_empty();
            for side in Face::ALL {
                if let Some(neighbour) = grown.get(&part.spot.beside(side)) {
                    let fits = faces.is_open(side) == neighbour.is_open(side.opposite());
                    ensure!(fits, "an open face meets a closed one at ({x}, {y})");
                    joined |= faces.is_open(side);
                }
            }
            ensure!(joined, "its part at ({x}, {y}) is joined to nothing");
            ensure!(grown.insert(part.spot, faces).is_none(), "it has two parts at ({x}, {y})");
        }
        Ok(())
    }
}

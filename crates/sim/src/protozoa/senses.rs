//! The commonest senses of Protozoa as bits, worked out for a whole batch. They equal what
//! [`Sense::holds`] says.

use std::hint::select_unpredictable;

use super::{KIND, compiled::CompiledGenome, shortlist::BATCH};
use crate::{
    identity::Vitals,
    organism::{Niche, Sense},
    quantities::Heading,
    world::{Contents, Grid, Ph, PhField, Place},
};

/// What is next to a Protozoan and how it feels, with a bit for each fact. Its bytes are about the
/// cells ahead, right, behind and left.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SenseBits(u32);

// The bits of one byte, and where each byte starts.
pub(super) const EMPTY: u8 = 0;
pub(super) const FOOD: u8 = 1;
pub(super) const ORGANISM: u8 = 2;
pub(super) const OWN_KIND: u8 = 3;
const RIGHT: u8 = 8;
const LEFT: u8 = 24;
// The bits that no cell uses.
const HEALTH_ABOVE_HALF: u8 = 4;
const HEALTHY_PH: u8 = 5;
const HEALTHIER_PH_AHEAD: u8 = 6;
pub(super) const NEVER: u8 = 7;

impl Sense {
    /// Its bit in a [`SenseBits`]. Those that need dice or a close look have none, and are pondered.
    pub(super) fn bit(self) -> Option<u8> {
        Some(match self {
            Self::CanMoveAhead => EMPTY,
            Self::FoodAhead => FOOD,
            Self::FoodLeft => LEFT + FOOD,
            Self::FoodRight => RIGHT + FOOD,
            Self::OrganismAhead => ORGANISM,
            Self::OrganismLeft => LEFT + ORGANISM,
            Self::OrganismRight => RIGHT + ORGANISM,
            Self::HealthAboveHalf => HEALTH_ABOVE_HALF,
            Self::HealthyPhHere => HEALTHY_PH,
            Self::HealthierPhAhead => HEALTHIER_PH_AHEAD,
            _ => return None,
        })
    }
}

impl SenseBits {
    #[inline(always)]
    pub(super) fn has(self, bit: u8) -> bool {
        self.0.wrapping_shr(bit.into()) & 1 == 1
    }

    /// The eighths of a turn to the first empty neighbour that is found by turning left.
    #[inline(always)]
    pub(super) fn birth_site(self) -> Option<i32> {
        let empty = self.0 & (0x0101_0101 << EMPTY);
        (empty != 0).then_some(-2 - 2 * (empty.leading_zeros() / 8) as i32)
    }
}

/// What each of a batch of Protozoa takes in.
pub(super) struct SensedBatch {
    pub(super) sensed: [SenseBits; BATCH],
    /// How far the pH is outside its tolerance.
    pub(super) stresses: [f64; BATCH],
}

impl SensedBatch {
    /// One loop only fetches, so that its waits for memory overlap. The others vectorise.
    #[inline(always)]
    pub(super) fn of(
        (compiled, vitals, places, headings): (&[CompiledGenome], &[Vitals], &[Place], &[Heading]),
        grid: &Grid,
        ph: &PhField,
    ) -> Self {
        let (count, extent, contents) = (compiled.len().min(BATCH), grid.extent(), grid.all_contents());
        let (ph, vitals) = (&ph.all()[..contents.len()], &vitals[..count]);
        let (places, headings) = (&places[..count], &headings[..count]);
        let mut neighbours = [[Contents::Empty; 4]; BATCH];
        let ([mut here, mut ahead], [mut ideals, mut tolerances]) =
            ([[Ph::new(0.0); BATCH]; 2], [[0.0; BATCH]; 2]);
        for row in 0..count {
            let (cell, Niche { ideal, tolerance }) = (places[row].cell(), compiled[row].niche);
            let ((found, sides), forward) = (grid.sides(cell), headings[row] as usize / 2);
            (neighbours[row], here[row]) = (found, ph[extent.index(cell)]);
            ahead[row] =
                select_unpredictable(found[forward] == Contents::Wall, here[row], ph[sides[forward]]);
            (ideals[row], tolerances[row]) = (ideal, tolerance);
        }

        let mut facts = [[0_u8; 4]; BATCH];
        for (facts, &it) in facts.as_flattened_mut().iter_mut().zip(neighbours.as_flattened()) {
            *facts = u8::from(it == Contents::Empty) << EMPTY
                | u8::from(it == Contents::Food) << FOOD
                | u8::from(matches!(it, Contents::Organism(_))) << ORGANISM
                | u8::from(it == Contents::Organism(KIND)) << OWN_KIND;
        }
        let (mut sensed, mut stresses) = ([SenseBits::default(); BATCH], [0.0; BATCH]);
        for row in 0..count {
            let (niche, Vitals { health, size }) =
                (Niche { ideal: ideals[row], tolerance: tolerances[row] }, vitals[row]);
            stresses[row] = niche.stress(here[row]);
            sensed[row].0 = u32::from_le_bytes(facts[row]).rotate_right(4 * headings[row] as u32)
                | u32::from(health + health > size) << HEALTH_ABOVE_HALF
                | u32::from(stresses[row] == 0.0) << HEALTHY_PH
                | u32::from(niche.distance(ahead[row]) < niche.distance(here[row])) << HEALTHIER_PH_AHEAD;
        }
        Self { sensed, stresses }
    }
}

//! The stroke: a few genes that set every joint of a body swinging as one wave.
//!
//! So one mutation changes a whole wave, and a limb that gains a joint still works.

use std::f32::consts::{PI, TAU};

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

use super::{Action, physics::Joint};
use crate::{dice::Dice, heredity::Gene, organism::Strengths, settings::creatures::GeneSettings};

/// The most that a joint bends either way, in radians.
pub(super) const MAX_BEND: f32 = 1.2;
/// All the joints along a limb turn no more in a cycle than this many could, so that one step can stand for their sweep.
const WHIP: f32 = 4.0;
/// The most that a gene moves in a generation, as a share of its range.
const STEP: f64 = 0.15;

/// How a Creature swings its joints. A body with none has a stroke too, and no use for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stroke {
    /// How far each joint swings either way at full drive, in radians.
    pub amplitude: f32,
    /// How far each joint trails the one before it, in radians of the beat.
    pub lag: f32,
    /// How far the left side leads the right. In a symmetrical body it mirrors it instead.
    pub side_phase: f32,
    /// The cycles of one beat.
    pub period: f32,
    /// How far a full turn to the left bends every joint, those on the right, and those in front.
    pub steering: [f32; 3],
}

/// What a brain asks of the legs and the joints. Each cycle writes it before reading it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Effort {
    /// From 0 to 1.
    pub drive: f32,
    /// From -1, to the right, to 1.
    pub turn: f32,
}

impl Effort {
    /// A tree does all or nothing.
    pub fn of_action(action: Action) -> Self {
        match action {
            Action::Rest => Self::default(),
            Action::TurnLeft => Self { drive: 1.0, turn: 1.0 },
            Action::TurnRight => Self { drive: 1.0, turn: -1.0 },
            Action::Forward | Action::Sprint | Action::Grab | Action::Release => {
                Self { drive: 1.0, turn: 0.0 }
            }
        }
    }

    /// What a net asks for, and the action that is most like that.
    pub fn of_net(strengths: &Strengths<Action>) -> (Self, Action) {
        use Action::*;
        let turn = (strengths.of(TurnLeft) - strengths.of(TurnRight)).clamp(-1.0, 1.0);
        let heading = match turn {
            ..-0.5 => TurnRight,
            0.5.. => TurnLeft,
            _ => Forward,
        };
        match strengths.strongest(&[Sprint, Grab, Release, Rest], 0.5) {
            Some(Rest) => (Self::default(), Rest),
            other => (Self { drive: (1.0 + strengths.of(Forward)) / 2.0, turn }, other.unwrap_or(heading)),
        }
    }
}

impl Default for Stroke {
    fn default() -> Self {
        Self::of_numbers(Self::GENES.map(|gene| gene.unless_given.unwrap_or_default() as f32))
    }
}

impl Stroke {
    const TURN: [f64; 2] = [-PI as f64, PI as f64];
    pub(super) const GENES: [Gene; 7] = [
        Gene::new("amplitude", [0.0, 1.0], "How far each joint swings either way, in radians.")
            .unless_given(0.5),
        Gene::new("lag", Self::TURN, "How far each joint trails the one before it, in radians of the beat.")
            .unless_given(1.0),
        Gene::new(
            "side_phase",
            Self::TURN,
            "How far the left side leads the right, unless the body is symmetrical.",
        )
        .unless_given(0.0),
        Gene::new("period", [6.0, 36.0], "The cycles of one beat.").unless_given(24.0),
        Gene::new("steer_all", [-1.0, 1.0], "How far a turn to the left bends every joint.")
            .unless_given(0.0),
        Gene::new(
            "steer_sides",
            [-1.0, 1.0],
            "How far it bends those on the right, and the other way those on the left.",
        )
        .unless_given(0.0),
        Gene::new(
            "steer_ends",
            [-1.0, 1.0],
            "How far it bends those in front, and the other way those behind.",
        )
        .unless_given(0.0),
    ];

    /// Whether the trait that is named `key` is one of its genes.
    pub fn has_gene(key: &str) -> bool {
        Self::GENES.iter().any(|gene| gene.key == key)
    }

    pub(super) fn of_numbers([amplitude, lag, side_phase, period, all, sides, ends]: [f32; 7]) -> Self {
        Self { amplitude, lag, side_phase, period, steering: [all, sides, ends] }
    }

    pub(super) fn numbers(&self) -> [f32; 7] {
        let [all, sides, ends] = self.steering;
        [self.amplitude, self.lag, self.side_phase, self.period, all, sides, ends]
    }

    pub(super) fn random(dice: &mut Dice) -> Self {
        Self::of_numbers(Self::GENES.map(|Gene { limits: [low, high], .. }| dice.between(low, high) as f32))
    }

    pub(super) fn mutated(&self, genes: &GeneSettings, scale: f64, dice: &mut Dice) -> Self {
        let mut numbers = self.numbers();
        for (number, Gene { limits: limits @ [low, high], .. }) in numbers.iter_mut().zip(Self::GENES) {
            if dice.chance(genes.stroke_mutation_chance * scale) {
                let moved = f64::from(*number) + dice.spread((high - low) * STEP);
                // A phase goes round.
                let round = if limits == Self::TURN {
                    (high - low) * f64::from(i8::from(moved < low) - i8::from(moved > high))
                } else {
                    0.0
                };
                *number = (moved + round).clamp(low, high) as f32;
            }
        }
        Self::of_numbers(numbers)
    }

    /// Moves the `angles` of `joints` on by up to `most` each, toward where the wave is at the `clock`.
    pub(super) fn swing(
        &self,
        joints: &[Joint],
        angles: &mut [f32],
        most: f32,
        effort: Effort,
        clock: u64,
        symmetrical: bool,
    ) {
        let beats = clock as f64 / f64::from(self.period);
        let phase = (beats - libm::floor(beats)) as f32 * TAU;
        let ([all, sides, ends], left) = (self.steering, if symmetrical { PI } else { self.side_phase });
        let deepest = joints.iter().map(|joint| joint.depth).max().unwrap_or(1);
        let most = most * (WHIP / f32::from(deepest)).min(1.0);
        for (joint, angle) in joints.iter().zip(angles) {
            let delay = self.lag * f32::from(joint.depth) - if joint.side.x < 0.0 { left } else { 0.0 };
            let wave = self.amplitude * effort.drive * libm::sinf(phase - delay);
            let aim = wave + effort.turn * (all + sides * joint.side.x + ends * joint.side.y);
            *angle = (*angle + (aim - *angle).clamp(-most, most)).clamp(-MAX_BEND, MAX_BEND);
        }
    }
}

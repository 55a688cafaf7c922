//! A body as physics sees it: a rigid cluster of discs, and where it is.

use bevy::prelude::{Component, Vec2};
use bevy_rapier2d::rapier::prelude::{MassProperties, Pose as RapierPose, SharedShape};

/// A part is half a cell wide.
pub const PART_WIDTH: f32 = 0.5;
pub const PART_RADIUS: f32 = PART_WIDTH / 2.0;

/// Where a body's centre of mass is, and which way its core faces.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec2,
    /// A unit vector.
    pub direction: Vec2,
}

impl Pose {
    /// The turn that takes the body's north to its direction, as a cosine and a sine.
    pub fn rotation(self) -> Vec2 {
        Vec2::new(self.direction.y, -self.direction.x)
    }

    /// Where a point of the body is in the world. It may lie beyond the seam.
    pub fn place(self, offset: Vec2) -> Vec2 {
        self.position + self.rotation().rotate(offset)
    }

    pub fn shifted(self, shift: Vec2) -> Pose {
        Pose { position: self.position + shift, ..self }
    }
}

/// How a body moves in one cycle.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// In cells.
    pub velocity: Vec2,
    /// In radians, anticlockwise.
    pub spin: f32,
}

/// The shape and mass of a body, built once.
#[derive(Clone)]
pub struct Hull {
    /// The centre of each part, from the centre of mass.
    pub offsets: Vec<Vec2>,
    /// Of the circle around the centre of mass that holds every part.
    pub radius: f32,
    pub mass: f32,
    pub(super) shape: SharedShape,
    pub(super) mass_properties: MassProperties,
}

impl Hull {
    /// From the centre and the positive weight of each of at least one part.
    pub fn new(parts: &[(Vec2, f32)]) -> Hull {
        let mass: f32 = parts.iter().map(|&(_, weight)| weight).sum();
        let centre = parts.iter().map(|&(at, weight)| at * weight).sum::<Vec2>() / mass;
        let offsets: Vec<Vec2> = parts.iter().map(|&(at, _)| at - centre).collect();
        let inertia = (parts.iter().zip(&offsets))
            .map(|(&(_, weight), at)| weight * (at.length_squared() + PART_RADIUS * PART_RADIUS / 2.0))
            .sum();
        // Discs, unlike squares, have no inner corners for another body to catch on.
        let disc = SharedShape::ball(PART_RADIUS);
        let discs = offsets.iter().map(|&at| (RapierPose::from_translation(at), disc.clone()));
        Hull {
            radius: offsets.iter().map(|at| at.length()).fold(0.0, f32::max) + PART_RADIUS,
            mass,
            shape: SharedShape::compound(discs.collect()),
            mass_properties: MassProperties::new(Vec2::ZERO, mass, inertia),
            offsets,
        }
    }

    /// The centre of each part in the world.
    pub fn parts_at(&self, pose: Pose) -> impl Iterator<Item = Vec2> + Clone {
        self.offsets.iter().map(move |&offset| pose.place(offset))
    }

    /// The centre of its core in the world. Unlike its centre of mass, that is never beyond a wall.
    pub fn core_at(&self, pose: Pose) -> Vec2 {
        pose.place(self.offsets[0])
    }

    /// The centres of each of its parts and each of `other`'s that are within `gap` of each other.
    pub fn near_parts(
        &self,
        pose: Pose,
        other: &Hull,
        other_pose: Pose,
        gap: f32,
    ) -> impl Iterator<Item = [Vec2; 2]> {
        let near = |a: Vec2, b: Vec2, reach: f32| a.distance_squared(b) < reach * reach;
        self.parts_at(pose)
            .filter(move |&part| near(part, other_pose.position, other.radius + PART_RADIUS + gap))
            .flat_map(move |part| other.parts_at(other_pose).map(move |its| [part, its]))
            .filter(move |&[part, its]| near(part, its, PART_WIDTH + gap))
    }
}

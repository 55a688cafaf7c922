//! A body as contacts see it: a cluster of discs, and where it is.

use std::sync::Arc;

use bevy::prelude::{Component, Vec2};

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

    /// A way in the world, with x to the body's right and y ahead of it.
    pub fn in_own_axes(self, way: Vec2) -> Vec2 {
        Vec2::new(-self.direction.perp_dot(way), self.direction.dot(way))
    }

    /// Anticlockwise, in radians.
    pub fn turned(self, angle: f32) -> Pose {
        Pose { direction: super::direction(angle).rotate(self.direction).normalize(), ..self }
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

/// What contacts need to know of a part.
#[derive(Clone, Copy)]
pub struct Disc {
    pub weight: f32,
    /// Other bodies cannot pass over it. Walls stop every part.
    pub solid: bool,
    /// What it touches matters.
    pub armed: bool,
}

/// The shape and mass of a body.
#[derive(Clone)]
pub struct Hull {
    pub discs: Arc<[Disc]>,
    /// The centre of each part, from the centre of mass.
    pub offsets: Vec<Vec2>,
    /// The same before it last bent.
    pub last_offsets: Vec<Vec2>,
    /// The first of the offsets, which is asked for most.
    core: Vec2,
    /// Of the circle around the centre of mass that holds every part.
    pub radius: f32,
    /// Of the circle that holds those that are solid.
    pub solid_radius: f32,
    pub mass: f32,
    pub is_armed: bool,
}

impl Hull {
    pub fn new(discs: Arc<[Disc]>, offsets: Vec<Vec2>) -> Hull {
        let (mass, is_armed) = (discs.iter().map(|it| it.weight).sum(), discs.iter().any(|it| it.armed));
        let mut hull = Hull {
            discs,
            offsets: offsets.clone(),
            last_offsets: Vec::new(),
            core: Vec2::ZERO,
            radius: 0.0,
            solid_radius: 0.0,
            mass,
            is_armed,
        };
        hull.bend(offsets.into_iter());
        hull
    }

    pub fn bend(&mut self, offsets: impl Iterator<Item = Vec2>) {
        std::mem::swap(&mut self.offsets, &mut self.last_offsets);
        self.offsets.clear();
        self.offsets.extend(offsets);
        self.core = self.offsets[0];
        // Unlike `max`, this is one instruction.
        let greater = |a: f32, b: f32| if b > a { b } else { a };
        let (mut all, mut solid) = (0.0_f32, 0.0_f32);
        for (at, disc) in self.offsets.iter().zip(&*self.discs) {
            all = greater(all, at.length_squared());
            solid = greater(solid, at.length_squared() * f32::from(disc.solid));
        }
        (self.radius, self.solid_radius) = (all.sqrt() + PART_RADIUS, solid.sqrt() + PART_RADIUS);
    }

    pub(super) fn inertia(&self) -> f32 {
        let parts = self.discs.iter().zip(&self.offsets);
        parts.map(|(disc, at)| disc.weight * (at.length_squared() + PART_RADIUS * PART_RADIUS / 2.0)).sum()
    }

    /// The centre of each part in the world.
    pub fn parts_at(&self, pose: Pose) -> impl Iterator<Item = Vec2> + Clone {
        self.offsets.iter().map(move |&offset| pose.place(offset))
    }

    /// The centre of its core in the world. Unlike its centre of mass, that is never beyond a wall.
    pub fn core_at(&self, pose: Pose) -> Vec2 {
        pose.place(self.core)
    }

    /// The index and the centre of each part that is `wanted`.
    pub(super) fn discs_at(
        &self,
        pose: Pose,
        wanted: impl Fn(&Disc) -> bool,
    ) -> impl Iterator<Item = (usize, Vec2)> {
        let parts =
            self.discs.iter().zip(&self.offsets).enumerate().filter(move |(_, (disc, _))| wanted(disc));
        parts.map(move |(part, (_, &offset))| (part, pose.place(offset)))
    }
}

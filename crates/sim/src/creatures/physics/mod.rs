//! One cycle of motion, as a pure function.
//!
//! Rapier's world is built, stepped and thrown away, so nothing hidden lives from one cycle to
//! the next. It is given only the parts that could meet something; other bodies simply coast.

mod hull;
mod skeleton;
mod solver;
#[cfg(test)]
mod tests;
pub mod water;

use bevy::math::{IVec2, Vec2};

pub use hull::{Disc, Hull, Motion, PART_RADIUS, PART_WIDTH, Pose};
pub use skeleton::{Joint, Piece, Posture, Skeleton};
pub use solver::GRIP_LENGTH;
use solver::Scene;

use crate::world::geometry::{Bins, Space, gap_squared, is_clear, square, squares_around};

/// The most that a body moves in a cycle, in cells. With [`MAX_RIM_SPEED`] it keeps the step of every
/// part of a rigid body under one cell, the thickness of a wall.
pub const MAX_SPEED: f32 = 0.6;
/// The most that turning moves a body's outermost part in a cycle.
pub const MAX_RIM_SPEED: f32 = 0.25;
/// Parts this close to each other touch.
pub const TOUCH: f32 = 0.12;
/// Solid parts are given to Rapier from this far apart, beyond what they can close in a cycle.
const SLACK: f32 = 0.02;

/// A body about to move.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    /// As its stroke has bent it already.
    pub hull: &'a Hull,
    /// As its stroke has turned it already.
    pub pose: Pose,
    /// Its direction before that.
    pub last_direction: Vec2,
    pub motion: Motion,
    /// No wall comes this near to its centre. 0 if that is not known.
    pub open_water: f32,
}

impl Mover<'_> {
    /// Where each part was before its stroke.
    fn last_parts(&self) -> impl Iterator<Item = Vec2> {
        let pose = Pose { direction: self.last_direction, ..self.pose };
        self.hull.last_offsets.iter().map(move |&offset| pose.place(offset))
    }

    /// The farthest that its stroke took a part.
    fn sweep(&self) -> f32 {
        let steps = self.last_parts().zip(self.hull.parts_at(self.pose));
        steps.map(|(from, to)| from.distance_squared(to)).fold(0.0, f32::max).sqrt()
    }

    fn swing(&self) -> f32 {
        self.motion.spin.abs() * self.hull.radius
    }

    fn travel(&self) -> f32 {
        self.motion.velocity.length() + self.swing()
    }
}

/// One part of one of the bodies in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Member {
    pub body: usize,
    pub part: usize,
}

/// What a step did.
#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    /// For each body, in order. Nothing if a wall refuses its step, and so its stroke too.
    pub moved: Vec<Option<(Pose, Motion)>>,
    /// Each armed part with each part of another body that it touched, in order.
    pub touches: Vec<[Member; 2]>,
}

/// Moves every body by one cycle. `grips` ties parts together. `is_wall` is also asked about
/// squares beyond the edge of the world.
pub fn step(
    space: Space,
    is_wall: &impl Fn(IVec2) -> bool,
    movers: &[Mover],
    grips: &[[Member; 2]],
    substeps: u32,
) -> Outcome {
    let movers: Vec<Mover> =
        (movers.iter()).map(|mover| Mover { motion: limited(mover.motion, mover.hull), ..*mover }).collect();
    let mut moved = Vec::from_iter(movers.iter().map(|mover| Some((coast(mover), mover.motion))));
    let pairs = pairs(space, &movers);
    for (body, pose, motion) in set_scene(space, is_wall, &movers, &pairs, grips).solve(&movers, substeps) {
        let mover = &movers[body];
        let is_sound = pose.direction.is_finite() && is_sound(mover, pose, space, is_wall);
        moved[body] = is_sound.then(|| (pose, limited(motion, mover.hull)));
    }
    let mut touches = Vec::new();
    for &(first, second, shift) in &pairs {
        let end = |body: usize| moved[body].map_or(movers[body].pose, |(pose, _)| pose);
        let (own, other) = ((first, end(first)), (second, end(second).shifted(shift)));
        for [(body, pose), (touched, its_pose)] in [[own, other], [other, own]] {
            if movers[body].hull.is_armed {
                let armed = movers[body].hull.discs_at(pose, |disc| disc.armed);
                let near = near_parts(armed, (movers[touched].hull, its_pose), false, TOUCH);
                let clear = near.filter(|&[(_, from), (_, to)]| is_clear(from, to - from, is_wall));
                touches.extend(clear.map(|[(part, _), (its, _)]| {
                    [Member { body, part }, Member { body: touched, part: its }]
                }));
            }
        }
    }
    touches.sort_unstable();
    moved.iter_mut().flatten().for_each(|(pose, _)| pose.position = space.fold(pose.position));
    Outcome { moved, touches }
}

/// Each part with each wall within `gap` of it.
pub fn walls_near<'a>(
    hull: &'a Hull,
    pose: Pose,
    gap: f32,
    is_wall: &'a impl Fn(IVec2) -> bool,
) -> impl Iterator<Item = (usize, IVec2)> + 'a {
    let reach = PART_RADIUS + gap;
    squares_around(pose.position, hull.radius + gap).filter(|&square| is_wall(square)).flat_map(move |wall| {
        let near =
            hull.parts_at(pose).enumerate().filter(move |&(_, at)| gap_squared(at, wall) < reach * reach);
        near.map(move |(part, _)| (part, wall))
    })
}

/// Each of `own` with each part of another body, or each solid one, that is within `gap` of it.
fn near_parts(
    own: impl Iterator<Item = (usize, Vec2)>,
    (other, pose): (&Hull, Pose),
    only_solid: bool,
    gap: f32,
) -> impl Iterator<Item = [(usize, Vec2); 2]> {
    let near = |a: Vec2, b: Vec2, reach: f32| a.distance_squared(b) < reach * reach;
    let radius = if only_solid { other.solid_radius } else { other.radius };
    own.filter(move |&(_, at)| near(at, pose.position, radius + PART_RADIUS + gap))
        .flat_map(move |own| {
            other.discs_at(pose, move |it| it.solid || !only_solid).map(move |its| [own, its])
        })
        .filter(move |&[(_, own), (_, its)]| near(own, its, PART_WIDTH + gap))
}

fn limited(motion: Motion, hull: &Hull) -> Motion {
    if !(motion.velocity.is_finite() && motion.spin.is_finite()) {
        return Motion::default();
    }
    let max_spin = MAX_RIM_SPEED / hull.radius;
    Motion {
        velocity: motion.velocity.clamp_length_max(MAX_SPEED),
        spin: motion.spin.clamp(-max_spin, max_spin),
    }
}

/// The same first-order turn that Rapier makes.
fn coast(mover: &Mover) -> Pose {
    let Pose { position, direction } = mover.pose;
    Pose {
        position: position + mover.motion.velocity,
        direction: (direction + direction.perp() * mover.motion.spin).normalize(),
    }
}

/// Each two bodies that could meet, with what brings the second to the first's side of the seam.
fn pairs(space: Space, movers: &[Mover]) -> Vec<(usize, usize, Vec2)> {
    let any_armed = movers.iter().any(|mover| mover.hull.is_armed);
    let reach = |it: &Mover| it.travel() + if any_armed { it.hull.radius } else { it.hull.solid_radius };
    let (bins, mut pairs) =
        (Bins::new(space, movers.iter().map(|it| (it.pose.position, reach(it)))), Vec::new());
    for (first, mover) in movers.iter().enumerate() {
        bins.near(mover.pose.position, reach(mover) + TOUCH, |second, _| {
            if second > first {
                pairs.push((
                    first,
                    second,
                    space.seam_shift(mover.pose.position, movers[second].pose.position),
                ));
            }
        });
    }
    pairs
}

fn set_scene(
    space: Space,
    is_wall: &impl Fn(IVec2) -> bool,
    movers: &[Mover],
    pairs: &[(usize, usize, Vec2)],
    grips: &[[Member; 2]],
) -> Scene {
    let mut scene = Scene::new(movers.len());
    for &(first, second, shift) in pairs {
        let (mover, other) = (&movers[first], &movers[second]);
        let gap =
            mover.motion.velocity.distance(other.motion.velocity) + mover.swing() + other.swing() + SLACK;
        let is_in_the_open = mover.open_water > mover.hull.radius + PART_WIDTH + gap;
        let (solid, mut met) = (mover.hull.discs_at(mover.pose, |disc| disc.solid), None);
        for [(own, from), (its, to)] in near_parts(solid, (other.hull, other.pose.shifted(shift)), true, gap)
        {
            let is_clear = is_in_the_open || is_clear(from, to - from, is_wall);
            met = Some(met == Some(true) || is_clear);
            if is_clear {
                scene.meet([Member { body: first, part: own }, Member { body: second, part: its }], shift);
            }
        }
        if met == Some(false) {
            scene.part(first, second);
        }
    }
    for &[holder, held] in grips {
        let shift = space.seam_shift(movers[holder.body].pose.position, movers[held.body].pose.position);
        scene.tie([holder, held], shift);
    }
    for (body, mover) in movers.iter().enumerate() {
        // A body in company may be shoved farther than it meant to go.
        let travel = if scene.has(body) { mover.travel().max(MAX_SPEED) } else { mover.travel() };
        // No stroke takes a part farther than across the body.
        if mover.open_water <= 3.0 * mover.hull.radius + travel {
            let gap = travel + mover.sweep();
            if mover.open_water <= mover.hull.radius + gap {
                walls_near(mover.hull, mover.pose, gap, is_wall)
                    .for_each(|(part, wall)| scene.block(Member { body, part }, wall));
            }
        }
    }
    scene
}

/// Contacts are soft, so a crowd can squeeze a body into a wall. Such a step is refused: no
/// part's centre may enter a wall, jump one, or slip between two that meet at a corner.
fn is_sound(mover: &Mover, to: Pose, space: Space, is_wall: &impl Fn(IVec2) -> bool) -> bool {
    let shift = to.position.distance(mover.pose.position);
    if shift.is_nan() || shift >= 1.0 {
        return false;
    }
    if mover.open_water > 3.0 * mover.hull.radius + 1.0 {
        return true;
    }
    let (mut buried_before, mut buried_after) = (0, 0);
    // Folding through the seam rounds, so the end is judged where it will be stored.
    let stored = mover.hull.parts_at(Pose { position: space.fold(to.position), ..to });
    for ((from, to), stored) in mover.last_parts().zip(mover.hull.parts_at(to)).zip(stored) {
        if from.distance_squared(to) >= 1.0 && !is_clear(from, to - from, is_wall) {
            return false;
        }
        let (from, to) = (square(from), square(to));
        let corner = is_wall(IVec2::new(from.x, to.y)) && is_wall(IVec2::new(to.x, from.y));
        buried_before += u32::from(is_wall(from));
        buried_after += u32::from(is_wall(square(stored)) || corner);
    }
    // A wall can be built on top of a body, which must then be free to get out.
    buried_after <= buried_before
}

/// A unit vector, `angle` radians anticlockwise from east.
pub fn direction(angle: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(angle);
    Vec2::new(cosine, sine)
}

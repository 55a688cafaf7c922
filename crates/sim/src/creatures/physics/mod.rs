//! One cycle of motion, as a pure function.
//!
//! Rapier's world is built, stepped and thrown away, so nothing hidden lives from one cycle to
//! the next. It is given only the bodies that could touch something; the rest simply coast.

mod hull;
mod solver;
#[cfg(test)]
mod tests;

use bevy::math::{IVec2, Vec2};

pub use hull::{Hull, Motion, PART_RADIUS, PART_WIDTH, Pose};
pub use solver::GRIP_LENGTH;
use solver::Scene;

use crate::world::geometry::{Bins, Space, gap_squared, is_clear, square, squares_around};

/// The most that a body moves in a cycle, in cells. With [`MAX_RIM_SPEED`] it keeps every part's
/// step under one cell, the thickness of a wall.
pub const MAX_SPEED: f32 = 0.6;
/// The most that turning moves a body's outermost part in a cycle.
pub const MAX_RIM_SPEED: f32 = 0.25;
/// Parts this close to each other touch.
pub const TOUCH: f32 = 0.12;

/// A body about to move.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub hull: &'a Hull,
    pub pose: Pose,
    pub motion: Motion,
    /// No wall comes this near to its centre. 0 if that is not known.
    pub open_water: f32,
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
    /// For each body, in order.
    pub moved: Vec<(Pose, Motion)>,
    /// Parts of different bodies that touched. Sorted, and each pair is there both ways round.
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
    let mut outcome = Outcome {
        moved: movers.iter().map(|mover| (coast(mover), mover.motion)).collect(),
        touches: Vec::new(),
    };
    let scene = set_scene(space, is_wall, &movers, grips);
    for (body, pose, motion) in scene.solve(&movers, substeps, &mut outcome.touches) {
        let mover = &movers[body];
        // A sound step takes no part a whole cell.
        let is_wall = |square: IVec2| mover.open_water < mover.hull.radius + 2.0 && is_wall(square);
        outcome.moved[body] = if is_sound(mover, pose, space, &is_wall) {
            (pose, limited(motion, mover.hull))
        } else {
            (mover.pose, Motion::default())
        };
    }
    outcome.touches.retain(|&pair| {
        // Both ways round, a pair must get the same answer.
        let [from, to] = [pair[0].min(pair[1]), pair[0].max(pair[1])].map(|it| (&movers[it.body], it.part));
        let [own, its] = [from, to].map(|(mover, part)| mover.pose.place(mover.hull.offsets[part]));
        let way = its + space.seam_shift(from.0.pose.position, to.0.pose.position) - own;
        from.0.open_water > from.0.hull.radius + way.abs().max_element() || is_clear(own, way, is_wall)
    });
    for (pose, _) in &mut outcome.moved {
        pose.position = space.fold(pose.position);
    }
    outcome
}

/// The walls within `gap` of any part. One may come more than once.
pub fn walls_near<'a>(
    hull: &'a Hull,
    pose: Pose,
    gap: f32,
    is_wall: &'a impl Fn(IVec2) -> bool,
) -> impl Iterator<Item = IVec2> + 'a {
    let reach = PART_RADIUS + gap;
    squares_around(pose.position, hull.radius + gap).filter(move |&wall| {
        is_wall(wall) && hull.parts_at(pose).any(|part| gap_squared(part, wall) < reach * reach)
    })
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

fn set_scene(
    space: Space,
    is_wall: &impl Fn(IVec2) -> bool,
    movers: &[Mover],
    grips: &[[Member; 2]],
) -> Scene {
    let swing = |mover: &Mover| mover.motion.spin.abs() * mover.hull.radius;
    let travel = |mover: &Mover| mover.motion.velocity.length() + swing(mover);
    let discs = movers.iter().map(|mover| (mover.pose.position, mover.hull.radius + travel(mover)));
    let bins = Bins::new(space, discs);
    let shift =
        |from: usize, to: usize| space.seam_shift(movers[from].pose.position, movers[to].pose.position);

    let mut scene = Scene::new(movers.len());
    for (index, mover) in movers.iter().enumerate() {
        let reach = mover.hull.radius + travel(mover) + TOUCH;
        bins.near(mover.pose.position, reach, |other_index, _| {
            if other_index > index {
                let (other, shift) = (&movers[other_index], shift(index, other_index));
                let closing = mover.motion.velocity.distance(other.motion.velocity);
                let gap = closing + swing(mover) + swing(other) + TOUCH;
                let mut near =
                    mover.hull.near_parts(mover.pose, other.hull, other.pose.shifted(shift), gap).peekable();
                if near.peek().is_some() {
                    let is_in_the_open = mover.open_water > mover.hull.radius + PART_WIDTH + gap;
                    if is_in_the_open || near.any(|[own, its]| is_clear(own, its - own, is_wall)) {
                        scene.meet(index, other_index, shift);
                    } else {
                        scene.part(index, other_index);
                    }
                }
            }
        });
    }
    for &[holder, held] in grips {
        scene.tie(holder, held, shift(holder.body, held.body));
    }
    for (index, mover) in movers.iter().enumerate() {
        // A body in company may be shoved farther than it meant to go.
        let gap = if scene.has(index) { travel(mover).max(MAX_SPEED) } else { travel(mover) };
        if mover.open_water <= mover.hull.radius + gap {
            walls_near(mover.hull, mover.pose, gap, is_wall).for_each(|wall| scene.block(index, wall));
        }
    }
    scene
}

/// Contacts are soft, so a crowd can squeeze a body into a wall. Such a step is refused: no
/// part's centre may enter a wall, jump one, or slip between two that meet at a corner.
fn is_sound(mover: &Mover, to: Pose, space: Space, is_wall: &impl Fn(IVec2) -> bool) -> bool {
    let (mut buried_before, mut buried_after) = (0, 0);
    // Folding through the seam rounds, so the end is judged where it will be stored.
    let stored = mover.hull.parts_at(Pose { position: space.fold(to.position), ..to });
    for ((from, to), stored) in mover.hull.parts_at(mover.pose).zip(mover.hull.parts_at(to)).zip(stored) {
        if !to.is_finite() || from.distance_squared(to) >= 1.0 {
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
    Vec2::new(libm::cosf(angle), libm::sinf(angle))
}

//! How a body gets anywhere: it moves and turns so that all forces on it cancel.
//!
//! The water has no inertia, as for anything very small. So there is no solver to blow up, and a
//! stroke that only reverses itself gives back all that it gained.

use bevy::math::{Mat3, Mat3A, Vec2, Vec3, Vec3A};

use super::{PART_WIDTH, Posture};

/// A velocity in x and y and a spin in z, or a force and a torque.
pub type Twist = Vec3;

/// A force of 1 along `way` at the point `at`, with its torque.
pub fn push(at: Vec2, way: Vec2) -> Twist {
    way.extend(at.perp_dot(way))
}

/// The force and torque that it takes to keep a segment moving, about its pivot and along its axes.
#[derive(Clone, Copy, Debug)]
pub struct Resistance(Mat3A);

impl Resistance {
    pub const NONE: Self = Self(Mat3A::ZERO);

    /// Adds one side of a part, whose middle is `at`.
    pub fn add_face(&mut self, at: Vec2, normal: Vec2, [across, along]: [f32; 2]) {
        self.add(push(at, normal), across);
        self.add(push(at, normal.perp()), along);
        self.add(Vec3::Z, across * PART_WIDTH * PART_WIDTH / 12.0);
    }

    /// Adds a part that resists alike in every direction.
    pub fn add_weight(&mut self, at: Vec2, weight: f32) {
        self.add(push(at, Vec2::X), weight);
        self.add(push(at, Vec2::Y), weight);
        self.add(Vec3::Z, weight * PART_WIDTH * PART_WIDTH / 8.0);
    }

    fn add(&mut self, way: Twist, amount: f32) {
        self.0 += Mat3A::from(Mat3::from_cols(way * way.x, way * way.y, way * way.z) * amount);
    }
}

/// How a body moves in one cycle, about its centre of mass and along the axes that its core has halfway through.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flow {
    /// Because it changes shape.
    pub stroke: Twist,
    /// Because its legs push.
    pub thrust: Twist,
    /// What the change of shape loses to the water.
    pub work: f32,
}

/// For a body that goes from one posture to the next. Each of its `segments` has a resistance and a push.
#[inline]
pub fn balance<'a>(
    [from, to]: [&Posture; 2],
    segments: impl Iterator<Item = (&'a Resistance, Twist)>,
) -> Flow {
    // The aligned types only multiply and add here, lane by lane, so every processor gives the same bits.
    let (mut total, mut drag, mut pushes, mut work) = (Mat3A::ZERO, Vec3A::ZERO, Vec3A::ZERO, 0.0);
    for ((from, to), (&Resistance(resistance), push)) in from.frames.iter().zip(&to.frames).zip(segments) {
        // All is taken halfway, which is the same for a step and for its reverse.
        let (turn, pivot) = ((from.turn + to.turn).normalize_or(Vec2::X), (from.pivot + to.pivot) / 2.0);
        let to_body =
            Mat3A::from_cols(self::push(pivot, turn).into(), self::push(pivot, turn.perp()).into(), Vec3A::Z);
        let shift = to.pivot - from.pivot;
        let own = Vec3A::new(shift.dot(turn), shift.dot(turn.perp()), to.angle - from.angle);
        let felt = to_body * resistance;
        total += felt * to_body.transpose();
        drag += felt * own;
        pushes += to_body * Vec3A::from(push);
        work += Vec3::from(own).dot((resistance * own).into());
    }
    let (give, drag, pushes) = (Mat3::from(total).inverse(), Vec3::from(drag), Vec3::from(pushes));
    let flow =
        Flow { stroke: -(give * drag), thrust: give * pushes, work: (work - drag.dot(give * drag)).max(0.0) };
    // Only a resistance too lopsided for single precision has no inverse.
    if flow.stroke.is_finite() && flow.thrust.is_finite() { flow } else { Flow::default() }
}

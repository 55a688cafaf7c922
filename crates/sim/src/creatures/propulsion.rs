//! What each segment of a body has to push with, and what holds it back.

use bevy::math::Vec2;
use tidepool_wfc::{Face, Spot};

use super::{
    PART_WIDTH,
    physics::{
        PART_RADIUS, Posture, Skeleton,
        water::{Flow, Resistance, Twist, balance, push},
    },
    stroke::Effort,
};
use crate::{
    growth::{BodyPlan, Part},
    settings::creatures::CreaturesSettings,
};

/// A sprinting power leg adds this many times its thrust again.
pub(super) const SPRINT_BOOST: f64 = 2.0;

/// What a body is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    Water,
    Land,
}

#[derive(Clone, Copy)]
struct Segment {
    /// For each [`Medium`].
    resistance: [Resistance; 2],
    /// Its legs' push when it goes ahead, what a sprint adds to that, and what a turn to the left does.
    pushes: [Twist; 3],
}

#[derive(Clone)]
pub(super) struct Propulsion(Vec<Segment>);

/// A unit vector toward `face`, in a body that is not bent.
pub(super) fn toward(face: Face) -> Vec2 {
    let Spot { x, y } = Spot::ORIGIN.beside(face);
    Vec2::new(x.into(), y.into())
}

impl Propulsion {
    /// `tree` is that of the plan.
    pub fn new(
        plan: &BodyPlan,
        tree: &[[usize; 2]],
        skeleton: &Skeleton,
        settings: &CreaturesSettings,
    ) -> Self {
        let idle = Segment { resistance: [Resistance::NONE; 2], pushes: [Twist::ZERO; 3] };
        let mut segments = vec![idle; skeleton.joints.len() + 1];
        let (water, straight) = (&settings.water, skeleton.posture(vec![0.0; skeleton.joints.len()]));
        let exposed = exposed_faces(plan, tree, skeleton);
        for ((it, &(segment, arm)), exposed) in plan.parts().iter().zip(&skeleton.parts).zip(exposed) {
            let Segment { resistance: [in_water, on_land], pushes: [ahead, sprint, left] } =
                &mut segments[segment];
            let (weight, points) = (it.part.weight_and_use(settings).0, toward(it.facing));
            on_land.add_weight(arm, weight as f32);
            in_water.add_weight(arm, (weight * water.weight) as f32);
            for normal in Face::ALL.into_iter().filter(|face| exposed[face.index()]).map(toward) {
                let faces = if it.part == Part::Fin && normal.dot(points) == 0.0 { water.fin } else { 1.0 };
                let resists = [water.across * faces, water.across * water.along].map(|it| it as f32);
                in_water.add_face(arm + normal * PART_RADIUS, normal, resists);
            }
            if it.part.is_a(Part::Leg) {
                // It pushes or pulls along its own line, whichever helps, and so cannot help with all.
                let thrust = push(arm, points) * settings.effects.leg_speed as f32;
                let lever = straight.frames[segment].place(arm).perp_dot(points);
                *ahead += thrust * points.y;
                *sprint +=
                    thrust * if it.part == Part::PowerLeg { points.y * SPRINT_BOOST as f32 } else { 0.0 };
                *left += thrust * (lever / PART_WIDTH).clamp(-1.0, 1.0) * (1.0 - points.y.abs() / 2.0);
            }
        }
        let ([ahead, _, left], crawl) = (&mut segments[0].pushes, settings.body.crawl as f32);
        *ahead += push(-straight.frames[0].pivot, Vec2::Y) * crawl;
        *left += Twist::Z * crawl * PART_RADIUS;
        Self(segments)
    }

    /// How the body moves as it goes from one posture to the next.
    pub fn flow(&self, postures: [&Posture; 2], medium: Medium, effort: Effort, sprints: bool) -> Flow {
        // A leg that helps to turn has half as much left for going ahead.
        let drive = effort.drive * (1.0 - effort.turn.abs() / 2.0);
        let segments = self.0.iter().map(|&Segment { ref resistance, pushes: [ahead, sprint, left] }| {
            (&resistance[medium as usize], (ahead + sprint * f32::from(sprints)) * drive + left * effort.turn)
        });
        balance(postures, segments)
    }
}

/// For each part, the sides that have no part of its own segment against them, and no joint.
fn exposed_faces(plan: &BodyPlan, tree: &[[usize; 2]], skeleton: &Skeleton) -> Vec<[bool; 4]> {
    let parts = plan.parts();
    let mut places =
        Vec::from_iter(parts.iter().zip(&skeleton.parts).map(|(it, &(segment, _))| (it.spot, segment)));
    let unsorted = places.clone();
    places.sort_unstable();
    let bare = |(spot, segment): (Spot, usize)| {
        Face::ALL.map(|side| places.binary_search(&(spot.beside(side), segment)).is_err())
    };
    let mut exposed = Vec::from_iter(unsorted.into_iter().map(bare));
    for &[part, parent] in tree {
        for side in Face::ALL.into_iter().filter(|&side| parts[parent].spot.beside(side) == parts[part].spot)
        {
            (exposed[parent][side.index()], exposed[part][side.opposite().index()]) = (false, false);
        }
    }
    exposed
}

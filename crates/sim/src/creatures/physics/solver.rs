//! The only code that talks to Rapier's pipeline.

use bevy::math::{IVec2, Vec2};
use bevy_rapier2d::rapier::prelude as rapier;

use super::{MAX_SPEED, Member, Motion, Mover, PART_RADIUS, PART_WIDTH, Pose, TOUCH};

/// How far a held part may be from the part that holds it.
pub const GRIP_LENGTH: f32 = PART_WIDTH + TOUCH;

const SOLID: rapier::Group = rapier::Group::GROUP_1;
const THIN: rapier::Group = rapier::Group::GROUP_2;
const WALL: rapier::Group = rapier::Group::GROUP_3;

/// A body, or with a shift its image on the far side of the seam.
///
/// Two bodies that meet across the seam each collide with the other's image. An image has the
/// mass and motion of its body, so both sides solve the same collision; its result is dropped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Actor {
    body: usize,
    shift: [i32; 2],
}

impl Actor {
    fn new(body: usize, shift: Vec2) -> Actor {
        Actor { body, shift: shift.as_ivec2().to_array() }
    }

    fn is_image(self) -> bool {
        self.shift != [0, 0]
    }
}

/// What Rapier is to be given.
#[derive(Default)]
pub struct Scene {
    present: Vec<bool>,
    /// Only these collide.
    parts: Vec<Member>,
    images: Vec<Actor>,
    walls: Vec<[i32; 2]>,
    ropes: Vec<[(Actor, usize); 2]>,
    parted: Parted,
}

/// Pairs of bodies that are near, but with a wall between. They must not push through a crack in it.
#[derive(Default)]
struct Parted(Vec<[usize; 2]>);

impl rapier::PhysicsHooks for Parted {
    fn filter_contact_pair(&self, context: &rapier::PairFilterContext) -> Option<rapier::SolverFlags> {
        let [first, second] =
            [context.collider1, context.collider2].map(|it| body_of(&context.colliders[it]));
        let is_parted = first.zip(second).is_some_and(|(a, b)| self.0.contains(&[a.min(b), a.max(b)]));
        (!is_parted).then_some(rapier::SolverFlags::COMPUTE_IMPULSES)
    }
}

/// A wall has none.
fn body_of(collider: &rapier::Collider) -> Option<usize> {
    collider.parent().map(|_| collider.user_data as usize)
}

impl Scene {
    pub fn new(bodies: usize) -> Scene {
        Scene { present: vec![false; bodies], ..Scene::default() }
    }

    pub fn has(&self, body: usize) -> bool {
        self.present[body]
    }

    /// `shift` brings the second body to the first's side of the seam.
    pub fn meet(&mut self, [first, second]: [Member; 2], shift: Vec2) {
        (self.present[first.body], self.present[second.body]) = (true, true);
        self.parts.extend([first, second]);
        if shift != Vec2::ZERO {
            self.images.extend([Actor::new(second.body, shift), Actor::new(first.body, -shift)]);
        }
    }

    /// `first` is the lesser.
    pub fn part(&mut self, first: usize, second: usize) {
        self.parted.0.push([first, second]);
    }

    pub fn tie(&mut self, [first, second]: [Member; 2], shift: Vec2) {
        self.meet([first, second], shift);
        let end = |member: Member, shift| (Actor::new(member.body, shift), member.part);
        self.ropes.push([end(first, Vec2::ZERO), end(second, shift)]);
        if shift != Vec2::ZERO {
            self.ropes.push([end(first, -shift), end(second, Vec2::ZERO)]);
        }
    }

    pub fn block(&mut self, part: Member, wall: IVec2) {
        self.present[part.body] = true;
        self.parts.push(part);
        self.walls.push(wall.to_array());
    }

    /// Steps the bodies that are present.
    pub fn solve(mut self, movers: &[Mover], substeps: u32) -> Vec<(usize, Pose, Motion)> {
        let present = (0..movers.len()).filter(|&body| self.present[body]);
        let mut actors: Vec<Actor> = present.map(|body| Actor::new(body, Vec2::ZERO)).collect();
        if actors.is_empty() {
            return Vec::new();
        }
        actors.append(&mut self.images);
        actors.sort_unstable();
        actors.dedup();
        self.walls.sort_unstable();
        self.walls.dedup();
        self.parts.sort_unstable();
        self.parts.dedup();

        let mut stage = Stage::new(actors.len(), self.parts.len() + self.walls.len());
        let parts = |body: usize| {
            let [from, to] = [body, body + 1].map(|body| self.parts.partition_point(|it| it.body < body));
            &self.parts[from..to]
        };
        let is_parted = |body: usize| self.parted.0.iter().any(|pair| pair[0] == body);
        let handles: Vec<_> = actors
            .iter()
            .map(|&actor| {
                stage.add_body(actor, &movers[actor.body], parts(actor.body), is_parted(actor.body))
            })
            .collect();
        stage.add_walls(&self.walls);
        for rope in &self.ropes {
            let [first, second] = rope.map(|(actor, part)| {
                let handle = handles[actors.partition_point(|&other| other < actor)];
                (handle, movers[actor.body].hull.offsets[part])
            });
            let joint =
                rapier::RopeJointBuilder::new(GRIP_LENGTH).local_anchor1(first.1).local_anchor2(second.1);
            stage.joints.insert(first.0, second.0, joint, true);
        }
        stage.step(substeps, &self.parted);
        (actors.iter().zip(handles))
            .filter(|(actor, _)| !actor.is_image())
            .map(|(actor, handle)| {
                let body = &stage.bodies[handle];
                let direction = Vec2::new(-body.rotation().sin(), body.rotation().cos());
                let pose = Pose { position: body.translation(), direction };
                (actor.body, pose, Motion { velocity: body.linvel(), spin: body.angvel() })
            })
            .collect()
    }
}

/// A Rapier world that lasts for one step.
struct Stage {
    bodies: rapier::RigidBodySet,
    colliders: rapier::ColliderSet,
    joints: rapier::ImpulseJointSet,
    disc: rapier::SharedShape,
}

impl Stage {
    fn new(bodies: usize, colliders: usize) -> Stage {
        Stage {
            bodies: rapier::RigidBodySet::with_capacity(bodies),
            colliders: rapier::ColliderSet::with_capacity(colliders),
            joints: rapier::ImpulseJointSet::new(),
            disc: rapier::SharedShape::ball(PART_RADIUS),
        }
    }

    fn add_body(
        &mut self,
        actor: Actor,
        mover: &Mover,
        parts: &[Member],
        is_parted: bool,
    ) -> rapier::RigidBodyHandle {
        let (hull, pose) = (mover.hull, mover.pose.shifted(IVec2::from_array(actor.shift).as_vec2()));
        let rotation = rapier::Rotation::from_cos_sin_unchecked(pose.rotation().x, pose.rotation().y);
        let body = rapier::RigidBodyBuilder::dynamic()
            .pose(rapier::Pose::from_parts(pose.position, rotation))
            .linvel(mover.motion.velocity)
            .angvel(mover.motion.spin)
            .soft_ccd_prediction(MAX_SPEED)
            .additional_mass_properties(rapier::MassProperties::new(Vec2::ZERO, hull.mass, hull.inertia()))
            .can_sleep(false);
        let handle = self.bodies.insert(body);
        let hooks =
            if is_parted { rapier::ActiveHooks::FILTER_CONTACT_PAIRS } else { rapier::ActiveHooks::empty() };
        for &Member { part, .. } in parts {
            let (group, meets) = if hull.discs[part].solid { (SOLID, SOLID | WALL) } else { (THIN, WALL) };
            // Discs, unlike squares, have no inner corners for another body to catch on.
            let disc = rapier::ColliderBuilder::new(self.disc.clone())
                .translation(hull.offsets[part])
                .density(0.0)
                .friction(0.0)
                .collision_groups(rapier::InteractionGroups::all().with_memberships(group).with_filter(meets))
                .active_hooks(hooks)
                .user_data(actor.body as u128);
            self.colliders.insert_with_parent(disc, handle, &mut self.bodies);
        }
        handle
    }

    /// Joins sorted squares into runs, so that a sliding body does not catch on the joints.
    fn add_walls(&mut self, walls: &[[i32; 2]]) {
        let mut add_run = |run: &[[i32; 2]]| {
            let low = IVec2::from_array(run[0]).as_vec2();
            let half = (IVec2::from_array(run[run.len() - 1]).as_vec2() + 1.0 - low) / 2.0;
            let block = rapier::ColliderBuilder::cuboid(half.x, half.y);
            self.colliders.insert(block.translation(low + half).friction(0.0));
        };
        let mut rest = Vec::new();
        for column in walls.chunk_by(|&[x, y], &next| next == [x, y + 1]) {
            match column {
                &[single] => rest.push(single),
                _ => add_run(column),
            }
        }
        rest.sort_unstable_by_key(|&[x, y]| [y, x]);
        rest.chunk_by(|&[x, y], &next| next == [x + 1, y]).for_each(add_run);
    }

    fn step(&mut self, substeps: u32, parted: &Parted) {
        // Time is in cycles. The stiffness is Rapier's default, which is meant for 60 steps a second.
        let parameters = rapier::IntegrationParameters {
            dt: 1.0,
            contact_softness: rapier::SpringCoefficients::new(0.5, 5.0),
            normalized_prediction_distance: TOUCH,
            normalized_max_corrective_velocity: 0.2,
            num_solver_iterations: substeps as usize,
            max_ccd_substeps: 0,
            ..Default::default()
        };
        rapier::PhysicsPipeline::new().step(
            Vec2::ZERO,
            &parameters,
            &mut rapier::IslandManager::new(),
            &mut rapier::BroadPhaseBvh::new(),
            &mut rapier::NarrowPhase::new(),
            &mut self.bodies,
            &mut self.colliders,
            &mut self.joints,
            &mut rapier::MultibodyJointSet::new(),
            &mut rapier::CCDSolver::new(),
            parted,
            &(),
        );
    }
}

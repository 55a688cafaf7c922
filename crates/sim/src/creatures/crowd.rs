//! What Creatures can tell of each other at a distance.

use bevy::prelude::*;

use super::{
    Body, Gender, Genome, KIND, Life,
    physics::{Bins, Pose},
};
use crate::{cycle::Now, organism::Census, world::Grid};

/// One Creature, as others sense it.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    pub entity: Entity,
    pub pose: Pose,
    pub radius: f32,
    pub weight: f32,
    pub weapons: u32,
    pub gender: Gender,
    pub can_reproduce: bool,
}

impl Figure {
    pub fn suits(&self, other: &Figure) -> bool {
        self.can_reproduce && other.can_reproduce && self.gender != other.gender
    }
}

/// Every Creature in id order, and where it is. It is surveyed afresh before each use.
#[derive(Resource, Default)]
pub(super) struct Crowd {
    pub figures: Vec<Figure>,
    pub bins: Bins,
}

impl Crowd {
    /// How many pairs there are among the others near a Creature that was surveyed at `place`.
    pub fn pairs_around(&self, place: Vec2) -> f64 {
        const RANGE: f32 = 12.0;
        let mut all: u32 = 0;
        self.bins.near(place, RANGE, |_, way| all += u32::from(way.length_squared() < RANGE * RANGE));
        f64::from(all.saturating_sub(1)) * f64::from(all.saturating_sub(2)) / 2.0
    }

    /// The nearest other Creature that is `wanted`, within `range` of `of`'s body and not behind
    /// a wall, with the way to it.
    pub fn nearest(
        &self,
        of: &Figure,
        range: f32,
        grid: &Grid,
        wanted: impl Fn(&Figure) -> bool,
    ) -> Option<(usize, Vec2)> {
        let mut nearest: Option<(usize, Vec2)> = None;
        self.bins.near(of.pose.position, of.radius + range, |index, way| {
            let figure = &self.figures[index];
            if figure.entity != of.entity
                && wanted(figure)
                && nearest.is_none_or(|(_, best)| way.length_squared() < best.length_squared())
                && grid.is_clear(of.pose.position, way)
            {
                nearest = Some((index, way));
            }
        });
        nearest
    }
}

pub(super) fn figure(
    entity: Entity,
    (genome, body, life, &pose): (&Genome, &Body, &Life, &Pose),
    now: Now,
) -> Figure {
    Figure {
        entity,
        pose,
        radius: body.hull.radius,
        weight: body.hull.mass,
        weapons: body.stats.weapons,
        gender: life.gender,
        can_reproduce: life.can_reproduce(&genome.traits, &body.stats, now.cycle),
    }
}

/// The living Creatures in id order.
pub(super) fn roll(census: &Census) -> impl Iterator<Item = Entity> {
    census.turns(KIND).filter_map(|turn| census.call(KIND, turn))
}

pub(super) fn survey(
    mut crowd: ResMut<Crowd>,
    creatures: Query<(Entity, (&Genome, &Body, &Life, &Pose))>,
    (grid, census, now): (Res<Grid>, Res<Census>, Res<Now>),
) {
    crowd.figures.clear();
    crowd
        .figures
        .extend(creatures.iter_many(roll(&census)).map(|(entity, parts)| figure(entity, parts, *now)));
    crowd.bins = Bins::new(grid.space(), crowd.figures.iter().map(|it| (it.pose.position, it.radius)));
}

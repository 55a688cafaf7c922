//! What Creatures can tell of each other at a distance.

use bevy::prelude::*;

use super::{Body, Gender, Genome, KIND, Life, physics::Pose, propulsion::Medium};
use crate::{
    cycle::Now,
    habitat::Habitat,
    organism::{Being, Census, Identity, Lots, Sex, Turns, Vitals},
    world::{Grid, Occupant, geometry::Bins},
};

/// One Creature, as others sense it.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    pub entity: Entity,
    pub being: Being,
    pub pose: Pose,
    /// It sees from here, and is seen here.
    pub core: Vec2,
    pub radius: f32,
}

impl Figure {
    /// Whether no wall hides the point that is at `way` from its centre.
    pub fn sees(&self, way: Vec2, grid: &Grid) -> bool {
        grid.is_clear(self.core, way + (self.pose.position - self.core))
    }

    /// `way` is from its centre to the other's.
    fn sees_other(&self, other: &Figure, way: Vec2, grid: &Grid) -> bool {
        other.entity != self.entity && self.sees(way + (other.core - other.pose.position), grid)
    }
}

/// Every Creature in the order of its lot, and where it is. It is surveyed afresh before each use.
#[derive(Resource, Default)]
pub(super) struct Crowd {
    pub figures: Vec<Figure>,
    pub bins: Bins,
}

impl Crowd {
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.figures.iter().map(|figure| figure.entity)
    }

    /// How many pairs there are among the others that are near `of`, and not behind a wall or a shore.
    pub fn pairs_around(&self, of: &Figure, habitat: &Habitat) -> f64 {
        const RANGE: f32 = 12.0;
        let grid = &*habitat.grid;
        let medium =
            |it: &Figure| Medium::of(habitat.terrain.at(grid.cell_at(it.pose.position)), &habitat.settings);
        let own = medium(of);
        let mut others: u32 = 0;
        self.bins.near(of.pose.position, RANGE, |index, way| {
            others += u32::from(
                way.length_squared() < RANGE * RANGE
                    && medium(&self.figures[index]) == own
                    && of.sees_other(&self.figures[index], way, grid),
            );
        });
        f64::from(others) * f64::from(others.saturating_sub(1)) / 2.0
    }

    /// The nearest other Creature that is `wanted`, within `range` of `of`'s body and not behind
    /// a wall, with the way to it. Of equally near ones, the lowest lot wins.
    pub fn nearest(
        &self,
        of: &Figure,
        range: f32,
        grid: &Grid,
        wanted: impl Fn(&Figure, Vec2) -> bool,
    ) -> Option<(usize, Vec2)> {
        let mut nearest: Option<(usize, Vec2)> = None;
        self.bins.near(of.pose.position, of.radius + range, |index, way| {
            let figure = &self.figures[index];
            if wanted(figure, way)
                && nearest.is_none_or(|(rival, best)| {
                    (way.length_squared(), index) < (best.length_squared(), rival)
                })
                && of.sees_other(figure, way, grid)
            {
                nearest = Some((index, way));
            }
        });
        nearest
    }
}

pub(super) fn figure(
    entity: Entity,
    (identity, vitals, genome, body, life, &pose): (&Identity, &Vitals, &Genome, &Body, &Life, &Pose),
    now: Now,
) -> Figure {
    let sex = match (life.can_reproduce(&genome.traits, &body.stats, now.cycle), life.gender) {
        (false, _) => Sex::Unready,
        (true, Gender::Female) => Sex::Female,
        (true, Gender::Male) => Sex::Male,
    };
    let being = Being {
        weight: body.hull.mass,
        sex,
        ..Occupant::of(identity, vitals, body.stats.weapons as u16).into()
    };
    Figure { entity, being, pose, core: body.hull.core_at(pose), radius: body.hull.radius }
}

/// The living Creatures in the order of their lots.
pub(super) fn by_lot(census: &Census, lots: Lots) -> Vec<Entity> {
    let mut living: Vec<(u64, Entity)> =
        census.roll(KIND).map(|(id, entity)| (lots.lot(id), entity)).collect();
    living.sort_unstable_by_key(|&(lot, _)| lot);
    living.into_iter().map(|(_, entity)| entity).collect()
}

pub(super) fn survey(
    mut crowd: ResMut<Crowd>,
    creatures: Query<(Entity, (&Identity, &Vitals, &Genome, &Body, &Life, &Pose))>,
    (grid, census, turns, now): (Res<Grid>, Res<Census>, Res<Turns>, Res<Now>),
) {
    let living = creatures.iter_many(by_lot(&census, turns.lots()));
    crowd.figures.clear();
    crowd.figures.extend(living.map(|(entity, parts)| figure(entity, parts, *now)));
    crowd.bins = Bins::new(grid.space(), crowd.figures.iter().map(|it| (it.pose.position, it.radius)));
}

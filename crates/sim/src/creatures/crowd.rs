//! What Creatures can tell of each other at a distance.

use bevy::prelude::*;

use super::{Gender, Genome, body::Body, life::Life, movement::Journey, physics::Pose, propulsion::Medium};
use crate::{
    cycle::Now,
    identity::{Identity, Vitals},
    organism::{Being, Sex, Surroundings, sort_by_lot},
    world::{Grid, Habitat, Occupant, geometry::Bins},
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

pub(super) type Surveyed<'a> =
    (Entity, (&'a Identity, &'a Vitals, &'a Genome, &'a Body, &'a Life, &'a Pose), &'a mut Journey);

pub(super) fn survey_again(
    mut crowd: ResMut<Crowd>,
    creatures: Query<Surveyed<'static>>,
    world: Surroundings,
) {
    survey(&mut crowd, creatures, &world);
}

/// Creatures are read as they lie in memory, which is far faster than in the order of their lots.
pub(super) fn survey(crowd: &mut Crowd, mut creatures: Query<Surveyed<'static>>, world: &Surroundings) {
    let Surroundings { grid, turns, now, .. } = world;
    let (mut order, mut rows) =
        (Vec::with_capacity(crowd.figures.len()), Vec::with_capacity(crowd.figures.len()));
    for (entity, parts, journey) in &mut creatures {
        order.push((turns.lots().lot(parts.0.id), rows.len()));
        rows.push((figure(entity, parts, **now), journey));
    }
    sort_by_lot(&mut order, |&(lot, _)| lot);
    crowd.figures.clear();
    for (rank, (_, row)) in order.into_iter().enumerate() {
        crowd.figures.push(rows[row].0);
        rows[row].1.bypass_change_detection().rank = rank;
    }
    crowd.bins = Bins::new(grid.space(), crowd.figures.iter().map(|it| (it.pose.position, it.radius)));
}

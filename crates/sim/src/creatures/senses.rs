//! The eyes of a Creature: it sees all round, as far as its sight reaches beyond its body.

use std::cell::Cell as Memo;

use bevy::math::Vec2;

use super::{
    KIND, LifeSettings,
    crowd::{Crowd, Figure},
    physics::Pose,
};
use crate::{
    organism::{Eyes, Sex, Side, Subject, Target},
    world::{Cell, Contents},
};

/// How far beyond its body a Creature feels a wall, in cells.
const WALL_RANGE: f32 = 0.8;
/// "Ahead" is a lane that starts this wide on each side, and widens by this much with each cell.
const LANE: f32 = 0.3;

/// Where something is, given the way to it. What is behind is to the left or the right.
fn side_of(pose: Pose, way: Vec2) -> Side {
    let (forward, leftward) = (pose.direction.dot(way), pose.direction.perp_dot(way));
    if forward > 0.0 && leftward.abs() < LANE * (1.0 + forward) {
        Side::Ahead
    } else if leftward > 0.0 {
        Side::Left
    } else {
        Side::Right
    }
}

pub(super) struct BodyEyes<'a> {
    pub crowd: &'a Crowd,
    pub settings: &'a LifeSettings,
    pub figure: Figure,
    /// Where the nearest of the last target was. A tree mostly asks of one target several times over.
    pub last: Memo<Option<(Target, Option<Side>)>>,
}

impl Eyes for BodyEyes<'_> {
    /// It minds only the nearest.
    fn sees(it: &Subject<Self>, target: Target, side: Side) -> bool {
        let known = it.eyes.last.get().filter(|&(last, _)| last == target);
        let (_, seen) = known
            .unwrap_or_else(|| (target, it.nearest(target).map(|way| side_of(it.eyes.figure.pose, way))));
        it.eyes.last.set(Some((target, seen)));
        seen.is_some_and(|seen| side == Side::Anywhere || side == seen)
    }

    fn beside(it: &Subject<Self>, side: Side) -> Option<Cell> {
        let own @ Figure { pose, radius, .. } = &it.eyes.figure;
        let direction = match side {
            Side::Left => pose.direction.perp(),
            Side::Right => -pose.direction.perp(),
            Side::Ahead | Side::Anywhere => pose.direction,
        };
        let way = direction * (radius + WALL_RANGE);
        own.sees(way, &it.world.grid).then(|| it.world.grid.cell_at(pose.position + way))
    }

    /// It passes over all that stands on the grid.
    fn can_enter(it: &Subject<Self>, cell: Cell) -> bool {
        it.world.grid.contents(cell) != Contents::Wall
    }
}

impl Subject<'_, BodyEyes<'_>> {
    /// The way to the nearest `target` in sight.
    fn nearest(&self, target: Target) -> Option<Vec2> {
        let BodyEyes { crowd, settings, figure, .. } = &self.eyes;
        let body = |range: f64| {
            let nearest =
                crowd.nearest(figure, range as f32, &self.world.grid, |other| target.is(&other.being, self));
            nearest.map(|(_, way)| way)
        };
        let dwells = |it: Contents| matches!(it, Contents::Organism(_)) & (it != Contents::Organism(KIND));
        match target {
            Target::Food => self.eats.food.then(|| self.nearest_cell(target, |it| it == Contents::Food))?,
            Target::Stuff => self.eats.stuff.then(|| self.nearest_cell(target, |it| it != Contents::Wall))?,
            Target::Mate => (self.own.sex != Sex::Unready).then(|| body(settings.mate_range))?,
            // Nothing on the grid is of its species or can eat it.
            Target::Kin | Target::Threat => body(settings.sight),
            Target::Prey if !self.eats.has_prey_beyond(KIND) => body(settings.sight),
            _ => {
                let ways = body(settings.sight).into_iter().chain(self.nearest_cell(target, dwells));
                ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            }
        }
    }

    /// Only cells with `likely` contents get a closer look.
    #[inline(always)]
    fn nearest_cell(&self, target: Target, likely: impl Fn(Contents) -> bool) -> Option<Vec2> {
        let (own, grid) = (&self.eyes.figure, &*self.world.grid);
        let (from, range) = (own.pose.position, own.radius + self.eyes.settings.sight as f32);
        // Mostly there is one close by, and a ninth of the cells is enough to find it.
        [range / 3.0, range].into_iter().find_map(|range| {
            let mut nearest = (range * range, None);
            grid.around(from, range, &likely, |square| {
                let way = square.as_vec2() + 0.5 - from;
                if way.length_squared() < nearest.0
                    && self.finds(target, grid.cell_of(square))
                    && own.sees(way, grid)
                {
                    nearest = (way.length_squared(), Some(way));
                }
            });
            nearest.1
        })
    }
}

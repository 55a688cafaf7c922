//! The world as one Creature perceives it.

use std::cell::OnceCell;

use bevy::math::Vec2;

use super::{
    LifeSettings,
    brain::Condition,
    crowd::{Crowd, Figure},
    physics::Pose,
};
use crate::{OrganismId, cycle::Now, dice::Purpose, world::Grid};

const WHIM: Purpose = Purpose::named("creatures.whim");
const WHIM_CHANCE: f64 = 0.1;
/// How far beyond its body a Creature feels a wall, in cells.
const WALL_RANGE: f32 = 0.8;
/// "Ahead" is a lane that starts this wide on each side, and widens by this much with each cell.
const LANE: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Ahead,
    Left,
    Right,
}

/// Where something is, given the way to it. What is behind is to the left or the right.
fn side(pose: Pose, way: Vec2) -> Side {
    let (forward, leftward) = (pose.direction.dot(way), pose.direction.perp_dot(way));
    if forward > 0.0 && leftward.abs() < LANE * (1.0 + forward) {
        Side::Ahead
    } else if leftward > 0.0 {
        Side::Left
    } else {
        Side::Right
    }
}

/// What a Creature feels of itself.
pub(super) struct Feelings {
    pub hungry: bool,
    pub hurt: bool,
    pub tired: bool,
}

/// Where the nearest food, mate, threat and prey are. Each is looked for only if the tree asks.
#[derive(Default)]
pub(super) struct Glances([OnceCell<Option<Side>>; 4]);

pub(super) struct Senses<'a> {
    pub grid: &'a Grid,
    pub crowd: &'a Crowd,
    pub settings: &'a LifeSettings,
    pub now: Now,
    pub id: OrganismId,
    pub own: Figure,
    pub feelings: Feelings,
    pub is_holding: &'a dyn Fn() -> bool,
    pub glances: Glances,
}

impl Senses<'_> {
    pub fn is_true(&self, condition: Condition) -> bool {
        let (own, sight) = (&self.own, self.settings.sight);
        let [food, mate, threat, prey] = &self.glances.0;
        let food = || *food.get_or_init(|| self.food());
        let mate = || {
            *mate.get_or_init(|| {
                own.can_reproduce.then(|| self.other(self.settings.mate_range, |it| it.suits(own)))?
            })
        };
        let threat = || *threat.get_or_init(|| self.other(sight, |it| it.weapons > own.weapons));
        let prey = || {
            *prey.get_or_init(|| self.other(sight, |it| it.weapons <= own.weapons && it.weight < own.weight))
        };
        let ahead = own.pose.direction;
        match condition {
            Condition::FoodAhead => food() == Some(Side::Ahead),
            Condition::FoodLeft => food() == Some(Side::Left),
            Condition::FoodRight => food() == Some(Side::Right),
            Condition::MateAhead => mate() == Some(Side::Ahead),
            Condition::MateLeft => mate() == Some(Side::Left),
            Condition::MateRight => mate() == Some(Side::Right),
            Condition::ThreatAhead => threat() == Some(Side::Ahead),
            Condition::ThreatLeft => threat() == Some(Side::Left),
            Condition::ThreatRight => threat() == Some(Side::Right),
            Condition::PreyAhead => prey() == Some(Side::Ahead),
            Condition::PreyLeft => prey() == Some(Side::Left),
            Condition::PreyRight => prey() == Some(Side::Right),
            Condition::WallAhead => self.wall(ahead),
            Condition::WallLeft => self.wall(ahead.perp()),
            Condition::WallRight => self.wall(-ahead.perp()),
            Condition::Hungry => self.feelings.hungry,
            Condition::Hurt => self.feelings.hurt,
            Condition::Tired => self.feelings.tired,
            Condition::Holding => (self.is_holding)(),
            Condition::Whim => self.now.dice(self.id, WHIM).chance(WHIM_CHANCE),
        }
    }

    fn wall(&self, direction: Vec2) -> bool {
        !self.grid.is_clear(self.own.pose.position, direction * (self.own.radius + WALL_RANGE))
    }

    fn other(&self, range: f64, wanted: impl Fn(&Figure) -> bool) -> Option<Side> {
        self.crowd
            .nearest(&self.own, range as f32, self.grid, wanted)
            .map(|(_, way)| side(self.own.pose, way))
    }

    fn food(&self) -> Option<Side> {
        let (from, range) = (self.own.pose.position, self.own.radius + self.settings.sight as f32);
        let mut nearest = (range * range, None);
        self.grid.food_around(from, range, |food| {
            let way = food.as_vec2() + 0.5 - from;
            if way.length_squared() < nearest.0 && self.grid.is_clear(from, way) {
                nearest = (way.length_squared(), Some(way));
            }
        });
        nearest.1.map(|way| side(self.own.pose, way))
    }
}

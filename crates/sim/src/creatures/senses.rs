//! The world as one Creature perceives it.

use std::cell::OnceCell;

use bevy::math::Vec2;

use super::{
    KIND, LifeSettings,
    brain::Condition,
    crowd::{Crowd, Figure},
    physics::Pose,
};
use crate::{
    OrganismId,
    cycle::Now,
    dice::Purpose,
    organism::Niche,
    settings::Eats,
    world::{Cell, Contents, Grid, PhField},
};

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
    pub ph: &'a PhField,
    pub niche: Niche,
    pub eats: Eats,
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
        let glance = |seen: &OnceCell<Option<Side>>, look: &dyn Fn() -> Option<Vec2>| {
            *seen.get_or_init(|| look().map(|way| side(own.pose, way)))
        };
        let food =
            || glance(food, &|| self.eats.food.then(|| self.nearest(|it| it == Contents::Food, |_| true))?);
        let mate = || {
            glance(mate, &|| {
                own.can_reproduce.then(|| self.other(self.settings.mate_range, |it| it.suits(own)))?
            })
        };
        let threat = || glance(threat, &|| self.other(sight, |it| it.weapons > own.weapons));
        let prey = || glance(prey, &|| self.prey());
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
            Condition::HarmfulPhAhead => {
                let probe = self.grid.cell_at(own.pose.position + ahead * (own.radius + WALL_RANGE));
                !self.wall(ahead) && self.niche.stress(self.ph.at(probe)) > 0.0
            }
        }
    }

    fn wall(&self, direction: Vec2) -> bool {
        !self.own.sees(direction * (self.own.radius + WALL_RANGE), self.grid)
    }

    /// The way to the nearest Creature that is `wanted`.
    fn other(&self, range: f64, wanted: impl Fn(&Figure) -> bool) -> Option<Vec2> {
        self.crowd.nearest(&self.own, range as f32, self.grid, wanted).map(|(_, way)| way)
    }

    /// The way to the nearest smaller Creature, or to whatever else it could catch.
    fn prey(&self) -> Option<Vec2> {
        let own = &self.own;
        let is_easy = |it: &Figure| it.weapons <= own.weapons && it.weight < own.weight;
        let smaller = self.other(self.settings.sight, |it| is_easy(it) && self.eats.preys_on(it.species));
        let is_eaten = |cell: Cell| self.grid.organism(cell).is_some_and(|it| self.eats.preys_on(it.species));
        let dwells = |contents: Contents| {
            matches!(contents, Contents::Organism(_)) & (contents != Contents::Organism(KIND))
        };
        let dweller = self.eats.has_prey_beyond(KIND).then(|| self.nearest(dwells, is_eaten)).flatten();
        smaller.into_iter().chain(dweller).min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }

    /// The way to the nearest cell in sight that has `wanted` contents, and that `suits` on a closer look.
    fn nearest(&self, wanted: impl Fn(Contents) -> bool, suits: impl Fn(Cell) -> bool) -> Option<Vec2> {
        let (from, range) = (self.own.pose.position, self.own.radius + self.settings.sight as f32);
        // Mostly there is one close by, and a ninth of the cells is enough to find it.
        [range / 3.0, range].into_iter().find_map(|range| {
            let mut nearest = (range * range, None);
            self.grid.around(from, range, &wanted, |square| {
                let way = square.as_vec2() + 0.5 - from;
                if way.length_squared() < nearest.0
                    && suits(self.grid.cell_of(square))
                    && self.own.sees(way, self.grid)
                {
                    nearest = (way.length_squared(), Some(way));
                }
            });
            nearest.1
        })
    }
}

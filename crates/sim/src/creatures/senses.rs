//! What a Creature sees: all round it near its body, and farther where an eye faces.

use std::cell::Cell as Memo;

use bevy::math::Vec2;

use super::{
    KIND,
    body::Body,
    crowd::{Crowd, Figure},
    physics::direction,
};
use crate::{
    Settings,
    organism::{Eyes, Outlook, Sex, Side, Subject, Target},
    quantities::Cell,
    world::{Contents, geometry::Sought},
};

/// How far beyond its body a Creature feels a wall, in cells.
const WALL_RANGE: f32 = 0.8;
/// "Ahead" is a lane that starts this wide on each side, and widens by this much with each cell.
const LANE: f32 = 0.3;

/// Where something is, given the way to it in a body's own axes. What is behind is to the left or the right.
fn side_of(way: Vec2) -> Side {
    let (forward, leftward) = (way.y, -way.x);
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
    pub settings: &'a Settings,
    pub body: &'a Body,
    pub figure: Figure,
    /// Where the nearest of the last target was. A brain mostly asks of one target several times over.
    pub last: Memo<Option<(Target, Option<Vec2>)>>,
}

impl Eyes for BodyEyes<'_> {
    /// It minds only the nearest.
    fn sees(it: &Subject<Self>, target: Target, side: Side) -> bool {
        let is_there =
            |way: Vec2| side == Side::Anywhere || side == side_of(it.eyes.figure.pose.in_own_axes(way));
        it.way_to(target).is_some_and(is_there)
    }

    /// The nearest alone, and as strongly from afar.
    fn glimpse(it: &Subject<Self>, target: Target, mut visit: impl FnMut(Vec2, f32)) {
        it.way_to(target).into_iter().for_each(|way| visit(way, 1.0));
    }

    fn outlook(it: &Subject<Self>) -> Outlook {
        let (Figure { pose, radius, .. }, own) = (it.eyes.figure, &it.eyes.settings.creatures);
        let range =
            own.life.sight.max(if it.eyes.body.eyes.is_empty() { 0.0 } else { own.effects.eye_sight });
        Outlook { position: pose.position, forward: pose.direction, radius, range: range as f32 }
    }

    fn has_view(it: &Subject<Self>, way: Vec2) -> bool {
        it.eyes.figure.sees(way, &it.world.grid)
    }

    fn touching(it: &Subject<Self>) -> u8 {
        it.eyes.crowd.nearest(&it.eyes.figure, 0.0, &it.world.grid, |_, _| true).is_some().into()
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
            && it.eyes.body.can_cross(it.world.terrain.at(cell), it.eyes.settings)
    }
}

/// How much a body takes in, with lengths from its edge.
struct View<'a> {
    eyes: &'a BodyEyes<'a>,
    all_round: f32,
    /// Of an eye. 0 with none.
    far: f32,
    /// The cosine of half of an eye's angle.
    narrowness: f32,
}

impl<'a> View<'a> {
    fn new(eyes: &'a BodyEyes<'a>, all_round: f64) -> Self {
        let (effects, all_round) = (&eyes.settings.creatures.effects, all_round as f32);
        if eyes.body.eyes.is_empty() {
            return Self { eyes, all_round, far: 0.0, narrowness: 1.0 };
        }
        let narrowness = direction((effects.eye_angle as f32 / 2.0).to_radians()).x;
        Self { eyes, all_round, far: effects.eye_sight as f32, narrowness }
    }

    fn range(&self) -> f32 {
        self.all_round.max(self.far)
    }

    /// Whether it takes in something of `radius`, at `way` from its centre. Walls do not count here.
    fn covers(&self, way: Vec2, radius: f32) -> bool {
        let BodyEyes { body, figure, .. } = self.eyes;
        let is_within = |way: Vec2, range: f32| way.length_squared() <= (range + radius) * (range + radius);
        let sees = |&eye: &usize| {
            let way = figure.pose.in_own_axes(way) - body.hull.offsets[eye];
            is_within(way, self.far) && way.dot(body.facing(eye)) >= self.narrowness * way.length()
        };
        is_within(way, figure.radius + self.all_round) || body.eyes.iter().any(sees)
    }
}

impl Subject<'_, BodyEyes<'_>> {
    /// The way to the nearest `target` in sight.
    fn way_to(&self, target: Target) -> Option<Vec2> {
        let known = self.eyes.last.get().filter(|&(last, _)| last == target);
        let way = known.map_or_else(|| self.nearest(target), |(_, way)| way);
        self.eyes.last.set(Some((target, way)));
        way
    }

    fn nearest(&self, target: Target) -> Option<Vec2> {
        let BodyEyes { crowd, settings, figure, .. } = &self.eyes;
        let life = &settings.creatures.life;
        let view = View::new(&self.eyes, if target == Target::Mate { life.mate_range } else { life.sight });
        let body = || {
            let is_wanted =
                |other: &Figure, way: Vec2| target.is(&other.being, self) && view.covers(way, other.radius);
            crowd.nearest(figure, view.range(), &self.world.grid, is_wanted).map(|(_, way)| way)
        };
        match target {
            Target::Food => self.eats.food.then(|| self.nearest_cell(target, &view, Sought::FOOD))?,
            Target::Stuff => self.eats.stuff.then(|| self.nearest_cell(target, &view, Sought::EVERY_CELL))?,
            Target::Mate => (self.own.sex != Sex::Unready).then(body)?,
            // Nothing on the grid is of its species or can eat it.
            Target::Kin | Target::Threat => body(),
            Target::Prey if !self.eats.has_prey_beyond(KIND) => body(),
            _ => {
                let ways = body().into_iter().chain(self.nearest_cell(target, &view, Sought::STANDING));
                ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            }
        }
    }

    /// Only cells with what is `sought` get a closer look. It overlooks what it could not get to.
    #[inline(always)]
    fn nearest_cell(&self, target: Target, view: &View, sought: Sought) -> Option<Vec2> {
        let (own, grid) = (&self.eyes.figure, &*self.world.grid);
        let (from, range) = (own.pose.position, own.radius + view.range());
        // Mostly there is one close by, and a ninth of the cells is enough to find it.
        [range / 3.0, range].into_iter().find_map(|range| {
            let mut nearest = (range * range, None);
            grid.around(from, range, sought, |square| {
                let (way, cell) = (square.as_vec2() + 0.5 - from, || grid.cell_of(square));
                if way.length_squared() < nearest.0
                    && view.covers(way, 0.0)
                    && self.finds(target, cell())
                    && BodyEyes::can_enter(self, cell())
                    && own.sees(way, grid)
                {
                    nearest = (way.length_squared(), Some(way));
                }
            });
            nearest.1
        })
    }
}

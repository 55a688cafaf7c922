//! One body in one pose.

use tidepool_sim::{
    Arena, Cycle, Internal,
    creatures::{
        BodyPart, BodyPlan, Creature, Grip, LivePart, PART_WIDTH, Part,
        wfc::{Face, Spot},
    },
};

use super::{
    ASLEEP, CARRYING, GRABBING, NEWCOMER, SPRINTING, WOUNDED,
    skin::{self, Coat},
};
use crate::{
    Canvas, Detail, Key, Palette, Rgba, Stamp, blend,
    canvas::Shot,
    capsule::{Point, between, distance, minus, turned},
};

/// From afar a body is magnified, so that a part has this many pixels, but only so far.
const LEAST_PART: f32 = 3.4;
const MOST_MAGNIFIED: f32 = 1.5;
/// In cells of radius. A large body is plain enough, and would seem to lie on its neighbours.
const MOST_SWELLING: f32 = 1.2;
/// How far a fin reaches from the centre of its part, in cells.
const REACH: f32 = PART_WIDTH * 1.1;
/// Legs swap over this many times for each cell travelled.
const STRIDES: f64 = 1.5;
/// Cycles for which a wound shows, and for which a jaw stays open or shut.
const WOUND_CYCLES: u64 = 4;
const CHEW_CYCLES: u64 = 3;
/// Cycles in which a newborn swells to its size.
const SWELL_CYCLES: f32 = 8.0;

/// A body as it is to be drawn.
#[derive(Clone, Debug)]
pub struct Figure {
    /// In the order of its plan.
    pub(super) parts: Vec<PosedPart>,
    /// As [`BodyPlan::tree`] has it.
    pub(super) tree: Vec<[usize; 2]>,
    pub(super) scale: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PosedPart {
    pub planned: BodyPart,
    pub centre: Point,
    pub forward: Point,
    pub segment: usize,
    /// It is in the second of its poses.
    pub flexed: bool,
}

impl PosedPart {
    fn new(planned: BodyPart, centre: Point, north: Point, segment: usize, flexed: bool) -> Self {
        let facing = Spot::ORIGIN.beside(planned.facing);
        // A leg's two poses mirror each other, so this makes both sides row together.
        let flexed = flexed != (planned.part.is_a(Part::Leg) && planned.facing == Face::East);
        Self { planned, centre, forward: turned([facing.x.into(), facing.y.into()], north), segment, flexed }
    }
}

impl Figure {
    /// Straight, facing north, with its core at the origin.
    pub fn at_rest(plan: &BodyPlan) -> Self {
        let centre = |it: BodyPart| [it.spot.x, it.spot.y].map(|parts| f32::from(parts) * PART_WIDTH);
        let (tree, mut parts) = (
            plan.tree(),
            Vec::from_iter(
                plan.parts().iter().map(|&it| PosedPart::new(it, centre(it), [0.0, 1.0], 0, false)),
            ),
        );
        for &[part, parent] in &tree {
            parts[part].segment =
                if parts[part].planned.part == Part::Joint { part } else { parts[parent].segment };
        }
        Self { parts, tree, scale: 1.0 }
    }

    /// Where it is in its world, at a `progress` through the cycle `now`.
    pub fn of(creature: &Creature, now: Cycle, progress: f32) -> Self {
        let posed = |it: LivePart| {
            PosedPart::new(it.planned, it.position, it.north, it.segment, is_flexed(creature, it, now))
        };
        Self {
            parts: creature.parts_on_their_way(progress).map(posed).collect(),
            tree: creature.plan.tree(),
            scale: 1.0,
        }
    }

    /// Upright, and as bent as it gets in its first strokes. Nothing unless it is a Creature.
    pub fn mid_stroke(mut arena: Arena) -> Option<Self> {
        let first = arena.world().creature(Arena::ID)?;
        let (mut best, period) = ((0.1, Self::at_rest(first.plan)), first.genome.stroke().period);
        let straight = best.1.clone();
        for _ in 0..(2.0 * period) as u32 {
            arena.step();
            let bent = Self::of(&arena.world().creature(Arena::ID)?, Cycle(0), 1.0).upright();
            let moves = bent.parts.iter().zip(&straight.parts).map(|(a, b)| distance(a.centre, b.centre));
            let bend: f32 = moves.sum();
            if bend > best.0 {
                best = (bend, bent);
            }
        }
        Some(best.1)
    }

    /// With its core at the origin, facing north.
    pub fn upright(mut self) -> Self {
        let PosedPart { centre: core, forward: [x, y], .. } = self.parts[0];
        for it in &mut self.parts {
            (it.centre, it.forward) = (turned(minus(it.centre, core), [-x, y]), turned(it.forward, [-x, y]));
        }
        self
    }

    fn magnified(mut self, scale: f32, about: Point) -> Self {
        self.parts.iter_mut().for_each(|it| it.centre = between(about, it.centre, scale));
        Self { scale, ..self }
    }

    /// The centre of each part, in the order of its plan.
    pub fn places(&self) -> impl Iterator<Item = [f32; 2]> {
        self.parts.iter().map(|it| it.centre)
    }

    /// Its middle, and the side of a square that holds it.
    pub fn frame(&self) -> ([f32; 2], f32) {
        let span = |axis: usize| {
            self.places()
                .fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at[axis]), high.max(at[axis])))
        };
        let [across, along] = [span(0), span(1)];
        (
            [across, along].map(|(low, high)| (low + high) / 2.0),
            (across.1 - across.0).max(along.1 - along.0) + 2.0 * REACH,
        )
    }

    /// How far its parts reach from their mean.
    pub(crate) fn reach(&self) -> f32 {
        let mean = [0, 1].map(|axis| self.places().map(|it| it[axis]).sum::<f32>() / self.parts.len() as f32);
        self.places().map(|it| distance(it, mean)).fold(0.0, f32::max) + REACH
    }

    pub fn draw(&self, colour: Rgba, canvas: &mut dyn Canvas) {
        skin::draw(self, Coat::natural(colour), canvas);
    }

    /// With the signs of what `creature`, whose figure it is, is doing.
    pub fn draw_portrait(&self, creature: &Creature, now: Cycle, palette: Palette, canvas: &mut dyn Canvas) {
        self.draw(drowsy(palette.organism(creature.genome.traits().colour), creature), canvas);
        let mut marks = Vec::new();
        self.mark(creature, now, &mut marks);
        marks.into_iter().for_each(|mark| canvas.stamp(mark));
    }

    fn mark(&self, creature: &Creature, now: Cycle, marks: &mut Vec<Stamp>) {
        let wound = creature.wound.filter(|&(when, _)| now.since(when) < WOUND_CYCLES).map(|(_, part)| part);
        let mark = |key: Key, at: Point, size: f32| Stamp::new(key.sprite, at, size, key.colour);
        let ahead =
            |it: &PosedPart, cells: f32| [0, 1].map(|axis| it.centre[axis] + it.forward[axis] * cells);
        let core = &self.parts[0];
        if creature.sprinting {
            let tail =
                self.parts.iter().map(|it| f32::from(it.planned.spot.y) * PART_WIDTH).fold(0.0, f32::min);
            marks.push(mark(SPRINTING, ahead(core, tail - 0.9), 1.2).toward(core.forward));
        }
        for (index, (live, posed)) in creature.parts().zip(&self.parts).enumerate() {
            let tip = ahead(posed, PART_WIDTH * 0.45);
            match live.grip {
                Some(Grip::Food(_)) => marks.push(mark(CARRYING, tip, 0.36)),
                Some(Grip::Creature(_)) => marks.push(mark(GRABBING, tip, 0.7)),
                _ => {}
            }
            marks.extend((wound == Some(index)).then(|| mark(WOUNDED, posed.centre, 0.6)));
        }
        let [x, y] = core.centre;
        marks.extend(creature.asleep.then(|| mark(ASLEEP, [x + 0.45, y + 0.45], 0.65)));
        marks.extend(creature.newcomer.then(|| mark(NEWCOMER, [x - 0.4, y + 0.4], 0.45)));
    }
}

fn drowsy(colour: Rgba, creature: &Creature) -> Rgba {
    if creature.asleep { blend(colour, [30, 40, 70, 255], 0.3) } else { colour }
}

/// Its centre of mass, wound back by the share of the last cycle that is still to come.
pub(super) fn on_its_way(creature: &Creature, progress: f32) -> Point {
    [0, 1].map(|axis| creature.position[axis] - creature.velocity[axis] * (1.0 - progress))
}

/// Draws a Creature in the world.
pub(super) fn draw_living(creature: &Creature, shot: &mut Shot, canvas: &mut dyn Canvas) {
    let now = shot.world.cycle();
    let age = now.since(creature.identity.born) as f32 + shot.progress;
    let grown = if creature.identity.generation > 0 { (0.3 + age / SWELL_CYCLES).min(1.0) } else { 1.0 };
    let most = MOST_MAGNIFIED.min(1.0 + MOST_SWELLING / creature.radius);
    let scale = grown * (LEAST_PART / (PART_WIDTH * canvas.pixels_per_cell())).clamp(1.0, most);
    let figure =
        Figure::of(creature, now, shot.progress).magnified(scale, on_its_way(creature, shot.progress));
    let coat = match shot.coats.of(creature.identity.id) {
        Some(skin) => Coat { skin, dyed: 0.85 },
        None => Coat::natural(drowsy(shot.palette.organism(creature.genome.traits().colour), creature)),
    };
    skin::draw(&figure, coat, canvas);
    if shot.detail == Detail::Near {
        figure.mark(creature, now, &mut shot.marks);
    }
}

fn is_flexed(creature: &Creature, part: LivePart, now: Cycle) -> bool {
    let holds = part.grip.unwrap_or_default() != Grip::Open;
    match part.planned.part {
        Part::Core => creature.asleep,
        leg if leg.is_a(Part::Leg) => !creature.asleep && (creature.travelled * STRIDES) as u64 % 2 == 1,
        Part::Mouth if holds && !creature.asleep => (now.0 / CHEW_CYCLES).is_multiple_of(2),
        _ => holds,
    }
}

//! One body as stamps.

use tidepool_sim::{
    Cycle,
    creatures::{
        BodyPart, BodyPlan, Creature, Grip, PART_WIDTH, Part,
        wfc::{Face, Spot},
    },
};

use super::{ASLEEP, CARRYING, GRABBING, NEWCOMER, SPRINTING, WOUNDED, marks::AURAS, poses, tint};
use crate::{Canvas, Detail, Key, Palette, Rgba, Stamp, blend, canvas::Shot, palette::faded, sprite::SQUARE};

/// A sprite is 16 pixels wide, and its part 12.
const SPRITE_WIDTH: f32 = PART_WIDTH * 16.0 / 12.0;
/// From afar a body is magnified, so that a part has this many pixels, but only so far.
const LEAST_PART: f32 = 2.6;
const MOST_MAGNIFIED: f32 = 1.5;
/// In cells of radius. A large body is plain enough, and would seem to lie on its neighbours.
const MOST_SWELLING: f32 = 0.8;
/// Legs swap over this many times for each cell travelled.
const STRIDES: f64 = 1.5;
/// Cycles for which a wound shows, and for which a jaw stays open or shut.
const WOUND_CYCLES: u64 = 4;
const CHEW_CYCLES: u64 = 3;
/// Cycles in which a newborn swells to its size.
const SWELL_CYCLES: f32 = 8.0;

/// Where a body's own coordinates lie on the canvas.
#[derive(Clone, Copy)]
struct Placing {
    core: [f32; 2],
    forward: [f32; 2],
    scale: f32,
}

impl Placing {
    const UPRIGHT: Self = Self { core: [0.0; 2], forward: [0.0, 1.0], scale: 1.0 };

    fn turn(self, [right, ahead]: [f32; 2]) -> [f32; 2] {
        let [x, y] = self.forward;
        [right * y + ahead * x, ahead * y - right * x]
    }

    /// The point that is `offset` cells to the right of the core and ahead of it.
    fn place(self, offset: [f32; 2]) -> [f32; 2] {
        let turned = self.turn(offset);
        [0, 1].map(|axis| self.core[axis] + turned[axis] * self.scale)
    }

    fn stamp(self, part: BodyPart, flexed: bool, colour: Rgba) -> Stamp {
        let facing = Spot::ORIGIN.beside(part.facing);
        // A leg's two poses mirror each other, so this makes both sides row together.
        let flexed = flexed != (part.part.is_a(Part::Leg) && part.facing == Face::East);
        let (sprite, centre) = (poses(part.part)[usize::from(flexed)], self.place(offset(part.spot)));
        Stamp::new(sprite, centre, SPRITE_WIDTH * self.scale, colour)
            .toward(self.turn([facing.x.into(), facing.y.into()]))
    }
}

fn offset(spot: Spot) -> [f32; 2] {
    [spot.x, spot.y].map(|parts| f32::from(parts) * PART_WIDTH)
}

/// The middle of a body whose core is at the origin, and the side of a square that holds it.
pub fn frame(plan: &BodyPlan) -> ([f32; 2], f32) {
    let span = |axis: usize| {
        let places = plan.parts().iter().map(|part| offset(part.spot)[axis]);
        places.fold((0.0_f32, 0.0_f32), |(low, high), at| (low.min(at), high.max(at)))
    };
    let [across, along] = [span(0), span(1)];
    (
        [across, along].map(|(low, high)| (low + high) / 2.0),
        (across.1 - across.0).max(along.1 - along.0) + SPRITE_WIDTH,
    )
}

/// Draws a body at rest, facing north, with its core at the origin.
pub fn draw_plan(plan: &BodyPlan, colour: Rgba, canvas: &mut dyn Canvas) {
    // Later parts first, so that each limb's root goes under what it grew from.
    for &part in plan.parts().iter().rev() {
        canvas.stamp(Placing::UPRIGHT.stamp(part, false, tint(part.part, colour)));
    }
}

/// Like [`draw_plan`], with what the Creature is doing.
pub fn draw_portrait(creature: &Creature, now: Cycle, palette: Palette, canvas: &mut dyn Canvas) {
    let mut marks = Vec::new();
    let own = palette.organism(creature.genome.traits().colour);
    draw_near(creature, Placing::UPRIGHT, now, &|part| tint(part, own), canvas, &mut marks);
    marks.into_iter().for_each(|mark| canvas.stamp(mark));
}

/// Its centre of mass, wound back by the share of the last cycle that is still to come.
pub(super) fn on_its_way(creature: &Creature, progress: f32) -> [f32; 2] {
    [0, 1].map(|axis| creature.position[axis] - creature.velocity[axis] * (1.0 - progress))
}

/// Draws a Creature in the world.
pub(super) fn draw_living(creature: &Creature, shot: &mut Shot, canvas: &mut dyn Canvas) {
    let Some(core) = creature.parts().next() else { return };
    let (now, palette, pixels) = (shot.world.cycle(), shot.palette, canvas.pixels_per_cell());
    let (sin, cos) = (creature.spin * (shot.progress - 1.0)).sin_cos();
    let turned_back = |[x, y]: [f32; 2]| [x * cos - y * sin, x * sin + y * cos];
    let age = now.since(creature.identity.born) as f32 + shot.progress;
    let grown = if creature.identity.generation > 0 { (0.3 + age / SWELL_CYCLES).min(1.0) } else { 1.0 };
    let most = MOST_MAGNIFIED.min(1.0 + MOST_SWELLING / creature.radius);
    let scale = grown * (LEAST_PART / (PART_WIDTH * pixels)).clamp(1.0, most);
    let to_core = turned_back([0, 1].map(|axis| core.position[axis] - creature.position[axis]));
    let centre = on_its_way(creature, shot.progress);
    let core = [0, 1].map(|axis| centre[axis] + to_core[axis] * scale);
    let placing = Placing { core, forward: turned_back(creature.direction), scale };

    let coat = shot.coats.of(creature.identity.id);
    let own = coat.unwrap_or_else(|| palette.organism(creature.genome.traits().colour));
    let colour_of = |part: Part| match coat {
        Some(coat) => coat,
        None if matches!(part, Part::Core | Part::Flesh) => own,
        None => palette.ink(tint(part, own)),
    };
    if shot.detail == Detail::Near {
        return draw_near(creature, placing, now, &colour_of, canvas, &mut shot.marks);
    }
    let ring = (2.0 * creature.radius * scale + 4.0 / pixels).max(11.0 * grown / pixels);
    canvas.stamp(Stamp::new(&AURAS[usize::from(ring * pixels > 22.0)], centre, ring, faded(own, 190)));
    for part in creature.plan.parts().iter().rev() {
        let (place, colour) = (placing.place(offset(part.spot)), blend(colour_of(part.part), own, 0.45));
        canvas.stamp(Stamp::new(&SQUARE, place, PART_WIDTH * scale, colour).toward(placing.forward));
    }
}

fn draw_near(
    creature: &Creature,
    placing: Placing,
    now: Cycle,
    colour_of: &dyn Fn(Part) -> Rgba,
    canvas: &mut dyn Canvas,
    marks: &mut Vec<Stamp>,
) {
    let wound = creature.wound.filter(|&(when, _)| now.since(when) < WOUND_CYCLES).map(|(_, part)| part);
    let mark = |key: Key, at: [f32; 2], size: f32| Stamp::new(key.sprite, at, size, key.colour);
    let spots = || creature.plan.parts().iter().map(|part| offset(part.spot));
    if creature.sprinting {
        let tail = spots().map(|[_, ahead]| ahead).fold(0.0, f32::min);
        marks.push(mark(SPRINTING, placing.place([0.0, tail - 0.9]), 1.2).toward(placing.forward));
    }

    for (index, live) in creature.parts().enumerate().rev() {
        let (part, grip) = (live.planned, live.grip.unwrap_or_default());
        let colour = colour_of(part.part);
        let colour = if creature.asleep { blend(colour, [30, 40, 70, 255], 0.45) } else { colour };
        let stamp = placing.stamp(part, is_flexed(creature, part, grip, now), colour);
        let tip = [0, 1].map(|axis| stamp.centre[axis] + stamp.forward[axis] * PART_WIDTH * 0.45);
        canvas.stamp(stamp);
        match grip {
            Grip::Food(_) => marks.push(mark(CARRYING, tip, 0.36)),
            Grip::Creature(_) => marks.push(mark(GRABBING, tip, 0.7)),
            _ => {}
        }
        marks.extend((wound == Some(index)).then(|| mark(WOUNDED, stamp.centre, 0.6)));
    }

    let [x, y] = placing.core;
    marks.extend(creature.asleep.then(|| mark(ASLEEP, [x + 0.45, y + 0.45], 0.65)));
    marks.extend(creature.newcomer.then(|| mark(NEWCOMER, [x - 0.4, y + 0.4], 0.45)));
}

/// Whether a part is in the second of its poses.
fn is_flexed(creature: &Creature, part: BodyPart, grip: Grip, now: Cycle) -> bool {
    match part.part {
        Part::Core => creature.asleep,
        leg if leg.is_a(Part::Leg) => !creature.asleep && (creature.travelled * STRIDES) as u64 % 2 == 1,
        Part::Mouth if grip != Grip::Open && !creature.asleep => (now.0 / CHEW_CYCLES).is_multiple_of(2),
        _ => grip != Grip::Open,
    }
}

//! The active effects of parts. In parallel, each Creature writes what its parts ask for.

use bevy::prelude::*;

use super::{
    Action, Grip, Target,
    body::Body,
    life::Mind,
    movement::Journey,
    physics::{PART_RADIUS, PART_WIDTH, Pose},
    workload,
};
use crate::{
    census::Census,
    cycle::Now,
    dice::{Dice, Purpose},
    growth::Part,
    identity::Identity,
    organism::{Round, Turns},
    quantities::Cell,
    settings::{Eats, Roster, creatures::EffectSettings},
    threads::Parallel,
    world::{
        Grid,
        geometry::{Sought, gap_squared},
    },
};

const CATCH: Purpose = Purpose::named("creatures.catch");

/// One thing that a part, named by its index, asks to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    /// Take the organism on that cell.
    Catch(usize, Cell),
    PickUp(usize, Cell),
    /// Crop the Stuff on that cell.
    Crop(usize, Cell),
    /// The body has run into food.
    Graze(Cell),
    Chew(usize),
    /// Hand food on to a free mouth.
    Pass(usize),
    Seize(usize, Target),
    Release(usize),
    Strike(usize, Target),
}

impl Request {
    /// When it is carried out, if others may want the same.
    pub(super) fn round(self) -> Option<Round> {
        match self {
            Self::Catch(..) => Some(Round::Catch),
            Self::PickUp(..) | Self::Crop(..) | Self::Graze(_) => Some(Round::Act),
            _ => None,
        }
    }
}

/// Each cycle writes them before reading them.
#[derive(Component, Default)]
pub(super) struct Requests(pub Vec<Request>);

pub(super) fn activate(
    mut creatures: Query<(&Identity, &Body, &Pose, &Mind, &Journey, &mut Requests)>,
    grips: Query<&Grip>,
    (grid, census, roster): (Res<Grid>, Res<Census>, Res<Roster>),
    (now, parallel): (Res<Now>, Res<Parallel>),
) {
    let (grid, now) = (&*grid, *now);
    parallel.for_each(
        &mut creatures,
        workload(&census),
        |(identity, body, &pose, &mind, journey, requests)| {
            let requests = &mut requests.into_inner().0;
            requests.clear();
            let (settings, eats) = (&roster[identity], roster.eats(identity.species));
            let reach = PART_RADIUS + settings.creatures.effects.reach as f32;
            if eats.food && !mind.is_asleep() {
                forage(body, pose, mind, grid, &settings.creatures.effects, requests);
            }
            // A body that only waits catches nothing, so legs pay.
            let (lunge, mut luck) =
                (settings.links.creatures_catch * f64::from(journey.distance), None::<Dice>);
            for (hand, grip) in body.grips(|hand| grips.get(hand).ok().copied()) {
                let (part, at) = (body.part(hand), pose.place(body.hull.offsets[hand]));
                requests.extend(use_hand(part, hand, grip, mind, journey));
                if grip != Grip::Open
                    || !part.is_a(Part::Claw)
                    || matches!(mind.action, Action::Rest | Action::Release)
                {
                    continue;
                }
                if lunge > 0.0
                    && let Some(cell) = nearest_prey(at, reach, eats, grid)
                    && luck.get_or_insert_with(|| now.dice(identity.id, CATCH)).chance(grid.chance_in_crowd(
                        lunge,
                        cell,
                        settings.links.confusion,
                    ))
                {
                    requests.push(Request::Catch(hand, cell));
                }
                if eats.stuff && part.is_a(Part::Mouth) {
                    requests.push(Request::Crop(hand, grid.cell_at(at)));
                }
            }
            // A spike hurts one thing at a time, and needs nobody awake to do it.
            for touches in journey.touches.chunk_by(|a, b| a.0 == b.0) {
                let (part, target) = touches[0];
                if body.part(part) == Part::Spike {
                    requests.push(Request::Strike(part, target));
                }
            }
        },
    );
}

pub(super) fn enter(creatures: Query<(Entity, &Identity, &Requests)>, mut turns: ResMut<Turns>) {
    for (entity, identity, requests) in &creatures {
        for round in [Round::Catch, Round::Act] {
            if requests.0.iter().any(|request| request.round() == Some(round)) {
                turns.enter(round, entity, identity);
            }
        }
    }
}

/// Hands close on food by reflex, and what they miss the body grazes. The nearest comes first.
fn forage(
    body: &Body,
    pose: Pose,
    mind: Mind,
    grid: &Grid,
    effects: &EffectSettings,
    requests: &mut Vec<Request>,
) {
    let (reach, grazing) = (PART_RADIUS + effects.reach as f32, effects.graze_radius as u8);
    let mut near = Vec::new();
    let (mut middle, mut radius) = (pose.position, body.hull.radius + reach - PART_RADIUS);
    // Most of a long body may have no way to eat.
    if body.hands.is_empty() && grazing <= 1 {
        (middle, radius) = (body.hull.core_at(pose), f32::from(grazing) * PART_WIDTH + PART_RADIUS);
    }
    grid.around(middle, radius, Sought::FOOD, |food| near.push(food));
    near.sort_by_key(|&food| (food.as_vec2() + 0.5).distance_squared(pose.position).to_bits());
    for food in near {
        let cell = grid.cell_of(food);
        let in_reach = |&&hand: &&usize| grid.is_in_reach(pose.place(body.hull.offsets[hand]), food, reach);
        if mind.action != Action::Release {
            requests.extend(body.hands.iter().filter(in_reach).map(|&hand| Request::PickUp(hand, cell)));
        }
        // Around a narrow world a body can meet one item twice.
        let mut parts = body.plan.parts().iter().zip(body.hull.parts_at(pose));
        if parts.any(|(part, at)| part.spot.is_within(grazing) && grid.is_in_reach(at, food, PART_RADIUS))
            && !requests.contains(&Request::Graze(cell))
        {
            requests.push(Request::Graze(cell));
        }
    }
}

/// The cell of the nearest organism on the grid that a claw at `point` can reach.
fn nearest_prey(point: Vec2, reach: f32, eats: Eats, grid: &Grid) -> Option<Cell> {
    let mut nearest: Option<IVec2> = None;
    grid.around(point, reach, Sought::STANDING, |square| {
        if nearest.is_none_or(|best| gap_squared(point, square) < gap_squared(point, best))
            && grid.organism(grid.cell_of(square)).is_some_and(|it| eats.preys_on(it.species))
            && grid.is_in_reach(point, square, reach)
        {
            nearest = Some(square);
        }
    });
    nearest.map(|square| grid.cell_of(square))
}

fn use_hand(part: Part, hand: usize, grip: Grip, mind: Mind, journey: &Journey) -> Option<Request> {
    match (grip, mind.action) {
        (Grip::Open, Action::Grab) => {
            let touch = journey.touches.iter().find(|(own, _)| *own == hand);
            touch.map(|&(_, target)| Request::Seize(hand, target))
        }
        (Grip::Open, _) | (Grip::Food(_), Action::Rest) => None,
        (_, Action::Release | Action::Rest) => Some(Request::Release(hand)),
        (Grip::Food(_), _) if part.is_a(Part::Mouth) => Some(Request::Chew(hand)),
        (Grip::Food(_), _) => Some(Request::Pass(hand)),
        (Grip::Creature(target), _) => part.is_a(Part::Claw).then_some(Request::Strike(hand, target)),
    }
}

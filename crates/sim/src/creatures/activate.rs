//! The active effects of parts. In parallel, each Creature writes what its parts ask for.

use bevy::prelude::*;

use super::{
    Action, Body, EffectSettings, Grip, Mind, Part, Target,
    movement::Journey,
    physics::{PART_RADIUS, Pose},
    workload,
};
use crate::{
    Settings,
    organism::Census,
    threads::Parallel,
    world::{Cell, Contents, Grid},
};

/// One thing that a part, named by its index, asks to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    PickUp(usize, Cell),
    /// The body has run into food.
    Graze(Cell),
    Chew(usize),
    /// Hand food on to a free mouth.
    Pass(usize),
    Seize(usize, Target),
    Release(usize),
    Strike(usize, Target),
}

/// Each cycle writes them before reading them.
#[derive(Component, Default)]
pub(super) struct Requests(pub Vec<Request>);

pub(super) fn activate(
    mut creatures: Query<(&Body, &Pose, &Mind, &Journey, &mut Requests)>,
    grips: Query<&Grip>,
    (grid, census, settings, parallel): (Res<Grid>, Res<Census>, Res<Settings>, Res<Parallel>),
) {
    let (grid, effects) = (&*grid, &settings.creatures.effects);
    parallel.for_each(&mut creatures, workload(&census), |(body, &pose, &mind, journey, requests)| {
        let requests = &mut requests.into_inner().0;
        requests.clear();
        if !mind.is_asleep() {
            forage(body, pose, mind, grid, effects, requests);
        }
        for (hand, grip) in body.grips(|hand| grips.get(hand).ok().copied()) {
            requests.extend(use_hand(body.part(hand), hand, grip, mind, journey));
        }
        // A spike hurts one thing at a time, and needs nobody awake to do it.
        for touches in journey.touches.chunk_by(|a, b| a.0 == b.0) {
            let (part, target) = touches[0];
            if body.part(part) == Part::Spike {
                requests.push(Request::Strike(part, target));
            }
        }
    });
}

/// Hands close on food by reflex, and what they miss the body grazes.
fn forage(
    body: &Body,
    pose: Pose,
    mind: Mind,
    grid: &Grid,
    effects: &EffectSettings,
    requests: &mut Vec<Request>,
) {
    let is_food = |contents: Contents| contents == Contents::Food;
    grid.around(pose.position, body.hull.radius + effects.reach as f32, is_food, |food| {
        let in_reach = |&&hand: &&usize| {
            grid.is_in_reach(pose.place(body.hull.offsets[hand]), food, PART_RADIUS + effects.reach as f32)
        };
        if mind.action != Action::Release {
            requests.extend(
                body.hands.iter().filter(in_reach).map(|&hand| Request::PickUp(hand, grid.cell_of(food))),
            );
        }
        if body.hull.parts_at(pose).any(|part| grid.is_in_reach(part, food, PART_RADIUS)) {
            requests.push(Request::Graze(grid.cell_of(food)));
        }
    });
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

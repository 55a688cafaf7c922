//! Waking: each Creature chooses what to do with the day.

use bevy::prelude::*;

use super::{
    Action, Body, Effort, Genome, Grip, Life, Mind,
    crowd::{Crowd, figure},
    physics::Pose,
    senses::BodyEyes,
    workload,
};
use crate::{
    organism::{Brain, Feelings, Identity, Memory, Subject, Surroundings, Vitals},
    threads::Parallel,
};

pub(super) fn decide(
    mut creatures: Query<(
        Entity,
        (&Identity, &Vitals, &Genome, &Body, &Life, &Pose),
        (&mut Mind, &mut Memory, &mut Effort),
    )>,
    grips: Query<&Grip>,
    (world, crowd, parallel): (Surroundings, Res<Crowd>, Res<Parallel>),
) {
    let (world, crowd) = (&world, &*crowd);
    parallel.for_each(
        &mut creatures,
        workload(&world.census),
        |(entity, parts, (mut mind, mut memory, mut effort))| {
            let (identity, vitals, genome, body, life, _) = parts;
            if life.exhausted {
                (*mind, *effort) = (Mind { action: Action::Rest, leaf: None }, Effort::default());
                return;
            }
            let figure = figure(entity, parts, *world.now);
            let subject = Subject {
                world,
                id: identity.id,
                born: identity.born,
                own: figure.being,
                cell: world.grid.cell_at(figure.core),
                niche: genome.niche,
                eats: world.roster.eats(identity.species),
                feelings: Feelings {
                    hungry: life.is_hungry(&genome.traits, &body.stats),
                    wounded: life.wound.is_some_and(|(when, _)| world.now.cycle.since(when) <= 1),
                    tired: life.energy + life.energy < body.stats.max_energy,
                    holding: body
                        .grips(|hand| grips.get(hand).ok().copied())
                        .any(|(_, grip)| grip != Grip::Open),
                    ..Feelings::of(vitals.health, body.stats.max_health)
                },
                eyes: BodyEyes { crowd, settings: &world.roster[identity], body, figure, last: default() },
                coin: default(),
            };
            subject.reflect(&genome.brain, &memory);
            (*mind, *effort) = match &genome.brain {
                Brain::Tree(tree) => {
                    let (action, leaf) = tree.decide(|sense| sense.holds(&subject));
                    (Mind { action, leaf: Some(leaf) }, Effort::of_action(action))
                }
                Brain::Net(net) => {
                    let (effort, action) = Effort::of_net(&net.think(&subject, &mut memory));
                    (Mind { action, leaf: None }, effort)
                }
            };
        },
    );
}

//! Waking: each Creature chooses what to do with the day.

use bevy::{
    ecs::system::{SystemParam, SystemParamItem},
    prelude::*,
};

use super::{
    Action, CreaturesKind, Genome, Grip, KIND,
    body::Body,
    crowd::{Crowd, Surveyed, figure, survey},
    life::{Life, Mind},
    locomotion::{Swimmer, propel},
    movement::{Moves, Traveller},
    physics::Pose,
    senses::BodyEyes,
    stroke::Effort,
    workload,
};
use crate::{
    identity::{Identity, Vitals},
    organism::{Brain, Decider, Feelings, Memory, Subject, Surroundings},
    threads::Parallel,
    world::Place,
};

type Thinker<'a> = (
    Entity,
    (&'a Identity, &'a Vitals, &'a Genome, &'a Body, &'a Life, &'a Pose),
    (&'a mut Mind, &'a mut Memory, &'a mut Effort),
);

#[derive(SystemParam)]
pub(crate) struct Waking<'w, 's> {
    creatures: ParamSet<
        'w,
        's,
        (
            Query<'static, 'static, Surveyed<'static>>,
            Query<'static, 'static, Thinker<'static>, Without<Place>>,
            Query<'static, 'static, Swimmer<'static>>,
            Query<'static, 'static, Traveller<'static>>,
        ),
    >,
    grips: Query<'w, 's, &'static mut Grip>,
    crowd: ResMut<'w, Crowd>,
    moves: ResMut<'w, Moves>,
}

/// A Creature's request is its whole move, which nothing on the grid has a part in.
impl Decider for CreaturesKind {
    type Param = Waking<'static, 'static>;

    fn load(world: &Surroundings) -> u64 {
        // Its move takes twice as long as its choice.
        3 * workload(&world.census)
    }

    fn decide(waking: SystemParamItem<Self::Param>, world: &Surroundings, parallel: Parallel) {
        let Waking { mut creatures, mut grips, mut crowd, mut moves } = waking;
        if world.census.has_known(KIND) {
            survey(&mut crowd, creatures.p0(), world);
            choose(creatures.p1(), grips.as_readonly(), (world, &crowd), parallel);
            propel(creatures.p2(), world, parallel);
            *moves = Moves::settle(creatures.p3(), &mut grips, world);
        }
    }
}

fn choose(
    mut creatures: Query<Thinker<'static>, Without<Place>>,
    grips: Query<&Grip>,
    (world, crowd): (&Surroundings, &Crowd),
    parallel: Parallel,
) {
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

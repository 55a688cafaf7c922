//! Each Thing reads the world and writes its own request.

use bevy::{
    ecs::system::{SystemParam, SystemParamItem},
    prelude::*,
};

use super::{
    Action, Deed, KIND, Mind, ThingsKind, Trait, Urge,
    genome::Genome,
    land::{Land, favoured_side},
    stats::Live,
};
use crate::{
    identity::{Identity, Vitals},
    organism::{Brain, CellEyes, Decider, Feelings, Memory, Subject, Surroundings, Target},
    quantities::{Cell, Heading},
    threads::Parallel,
    world::{Occupant, Place, geometry::Gaze},
};

type Row<'a> =
    (&'a Identity, &'a Vitals, &'a Genome, &'a Live, &'a Place, &'a Heading, &'a mut Mind, &'a mut Memory);

#[derive(SystemParam)]
pub(crate) struct Deciding<'w, 's> {
    things: Query<'w, 's, Row<'static>>,
}

impl Decider for ThingsKind {
    type Param = Deciding<'static, 'static>;

    fn load(world: &Surroundings) -> u64 {
        world.census.deciding_load(KIND, &world.roster)
    }

    fn decide(
        Deciding { mut things }: SystemParamItem<Self::Param>,
        world: &Surroundings,
        parallel: Parallel,
    ) {
        let lots = world.turns.lots();
        parallel.for_each(
            &mut things,
            ThingsKind::load(world),
            |(identity, vitals, genome, live, place, &heading, mut mind, mut memory)| {
                let (cell, settings) = (place.cell(), &world.roster[identity].things);
                let land = Land::new(&world.grid, &world.terrain, identity.species, &world.roster);
                let gaze =
                    Gaze { cell, heading, depth: settings.sight, side: favoured_side(lots, identity.id) };
                let mind = mind.bypass_change_detection();
                let subject = Subject {
                    world,
                    id: identity.id,
                    born: identity.born,
                    own: Occupant::of(identity, vitals, live.weapons()).into(),
                    cell,
                    niche: genome.niche,
                    eats: world
                        .roster
                        .eats(identity.species)
                        .narrowed(live.has(Trait::Stuff), live.has(Trait::Thing)),
                    feelings: Feelings {
                        hungry: live.is_hungry(vitals.health),
                        restless: mind.fruitless_cycles >= settings.patience,
                        ..Feelings::of(vitals.health, live.max_energy)
                    },
                    eyes: CellEyes::new(
                        gaze,
                        &world.grid,
                        |to: Cell| land.welcomes(cell, to, live.traits),
                        true,
                    ),
                    coin: default(),
                };
                subject.reflect(&genome.brain, &memory);
                let (action, leaf, aim) = match &genome.brain {
                    Brain::Tree(tree) => {
                        let (action, leaf) = tree.decide(|sense| sense.holds(&subject));
                        let aim = match action {
                            Action::Forage => subject.spot(Target::Stuff),
                            Action::Chase => subject.spot(Target::Prey),
                            Action::TurnLeft => Some(heading.turned(-1)),
                            Action::TurnRight => Some(heading.turned(1)),
                            _ => None,
                        };
                        (action, leaf, aim)
                    }
                    Brain::Net(net) => {
                        let (action, eighths) = Action::with_turn(&net.think(&subject, &mut memory));
                        (action, 0, Some(heading.turned(eighths)))
                    }
                };
                mind.aim = aim;
                (mind.deed, mind.leaf, mind.succeeded) = (Deed::Act(action), leaf, false);
                let is_ready = live.can_spawn(vitals.health)
                    && world.census.room_for_children(identity.species, &world.roster) > 0;
                mind.urge = is_ready.then(|| urge(live, land, cell)).flatten();
            },
        );
    }
}

/// Company rules out Fission, and Fusion needs it.
fn urge(live: &Live, land: Land, cell: Cell) -> Option<Urge> {
    match land.touching(cell).next() {
        None => live.has(Trait::Fission).then_some(Urge::Divide),
        Some(_) => live.has(Trait::Fusion).then_some(Urge::Fuse),
    }
}

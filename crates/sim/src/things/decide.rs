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
    organism::{Brain, CellEyes, Decider, Feelings, Memory, Sense, Subject, Surroundings, Target},
    quantities::{Cell, Heading},
    threads::Parallel,
    world::{Occupant, Place, geometry::Gaze},
};

type Own<'a> = (&'a Identity, &'a Vitals, &'a Genome, &'a Live, &'a Place, &'a Heading);

#[derive(SystemParam)]
pub(crate) struct Deciding<'w, 's> {
    things: Query<'w, 's, (Own<'static>, &'static mut Mind, &'static mut Memory)>,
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
        parallel.for_each(
            &mut things,
            ThingsKind::load(world),
            #[inline(always)]
            |(own @ (identity, vitals, _, live, place, _), mut mind, mut memory)| {
                let mind = mind.bypass_change_detection();
                let (action, leaf, aim) = choose(world, own, mind, &mut memory);
                mind.aim = aim;
                (mind.deed, mind.leaf, mind.succeeded) = (Deed::Act(action), leaf, false);
                let is_ready = live.can_spawn(vitals.health)
                    && world.census.room_for_children(identity.species, &world.roster) > 0;
                mind.urge = is_ready.then(|| urge(live, land_of(world, identity), place.cell())).flatten();
            },
        );
    }
}

fn land_of<'a>(world: &'a Surroundings, identity: &Identity) -> Land<'a> {
    Land::new(&world.grid, &world.terrain, identity.species, &world.roster)
}

/// One Thing, as its senses know it.
#[inline(always)]
fn subject_of<'a>(
    world: &'a Surroundings<'a>,
    (identity, vitals, genome, live, place, &heading): Own,
    mind: &Mind,
) -> Subject<'a, CellEyes<impl Fn(Cell) -> bool + use<'a>>> {
    let (cell, settings, traits) = (place.cell(), &world.roster[identity].things, live.traits);
    let (land, side) = (land_of(world, identity), favoured_side(world.turns.lots(), identity.id));
    let gaze = Gaze { cell, heading, depth: settings.sight, side };
    Subject {
        world,
        id: identity.id,
        born: identity.born,
        own: Occupant::of(identity, vitals, live.weapons()).into(),
        cell,
        niche: genome.niche,
        eats: world.roster.eats(identity.species).narrowed(live.has(Trait::Stuff), live.has(Trait::Thing)),
        feelings: Feelings {
            hungry: live.is_hungry(vitals.health),
            restless: mind.fruitless_cycles >= settings.patience,
            ..Feelings::of(vitals.health, live.max_energy)
        },
        eyes: CellEyes::new(
            gaze,
            &world.grid,
            #[inline(always)]
            move |to: Cell| land.welcomes(cell, to, traits),
            true,
        ),
        coin: default(),
    }
}

/// Its action, the node that chose it, and the way that it turns first.
///
/// Most choices need a few senses. Those are named as constants and asked of a subject that no
/// call is given, so that the rest of it is never made.
#[inline(always)]
fn choose(
    world: &Surroundings,
    own @ (_, _, genome, live, _, &heading): Own,
    mind: &Mind,
    memory: &mut Mut<Memory>,
) -> (Action, u16, Option<Heading>) {
    if world.watched.is_some() {
        subject_of(world, own, mind).reflect(&genome.brain, memory);
    }
    let (tree, node) = match (live.reflexes.to(&subject_of(world, own, mind)), &genome.brain) {
        ((Some(action), leaf), _) => return (action, leaf, None),
        ((None, node), Brain::Tree(tree)) => (tree, node),
        (_, Brain::Net(net)) => {
            let (action, eighths) = Action::with_turn(&net.think(&subject_of(world, own, mind), memory));
            return (action, 0, Some(heading.turned(eighths)));
        }
    };
    let (sketch, mut whole) = (subject_of(world, own, mind), None);
    let (action, leaf) = tree.decide_from(
        node,
        #[inline(always)]
        |sense| match sense {
            Sense::StuffInSight => Sense::StuffInSight.holds_inline(&sketch),
            Sense::PreyInSight => Sense::PreyInSight.holds_inline(&sketch),
            Sense::Restless => Sense::Restless.holds_inline(&sketch),
            Sense::Blocked => Sense::Blocked.holds_inline(&sketch),
            _ => sense.holds(whole.get_or_insert_with(|| subject_of(world, own, mind))),
        },
    );
    let aim = match action {
        Action::Forage => sketch.spot(Target::Stuff),
        Action::Chase => sketch.spot(Target::Prey),
        Action::TurnLeft => Some(heading.turned(-1)),
        Action::TurnRight => Some(heading.turned(1)),
        _ => None,
    };
    (action, leaf, aim)
}

/// Company rules out Fission, and Fusion needs it.
fn urge(live: &Live, land: Land, cell: Cell) -> Option<Urge> {
    match land.touching(cell).next() {
        None => live.has(Trait::Fission).then_some(Urge::Divide),
        Some(_) => live.has(Trait::Fusion).then_some(Urge::Fuse),
    }
}

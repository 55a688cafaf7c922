//! What Creatures take from the grid in their turns: food, Stuff, Protozoa and Things.

use bevy::{
    ecs::system::{SystemParam, SystemParamItem},
    prelude::*,
};

use super::{
    CreaturesKind, Genome, Grip,
    activate::Request,
    resolve::{Animal, Grips},
};
use crate::{
    Cause, Energy,
    organism::{Contender, GridOrganisms, Lots, Round},
    world::{Habitat, stuff::Pasture},
};

#[derive(SystemParam)]
pub(crate) struct Feeders<'w, 's> {
    creatures: Query<'w, 's, Animal>,
    grips: Grips<'w, 's>,
    prey: GridOrganisms<'w, 's, Genome>,
}

impl Contender for CreaturesKind {
    type Param = Feeders<'static, 'static>;

    fn take_turns(
        mut feeders: SystemParamItem<Self::Param>,
        (round, entities, _): (Round, impl Iterator<Item = Entity>, Lots),
        habitat: &mut Habitat,
        pasture: &mut Pasture,
    ) {
        entities.for_each(|entity| feeders.feed(entity, round, habitat, pasture));
    }
}

impl Feeders<'_, '_> {
    /// Whatever a hand takes is held and chewed like food, so a Creature that is full takes no more.
    fn feed(&mut self, entity: Entity, round: Round, habitat: &mut Habitat, pasture: &mut Pasture) {
        let Self { creatures, grips, prey } = self;
        let Ok(mut animal) = creatures.get_mut(entity) else { return };
        let identity = animal.identity;
        for &request in animal.requests.0.iter().filter(|request| request.round() == Some(round)) {
            let (effects, keeps) =
                (&habitat.roster[identity].creatures.effects, habitat.roster[identity].links.creatures_graze);
            let room = animal.body.stats.storage - animal.life.stored();
            match request {
                Request::Graze(cell) if room > Energy::ZERO => {
                    let efficiency = effects.graze_efficiency;
                    let meal = habitat.bite(cell, Energy::new(effects.graze_bite).min(room), identity);
                    animal.eat(meal, efficiency, habitat);
                }
                Request::PickUp(hand, cell) if animal.grip(hand, grips) == Grip::Open => {
                    animal.hold_food(hand, habitat.bite(cell, Energy::LIMIT, identity), grips);
                }
                Request::Catch(claw, cell) => {
                    let meal = habitat.devour(cell, identity, prey).unwrap_or_default();
                    let held = meal.min(Energy::LIMIT);
                    habitat.ledger.lose(identity, Cause::Waste, meal - held);
                    animal.hold_food(claw, held, grips);
                }
                Request::Crop(mouth, cell) if animal.grip(mouth, grips) == Grip::Open => {
                    let crop = pasture.graze(cell, identity, habitat).unwrap_or_default();
                    habitat.ledger.lose(identity, Cause::Waste, crop - crop.times(keeps));
                    animal.hold_food(mouth, crop.times(keeps), grips);
                }
                _ => {}
            }
        }
    }
}

//! Each Thing's own turn: it spawns, grazes, moves or spins, then pays for living.

use bevy::{ecs::system::SystemParamItem, prelude::*};

use super::{
    Action, Deed, Factor, Factors, Mind, ThingsKind, Trait,
    actor::Actor,
    chronicle::Chronicle,
    encounters::{Encounters, Herd},
    factors::ONE,
    land::Land,
    stats::Live,
};
use crate::{
    Cause, Energy,
    census::DeathCause,
    dice::{Dice, Purpose},
    identity::Identity,
    organism::{Attack, Contender, Heritable, Lots, Round, Turns, Wound},
    quantities::Ground,
    world::{
        Grid, Habitat, Place,
        gack::Terrain,
        stuff::{Gate, Pasture},
    },
};

const SPIN: Purpose = Purpose::named("things.spin");
const JUMBLE: Purpose = Purpose::named("things.jumble");

pub(super) fn enter(
    things: Query<(Entity, &Identity, &Place, &Live, &Mind)>,
    (mut turns, mut gate, grid): (ResMut<Turns>, Gate, Res<Grid>),
) {
    let (pasture, turns, grid) = (gate.open(), &mut *turns, &*grid);
    for (entities, identities, places, lives, minds) in
        things.contiguous_iter().expect("they are all in tables")
    {
        for (row, (((&entity, identity), place), mind)) in
            entities.iter().zip(identities).zip(places).zip(minds).enumerate()
        {
            grid.approach(place.cell());
            pasture.approach(place.cell(), mind.deed == Deed::Act(Action::Graze));
            if mind.deed == Deed::Act(Action::Hunt) && lives[row].has(Trait::Thing) {
                turns.enter(Round::Catch, entity, identity);
            }
            turns.enter(Round::Act, entity, identity);
        }
    }
}

impl Contender for ThingsKind {
    type Param = Herd<'static, 'static>;

    fn take_turns(
        Herd { mut things, others, nursery, chronicle, attacks }: SystemParamItem<Self::Param>,
        (round, entities, lots): (Round, impl Iterator<Item = Entity>, Lots),
        habitat: &mut Habitat,
        pasture: &mut Pasture,
    ) {
        let Some(things) = &mut things.table() else { return };
        let (others, nursery, chronicle) = (&others, nursery.into_inner(), chronicle.into_inner());
        for entity in entities {
            let Some(mut actor) = things.get_mut(entity) else { continue };
            if round == Round::Catch || actor.mind.urge.is_some() {
                let terrain = pasture.terrain();
                let mut encounters =
                    Encounters { things, others, nursery, chronicle, habitat, terrain, lots };
                if round == Round::Catch {
                    encounters.hunt(entity);
                    continue;
                }
                encounters.spawn(entity);
                let Some(parent) = things.get_mut(entity) else { continue };
                actor = parent;
            }
            actor.act(attacks.on(entity), pasture, chronicle, habitat);
        }
    }
}

/// Eighths of a turn, clockwise: one, and three more that each come with the chance `spin_factor`.
pub(super) fn spin_angle(spin_factor: f64, dice: &mut Dice) -> i32 {
    let eighths = 1 + (0..3).filter(|_| dice.chance(spin_factor)).count() as i32;
    if dice.coin() { eighths } else { -eighths }
}

impl Actor<'_> {
    #[inline(always)]
    fn act(
        &mut self,
        attacks: &[Attack],
        pasture: &mut Pasture,
        chronicle: &mut Chronicle,
        habitat: &mut Habitat,
    ) {
        for &Attack { force, .. } in attacks {
            habitat.wound(self.identity, self.vitals, Wound { force, ..default() });
        }
        if self.vitals.health == Energy::ZERO {
            return self.die(DeathCause::Wounds, habitat);
        }
        self.mind.fruitless_cycles = self.mind.fruitless_cycles.saturating_add(1);
        self.mind.moved = [0; 2];
        if let (Deed::Act(_), Some(aim)) = (self.mind.deed, self.mind.aim) {
            *self.heading = aim;
        }
        let mut crossed_bad_gack = false;
        match self.mind.deed {
            Deed::Act(Action::Graze) => self.graze(pasture, habitat),
            Deed::Act(Action::Spin) => self.spin(habitat),
            Deed::Act(Action::Move | Action::Forage | Action::Chase) => {
                crossed_bad_gack = self.walk(pasture.terrain(), habitat);
            }
            Deed::Act(Action::Hunt | Action::Rest | Action::TurnLeft | Action::TurnRight)
            | Deed::Hatch
            | Deed::Divide
            | Deed::Fuse => {}
        }
        if crossed_bad_gack || pasture.terrain().at(self.place.cell()) == Ground::Bad {
            self.jumble(habitat, chronicle);
        }
        self.live_on(habitat);
    }

    #[inline(always)]
    fn graze(&mut self, pasture: &mut Pasture, habitat: &mut Habitat) {
        if self.live.has(Trait::Stuff)
            && self.live.is_hungry(self.vitals.health)
            && let Some(meal) = pasture.graze(self.place.cell(), self.identity, habitat)
        {
            self.eat(meal, habitat);
            self.mind.succeeded = true;
        }
    }

    #[inline(always)]
    fn spin(&mut self, habitat: &Habitat) {
        let mut dice = habitat.now.dice(self.identity.id, SPIN);
        *self.heading = self.heading.turned(spin_angle(self.genome.factors.get(Factor::Spin), &mut dice));
        self.mind.fruitless_cycles = 0;
    }

    /// Goes cell by cell as far as its stride reaches, and says whether it trod on Bad Gack.
    #[inline(always)]
    fn walk(&mut self, terrain: &Terrain, habitat: &mut Habitat) -> bool {
        let (mut stride, mut trod_on_bad_gack) = (self.mind.spare_stride + self.live.stride, false);
        self.mind.succeeded = true;
        while stride >= ONE && self.vitals.health > Energy::ZERO {
            let (land, cell) = (
                Land::new(&habitat.grid, terrain, self.identity.species, &habitat.roster),
                self.place.cell(),
            );
            let Some(next) = land.way(cell, *self.heading, self.live.traits) else {
                // A hunter that has come up to its prey keeps facing it.
                if !(self.live.has(Trait::Thing) && land.prey_ahead(cell, *self.heading).is_some()) {
                    self.mind.succeeded = false;
                    self.spin(habitat);
                }
                stride = 0;
                break;
            };
            let (length, cost) = self.live.step_onto(terrain.at(next));
            let Some(left) = stride.checked_sub(length) else { break };
            stride = left;
            trod_on_bad_gack |= terrain.at(next) == Ground::Bad;
            habitat.grid.relocate(self.place, next);
            self.career.travel(1);
            let (moved, step) = (self.mind.moved, self.heading.offset());
            self.mind.moved = [0, 1].map(|axis| moved[axis].saturating_add(step[axis] as i8));
            self.pay(Cause::Moving, cost, habitat);
        }
        self.mind.spare_stride = stride;
        trod_on_bad_gack
    }

    #[inline(always)]
    fn jumble(&mut self, habitat: &mut Habitat, chronicle: &mut Chronicle) {
        let (settings, before) = (&habitat.roster[self.identity], self.genome.factors);
        let mut dice = habitat.now.dice(self.identity.id, JUMBLE);
        *self.genome = self.genome.mutant(settings, &mut dice);
        if self.note_change(before, habitat) {
            self.mind.jumbles = self.mind.jumbles.saturating_add(1);
            chronicle.jumbles += 1;
        }
    }

    /// Brings it up to date after a mutation, and says whether that changed its Factors.
    #[inline(always)]
    pub(super) fn note_change(&mut self, before: Factors, habitat: &mut Habitat) -> bool {
        let changed = self.genome.factors != before;
        if changed {
            *self.live = Live::of(self.genome, &habitat.roster[self.identity]);
            habitat.grid.arm(self.place.cell(), self.live.weapons());
            self.mind.inborn.get_or_insert_with(|| Box::new(before));
        }
        changed
    }

    #[inline(always)]
    fn live_on(&mut self, habitat: &mut Habitat) {
        let settings = &habitat.roster[self.identity];
        let ph = || habitat.ph.at(self.place.cell());
        let [tolerating, harm] = self.genome.niche.costs(ph, settings.things.energy.ph_cost, settings);
        self.pay(Cause::HostilePh, harm, habitat);
        self.pay(Cause::Living, self.live.living_cost + tolerating, habitat);
        self.pay(Cause::Thinking, self.live.thinking_cost, habitat);
        if self.vitals.health == Energy::ZERO {
            self.die(DeathCause::of_exhaustion(harm, self.live.living_cost), habitat);
        } else if self.identity.has_reached(self.live.lifespan.into(), habitat.now.cycle) {
            self.die(DeathCause::OldAge, habitat);
        }
    }
}

//! Blows, armor, striking back and breaking free.

use bevy::prelude::*;

use super::{
    Grip, Target,
    life::Mind,
    resolve::{Animal, AnimalItem, Grips},
};
use crate::{
    Energy, OrganismId,
    census::DeathCause,
    dice::Purpose,
    growth::{BodyPart, Part},
    organism::{Attack, Turns, Wound},
    settings::creatures::EffectSettings,
    world::{Grid, Habitat},
};

const STRUGGLE: Purpose = Purpose::named("creatures.struggle");

#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub attacker: OrganismId,
    pub force: Energy,
    /// The attacker eats what it takes.
    pub bites: bool,
    pub target: Target,
}

/// The blows of the cycle under way.
#[derive(Resource, Default)]
pub(super) struct Blows(Vec<Blow>);

impl Blows {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn aim(&mut self, blow: Blow) {
        self.0.push(blow);
    }

    pub fn cause_of_death(&self, victim: OrganismId) -> DeathCause {
        let bitten = self.0.iter().any(|blow| blow.target.creature == victim && blow.bites);
        if bitten { DeathCause::Eaten } else { DeathCause::Wounds }
    }
}

/// Each victim answers each of its attackers once, and then all blows land. Nobody answers an answer.
pub(super) fn fight(
    mut habitat: Habitat,
    mut creatures: Query<Animal>,
    mut grips: Grips,
    (mut blows, turns): (ResMut<Blows>, Res<Turns>),
) {
    let lots = turns.lots();
    let mut quarrels: Vec<_> = blows.0.iter().map(|blow| (blow.target.creature, blow.attacker)).collect();
    quarrels.sort_unstable_by_key(|&(victim, attacker)| (victim, lots.lot(attacker)));
    quarrels.dedup();
    for (victim, attacker) in quarrels {
        if let Some(mut victim) = habitat.census.find(victim).and_then(|it| creatures.get_mut(it).ok()) {
            victim.defend(
                attacker,
                &mut grips,
                &mut blows,
                &habitat.roster[victim.identity].creatures.effects,
            );
        }
    }
    // The first to bite gets the last of a victim's health.
    blows.0.sort_by_key(|blow| lots.lot(blow.attacker));
    for blow in &mut blows.0 {
        land(blow, &mut creatures, &mut habitat);
    }
}

impl AnimalItem<'_, '_> {
    pub(super) fn blow_with(&self, weapon: usize, target: Target, effects: &EffectSettings) -> Blow {
        let weapon = self.body.part(weapon);
        let force = if weapon.is_a(Part::Claw) { effects.claw_damage } else { effects.spike_damage };
        Blow {
            attacker: self.identity.id,
            force: Energy::new(force),
            bites: weapon.is_a(Part::Mouth),
            target,
        }
    }

    /// An attack from the grid lands on the part that is nearest to the attacker.
    pub(super) fn blow_from(&self, Attack { attacker, from, force }: Attack, grid: &Grid) -> Blow {
        let (space, from) = (grid.space(), Vec2::from(from.centre()));
        let parts = self.body.hull.parts_at(*self.pose).enumerate();
        let nearest = parts.min_by_key(|&(_, at)| space.between(from, at).length_squared().to_bits());
        let target = Target { creature: self.identity.id, part: nearest.map_or(0, |(part, _)| part) };
        Blow { attacker, force, bites: false, target }
    }

    /// Uses every part that touches the attacker on it. An attack wakes all but the exhausted.
    fn defend(
        &mut self,
        attacker: OrganismId,
        grips: &mut Grips,
        blows: &mut Blows,
        effects: &EffectSettings,
    ) {
        if self.mind.is_asleep() && self.life.exhausted {
            return;
        }
        if self.mind.is_asleep() {
            *self.mind = Mind::STARTLED;
        }
        let mut last = None;
        for &(part, target) in self.journey.touches.iter().filter(|(_, target)| target.creature == attacker) {
            let weapon = self.body.part(part);
            let seizes = weapon.is_a(Part::Hand) && self.grip(part, grips) == Grip::Open;
            if seizes {
                self.set_grip(part, Grip::Creature(target), grips);
            }
            if last.replace(part) != Some(part)
                && (weapon == Part::Spike || (seizes && weapon.is_a(Part::Claw)))
            {
                blows.aim(self.blow_with(part, target, effects));
            }
        }
    }
}

/// A mouth only wounds what its species does not eat.
fn land(blow: &mut Blow, creatures: &mut Query<Animal>, habitat: &mut Habitat) {
    let find = |id: OrganismId| habitat.census.find(id);
    let Some(victim) = find(blow.target.creature).and_then(|it| creatures.get(it).ok()) else { return };
    let biter = find(blow.attacker).filter(|_| blow.bites).and_then(|it| creatures.get(it).ok());
    let biter = biter.filter(|it| habitat.roster.eats(it.identity.species).preys_on(victim.identity.species));
    let (victim, biter) = (victim.entity, biter.map(|it| (it.entity, *it.identity)));
    let Ok(mut victim) = creatures.get_mut(victim) else { return };
    let absorbs = habitat.roster[victim.identity].creatures.effects.armor_absorbs;
    let armor = if victim.body.part(blow.target.part) == Part::Armor { absorbs } else { 0.0 };
    let wound = Wound { force: blow.force, armor, biter: biter.as_ref().map(|it| &it.1), ..default() };
    let meal = habitat.wound(victim.identity, &mut victim.vitals, wound);
    victim.life.wound = Some((habitat.now.cycle, blow.target.part));
    blow.bites = biter.is_some();
    if let Some(mut biter) = biter.and_then(|(biter, _)| creatures.get_mut(biter).ok()) {
        biter.eat(meal, habitat.roster[biter.identity].creatures.effects.mouth_efficiency, habitat);
    }
}

/// The held break free, the sooner the heavier they are beside their holder.
pub(super) fn struggle(
    habitat: Habitat,
    creatures: Query<Animal>,
    mut grips: Query<(&mut Grip, &BodyPart, &ChildOf)>,
) {
    for (mut grip, hand, owner) in &mut grips {
        if let Grip::Creature(target) = *grip
            && let Ok(holder) = creatures.get(owner.parent())
            && let Some(held) = habitat.census.find(target.creature).and_then(|it| creatures.get(it).ok())
        {
            let chance = habitat.roster[held.identity].creatures.effects.escape_chance;
            // Each hand has a throw of its own, so the order of this loop does not matter.
            let mut dice = habitat.now.dice(holder.identity.id, STRUGGLE);
            let throw = holder
                .body
                .hands
                .iter()
                .map(|&part| (holder.body.plan.parts()[part], dice.unit()))
                .find(|(part, _)| part == hand);
            if throw
                .is_some_and(|(_, throw)| throw < chance * held.body.stats.weight / holder.body.stats.weight)
            {
                *grip = Grip::Open;
            }
        }
    }
}

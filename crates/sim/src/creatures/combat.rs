//! Blows, armor, striking back and breaking free.

use bevy::prelude::*;

use super::{
    BodyPart, EffectSettings, Grip, Mind, Part, Target,
    resolve::{Animal, AnimalItem, Grips},
};
use crate::{Cause, Energy, OrganismId, dice::Purpose, habitat::Habitat, organism::DeathCause};

const STRUGGLE: Purpose = Purpose::named("creatures.struggle");

#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub attacker: OrganismId,
    pub weapon: Part,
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
        let bitten =
            self.0.iter().any(|blow| blow.target.creature == victim && blow.weapon.is_a(Part::Mouth));
        if bitten { DeathCause::Eaten } else { DeathCause::Wounds }
    }
}

/// What a blow takes from the part that it lands on.
fn damage(weapon: Part, struck: Part, effects: &EffectSettings) -> Energy {
    let force = if weapon.is_a(Part::Claw) { effects.claw_damage } else { effects.spike_damage };
    Energy::new(if struck == Part::Armor { force * (1.0 - effects.armor_absorbs) } else { force })
}

/// Each victim answers each of its attackers once, and then all blows land. Nobody answers an answer.
pub(super) fn fight(
    mut habitat: Habitat,
    mut creatures: Query<Animal>,
    mut grips: Grips,
    mut blows: ResMut<Blows>,
) {
    let mut quarrels: Vec<_> = blows.0.iter().map(|blow| (blow.target.creature, blow.attacker)).collect();
    quarrels.sort_unstable();
    quarrels.dedup();
    for (victim, attacker) in quarrels {
        if let Some(mut victim) = habitat.census.find(victim).and_then(|it| creatures.get_mut(it).ok()) {
            victim.defend(attacker, &mut grips, &mut blows);
        }
    }
    for &blow in &blows.0 {
        land(blow, &mut creatures, &mut habitat);
    }
}

impl AnimalItem<'_, '_> {
    /// Uses every part that touches the attacker on it. An attack wakes all but the exhausted.
    fn defend(&mut self, attacker: OrganismId, grips: &mut Grips, blows: &mut Blows) {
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
                blows.aim(Blow { attacker: self.identity.id, weapon, target });
            }
        }
    }
}

fn land(blow: Blow, creatures: &mut Query<Animal>, habitat: &mut Habitat) {
    let (Some(attacker), Some(victim)) =
        (habitat.census.find(blow.attacker), habitat.census.find(blow.target.creature))
    else {
        return;
    };
    let Ok([mut attacker, mut victim]) = creatures.get_many_mut([attacker, victim]) else { return };
    let effects = &habitat.settings.creatures.effects;
    let taken = damage(blow.weapon, victim.body.part(blow.target.part), effects).min(victim.vitals.health);
    victim.vitals.health -= taken;
    victim.life.wound = Some((habitat.now.cycle, blow.target.part));
    if blow.weapon.is_a(Part::Mouth) {
        habitat.ledger.transfer(victim.identity, attacker.identity, Cause::Predation, taken);
        attacker.eat(taken, effects.mouth_efficiency, habitat);
    } else {
        habitat.ledger.lose(victim.identity, Cause::Wound, taken);
    }
}

/// The held break free, the sooner the heavier they are beside their holder.
pub(super) fn struggle(
    habitat: Habitat,
    creatures: Query<Animal>,
    mut grips: Query<(&mut Grip, &BodyPart, &ChildOf)>,
) {
    let chance = habitat.settings.creatures.effects.escape_chance;
    for (mut grip, hand, owner) in &mut grips {
        if let Grip::Creature(target) = *grip
            && let Ok(holder) = creatures.get(owner.parent())
            && let Some(held) = habitat.census.find(target.creature).and_then(|it| creatures.get(it).ok())
        {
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

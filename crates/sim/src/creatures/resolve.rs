//! What Creatures do and pay once all turns are taken, in the order of their lots, and the end of their day.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    Genome, Grip,
    activate::{Request, Requests},
    body::Body,
    combat::Blows,
    crowd::{Crowd, Figure},
    floor::Floors,
    life::{Life, Mind},
    movement::Journey,
    physics::Pose,
};
use crate::{
    Cause, Energy,
    census::{Census, DeathCause},
    dice::Purpose,
    growth::Part,
    identity::{Career, Identity, Vitals},
    organism::{Attacks, Heritable, Memory, Remains},
    quantities::{Cell, Ground},
    world::{
        Grid, Habitat, Scents,
        geometry::{square, squares_around},
    },
};

const BAD_GACK: Purpose = Purpose::named("creatures.bad_gack");

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Animal {
    pub entity: Entity,
    pub identity: &'static Identity,
    pub genome: &'static mut Genome,
    pub body: &'static Body,
    pub pose: &'static Pose,
    pub journey: &'static Journey,
    pub requests: &'static Requests,
    pub mind: &'static mut Mind,
    pub life: &'static mut Life,
    pub vitals: &'static mut Vitals,
    pub career: &'static mut Career,
}

pub(super) type Grips<'w, 's> = Query<'w, 's, &'static mut Grip>;

/// Costs, chewing, grabs and healing. Blows are only gathered, so that all land at once.
pub(super) fn act(
    mut habitat: Habitat,
    mut creatures: Query<Animal>,
    mut grips: Grips,
    mut blows: ResMut<Blows>,
    (attacks, crowd): (Res<Attacks>, Res<Crowd>),
) {
    blows.clear();
    // What concerns nobody else is done as they lie in memory.
    let mut busy = Vec::new();
    for mut animal in &mut creatures {
        let ground = habitat.terrain.at(animal.cell(&habitat.grid));
        animal.pay_for_the_day(ground, (&crowd.figures[animal.journey.rank], &crowd), &mut habitat);
        if ground == Ground::Bad {
            animal.suffer_bad_gack(&habitat);
        }
        if animal.requests.0.iter().all(|it| it.round().is_some()) && attacks.on(animal.entity).is_empty() {
            animal.heal();
        } else {
            busy.push(animal);
        }
    }
    busy.sort_unstable_by_key(|animal| animal.journey.rank);
    for mut animal in busy {
        for &attack in attacks.on(animal.entity) {
            blows.aim(animal.blow_from(attack, &habitat.grid));
        }
        for &request in &animal.requests.0 {
            animal.carry_out(request, &mut grips, &mut blows, &mut habitat);
        }
        animal.heal();
    }
}

/// Digestion, and the life check that the next day would begin with.
pub(super) fn sleep(
    mut habitat: Habitat,
    mut creatures: Query<Animal>,
    mut grips: Grips,
    blows: Res<Blows>,
    mut floors: ResMut<Floors>,
) {
    let mut dying = Vec::new();
    for mut animal in &mut creatures {
        let killed = animal.vitals.health <= Energy::ZERO;
        animal.vitals.health -= animal.life.digest(&animal.body.stats);
        let lifespan = animal.genome.traits.lifespan(&habitat.roster[animal.identity].creatures.life);
        let cause = if killed {
            blows.cause_of_death(animal.identity.id)
        } else if animal.vitals.health <= Energy::ZERO {
            DeathCause::of_exhaustion(animal.ph_costs(&habitat)[1], animal.body.stats.upkeep)
        } else if animal.identity.has_reached(lifespan, habitat.now.cycle) {
            DeathCause::OldAge
        } else {
            continue;
        };
        dying.push((animal, cause));
    }
    dying.sort_unstable_by_key(|(animal, ..)| animal.journey.rank);
    for &(ref animal, cause) in &dying {
        if habitat.roster[animal.identity].creatures.population_floor > 0 {
            let age = habitat.now.cycle.since(animal.identity.born);
            floors.of(animal.identity.species).remember(&animal.genome, animal.career.children, age);
        }
        animal.die(cause, &grips, &mut habitat);
    }
    if !dying.is_empty() {
        let_go_of_the_dead(&mut grips, &habitat.census);
    }
}

pub(super) fn signal(
    mut habitat: Habitat,
    mut creatures: Query<(&Identity, &Body, &Pose, &mut Memory, &mut Life)>,
    mut scents: ResMut<Scents>,
) {
    for (identity, body, &pose, mut memory, mut life) in &mut creatures {
        habitat.signal((identity, body.hull.core_at(pose)), &mut memory, &mut life.energy, &mut scents);
    }
}

pub(super) fn let_go_of_the_dead(grips: &mut Grips, census: &Census) {
    for mut grip in grips {
        if matches!(*grip, Grip::Creature(target) if census.find(target.creature).is_none()) {
            *grip = Grip::Open;
        }
    }
}

impl AnimalItem<'_, '_> {
    /// The cell under its core, whose ground and pH count for its whole body.
    fn cell(&self, grid: &Grid) -> Cell {
        grid.cell_at(self.body.hull.core_at(*self.pose))
    }

    fn ph_costs(&self, habitat: &Habitat) -> [Energy; 2] {
        let (ph, settings) = (|| habitat.ph.at(self.cell(&habitat.grid)), &habitat.roster[self.identity]);
        self.genome.niche.costs(ph, settings.creatures.energy.ph_cost, settings)
    }

    /// It changes its children's bodies and not its own.
    fn suffer_bad_gack(&mut self, habitat: &Habitat) {
        let mut dice = habitat.now.dice(self.identity.id, BAD_GACK);
        if dice.chance(habitat.roster[self.identity].links.bad_gack_mutates_all) {
            let mutant = self.genome.mutant(&habitat.roster[self.identity], &mut dice);
            self.mind.leaf = self.mind.leaf.filter(|_| mutant.brain == self.genome.brain);
            *self.genome = mutant;
        }
    }

    fn pay_for_the_day(&mut self, ground: Ground, (figure, crowd): (&Figure, &Crowd), habitat: &mut Habitat) {
        let [tolerating, harm] = self.ph_costs(habitat);
        let toll = if ground == Ground::Dry {
            habitat.roster[self.identity].links.toll(&habitat.roster[self.identity].gack)
        } else {
            1.0
        };
        let (costs, stats) = (&habitat.roster[self.identity].creatures.energy, &self.body.stats);
        let (alertness, walked) =
            if self.mind.is_asleep() { (costs.asleep, 0.0) } else { (1.0, self.journey.distance) };
        let stroke = Energy::new((costs.stroke * f64::from(self.journey.work)).min(Energy::LIMIT.units()));
        let sprint = if self.mind.is_sprinting(stats) { stats.sprint_upkeep } else { Energy::ZERO };
        let pairs = if costs.crowding > 0.0 { crowd.pairs_around(figure, habitat) } else { 0.0 };
        let settings = &habitat.roster[self.identity];
        let thinking = Energy::new(alertness * self.genome.brain.cost(costs.thinking, settings));
        let walking = Energy::new(costs.moving * f64::from(walked) * self.body.entities.len() as f64 * toll);
        let (life, vitals, ledger) = (&mut *self.life, &mut *self.vitals, &mut *habitat.ledger);
        for &(cause, cost) in &[
            (Cause::Crowding, Energy::new((costs.crowding * pairs).min(Energy::LIMIT.units()))),
            (Cause::Living, stats.upkeep.times(alertness) + tolerating),
            (Cause::HostilePh, harm),
            (Cause::Thinking, thinking),
            (Cause::Moving, walking + stroke),
            (Cause::Effort, sprint),
        ] {
            // What its reserves and its body cannot cover comes out of its health now, as far as that goes.
            let beyond = (cost - life.reserves() - vitals.size)
                .max(Energy::ZERO)
                .only_if(settings.links.no_free_energy);
            let drained = vitals.take(beyond, Energy::ZERO);
            life.energy -= cost - beyond;
            ledger.lose(self.identity, cause, cost - beyond + drained);
        }
        let cells = self.life.stride + self.journey.distance;
        self.career.travel(cells as u32);
        self.life.stride = cells - (cells as u32) as f32;
    }

    fn carry_out(&mut self, request: Request, grips: &mut Grips, blows: &mut Blows, habitat: &mut Habitat) {
        let effects = &habitat.roster[self.identity].creatures.effects;
        let room = self.body.stats.storage - self.life.stored();
        match request {
            Request::Chew(mouth) => {
                let held = self.grip(mouth, grips).food();
                let meal = held.min(Energy::new(effects.mouth_bite)).min(room);
                self.hold_food(mouth, held - meal, grips);
                self.eat(meal, effects.mouth_efficiency, habitat);
            }
            Request::Pass(hand) => {
                let is_free_mouth = |&&part: &&usize| {
                    self.body.part(part).is_a(Part::Mouth) && self.grip(part, grips) == Grip::Open
                };
                if let Some(&mouth) = self.body.hands.iter().find(is_free_mouth) {
                    self.set_grip(mouth, self.grip(hand, grips), grips);
                    self.set_grip(hand, Grip::Open, grips);
                }
            }
            Request::Seize(hand, target) if self.grip(hand, grips) == Grip::Open => {
                self.set_grip(hand, Grip::Creature(target), grips);
            }
            Request::Release(hand) => {
                let cell = habitat.grid.cell_at(self.pose.place(self.body.hull.offsets[hand]));
                habitat.leave_food(cell, self.grip(hand, grips).food(), self.identity, Cause::Gift);
                self.set_grip(hand, Grip::Open, grips);
            }
            Request::Strike(part, target) => blows.aim(self.blow_with(part, target, effects)),
            _ => {}
        }
    }

    /// A starving Creature does not heal, as the energy would only come back out of its health.
    fn heal(&mut self) {
        let stats = &self.body.stats;
        if self.life.hunger > Energy::ZERO && self.vitals.health > Energy::ZERO {
            let mended = stats
                .healing
                .min(stats.max_health - self.vitals.health)
                .min(self.life.energy.max(Energy::ZERO));
            self.life.energy -= mended;
            self.vitals.health += mended;
        }
    }

    /// Stores a meal that the ledger already counts as its own.
    pub fn eat(&mut self, meal: Energy, efficiency: f64, habitat: &mut Habitat) {
        habitat.ledger.lose(
            self.identity,
            Cause::Waste,
            self.life.swallow(meal, efficiency, &self.body.stats),
        );
    }

    pub fn grip(&self, hand: usize, grips: &Grips) -> Grip {
        grips.get(self.body.entities[hand]).copied().unwrap_or_default()
    }

    pub fn set_grip(&self, hand: usize, new: Grip, grips: &mut Grips) {
        if let Ok(mut grip) = grips.get_mut(self.body.entities[hand]) {
            *grip = new;
        }
    }

    pub fn hold_food(&self, hand: usize, food: Energy, grips: &mut Grips) {
        self.set_grip(hand, if food > Energy::ZERO { Grip::Food(food) } else { Grip::Open }, grips);
    }

    /// The body becomes food on the empty cells where it lies, and then on those around.
    pub fn die(&self, cause: DeathCause, grips: &Grips, habitat: &mut Habitat) {
        let (hull, pose, grid) = (&self.body.hull, *self.pose, &*habitat.grid);
        let (core, middle) = (hull.core_at(pose), |square: IVec2| square.as_vec2() + 0.5);
        let mut around: Vec<IVec2> = squares_around(pose.position, hull.radius).collect();
        around.sort_by_key(|&square| middle(square).distance_squared(pose.position).to_bits());
        let squares = hull.parts_at(pose).map(square).chain(around);
        let cells = Vec::from_iter(
            squares.filter(|&it| grid.is_clear(core, middle(it) - core)).map(|it| grid.cell_of(it)),
        );
        let held: Energy = self.body.hands.iter().map(|&hand| self.grip(hand, grips).food()).sum();
        let (reserves, share) =
            (self.life.reserves() + held, habitat.roster[self.identity].creatures.energy.corpse);
        let meat = |whole: Energy| whole.times(share);
        habitat.commands.entity(self.entity).despawn();
        habitat.die(self.identity, cause, Remains { vitals: *self.vitals, reserves, meat, cells });
    }
}

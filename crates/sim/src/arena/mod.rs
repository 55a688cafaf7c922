//! A standard arena, in which one organism at a time shows what it can do.

mod hunters;

use bevy::prelude::*;

use crate::{
    Account, Cause, Energy, Internal, OrganismId, Settings, SettingsError, Simulation, Species,
    census::Census,
    cycle::Now,
    dice::Purpose,
    identity::{Genome, Identity, Vitals},
    organism::Sighting,
    quantities::Cell,
    settings::Value,
    world::{Grid, Habitat},
};

const FOOD: Purpose = Purpose::named("arena.food");
const ARRIVAL: Purpose = Purpose::named("arena.arrival");
/// The energy in an item of food, and so in one meal of it.
const MEAL: f64 = 30.0;
/// The share of cells with something to eat.
const COVERAGE: f64 = 0.005;
/// The cycles of a practice run.
const PRACTICE: u32 = 200;

/// Open water, wrapped, with one organism in the middle and its food scattered about.
///
/// The organism is kept hungry, young and alive, and has no children, so that only how it moves and
/// feeds counts. The books of its world therefore do not balance.
pub struct Arena {
    world: Simulation,
    organism: Entity,
    /// It and any hunters, each as it arrived.
    sustained: Vec<(Entity, Vitals)>,
    centre: Vec2,
    way: Vec2,
    grazings: u32,
}

impl Arena {
    /// The cells along each side.
    pub const SIDE: u16 = 96;
    /// The length of a [course](Self::course), in cells.
    pub const COURSE: u16 = 40;
    /// Of the one organism.
    pub const ID: OrganismId = OrganismId(1);

    /// The organism has the settings of `species`, and `seed` places its food and turns it.
    pub fn new(
        settings: &Settings,
        species: Species,
        genome: &Genome,
        seed: u64,
    ) -> Result<Self, SettingsError> {
        Self::bare(&standard(settings, species), genome, seed).map(Self::with_food)
    }

    /// The same with hunters, which are alike in every such arena and kept hungry too.
    pub fn hunted(
        settings: &Settings,
        species: Species,
        genome: &Genome,
        seed: u64,
    ) -> Result<Self, SettingsError> {
        let mut settings = standard(settings, species);
        let hunters = hunters::add_species(&mut settings, genome.kind())?;
        let mut arena = Self::bare(&settings, genome, seed)?;
        let released = hunters::release(&mut arena.world.world, hunters, arena.centre)?;
        let vitals = |entity: Entity| Some((entity, *arena.world.world.get::<Vitals>(entity)?));
        arena.sustained.extend(Vec::from_iter(released.into_iter().filter_map(vitals)));
        Ok(arena.with_food())
    }

    fn with_food(mut self) -> Self {
        if self.sighting().is_some_and(|it| self.world.settings().eats(it.kind).food) {
            self.scatter_food(self.sighting().map_or(0.0, |it| it.radius) + 1.5);
        }
        self
    }

    /// A lane between walls, with `room` cells on each side of its middle and behind the start, and a winding
    /// trail of food for [`Self::COURSE`] cells to the east. A Creature may swim with any side first, so it
    /// starts turned the way that it went in a practice run.
    pub fn course(
        settings: &Settings,
        species: Species,
        genome: &Genome,
        room: u16,
    ) -> Result<Self, SettingsError> {
        let (mut practice, mut way) = (Self::new(settings, species, genome, 0)?, Vec2::ZERO);
        for _ in 0..PRACTICE {
            practice.step();
            let Some(it) = practice.world.creature(Self::ID) else { break };
            way += (Vec2::from(it.direction) * vec2(1.0, -1.0)).rotate(it.velocity.into());
        }
        let mut arena = Self::bare(&standard(settings, species), genome, 0)?;
        let direction = way.normalize_or(Vec2::X) * vec2(1.0, -1.0);
        crate::creatures::turn_to(&mut arena.world.world, arena.organism, direction);
        let [near, far] =
            [-1, 1].map(|side| (Self::SIDE / 2).saturating_add_signed(side * (room.clamp(2, 40) as i16 + 1)));
        let sides = (near..Self::SIDE).flat_map(|x| [near, far].map(|y| Cell { x, y }));
        let walls = Vec::from_iter(sides.chain((near + 1..far).map(|y| Cell { x: near, y })));
        crate::edit::build_walls(&mut arena.world.world, &walls);
        if arena.world.settings().eats(genome.kind()).food {
            let gap = arena.sighting().map_or(0.0, |it| it.radius);
            let trail = (4..=Self::COURSE).step_by(4).zip([0, 1, 0, -1].iter().cycle());
            Habitat::of(&mut arena.world.world, |habitat| {
                for (east, north) in trail.filter(|&(east, _)| f32::from(east) > gap) {
                    let cell =
                        Cell { x: Self::SIDE / 2 + east, y: (Self::SIDE / 2).saturating_add_signed(*north) };
                    habitat.leave_food(cell, Energy::new(MEAL), Account::Outside, Cause::Founding);
                }
            });
        }
        Ok(arena)
    }

    fn bare(settings: &Settings, genome: &Genome, seed: u64) -> Result<Self, SettingsError> {
        genome.check(settings)?;
        let (kind, mut simulation) = (genome.kind(), Simulation::new(settings, seed)?);
        simulation.stay_on_one_thread();
        let (world, middle) = (&mut simulation.world, Cell { x: Self::SIDE / 2, y: Self::SIDE / 2 });
        let mut dice = world.resource::<Now>().world_dice(ARRIVAL);
        let founded = kind.life().found(
            world,
            Some(genome.bytes()),
            &[middle],
            (kind.into(), Cause::Founding),
            &mut dice,
        );
        founded.map_err(|fault| SettingsError::new("", fault))?;
        let organism = world.resource::<Census>().find(Self::ID);
        let (organism, vitals) = organism
            .and_then(|it| Some((it, *world.get::<Vitals>(it)?)))
            .ok_or_else(|| SettingsError::new("", "its body does not fit in the arena"))?;
        let mut arena = Self {
            world: simulation,
            organism,
            sustained: vec![(organism, vitals)],
            centre: Vec2::ZERO,
            way: Vec2::ZERO,
            grazings: 0,
        };
        arena.centre = arena.sighting().map_or(Vec2::ZERO, |it| it.centre.into());
        Ok(arena)
    }

    /// None lies within `gap` of the organism, which must move to eat.
    fn scatter_food(&mut self, gap: f32) {
        Habitat::of(&mut self.world.world, |habitat| {
            let extent = habitat.grid.extent();
            for cell in
                habitat.now.world_dice(FOOD).each_by_chance(COVERAGE, extent.area()).map(|at| extent.cell(at))
            {
                if self.centre.distance(cell.centre().into()) > gap {
                    habitat.leave_food(cell, Energy::new(MEAL), Account::Outside, Cause::Founding);
                }
            }
        });
    }

    /// Runs one cycle.
    pub fn step(&mut self) {
        let (now, world) = (self.world.cycle(), &mut self.world.world);
        for &(entity, vitals) in &self.sustained {
            if let Ok(mut organism) = world.get_entity_mut(entity)
                && let Some(&identity) = organism.get::<Identity>()
            {
                organism.insert((vitals, Identity { born: now, ..identity }));
                identity.kind.life().sustain(world, entity);
            }
        }
        let grazed = self.eaten(Account::Stuff);
        self.world.step();
        self.grazings += u32::from(self.eaten(Account::Stuff) > grazed);
        if let Some(Sighting { centre, .. }) = self.sighting() {
            self.way += self.world.world.resource::<Grid>().space().between(self.centre, centre.into());
            self.centre = centre.into();
        }
    }

    /// To look at.
    pub fn world(&self) -> &Simulation {
        &self.world
    }

    /// The items of food that it has eaten, with a part of one as a fraction, and the times that it has grazed.
    pub fn meals(&self) -> f64 {
        self.eaten(Account::Food) / MEAL + f64::from(self.grazings)
    }

    /// From where it started to where it is, in cells, with every lap of the arena counted.
    pub fn way(&self) -> [f32; 2] {
        self.way.into()
    }

    /// Whether a hunter has eaten or wounded it.
    pub fn is_caught(&self) -> bool {
        let is_its_own = |account: Account| account.species().is_some_and(|species| !species.is_added());
        self.world
            .ledger()
            .flows()
            .any(|it| is_its_own(it.from) && matches!(it.cause, Cause::Predation | Cause::Wound))
    }

    fn eaten(&self, source: Account) -> f64 {
        let meals = self
            .world
            .ledger()
            .flows()
            .filter(|it| it.from == source && it.to != Account::Outside && it.to != source);
        meals.map(|flow| flow.units()).fold(0.0, |sum, units| sum + units)
    }

    fn sighting(&self) -> Option<Sighting> {
        let mut seen = None;
        self.world.each_organism(|it| seen = seen.or(Some(*it).filter(|it| it.id == Self::ID)));
        seen
    }
}

/// A world that is the same for all, but for the rules of `species`, which becomes its kind's own.
fn standard(settings: &Settings, species: Species) -> Settings {
    let (own, kind) = (settings.of_species(species), species.kind());
    let eats = own.eats(kind);
    let mut arena = Settings { mutation_scale: 0.0, ..default() };
    (arena.world.width, arena.world.height) = (Arena::SIDE.into(), Arena::SIDE.into());
    (arena.ph.min_initial, arena.ph.max_initial) = (own.ph.min_initial, own.ph.max_initial);
    (arena.ph.min, arena.ph.max, arena.ph.diffusion) = (own.ph.min, own.ph.max, 0.0);
    (arena.food.min_value, arena.food.max_value) = (0.0, MEAL);
    arena.scent = own.scent.clone();
    if eats.stuff {
        // Plants grow back, but neither die nor spread.
        (arena.stuff.coverage, arena.stuff.lifespan, arena.stuff.seed_threshold) =
            (COVERAGE, 100_000, 100_000.0);
        arena.links.creatures_graze = own.links.creatures_graze;
    }
    // Food stands in for prey.
    let diet = [(eats.food || eats.has_prey(), "food"), (eats.stuff, "stuff")];
    arena
        .species
        .set_eats(kind.into(), Some(diet.into_iter().filter(|it| it.0).map(|it| it.1.into()).collect()));
    arena.take_section(kind, &own);
    let alone = [("founders", 0), ("max_population", 1), ("exchange_rate", 1), ("population_floor", 0)];
    alone.into_iter().for_each(|(key, count)| arena.store_in(kind, key, Value::Count(count)));
    (arena.protozoa.death_rate, arena.protozoa.growth_factor) = (0.0, 0.0);
    arena
}

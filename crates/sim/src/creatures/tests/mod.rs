//! The rules of Creatures, tested on small scenes. The checker runs after every cycle.

mod breeding;
mod contests;
mod day;
mod growth;
mod links;
mod parts;
mod swimming;
mod walls;
mod whole;

use bevy::prelude::*;
use tidepool_wfc::{Face, Spot};

use super::{
    birth::Embryo,
    physics::{Motion, Pose},
    *,
};
use crate::{
    Account, Cycle, Energy, Internal, OrganismId, Settings, Simulation,
    census::LifeEvent,
    organism::{Brain, Tree},
};

/// A core with limbs that point outward from its north, east, south and west.
fn plan(limbs: [Option<Part>; 4]) -> BodyPlan {
    let core = BodyPart { spot: Spot::ORIGIN, part: Part::Core, facing: Face::North };
    let limb = |(part, facing): (Option<Part>, Face)| {
        Some(BodyPart { spot: Spot::ORIGIN.beside(facing), part: part?, facing })
    };
    BodyPlan([core].into_iter().chain(limbs.into_iter().zip(Face::ALL).filter_map(limb)).collect())
}

fn bare() -> BodyPlan {
    plan([None; 4])
}

/// One part, in front of the core. It is part 1 of the plan.
fn tipped(part: Part) -> BodyPlan {
    plan([Some(part), None, None, None])
}

/// An empty world of 32 by 32 cells, into which tests put what they need.
struct Scene(Simulation);

impl Scene {
    fn new() -> Self {
        Self::with(|_| {})
    }

    /// Nothing escapes a grip and nothing mutates, unless `change` says so.
    fn with(change: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = Settings { mutation_scale: 0.0, ..default() };
        (settings.world.width, settings.world.height, settings.food.min_value) = (32, 32, 0.0);
        settings.creatures.effects.escape_chance = 0.0;
        change(&mut settings);
        Self(Simulation::new(&settings, 1).unwrap())
    }

    fn settings(&self) -> CreaturesSettings {
        self.0.settings().creatures.clone()
    }

    /// A young Creature that always does `action`, with its core at `core`.
    fn add(&mut self, plan: BodyPlan, core: [f32; 2], direction: Vec2, action: Action) -> OrganismId {
        let settings = self.settings();
        let mut genome = Genome::specimen(&settings, self.0.totals().founders);
        genome.brain = Brain::Tree(Tree::act(action));
        (genome.traits.endowment, genome.traits.breeding_fullness) = (0.25, 0.5);
        let embryo =
            Embryo::new(genome, Body::new(plan, &settings), &settings, self.0.cycle(), &mut Dice::seeded(1));
        let pose = Pose { position: core.into(), direction };
        let pose = Pose {
            position: self
                .0
                .world
                .resource::<crate::world::Grid>()
                .space()
                .fold(pose.place(-embryo.body.hull.offsets[0])),
            direction,
        };
        Habitat::of(&mut self.0.world, |habitat| embryo.found(KIND.into(), pose, habitat)).id
    }

    /// Two Creatures nose to nose, each with one part in front.
    fn duel(&mut self, first: (Part, Action), second: (Part, Action)) -> [OrganismId; 2] {
        [
            self.add(tipped(first.0), [10.5, 10.0], Vec2::Y, first.1),
            self.add(tipped(second.0), [10.5, 11.49], -Vec2::Y, second.1),
        ]
    }

    fn food(&mut self, x: u16, y: u16, units: f64) {
        Habitat::of(&mut self.0.world, |habitat| {
            habitat.leave_food(Cell { x, y }, Energy::new(units), Account::Outside, Cause::FoodDrop);
        });
    }

    fn walls(&mut self, cells: impl IntoIterator<Item = (u16, u16)>) {
        Habitat::of(&mut self.0.world, |habitat| {
            cells.into_iter().for_each(|(x, y)| habitat.build_wall(Cell { x, y }));
            habitat.ph.fence(&habitat.grid);
        });
    }

    fn component<T: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        id: OrganismId,
    ) -> Mut<'_, T> {
        let entity = self.0.world.resource::<Census>().find(id).unwrap();
        self.0.world.get_mut(entity).unwrap()
    }

    /// Changes a Creature's health or reserves, and keeps the books.
    fn edit(&mut self, id: OrganismId, change: impl FnOnce(&mut Life, &mut Vitals)) {
        let (mut life, mut vitals) = (*self.component::<Life>(id), *self.component::<Vitals>(id));
        let before = life.reserves() + vitals.total();
        change(&mut life, &mut vitals);
        *self.component(id) = life;
        *self.component(id) = vitals;
        let mut ledger = self.0.world.resource_mut::<crate::Ledger>();
        ledger.lose(Account::Creatures, Cause::Decay, before);
        ledger.gain(Account::Creatures, Cause::Founding, life.reserves() + vitals.total());
    }

    fn order(&mut self, id: OrganismId, action: Action) {
        self.component::<Genome>(id).brain = Brain::Tree(Tree::act(action));
    }

    fn run(&mut self, cycles: u32) {
        for _ in 0..cycles {
            self.0.step();
            self.0.check().unwrap();
        }
    }

    /// Runs until a death, which must come within `cycles`.
    fn next_death(&mut self, cycles: u32) -> (OrganismId, DeathCause) {
        for _ in 0..cycles {
            self.run(1);
            if let Some(&LifeEvent::Died { id, cause }) = self.0.life_events().first() {
                return (id, cause);
            }
        }
        panic!("nobody died");
    }

    fn get(&self, id: OrganismId) -> Creature<'_> {
        self.0.creature(id).unwrap()
    }

    /// The health that it has lost.
    fn harm(&self, id: OrganismId) -> f64 {
        (self.get(id).stats.max_health - self.get(id).vitals.health).units()
    }

    fn grip(&self, id: OrganismId, part: usize) -> Grip {
        self.get(id).parts().nth(part).unwrap().grip.unwrap()
    }

    fn total(&self, cause: Cause) -> f64 {
        self.0.ledger().total(cause)
    }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-5 + expected.abs() * 1e-3, "{actual} is not {expected}");
}

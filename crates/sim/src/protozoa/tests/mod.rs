//! The rules of Protozoa, each shown in a small scene.

mod actions;
mod conditions;
mod heredity;
mod life;
mod links;

use super::*;
use crate::{
    Account, Internal, Settings, Simulation,
    census::Origin,
    identity::Colour,
    organism::{Brain, Sense, Tree, Vocabulary},
    world::{Contents, PhField},
};

/// A Protozoan to be placed. By default it has size 10 and health 8, rests, and never spawns.
#[derive(Clone)]
struct Spec {
    genome: Genome,
    size: f64,
    health: f64,
}

fn doing(action: Action) -> Spec {
    let traits = Traits {
        colour: Colour::random(&mut Dice::seeded(1)),
        max_size: 50.0,
        spawn_health: 2.0,
        min_health_to_spawn: 50.0,
        min_cycles_between_spawns: 100,
        ideal_ph: 5.0,
        ph_tolerance: 1.0,
        ph_effect: 0.0,
        tree_mutation_chance: 0.5,
    };
    Spec { genome: Genome { traits, brain: Brain::Tree(Tree::act(action)) }, size: 10.0, health: 8.0 }
}

/// For the scenes of other kinds: a Protozoan of size 10 and health 8 that always does `action`.
pub(crate) fn put(world: &mut Simulation, place: (Cell, Heading), action: Action) {
    put_thinking(world, place, Tree::act(action));
}

/// One that attacks an organism ahead, and otherwise makes energy.
pub(crate) fn put_wary(world: &mut Simulation, place: (Cell, Heading)) {
    let [attack, rest] = [Action::Attack, Action::Chemosynthesis].map(Tree::act);
    put_thinking(world, place, Tree::ask(Sense::OrganismAhead, attack, rest));
}

fn put_thinking(world: &mut Simulation, place: (Cell, Heading), tree: Tree<Action>) {
    let (genome, vitals) =
        (resting().tree(tree).genome, Vitals { health: Energy::whole(8), size: Energy::whole(10) });
    Habitat::of(&mut world.world, |habitat| {
        spawn::settle(habitat, Origin::Founder(KIND.into(), Cause::Founding), place, vitals, genome)
    });
}

fn resting() -> Spec {
    doing(Action::TurnLeft)
}

/// It spawns in every cycle in which it has health 5.
fn parent() -> Spec {
    resting().with(|traits| (traits.min_health_to_spawn, traits.min_cycles_between_spawns) = (5.0, 0))
}

impl Spec {
    fn with(mut self, change: impl FnOnce(&mut Traits)) -> Self {
        change(&mut self.genome.traits);
        self
    }

    fn body(self, size: f64, health: f64) -> Self {
        Self { size, health, ..self }
    }

    fn tree(mut self, tree: Tree<Action>) -> Self {
        self.genome.brain = Brain::Tree(tree);
        self
    }
}

/// Builds a world from a map with north at the top: `#` is a wall, `*` is food worth 30, and
/// `^>v<` are Protozoa, which take the specs and the ids 1, 2, … in reading order.
type Scene = crate::testing::Scene<Spec>;

/// In a scene, pH does not diffuse and thinking is free.
fn scene(map: &[&'static str], specs: impl IntoIterator<Item = Spec>) -> Scene {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height) = (map[0].len() as u32, map.len() as u32);
    (settings.ph.diffusion, settings.protozoa.energy.node_cost) = (0.0, 0.0);
    Scene { map: map.to_vec(), specs: specs.into_iter().collect(), settings, seed: 1 }
}

impl Scene {
    fn build(self) -> Stage {
        let mut world = Simulation::new(&self.settings, self.seed).unwrap();
        let mut specs = self.specs.into_iter();
        Habitat::of(&mut world.world, |habitat| {
            for (row, line) in self.map.iter().enumerate() {
                for (x, symbol) in line.chars().enumerate() {
                    let cell = Cell { x: x as u16, y: (self.map.len() - 1 - row) as u16 };
                    if let Some(at) = "^>v<".find(symbol) {
                        let Spec { genome, size, health } = specs.next().unwrap_or_else(resting);
                        let vitals = Vitals { health: Energy::new(health), size: Energy::new(size) };
                        let origin = Origin::Founder(KIND.into(), Cause::Founding);
                        spawn::settle(habitat, origin, (cell, Heading::CARDINAL[at]), vitals, genome);
                    } else if symbol == '*' {
                        habitat.leave_food(cell, Energy::whole(30), Account::Outside, Cause::Founding);
                    } else if symbol == '#' {
                        habitat.build_wall(cell);
                    }
                }
            }
        });
        Stage(world)
    }

    fn step(self) -> Stage {
        self.build().step()
    }
}

struct Stage(Simulation);

impl Stage {
    fn step(mut self) -> Self {
        self.0.step();
        self.0.check().unwrap();
        self
    }

    fn ph(mut self, x: u16, y: u16, ph: f64) -> Self {
        self.0.world.resource_mut::<PhField>().shift(Cell { x, y }, ph - 5.0);
        self
    }

    fn part<C: Component + Clone>(&self, id: u64) -> C {
        let entity = self.0.world.resource::<Census>().find(OrganismId(id)).expect("it is alive");
        self.0.world.get::<C>(entity).unwrap().clone()
    }

    fn health(&self, id: u64) -> f64 {
        self.part::<Vitals>(id).health.units()
    }

    fn size(&self, id: u64) -> f64 {
        self.part::<Vitals>(id).size.units()
    }

    fn food(&self) -> Vec<f64> {
        let mut values = Vec::new();
        self.0.each_food(|_, energy| values.push(energy.units()));
        values
    }

    /// Like the map of a scene, with `o` for a newborn, which faces any way.
    fn map(&self) -> Vec<String> {
        let extent = self.0.extent();
        let symbol = |contents: &Contents| match contents {
            Contents::Wall => '#',
            Contents::Food => '*',
            _ => '.',
        };
        let mut symbols: Vec<char> = self.0.contents().iter().map(symbol).collect();
        self.0.each_protozoan(|one| {
            let arrow = ['^', '>', 'v', '<'][one.heading as usize / 2];
            symbols[extent.index(one.cell)] = if one.deed == Deed::Hatch { 'o' } else { arrow };
        });
        symbols.chunks(extent.width.into()).rev().map(String::from_iter).collect()
    }
}

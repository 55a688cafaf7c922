//! The rules of Things, each shown in a small scene.

mod feeding;
mod heredity;
mod laws;
mod links;
mod living;
mod moving;
mod seeing;
mod spawning;

use super::*;
use crate::{
    Internal, Simulation,
    census::{LifeEvent, Origin},
    organism::{Brain, Sense, Tree},
    quantities::Ground,
    world::{Contents, gack::Terrain, stuff},
};

/// A Thing to be placed. By default it is a sated grazer with 100 energy that faces east, moves one
/// cell a cycle, digests everything, tolerates only plain ground and never spawns.
#[derive(Clone)]
struct Spec {
    genome: Genome,
    energy: f64,
    heading: Heading,
    /// The symbol of what it stands on.
    on: char,
}

fn thing() -> Spec {
    let factors = Factors::from_fn(|factor| match factor {
        Factor::Speed | Factor::Spawn | Factor::Feed | Factor::Life | Factor::NoGack | Factor::Stuff => 1.0,
        Factor::Drift | Factor::Hunger => 0.1,
        _ => 0.0,
    });
    let base = genome::Base { speed: factors::ONE, spawn_threshold: Energy::whole(250), lifespan: 600 };
    let genome = Genome {
        base,
        factors,
        colour: Colour::random(&mut Dice::seeded(1)),
        niche: default(),
        brain: Brain::Tree(brain::instinct()),
    };
    Spec { genome, energy: 100.0, heading: Heading::East, on: '.' }
}

fn hungry() -> Spec {
    thing().with(Factor::Hunger, 1.0)
}

fn hunter() -> Spec {
    thing().with(Factor::Thing, 1.0).with(Factor::Stuff, 0.0)
}

fn resting() -> Spec {
    thing().doing(Action::Rest)
}

/// For the scenes of other kinds: a Thing with 100 energy that always does `action`.
pub(crate) fn put(world: &mut Simulation, place: (Cell, Heading), action: Action) {
    put_spec(world, place, thing().doing(action));
}

pub(crate) fn put_hungry(world: &mut Simulation, place: (Cell, Heading)) {
    put_spec(world, place, hungry());
}

pub(crate) fn put_hunter(world: &mut Simulation, place: (Cell, Heading)) {
    put_spec(world, place, hunter());
}

fn put_spec(world: &mut Simulation, place: (Cell, Heading), Spec { genome, energy, .. }: Spec) {
    Habitat::of(&mut world.world, |habitat| {
        spawn::found(
            habitat,
            genome,
            place,
            Energy::new(energy),
            Origin::Founder(KIND.into(), Cause::Founding),
        )
    });
}

impl Spec {
    fn with(mut self, changed: Factor, value: f64) -> Self {
        let old = self.genome.factors;
        self.genome.factors =
            Factors::from_fn(|factor| if factor == changed { value } else { old.get(factor) });
        self
    }

    fn energy(self, energy: f64) -> Self {
        Self { energy, ..self }
    }

    fn facing(self, heading: Heading) -> Self {
        Self { heading, ..self }
    }

    fn on(self, on: char) -> Self {
        Self { on, ..self }
    }

    fn tree(mut self, tree: Tree<Action>) -> Self {
        self.genome.brain = Brain::Tree(tree);
        self
    }

    fn doing(self, action: Action) -> Self {
        self.tree(Tree::act(action))
    }
}

/// Builds a walled world from a map with north at the top. `#` is a wall, `~` is Wet Gack, `:` is
/// Dry Gack, `!` is Bad Gack, and `*` is Stuff that holds 12 energy in the first cycle. Digits are
/// Things, which take those ids and the specs in that order.
type Scene = crate::testing::Scene<Spec>;

/// In a scene, only moving costs energy.
fn scene(map: &[&'static str], specs: impl IntoIterator<Item = Spec>) -> Scene {
    let mut settings = Settings::default();
    let (world, things) = (&mut settings.world, &mut settings.things);
    (world.width, world.height, world.bounded) = (map[0].len() as u32 + 2, map.len() as u32 + 2, true);
    (things.energy.living_cost, things.energy.hunting_cost, things.energy.omnivore_cost) = (0.0, 0.0, 0.0);
    let FactorsSettings {
        drift,
        speed,
        spin,
        spawn,
        feed,
        life,
        fission,
        fusion,
        hunger,
        no_gack,
        wet_gack,
        dry_gack,
        thing,
        stuff,
    } = &mut things.factors;
    for factor in [
        drift, speed, spin, spawn, feed, life, fission, fusion, hunger, no_gack, wet_gack, dry_gack, thing,
        stuff,
    ] {
        factor.upkeep = 0.0;
    }
    Scene { map: map.to_vec(), specs: specs.into_iter().collect(), settings, seed: 1 }
}

impl Scene {
    fn build(self) -> Stage {
        let mut simulation = Simulation::new(&self.settings, self.seed).unwrap();
        let (extent, world) = (simulation.extent(), &mut simulation.world);
        let (mut symbols, mut cells) = (vec!['.'; extent.area()], vec![Cell::default(); self.specs.len()]);
        for (row, line) in self.map.iter().enumerate() {
            for (x, mut symbol) in line.chars().enumerate() {
                let cell = Cell { x: x as u16 + 1, y: (self.map.len() - row) as u16 };
                if let Some(id) = symbol.to_digit(10) {
                    (cells[id as usize - 1], symbol) = (cell, self.specs[id as usize - 1].on);
                }
                symbols[extent.index(cell)] = symbol;
            }
        }
        let ground = |symbol: &char| {
            "~:!".find(*symbol).map_or(Ground::Plain, |at| [Ground::Wet, Ground::Dry, Ground::Bad][at])
        };
        Terrain::lay(world, symbols.iter().map(ground).collect());
        for (cell, symbol) in extent.cells().zip(symbols) {
            match symbol {
                '*' => stuff::sow(world, cell, 43),
                '#' => Habitat::of(world, |habitat| habitat.build_wall(cell)),
                _ => {}
            }
        }
        Habitat::of(world, |habitat| {
            for (spec, cell) in self.specs.into_iter().zip(cells) {
                spawn::found(
                    habitat,
                    spec.genome,
                    (cell, spec.heading),
                    Energy::new(spec.energy),
                    Origin::Founder(KIND.into(), Cause::Founding),
                );
            }
        });
        Stage(simulation)
    }

    fn step(self) -> Stage {
        self.build().step()
    }
}

struct Stage(Simulation);

impl Stage {
    /// Also checks that the ledger balances.
    fn step(mut self) -> Self {
        self.0.step();
        self.0.check().unwrap();
        self
    }

    fn steps(self, cycles: u32) -> Self {
        (0..cycles).fold(self, |stage, _| stage.step())
    }

    fn part<C: Component + Clone>(&self, id: u64) -> C {
        let entity = self.0.world.resource::<Census>().find(OrganismId(id)).expect("it is alive");
        self.0.world.get::<C>(entity).unwrap().clone()
    }

    fn energy(&self, id: u64) -> f64 {
        self.part::<Vitals>(id).health.units()
    }

    fn heading(&self, id: u64) -> Heading {
        self.part(id)
    }

    fn deed(&self, id: u64) -> Deed {
        self.part::<Mind>(id).deed
    }

    fn population(&self) -> u64 {
        self.0.population().things
    }

    fn total(&self, cause: Cause) -> f64 {
        self.0.ledger().total(cause)
    }

    /// Those of the last cycle.
    fn deaths(&self) -> Vec<(u64, DeathCause)> {
        let death = |event: &LifeEvent| match *event {
            LifeEvent::Died { id, cause } => Some((id.0, cause)),
            LifeEvent::Born { .. } => None,
        };
        self.0.life_events().iter().filter_map(death).collect()
    }

    /// What the inspector shows.
    fn fact(&self, id: u64, section: &str, label: &str) -> String {
        let sections = self.0.profile(OrganismId(id)).unwrap().sections;
        let facts = sections.into_iter().find(|one| one.title == section).unwrap().facts;
        facts.into_iter().find(|fact| fact.label == label).unwrap().value
    }

    /// Like the map of a scene, with only walls and Things on it.
    fn map(&self) -> Vec<String> {
        let extent = self.0.extent();
        let symbol = |&contents: &Contents| if contents == Contents::Wall { '#' } else { '.' };
        let mut symbols: Vec<char> = self.0.contents().iter().map(symbol).collect();
        self.0.each_thing(|one| {
            symbols[extent.index(one.cell)] = char::from_digit(one.id.0 as u32, 36).unwrap()
        });
        let rows = symbols.chunks(extent.width.into()).rev().skip(1).take(usize::from(extent.height) - 2);
        rows.map(|row| row[1..row.len() - 1].iter().collect()).collect()
    }
}

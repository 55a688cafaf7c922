//! How Protozoa come into the world.

use bevy::prelude::*;

use super::{Inbox, KIND, Mind, compiled::CompiledGenome, genome::Genome, rules};
use crate::{
    Cause, Energy, SettingsError,
    census::Origin,
    cycle::Now,
    dice::{Dice, Purpose},
    identity::{Identity, Vitals},
    organism::{Heritable, founders_cells},
    quantities::{Cell, Heading},
    world::Habitat,
};

const FOUNDING: Purpose = Purpose::named("protozoa.founding");
const BIRTH: Purpose = Purpose::named("protozoa.birth");

/// Children that are paid for and have a cell, in the order of their parents' turns. It is empty between cycles.
#[derive(Resource, Default)]
pub(crate) struct Nursery(Vec<(Identity, Genome, Cell)>);

impl Nursery {
    /// The parent is copied, as it may be dead by the time that its child arrives.
    pub(super) fn expect(&mut self, parent: &Identity, genome: &Genome, cell: Cell, habitat: &mut Habitat) {
        habitat.grid.reserve(cell);
        habitat.census.expect(parent.species, 1);
        self.0.push((*parent, genome.clone(), cell));
    }
}

pub(super) fn deliver(mut habitat: Habitat, mut nursery: ResMut<Nursery>) {
    for (parent, genome, cell) in nursery.0.drain(..) {
        let mut dice = habitat.now.dice(parent.id, BIRTH);
        let health = rules::spawn_health(&genome.traits);
        let vitals = Vitals { health, size: health };
        let paid = rules::spawn_cost(&genome.traits, habitat.settings.links.no_free_energy);
        habitat.ledger.transfer(&parent, parent.species, Cause::Birth, paid);
        habitat.ledger.gain(parent.species, Cause::FreeBody, vitals.total() - paid);
        let genome = genome.mutant(&habitat.roster[&parent], &mut dice);
        let place = (cell, dice.pick(&Heading::CARDINAL));
        settle(&mut habitat, Origin::Child(&parent, None), place, vitals, genome);
    }
}

pub(super) fn scatter_founders(world: &mut World) -> Result<(), SettingsError> {
    let mut dice = world.resource::<Now>().world_dice(FOUNDING);
    let founders = founders_cells(world, KIND, &mut dice, |_| true)?;
    Habitat::for_each(world, founders, |habitat, (species, cell)| {
        let genome = Genome::founder(&habitat.roster[species], &mut dice);
        found_young(habitat, genome, cell, Origin::Founder(species, Cause::Founding), &mut dice);
        Ok(())
    })
}

/// Puts one from outside on an empty cell, as large as its own children will be.
pub(super) fn found_young(
    habitat: &mut Habitat,
    genome: Genome,
    cell: Cell,
    origin: Origin,
    dice: &mut Dice,
) {
    let size: Energy = rules::spawn_health(&genome.traits);
    settle(habitat, origin, (cell, dice.pick(&Heading::CARDINAL)), Vitals { health: size, size }, genome);
}

pub(super) fn settle(
    habitat: &mut Habitat,
    origin: Origin,
    place: (Cell, Heading),
    vitals: Vitals,
    genome: Genome,
) {
    let compiled = CompiledGenome::of(&genome, origin.species(), &habitat.roster[origin.species()]);
    habitat.settle(origin, place, vitals, genome, (compiled, Mind::default(), Inbox::default()));
}

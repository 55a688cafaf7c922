//! How Protozoa come into the world.

use bevy::prelude::*;

use super::{Genome, Inbox, KIND, Mind, rules};
use crate::{
    Cause, Energy, SettingsError,
    dice::Purpose,
    habitat::Habitat,
    organism::{Identity, Origin, Vitals},
    world::{Cell, Heading},
};

const FOUNDING: Purpose = Purpose::named("protozoa.founding");
const BIRTH: Purpose = Purpose::named("protozoa.birth");

/// Children that are paid for and have a cell, in their parents' id order. It is empty between cycles.
#[derive(Resource, Default)]
pub(super) struct Nursery(Vec<(Identity, Genome, Cell)>);

impl Nursery {
    /// The parent is copied, as it may be dead by the time that its child arrives.
    pub(super) fn expect(&mut self, parent: &Identity, genome: &Genome, cell: Cell, habitat: &mut Habitat) {
        habitat.grid.reserve(cell);
        self.0.push((*parent, genome.clone(), cell));
    }
}

pub(super) fn deliver(mut habitat: Habitat, mut nursery: ResMut<Nursery>) {
    for (parent, genome, cell) in nursery.0.drain(..) {
        let mut dice = habitat.now.dice(parent.id, BIRTH);
        let health = rules::spawn_health(&genome.traits);
        let genome = genome.mutated(&habitat.settings.protozoa, habitat.settings.mutation_scale, &mut dice);
        habitat.ledger.transfer(KIND.account(), KIND.account(), Cause::Birth, health);
        habitat.ledger.gain(KIND.account(), Cause::FreeBody, health);
        let vitals = Vitals { health, size: health };
        let own = (genome, Mind::default(), Inbox::default());
        habitat.settle(Origin::Child(&parent, None), cell, dice.pick(&Heading::CARDINAL), vitals, own);
    }
}

pub(super) fn scatter_founders(habitat: &mut Habitat) -> Result<(), SettingsError> {
    let mut dice = habitat.now.world_dice(FOUNDING);
    for cell in
        habitat.grid.scatter("protozoa.founders", habitat.settings.protozoa.founders, &mut dice, |_| true)?
    {
        let genome = Genome::random(&habitat.settings.protozoa, &mut dice);
        let size: Energy = rules::spawn_health(&genome.traits);
        found(habitat, genome, cell, dice.pick(&Heading::CARDINAL), Vitals { health: size, size });
    }
    Ok(())
}

/// Puts a founder with a given genome on an empty cell.
pub(super) fn found(
    habitat: &mut Habitat,
    genome: Genome,
    cell: Cell,
    heading: Heading,
    vitals: Vitals,
) -> Identity {
    habitat.ledger.gain(KIND.account(), Cause::Founding, vitals.total());
    let origin = Origin::Founder(KIND, genome.traits.colour);
    habitat.settle(origin, cell, heading, vitals, (genome, Mind::default(), Inbox::default()))
}

//! How Things come into the world.

use bevy::prelude::*;

use super::{
    KIND, Mind,
    chronicle::Chronicle,
    genome::Genome,
    lineage::{Lineage, Link},
    stats::Live,
};
use crate::{
    Cause, Energy, SettingsError,
    census::Origin,
    cycle::Now,
    dice::Purpose,
    identity::{Identity, Vitals},
    organism::{Heritable, founders_cells},
    quantities::{Cell, Ground, Heading},
    world::{Habitat, gack::Terrain},
};

const FOUNDING: Purpose = Purpose::named("things.founding");
const BIRTH: Purpose = Purpose::named("things.birth");

/// A copy of a parent, which may be dead by the time that its children arrive.
pub(super) struct Parent {
    pub(super) identity: Identity,
    pub(super) genome: Genome,
    pub(super) lineage: Lineage,
}

/// Parents, and a cell for each of their children.
pub(super) enum Litter {
    Fission(Box<Parent>, Cell),
    Fusion(Box<[Parent; 2]>, [Cell; 2]),
}

/// Litters that are paid for, with the share of each child. It is empty between cycles.
#[derive(Resource, Default)]
pub(super) struct Nursery(Vec<(Litter, Energy)>);

impl Nursery {
    pub(super) fn expect(&mut self, litter: Litter, energy: Energy, habitat: &mut Habitat) {
        let cradles = match &litter {
            Litter::Fission(_, birth_site) => std::slice::from_ref(birth_site),
            Litter::Fusion(_, cradles) => cradles,
        };
        cradles.iter().for_each(|&cell| habitat.grid.reserve(cell));
        self.0.push((litter, energy));
    }
}

pub(super) fn deliver(mut habitat: Habitat, mut nursery: ResMut<Nursery>, mut chronicle: ResMut<Chronicle>) {
    for (litter, energy) in nursery.0.drain(..) {
        let species = match &litter {
            Litter::Fission(parent, _) => parent.identity.species,
            Litter::Fusion(parents, _) => parents[0].identity.species,
        };
        let settings = &habitat.roster[species];
        match litter {
            Litter::Fission(parent, cell) => {
                let mut dice = habitat.now.dice(parent.identity.id, BIRTH);
                let genome = parent.genome.divided(settings, &mut dice);
                let lineage = parent.lineage.then(Link::Fission(parent.identity.id));
                let child = Newborn { genome, lineage, energy, cell, heading: dice.pick(&Heading::ALL) };
                child.settle(Origin::Child(&parent.identity, None), &mut habitat);
                chronicle.fission_births += 1;
            }
            Litter::Fusion(parents, cells) => {
                let [first, second] = &*parents;
                let mut dice = habitat.now.dice(first.identity.id, BIRTH);
                let genomes = Genome::fused([&first.genome, &second.genome], settings, &mut dice);
                for (genome, cell) in genomes.into_iter().zip(cells) {
                    let lineage = first.lineage.then(Link::Fusion(first.identity.id, second.identity.id));
                    let child = Newborn { genome, lineage, energy, cell, heading: dice.pick(&Heading::ALL) };
                    child.settle(Origin::Child(&first.identity, Some(&second.identity)), &mut habitat);
                    chronicle.fusion_births += 1;
                }
            }
        }
    }
}

pub(super) fn scatter_founders(world: &mut World) -> Result<(), SettingsError> {
    let (mut dice, terrain) = (world.resource::<Now>().world_dice(FOUNDING), world.resource::<Terrain>());
    let founders = founders_cells(world, KIND, &mut dice, |cell| terrain.at(cell) == Ground::Plain)?;
    Habitat::for_each(world, founders, |habitat, (species, cell)| {
        let settings = &habitat.roster[species];
        let (genome, energy) =
            (Genome::founder(settings, &mut dice), Energy::new(settings.things.base.energy));
        found(
            habitat,
            genome,
            (cell, dice.pick(&Heading::ALL)),
            energy,
            Origin::Founder(species, Cause::Founding),
        );
        Ok(())
    })
}

/// Puts one from outside with `energy` beside its body on an empty cell.
pub(super) fn found(
    habitat: &mut Habitat,
    genome: Genome,
    (cell, heading): (Cell, Heading),
    energy: Energy,
    origin: Origin,
) {
    let energy = energy + Energy::new(habitat.roster[origin.species()].things.energy.body);
    let birth = match origin {
        Origin::Heir(first, Some(second), _) => Some(Link::Fusion(first.id, second.id)),
        Origin::Heir(parent, None, _) => Some(Link::Fission(parent.id)),
        _ => None,
    };
    let lineage = birth.into_iter().fold(Lineage::default(), |lineage, birth| lineage.then(birth));
    Newborn { genome, lineage, energy, cell, heading }.settle(origin, habitat);
}

struct Newborn {
    genome: Genome,
    lineage: Lineage,
    energy: Energy,
    cell: Cell,
    heading: Heading,
}

impl Newborn {
    fn settle(self, origin: Origin, habitat: &mut Habitat) {
        let Self { genome, lineage, energy, cell, heading } = self;
        let settings = &habitat.roster[origin.species()];
        let own = (Live::of(&genome, settings), Mind { lineage, ..default() });
        let size = Energy::new(settings.things.energy.body);
        habitat.settle(origin, (cell, heading), Vitals { health: energy - size, size }, genome, own);
    }
}

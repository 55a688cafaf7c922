//! How Things come into the world.

use bevy::prelude::*;

use super::{
    Genome, Live, Mind,
    chronicle::Chronicle,
    lineage::{Lineage, Link},
};
use crate::{
    Cause, Energy, SettingsError,
    dice::Purpose,
    habitat::Habitat,
    organism::{Heritable, Identity, Origin, Vitals},
    world::{
        Cell, Heading,
        gack::{Ground, Terrain},
    },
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
pub(super) struct Nursery {
    litters: Vec<(Litter, Energy)>,
    children: u64,
}

impl Nursery {
    pub(super) fn expect(&mut self, litter: Litter, energy: Energy, habitat: &mut Habitat) {
        let cradles = match &litter {
            Litter::Fission(_, cradle) => std::slice::from_ref(cradle),
            Litter::Fusion(_, cradles) => cradles,
        };
        for &cell in cradles {
            habitat.grid.reserve(cell);
            self.children += 1;
        }
        self.litters.push((litter, energy));
    }

    pub(super) fn children(&self) -> u64 {
        self.children
    }
}

pub(super) fn deliver(mut habitat: Habitat, mut nursery: ResMut<Nursery>, mut chronicle: ResMut<Chronicle>) {
    nursery.children = 0;
    for (litter, energy) in nursery.litters.drain(..) {
        let (settings, scale) = (&habitat.settings.things, habitat.settings.mutation_scale);
        match litter {
            Litter::Fission(parent, cell) => {
                let mut dice = habitat.now.dice(parent.identity.id, BIRTH);
                let mut genome = parent.genome.divided(settings, scale, &mut dice);
                genome.niche = genome.niche.inherited(&habitat.settings, &mut dice);
                let lineage = parent.lineage.then(Link::Fission(parent.identity.id));
                let child = Newborn { genome, lineage, energy, cell, heading: dice.pick(&Heading::ALL) };
                child.settle(Origin::Child(&parent.identity, None), &mut habitat);
                chronicle.fission_births += 1;
            }
            Litter::Fusion(parents, cells) => {
                let [first, second] = &*parents;
                let mut dice = habitat.now.dice(first.identity.id, BIRTH);
                let genomes = Genome::fused([&first.genome, &second.genome], settings, scale, &mut dice);
                for (mut genome, cell) in genomes.into_iter().zip(cells) {
                    genome.niche = genome.niche.inherited(&habitat.settings, &mut dice);
                    let lineage = first.lineage.then(Link::Fusion(first.identity.id, second.identity.id));
                    let child = Newborn { genome, lineage, energy, cell, heading: dice.pick(&Heading::ALL) };
                    child.settle(Origin::Child(&first.identity, Some(&second.identity)), &mut habitat);
                    chronicle.fusion_births += 1;
                }
            }
        }
    }
}

pub(super) fn scatter_founders(habitat: &mut Habitat, terrain: &Terrain) -> Result<(), SettingsError> {
    let mut dice = habitat.now.world_dice(FOUNDING);
    let plain = |cell: Cell| terrain.at(cell) == Ground::Plain;
    let energy = Energy::new(habitat.settings.things.base.energy);
    for cell in habitat.grid.scatter("things.founders", habitat.settings.things.founders, &mut dice, plain)? {
        let genome = Genome::founder(&habitat.settings, &mut dice);
        found(habitat, genome, (cell, dice.pick(&Heading::ALL)), energy, Cause::Founding);
    }
    Ok(())
}

/// Puts a founder with `energy` beside its body on an empty cell.
pub(super) fn found(
    habitat: &mut Habitat,
    genome: Genome,
    (cell, heading): (Cell, Heading),
    energy: Energy,
    source: Cause,
) {
    let energy = energy + Energy::new(habitat.settings.things.energy.body);
    Newborn { genome, lineage: Lineage::default(), energy, cell, heading }
        .settle(Origin::Founder(source), habitat);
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
        let own = (Live::of(&genome, &habitat.settings), Mind { lineage, ..default() });
        let size = Energy::new(habitat.settings.things.energy.body);
        habitat.settle(origin, (cell, heading), Vitals { health: energy - size, size }, genome, own);
    }
}

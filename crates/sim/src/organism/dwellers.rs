//! Organisms that stand on one cell of the grid. A kind supplies its genome `G` and state `S`.

use bevy::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use super::{Career, Census, DeathCause, Identity, Kind, Origin, Sighting, Vitals};
use crate::{
    check::{Checked, ensure},
    habitat::Habitat,
    plugin::{check_each, each},
    snapshot::{append, records},
    world::{Cell, Contents, Grid, Heading, Occupant, Place},
};

fn occupant(identity: &Identity, vitals: &Vitals) -> Occupant {
    Occupant { contents: Contents::Organism(identity.kind), size: vitals.size, founder: identity.founder }
}

impl Habitat<'_, '_> {
    /// Puts a new organism on an empty or reserved cell. The caller books its energy.
    pub(crate) fn settle(
        &mut self,
        origin: Origin,
        cell: Cell,
        heading: Heading,
        vitals: Vitals,
        own: impl Bundle,
    ) -> Identity {
        self.census.admit(origin, self.now.cycle, |identity| {
            let bundle = (identity, vitals, Career::default(), heading, own);
            self.grid.place(&mut self.commands, cell, occupant(&identity, &vitals), bundle)
        })
    }

    /// Takes a dead organism off the grid and the roll. The caller books its energy.
    pub(crate) fn bury(&mut self, identity: &Identity, cell: Cell, cause: DeathCause) {
        self.census.bury(identity, cause);
        self.grid.remove(&mut self.commands, cell);
    }
}

pub(crate) fn save_dwellers<G: Component + Serialize, S: Component + Serialize>(
    world: &World,
    kind: Kind,
) -> Vec<u8> {
    let mut bytes = Vec::new();
    Census::each::<(&Place, (&Identity, &Vitals, &Career, &Heading, &G, &S))>(
        world,
        kind,
        |(place, rest)| {
            append(&mut bytes, &(place.cell(), rest));
        },
    );
    bytes
}

/// `Scratch` is what the kind's organisms carry that no snapshot needs.
pub(crate) fn restore_dwellers<G, S, Scratch>(world: &mut World, kind: Kind, bytes: &[u8]) -> Checked
where
    G: Component + DeserializeOwned,
    S: Component + DeserializeOwned,
    Scratch: Bundle + Default,
{
    Habitat::of(world, |habitat| {
        for record in records::<(Cell, (Identity, Vitals, Career, Heading, G, S))>(bytes) {
            let (cell, components) = record?;
            let (identity, vitals) = (components.0, components.1);
            ensure!(identity.kind == kind, "organism {} is of another kind", identity.id);
            habitat.grid.vacant(cell)?;
            let bundle = (components, Scratch::default());
            let entity =
                habitat.grid.place(&mut habitat.commands, cell, occupant(&identity, &vitals), bundle);
            habitat.census.enrol(&identity, entity);
        }
        Ok(())
    })
}

/// Checks that what neighbours sense of each organism with a `G` is true.
pub(crate) fn check_dwellers<G: Component>(world: &World) -> Checked {
    let grid = world.resource::<Grid>();
    check_each::<(&G, &Identity, &Vitals, &Place)>(world, |(_, identity, vitals, place)| {
        let sensed = grid.organism(place.cell());
        ensure!(sensed == Some(occupant(identity, vitals)), "the grid misdescribes organism {}", identity.id);
        Ok(())
    })
}

pub(crate) fn sight_dwellers<G: Component>(world: &World, see: &mut dyn FnMut(Sighting)) {
    each::<(&G, &Identity, &Place)>(world, |(_, identity, place)| {
        see(Sighting { id: identity.id, kind: identity.kind, centre: place.cell().centre(), radius: 0.5 });
    });
}

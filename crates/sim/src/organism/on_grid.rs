//! Organisms that stand on one cell of the grid. A kind supplies its genome `G` and state `S`.

use bevy::{ecs::bundle::NoBundleEffect, prelude::*};
use serde::{Serialize, de::DeserializeOwned};

use super::{Memory, anatomy::Heritable};
use crate::{
    Energy, Kind, Settings, SettingsError, Species,
    census::{Census, Origin},
    check::{Checked, ensure},
    codec::{append, take},
    dice::Dice,
    identity::{Career, Identity, Vitals},
    quantities::{Cell, Heading},
    settings::Roster,
    visit::{check_each, each},
    world::{Contents, Grid, Habitat, Occupant, Place, geometry::Sought},
};

/// The organisms on the grid that have no `G`. All of their energy is in their [`Vitals`].
pub(crate) type GridOrganisms<'w, 's, G> =
    Query<'w, 's, (&'static Identity, &'static Vitals), (With<Place>, Without<G>)>;

impl Occupant {
    pub(crate) fn of(identity: &Identity, vitals: &Vitals, weapons: u16) -> Self {
        let Identity { kind, founder, species, .. } = *identity;
        Self { contents: Contents::Organism(kind), size: vitals.size, founder, species, weapons }
    }
}

impl Habitat<'_, '_> {
    /// Puts a new organism on an empty or reserved cell. The caller books what parents pay.
    pub(crate) fn settle(
        &mut self,
        origin: Origin,
        (cell, heading): (Cell, Heading),
        vitals: Vitals,
        genome: impl Heritable,
        own: impl Bundle,
    ) -> Identity {
        let identity = self.admit(origin, &genome, vitals.total());
        let occupant = Occupant::of(&identity, &vitals, genome.weapons(&self.roster[&identity]));
        let bundle = (identity, vitals, Career::default(), heading, genome, Memory::default(), own);
        let entity = self.grid.place(&mut self.commands, cell, occupant, bundle);
        self.census.enrol(identity.id, identity.species, entity);
        identity
    }

    /// The organism on `cell`, unless it is of the eater's own kind, is eaten whole. Says what
    /// that comes to in the eater's unit.
    pub(crate) fn devour<G: Heritable>(
        &mut self,
        cell: Cell,
        eater: &Identity,
        others: &GridOrganisms<G>,
    ) -> Option<Energy> {
        let (prey, vitals) = others.get(self.grid.organism_entity(cell)?).ok()?;
        // One that is in debt dies in its own turn, and has nothing to give.
        (vitals.health > Energy::ZERO).then(|| self.swallow(cell, (prey, *vitals), eater))
    }
}

impl Grid {
    /// What is left of the `chance` to catch the organism on `cell`, among a crowd of its species.
    pub(crate) fn chance_in_crowd(&self, chance: f64, cell: Cell, confusion: f64) -> f64 {
        const RANGE: u32 = 3;
        let Some(prey) = self.organism(cell).filter(|_| confusion > 0.0) else { return chance };
        let mut others = 0.0;
        self.in_sight(cell, RANGE, Sought::ORGANISMS, |other, _| {
            others += f64::from(self.organism(other).is_some_and(|it| it.species == prey.species));
        });
        chance / (1.0 + confusion * others)
    }
}

/// An empty cell that is `suitable` for each random founder of each species of `kind`. They are drawn
/// together, so that no species has the first pick.
pub(crate) fn founders_cells(
    world: &World,
    kind: Kind,
    dice: &mut Dice,
    suitable: impl Fn(Cell) -> bool,
) -> Result<Vec<(Species, Cell)>, SettingsError> {
    let counts =
        world.resource::<Roster>().of_kind(kind).map(|(species, own)| (species, own.numbers(kind).founders));
    let counts: Vec<(Species, u32)> = counts.filter(|&(_, count)| count > 0).collect();
    let last = counts.last().map_or(kind.into(), |&(species, _)| species);
    let key = format!("{}.founders", world.resource::<Settings>().species.key(last));
    let cells = world.resource::<Grid>().scatter(&key, counts.iter().map(|it| it.1).sum(), dice, suitable)?;
    Ok(counts
        .into_iter()
        .flat_map(|(species, count)| std::iter::repeat_n(species, count as usize))
        .zip(cells)
        .collect())
}

/// In id order. The neurons of a net follow its record.
pub(crate) fn save_on_grid<G: Heritable, S: Component + Serialize>(world: &World, kind: Kind) -> Vec<u8> {
    const USUAL_BYTES: usize = 112;
    // Visiting them in id order would wait for memory at each component.
    let count = world.resource::<Census>().living(kind) as usize;
    let (mut records, mut places) = (Vec::with_capacity(count * USUAL_BYTES), Vec::with_capacity(count));
    each::<(&Place, (&Identity, &Vitals, &Career, &Heading, &G, &S), &Memory)>(
        world,
        |(place, rest, memory)| {
            let start = records.len();
            append(&mut records, &(place.cell(), rest));
            if rest.4.brain().net().is_some() {
                append(&mut records, memory);
            }
            places.push((rest.0.id, start..records.len()));
        },
    );
    places.sort_unstable_by_key(|&(id, _)| id);
    let mut bytes = Vec::with_capacity(records.len());
    places.into_iter().for_each(|(_, place)| bytes.extend_from_slice(&records[place]));
    bytes
}

type Record<G, S> = (Identity, Vitals, Career, Heading, G, S);

fn take_record<G: Heritable, S: DeserializeOwned>(
    bytes: &mut &[u8],
) -> Result<(Cell, Record<G, S>, Memory), String> {
    let (cell, record): (Cell, Record<G, S>) = take(bytes)?;
    let memory = Memory::take_for(record.4.brain(), bytes)?;
    Ok((cell, record, memory))
}

/// `derive` gives what an organism carries that no snapshot needs.
pub(crate) fn restore_on_grid<
    G: Heritable,
    S: Component + DeserializeOwned,
    D: Bundle<Effect: NoBundleEffect>,
>(
    world: &mut World,
    mut bytes: &[u8],
    derive: impl Fn(&G, Species, &Settings) -> Result<D, String>,
) -> Checked {
    const FEWEST_BYTES: usize = 16;
    let (roster, mut identities) = (Roster::new(world.resource()), Vec::new());
    // With some to spare, so that the next births do not move the whole table.
    let room = world.resource::<Census>().survivors(G::KIND).saturating_mul(9) / 8;
    let room = room.min((bytes.len() / FEWEST_BYTES).min(world.resource::<Grid>().extent().area()) as u64);
    let (mut records, mut has_nets) =
        (std::iter::from_fn(|| (!bytes.is_empty()).then(|| take_record::<G, S>(&mut bytes))), false);
    let arrivals = records.by_ref().take(room as usize).map(|record| {
        let (cell, components, memory) = record?;
        has_nets |= memory.has_thought();
        let (identity @ Identity { id, kind, species, .. }, vitals) = (&components.0, &components.1);
        ensure!(*kind == G::KIND, "organism {id} is of another kind");
        roster.has(*species)?;
        let derived = derive(&components.4, *species, &roster[identity])
            .map_err(|fault| format!("{} {id}: {fault}", kind.singular()))?;
        identities.push((*id, *species));
        Ok((
            cell,
            Occupant::of(identity, vitals, components.4.weapons(&roster[identity])),
            (components, memory, derived),
        ))
    });
    let entities = Grid::place_all(world, arrivals)?;
    ensure!(records.next().is_none(), "it has more {} than the census or the world", G::KIND.plural());
    let mut census = world.resource_mut::<Census>();
    census.has_nets |= has_nets;
    identities
        .into_iter()
        .zip(entities)
        .for_each(|((id, species), entity)| census.enrol(id, species, entity));
    Ok(())
}

/// Checks that what neighbours sense of each organism with a `G` is true.
pub(crate) fn check_on_grid<G: Heritable>(world: &World) -> Checked {
    let (grid, roster) = (world.resource::<Grid>(), world.resource::<Roster>());
    check_each::<(&G, &Identity, &Vitals, &Place)>(world, |(genome, identity, vitals, place)| {
        let sensed = grid.organism(place.cell());
        ensure!(
            sensed == Some(Occupant::of(identity, vitals, genome.weapons(&roster[identity]))),
            "the grid misdescribes organism {}",
            identity.id
        );
        Ok(())
    })
}

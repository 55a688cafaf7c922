//! What brushes do to the living.

use bevy::prelude::*;

use crate::{
    Cause, Kind, Settings, Species,
    census::{Census, DeathCause, Strains},
    check::{Checked, ensure},
    dice::Dice,
    identity::{Genome, Identity},
    life::Heir,
    quantities::Cell,
    settings::edits::{Area, Brush, Edit, Founder},
    world::{Grid, gack::Terrain},
};

/// Placing gives up after this many cells in a row have had no room.
const MOST_MISSES: usize = 200;
/// The most cells that are tried at once.
const BATCH: usize = 1_024;

/// Those that are `wanted` and have some part on `cells`, which are in the order of the grid.
/// They come kind by kind, in id order.
pub(super) fn on(world: &World, cells: &[Cell], wanted: impl Fn(Species) -> bool) -> Vec<(Kind, Entity)> {
    let grid = world.resource::<Grid>();
    let mut found: Vec<Entity> = cells.iter().filter_map(|&cell| grid.organism_entity(cell)).collect();
    for kind in Kind::ALL {
        kind.life().tread(world, &mut |entity, cell| {
            if cells.binary_search_by_key(&(cell.y, cell.x), |cell| (cell.y, cell.x)).is_ok() {
                found.push(entity);
            }
        });
    }
    let mut found: Vec<(&Identity, Entity)> =
        found.into_iter().filter_map(|entity| Some((world.get(entity)?, entity))).collect();
    found.retain(|(identity, _)| wanted(identity.species));
    found.sort_unstable_by_key(|(identity, _)| (identity.kind as usize, identity.id));
    found.dedup();
    found.into_iter().map(|(identity, entity)| (identity.kind, entity)).collect()
}

pub(crate) fn kill(world: &mut World, organisms: &[(Kind, Entity)], cause: DeathCause) {
    for kin in organisms.chunk_by(|a, b| a.0 == b.0) {
        let entities: Vec<Entity> = kin.iter().map(|&(_, entity)| entity).collect();
        kin[0].0.life().kill(world, &entities, cause);
    }
}

pub(super) fn mutate(world: &mut World, organisms: &[(Kind, Entity)], dice: &mut Dice) {
    organisms.iter().for_each(|&(kind, entity)| kind.life().mutate(world, entity, dice));
}

/// How many an edit places, beside those that are listed after it. It leaves them their share of the
/// places under the cap and of the better ground, so that a place in the list is worth nothing.
#[derive(Clone, Copy)]
pub(super) struct Portion {
    count: u32,
    /// Of its species anywhere, and of its kind in its own area.
    rivals: [u64; 2],
}

impl Portion {
    pub(super) fn of(founder: &Founder, count: u32, own_area: &Area, later: &[Edit]) -> Self {
        let mut rivals = [0; 2];
        for edit in later {
            if let Edit::Paint { brush: Brush::Place { founder: other, count }, area, .. } = edit
                && other.kind() == founder.kind()
            {
                rivals[0] += if other.species().eq_ignore_ascii_case(founder.species()) {
                    u64::from(*count)
                } else {
                    0
                };
                rivals[1] += if area == own_area { u64::from(*count) } else { 0 };
            }
        }
        Self { count, rivals }
    }

    /// Its part of `room`, up to its count.
    fn within(self, room: u64, rivals: u64) -> usize {
        let count = u64::from(self.count);
        (room * count).div_ceil((count + rivals).max(1)).min(count) as usize
    }
}

/// Founds its portion of organisms on random `cells`. An error says how many there was room for.
pub(super) fn place(
    world: &mut World,
    (founder, portion): (&Founder, Portion),
    cells: Vec<Cell>,
    cause: Cause,
    dice: &mut Dice,
) -> Checked {
    let (kind, grid, terrain) = (founder.kind(), world.resource::<Grid>(), world.resource::<Terrain>());
    let table = &world.resource::<Settings>().species;
    let (life, species) = (kind.life(), table.find(founder.species())?);
    let key = table.key(species);
    let Portion { count, rivals: [anywhere, here] } = portion;
    let allowed = portion.within(world.resource::<Census>().room(species, world.resource()), anywhere);
    let empty = cells.into_iter().filter(|&cell| grid.is_empty(cell));
    let (favoured, others): (Vec<Cell>, Vec<Cell>) = empty.partition(|&cell| life.favours(terrain.at(cell)));

    let (mut placed, mut named) = (0, Ok(()));
    let on_favoured =
        if others.is_empty() { allowed } else { allowed.min(portion.within(favoured.len() as u64, here)) };
    for (mut cells, allowed) in [(favoured, on_favoured), (others, allowed)] {
        // A large body may fit nowhere, and each try grows it again.
        let mut misses = 0;
        while placed < allowed && !cells.is_empty() && misses < MOST_MISSES {
            let tries = (allowed - placed).min(cells.len()).min(BATCH);
            let drawn: Vec<Cell> = (0..tries).map(|_| cells.swap_remove(dice.below(cells.len()))).collect();
            let ids =
                life.found(world, founder.genome().map(Genome::bytes), &drawn, (species, cause), dice)?;
            named = named.and(
                founder.strain().map_or(Ok(()), |name| world.resource_mut::<Strains>().found(name, &ids)),
            );
            let found = ids.len();
            (placed, misses) = (placed + found, if found == 0 { misses + tries } else { 0 });
        }
    }
    let limit =
        if placed == allowed { format!("`{key}.max_population` allows") } else { "there is room for".into() };
    ensure!(placed > 0 || count == 0, "nobody was placed, as {limit} none of the {count} {}", kind.plural());
    ensure!(placed == count as usize, "{limit} only {placed} of the {count} {}", kind.plural());
    named
}

/// Places `heirs` of one species on random `cells` that have room, and says how many there was room for.
pub(crate) fn deliver(
    world: &mut World,
    (kind, heirs): (Kind, &[Heir]),
    mut cells: Vec<Cell>,
    cause: Cause,
    dice: &mut Dice,
) -> usize {
    let (mut placed, mut misses) = (0, 0);
    while placed < heirs.len() && !cells.is_empty() && misses < MOST_MISSES {
        // Whatever fills one cell fits on any, but a body must be tried alone to learn whether it did.
        let tries = if kind.life().fills_one_cell() { cells.len() } else { 1 };
        let drawn =
            heirs[placed..].iter().take(tries).map(|heir| (heir, cells.swap_remove(dice.below(cells.len()))));
        let found = kind.life().deliver(world, &Vec::from_iter(drawn), cause, dice);
        (placed, misses) = (placed + found, if found == 0 { misses + 1 } else { 0 });
    }
    placed
}

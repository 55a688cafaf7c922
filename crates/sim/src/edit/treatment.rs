//! Finds the chosen organisms, and treats them.

use bevy::prelude::*;

use super::organisms;
use crate::{
    Cause, Energy, Kind, Ledger, Settings,
    census::{Census, DeathCause},
    check::{Checked, ensure},
    cycle::Now,
    dice::Dice,
    identity::{Career, Identity, Vitals},
    life::sightings,
    organism::{Blindness, Lesion, Lots},
    quantities::Cell,
    settings::edits::{Area, Chosen, Rank, STATE, Treatment},
    world::Grid,
};

/// How far from its parent a child is placed, in cells.
const NURSERY: u8 = 8;

impl Chosen {
    /// Kind by kind, in id order. One that lacks a trait is not chosen by it.
    fn find(&self, world: &World, dice: &mut Dice) -> Result<Vec<(Kind, Entity)>, String> {
        let (table, cells) =
            (&world.resource::<Settings>().species, self.area.cells(world.resource::<Grid>().extent()));
        let mut found = organisms::on(world, &cells, |species| {
            let is_named = |name: &String| table.name(species).eq_ignore_ascii_case(name.trim());
            self.kind.is_none_or(|kind| kind == species.kind()) && self.species.as_ref().is_none_or(is_named)
        });
        let id = |organism: Entity| world.get::<Identity>(organism).map(|identity| identity.id);
        if let Some(mut ids) = self.ids.clone() {
            ids.sort_unstable();
            found.retain(|&(_, it)| id(it).is_some_and(|id| ids.binary_search(&id).is_ok()));
        }
        for (name, [low, high]) in &self.ranges {
            // Traits are exported in single precision, and a bound may have been copied from there.
            found.retain(|&it| {
                value(world, it, name).is_some_and(|value| (*low as f32..=*high as f32).contains(&value))
            });
        }
        let present = found.len();
        ensure!(present > 0, "nobody was there");
        let (name, sign) = match &self.rank {
            Rank::Random => {
                found.retain(|_| self.share == 1.0 || dice.chance(self.share.into()));
                ensure!(!found.is_empty(), "it took on none of the {present} that were there");
                return Ok(found);
            }
            Rank::Lowest(name) => (name, 1.0),
            Rank::Highest(name) => (name, -1.0),
        };
        let lots = Lots::of(*world.resource());
        let mut ranked = Vec::from_iter(
            found.into_iter().filter_map(|it| Some((sign * value(world, it, name)?, id(it.1)?, it))),
        );
        ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(lots.lot(a.1).cmp(&lots.lot(b.1))));
        ranked.truncate((ranked.len() as f32 * self.share + 0.5) as usize);
        ranked.sort_unstable_by_key(|&(_, id, (kind, _))| (kind, id));
        ensure!(!ranked.is_empty(), "it took on none of the {present} that were there");
        Ok(ranked.into_iter().map(|(.., it)| it).collect())
    }
}

fn value(world: &World, (kind, organism): (Kind, Entity), name: &str) -> Option<f32> {
    let (identity, vitals, career) =
        world.entity(organism).get_components::<(&Identity, &Vitals, &Career)>().ok()?;
    // An edit comes before anything else in its cycle.
    let age = world.resource::<Now>().cycle.minus(1).since(identity.born);
    let state = [
        age as f64,
        identity.generation.into(),
        vitals.health.units(),
        vitals.size.units(),
        career.children.into(),
    ];
    match STATE.iter().position(|&known| known == name) {
        Some(at) => Some(state[at] as f32),
        None => {
            kind.life().genes(world, organism)?.traits.iter().find(|(known, _)| known == name).map(|it| it.1)
        }
    }
}

impl Treatment {
    /// An error says what was left undone.
    pub(super) fn give(&self, chosen: &Chosen, world: &mut World, dice: &mut Dice) -> Checked {
        let found = chosen.find(world, dice)?;
        match self {
            Self::Kill => organisms::kill(world, &found, DeathCause::Player),
            Self::Mutate => {
                organisms::mutate(world, &found, dice);
                ensure!(world.resource::<Settings>().mutation_scale > 0.0, "`mutation_scale` is 0");
            }
            Self::Feed(meal) => found.iter().for_each(|&organism| feed(world, organism, Energy::new(*meal))),
            Self::Breed(count) => breed(world, found, *count, dice)?,
            Self::Blind(sense) => operate(world, &found, &Lesion::Blind(Blindness::new(sense)?))?,
            Self::Cut { from, to } => {
                operate(world, &found, &Lesion::Cut { from: from.clone(), to: to.clone() })?
            }
        }
        Ok(())
    }
}

fn feed(world: &mut World, (kind, organism): (Kind, Entity), meal: Energy) {
    if let Some(&identity) = world.get::<Identity>(organism) {
        world.resource_mut::<Ledger>().gain(&identity, Cause::Player, meal);
        kind.life().feed(world, organism, meal);
    }
}

fn operate(world: &mut World, found: &[(Kind, Entity)], lesion: &Lesion) -> Checked {
    let changed =
        found.iter().filter(|&&(kind, organism)| kind.life().lesion(world, organism, lesion)).count();
    ensure!(changed > 0, "none of the {} that were there had it to lose", found.len());
    Ok(())
}

/// Parents take turns by lot, as the last may find no room.
fn breed(world: &mut World, found: Vec<(Kind, Entity)>, count: u32, dice: &mut Dice) -> Checked {
    let mut ids = Vec::from_iter(found.iter().filter_map(|&(_, it)| Some(world.get::<Identity>(it)?.id)));
    ids.sort_unstable();
    let (mut parents, lots) =
        (sightings(world, |it| ids.binary_search(&it.id).is_ok()), Lots::of(*world.resource()));
    parents.sort_unstable_by_key(|parent| lots.lot(parent.id));
    let (wanted, mut born) = (parents.len() * count as usize, 0);
    for parent in parents {
        let (grid, census, from) =
            (world.resource::<Grid>(), world.resource::<Census>(), Vec2::from(parent.centre));
        let is_near =
            |cell: &Cell| grid.is_empty(*cell) && grid.is_clear(from, Vec2::from(cell.centre()) - from);
        let cells = Vec::from_iter(
            Area::spot(grid.cell_at(from), NURSERY).cells(grid.extent()).into_iter().filter(is_near),
        );
        let room =
            census.room(parent.identity.species, world.resource()).min(count.into()).min(cells.len() as u64);
        let Some(entity) = census.find(parent.id) else { continue };
        let heirs =
            Vec::from_iter((0..room).filter_map(|_| parent.kind.life().conceive(world, [entity; 2], dice)));
        let placed = organisms::deliver(world, (parent.kind, &heirs), cells, Cause::Player, dice);
        world.get_mut::<Career>(entity).into_iter().for_each(|mut career| career.add_children(placed as u32));
        born += placed;
    }
    ensure!(born == wanted, "there was room for only {born} of the {wanted} children");
    Ok(())
}

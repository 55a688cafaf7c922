//! What each brush does to the world. All energy that it adds or takes is booked as the player's.

use bevy::prelude::*;

use super::organisms::{self, Portion};
use crate::{
    Account, Cause, Cycle, Energy, Kind, Ledger, OrganismId,
    census::DeathCause,
    check::{Checked, ensure},
    cycle::Now,
    dice::{Dice, Purpose},
    quantities::{Cell, Ground},
    settings::edits::{Area, Brush, Chosen, Edit, Treatment},
    world::{Contents, Grid, Habitat, Zone, gack::Terrain, stuff},
};

const PAINTING: Purpose = Purpose::named("edit.painting");

/// Those of the edit that has this place among the edits of its cycle.
pub(super) fn dice_of(world: &World, turn: usize) -> Dice {
    world.resource::<Now>().dice(OrganismId(turn as u64), PAINTING)
}

/// `turn` is the edit's place among those of its cycle, and `later` are listed with it. An error says what was left undone.
pub(super) fn paint(
    world: &mut World,
    (brush, area, share): (&Brush, &Area, f32),
    turn: usize,
    later: &[Edit],
) -> Checked {
    let dice = &mut dice_of(world, turn);
    let chosen = |kind: Option<Kind>, species: Option<&String>| Chosen {
        area: area.clone(),
        kind,
        species: species.cloned(),
        share,
        ..default()
    };
    let cells = area.cells(world.resource::<Grid>().extent());
    match brush {
        Brush::Food => {
            let fell = adds_to(world, Account::Food, |world| drop_food(world, &some(cells, share, dice)));
            ensure!(fell, "no food fell, as no cell there was empty");
        }
        Brush::Wall => build_walls(world, &some(cells, share, dice)),
        Brush::Ph(ph) => set_ph(world, &some(cells, share, dice), *ph)?,
        Brush::Gack(ground) => lay(world, some(cells, share, dice), *ground),
        Brush::Stuff => {
            let sow = |world: &mut World| stuff::plant(world, &some(cells, share, dice), dice);
            ensure!(adds_to(world, Account::Stuff, sow), "nothing was sown, as no cell there was bare soil");
        }
        Brush::Erase => erase(world, some(cells, share, dice)),
        Brush::Zone(inside) => world.resource_mut::<Zone>().paint(&some(cells, share, dice), *inside),
        Brush::Kill(kind) => Treatment::Kill.give(&chosen(*kind, None), world, dice)?,
        Brush::KillSpecies(name) => Treatment::Kill.give(&chosen(None, Some(name)), world, dice)?,
        Brush::Mutate(kind) => Treatment::Mutate.give(&chosen(*kind, None), world, dice)?,
        Brush::MutateSpecies(name) => Treatment::Mutate.give(&chosen(None, Some(name)), world, dice)?,
        Brush::Place { founder, count } => {
            let cause =
                if world.resource::<Now>().cycle == Cycle(0) { Cause::Founding } else { Cause::Player };
            let portion = Portion::of(founder, *count, area, later);
            organisms::place(world, (founder, portion), some(cells, share, dice), cause, dice)?
        }
    }
    Ok(())
}

fn some<T>(mut all: Vec<T>, share: f32, dice: &mut Dice) -> Vec<T> {
    all.retain(|_| share == 1.0 || dice.chance(share.into()));
    all
}

/// Whether `paint` leaves more energy in `account`.
fn adds_to(world: &mut World, account: Account, paint: impl FnOnce(&mut World)) -> bool {
    let before = world.resource::<Ledger>().balance(account);
    paint(world);
    world.resource::<Ledger>().balance(account) > before
}

fn drop_food(world: &mut World, cells: &[Cell]) {
    Habitat::of(world, |habitat| {
        let item = Energy::new(habitat.settings.food.max_value);
        for &cell in cells {
            if habitat.grid.is_empty(cell) {
                habitat.leave_food(cell, item, Account::Outside, Cause::Player);
            }
        }
    });
}

pub(crate) fn build_walls(world: &mut World, cells: &[Cell]) {
    organisms::kill(world, &organisms::on(world, cells, |_| true), DeathCause::Player);
    stuff::weed(world, cells);
    Habitat::of(world, |habitat| {
        for &cell in cells {
            habitat.take_food(cell);
            habitat.build_wall(cell);
        }
        habitat.ph.fence(&habitat.grid);
    });
}

fn set_ph(world: &mut World, cells: &[Cell], ph: f32) -> Checked {
    Habitat::of(world, |habitat| {
        for &cell in cells.iter().filter(|&&cell| habitat.grid.contents(cell) != Contents::Wall) {
            habitat.ph.set(cell, ph.into());
        }
        let is_open = |&cell: &Cell| habitat.grid.contents(cell) != Contents::Wall;
        ensure!(cells.iter().any(is_open), "there was no water");
        let (min, max) = (habitat.settings.ph.min as f32, habitat.settings.ph.max as f32);
        ensure!((min..=max).contains(&ph), "`ph.min` and `ph.max` allow only {min} to {max}");
        Ok(())
    })
}

fn lay(world: &mut World, mut cells: Vec<Cell>, ground: Ground) {
    cells.retain(|&cell| world.resource::<Terrain>().at(cell) != ground);
    stuff::weed(world, &cells);
    Terrain::paint(world, &cells, ground);
}

fn erase(world: &mut World, cells: Vec<Cell>) {
    stuff::weed(world, &cells);
    Habitat::of(world, |habitat| {
        for &cell in &cells {
            habitat.take_food(cell);
            if habitat.grid.contents(cell) == Contents::Wall && !habitat.settings.world.is_border(cell) {
                habitat.grid.remove(&mut habitat.commands, cell);
            }
        }
        habitat.ph.fence(&habitat.grid);
    });
    world.resource_mut::<Zone>().paint(&cells, false);
    lay(world, cells, Ground::Plain);
}

//! What each brush does to the world. All energy that it adds or takes is booked as the player's.

use bevy::prelude::*;

use super::{Area, Brush, organisms};
use crate::{
    Account, Cause, Cycle, Energy, OrganismId,
    check::Checked,
    cycle::Now,
    dice::{Dice, Purpose},
    habitat::Habitat,
    world::{
        Cell, Contents, Grid,
        gack::{Ground, Terrain},
        stuff,
    },
};

const PAINTING: Purpose = Purpose::named("edit.painting");

/// `turn` is the edit's place among those of its cycle. An error says what was left undone.
pub(super) fn paint(world: &mut World, brush: &Brush, area: &Area, share: f32, turn: usize) -> Checked {
    let dice = &mut world.resource::<Now>().dice(OrganismId(turn as u64), PAINTING);
    let cells = area.cells(world.resource::<Grid>().extent());
    match brush {
        Brush::Food => drop_food(world, &some(cells, share, dice)),
        Brush::Wall => build_walls(world, &some(cells, share, dice)),
        Brush::Ph(ph) => set_ph(world, &some(cells, share, dice), f64::from(*ph)),
        Brush::Gack(ground) => lay(world, some(cells, share, dice), *ground),
        Brush::Stuff => stuff::plant(world, &some(cells, share, dice), dice),
        Brush::Erase => erase(world, some(cells, share, dice)),
        Brush::Kill(kind) => organisms::kill(world, &some(organisms::on(world, &cells, *kind), share, dice)),
        Brush::Mutate(kind) => {
            organisms::mutate(world, &some(organisms::on(world, &cells, *kind), share, dice), dice)
        }
        Brush::Place { founder, count } => {
            let cause =
                if world.resource::<Now>().cycle == Cycle(0) { Cause::Founding } else { Cause::Player };
            organisms::place(world, (founder, *count), some(cells, share, dice), cause, dice)?
        }
    }
    Ok(())
}

fn some<T>(mut all: Vec<T>, share: f32, dice: &mut Dice) -> Vec<T> {
    all.retain(|_| share == 1.0 || dice.chance(share.into()));
    all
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

fn build_walls(world: &mut World, cells: &[Cell]) {
    organisms::kill(world, &organisms::on(world, cells, None));
    stuff::weed(world, cells);
    Habitat::of(world, |habitat| {
        for &cell in cells {
            habitat.take_food(cell);
            habitat.build_wall(cell);
        }
        habitat.ph.fence(&habitat.grid);
    });
}

fn set_ph(world: &mut World, cells: &[Cell], ph: f64) {
    Habitat::of(world, |habitat| {
        for &cell in cells.iter().filter(|&&cell| habitat.grid.contents(cell) != Contents::Wall) {
            let change = ph - habitat.ph.at(cell).value();
            habitat.ph.shift(cell, change);
        }
    });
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
            if habitat.grid.contents(cell) == Contents::Wall {
                habitat.grid.remove(&mut habitat.commands, cell);
            }
        }
        habitat.ph.fence(&habitat.grid);
    });
    lay(world, cells, Ground::Plain);
}

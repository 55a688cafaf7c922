//! Food: it falls, is left by the dead, blocks its cell and is eaten a bite at a time.

use bevy::prelude::*;

use super::{Contents, Grid, Occupant, Place, habitat::Habitat};
use crate::{
    Account, Cause, Energy, Ledger, Phase, Settings, SettingsError,
    accounts::Stocks,
    check::{Checked, ensure},
    codec::{append, records},
    cycle::Register,
    dice::{Dice, Purpose},
    history::{Chart, Row, Series},
    identity::Identity,
    ledger::Party,
    quantities::Cell,
    visit::{check_each, each},
};

const FALL: Purpose = Purpose::named("food.fall");

pub(crate) fn plugin(app: &mut App) {
    if app.settings().food.decay + app.settings().food.fall_rate > 0.0 {
        app.add_to_cycle(Phase::Grow, (decay, fall).chain_ignore_deferred());
    }
    app.add_populate(populate)
        .add_section("food", save, restore)
        .add_check(check)
        .add_stock(stock)
        .add_measure(measure)
        .add_charts(charts);
}

/// The energy in a food item.
#[derive(Component)]
pub(crate) struct Food(Energy);

impl Habitat<'_, '_> {
    /// Turns `energy` in the unit of `from` into food on `cell`. What the cell cannot take, being
    /// occupied or over the most that an item holds, decays.
    pub(crate) fn leave_food(&mut self, cell: Cell, energy: Energy, from: impl Into<Party>, cause: Cause) {
        let from: Party = from.into();
        let room =
            if self.grid.is_empty(cell) { Energy::new(self.settings.food.max_value) } else { Energy::ZERO };
        let given = energy.min(self.ledger.rates.convert(room, Account::Food, from));
        let kept = self.ledger.transfer(from, Account::Food, cause, given);
        self.ledger.lose(from, Cause::Decay, energy - given);
        if kept > Energy::ZERO {
            self.grid.place(&mut self.commands, cell, Occupant::lifeless(Contents::Food), Food(kept));
        }
    }

    /// Moves up to `appetite` from the food on `cell` to `eater`, and says how much, both in its unit.
    /// Food left earlier in the same system cannot be bitten yet.
    pub(crate) fn bite(&mut self, cell: Cell, appetite: Energy, eater: &Identity) -> Energy {
        let Some(mut food) =
            self.grid.entity(cell, Contents::Food).and_then(|item| self.food.get_mut(item).ok())
        else {
            return Energy::ZERO;
        };
        let eaten = food.0.min(self.ledger.rates.convert(appetite, eater.species, Account::Food));
        food.0 -= eaten;
        let meal = self.ledger.transfer(Account::Food, eater, Cause::Meal, eaten);
        if food.0 <= Energy::new(self.settings.food.min_value) {
            self.ledger.lose(Account::Food, Cause::Decay, food.0);
            self.grid.remove(&mut self.commands, cell);
        }
        meal
    }

    /// The player takes away the food on `cell`, if there is any.
    pub(crate) fn take_food(&mut self, cell: Cell) {
        if let Some(food) = self.grid.entity(cell, Contents::Food).and_then(|item| self.food.get(item).ok()) {
            self.ledger.lose(Account::Food, Cause::Player, food.0);
            self.grid.remove(&mut self.commands, cell);
        }
    }

    fn drop_food(&mut self, cell: Cell, dice: &mut Dice, cause: Cause) {
        let value = Energy::new(dice.between(0.0, self.settings.food.max_value)).max(Energy::SPECK);
        self.leave_food(cell, value, Account::Outside, cause);
    }
}

fn decay(
    mut food: Query<(&Place, &mut Food)>,
    (mut grid, mut ledger, settings): (ResMut<Grid>, ResMut<Ledger>, Res<Settings>),
    mut commands: Commands,
) {
    let (rate, mut rotted) = (Energy::new(settings.food.decay), Energy::ZERO);
    if rate == Energy::ZERO {
        return;
    }
    for (place, mut food) in &mut food {
        rotted += food.0.min(rate);
        food.0 -= rate;
        if food.0 <= Energy::ZERO {
            grid.remove(&mut commands, place.cell());
        }
    }
    ledger.lose(Account::Food, Cause::Decay, rotted);
}

fn fall(mut habitat: Habitat) {
    let rate = habitat.settings.food.fall_rate;
    if rate == 0.0 {
        return;
    }
    let mut dice = habitat.now.world_dice(FALL);
    for _ in 0..(rate + dice.unit()) as u32 {
        let in_patch = habitat.settings.food.patches.landing(*habitat.now, &habitat.grid, &mut dice);
        let Some(cell) = in_patch.or_else(|| habitat.grid.random_empty_cell(&mut dice)) else { break };
        if habitat.grid.is_empty(cell) {
            habitat.drop_food(cell, &mut dice, Cause::FoodDrop);
        }
    }
}

fn populate(world: &mut World) -> Result<(), SettingsError> {
    Habitat::of(world, |habitat| {
        let mut dice = habitat.now.world_dice(FALL);
        for cell in
            habitat.grid.scatter("food.initial", habitat.settings.food.initial, &mut dice, |_| true)?
        {
            habitat.drop_food(cell, &mut dice, Cause::Founding);
        }
        Ok(())
    })
}

fn save(world: &World) -> Vec<u8> {
    let mut items: Vec<(Cell, Energy)> = Vec::new();
    each::<(&Place, &Food)>(world, |(place, food)| items.push((place.cell(), food.0)));
    items.sort_unstable_by_key(|(cell, _)| u32::from(cell.y) << 16 | u32::from(cell.x));
    let mut bytes = Vec::with_capacity(8 * items.len());
    items.iter().for_each(|item| append(&mut bytes, item));
    bytes
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    Habitat::of(world, |habitat| {
        for record in records::<(Cell, Energy)>(bytes) {
            let (cell, energy) = record?;
            habitat.grid.vacant(cell)?;
            habitat.grid.place(&mut habitat.commands, cell, Occupant::lifeless(Contents::Food), Food(energy));
        }
        Ok(())
    })
}

fn check(world: &World) -> Checked {
    let grid = world.resource::<Grid>();
    let allowed = Energy::SPECK..=Energy::new(world.resource::<Settings>().food.max_value);
    check_each::<(&Place, &Food)>(world, |(place, &Food(energy))| {
        let cell = place.cell();
        ensure!(grid.contents(cell) == Contents::Food, "the grid does not show the food on {cell}");
        ensure!(allowed.contains(&energy), "the food on {cell} holds {energy}");
        Ok(())
    })
}

fn stock(world: &World, stocks: &mut Stocks) {
    each::<&Food>(world, |food| stocks.add(Account::Food, food.0));
}

fn measure(world: &World, row: &mut Row) {
    let mut items: u32 = 0;
    each::<&Food>(world, |_| items += 1);
    row.add("food", f64::from(items));
}

fn charts(world: &World) -> &'static [Chart] {
    const CHARTS: &[Chart] =
        &[Chart { title: "Items of food", series: &[Series::level("food", "items", [190, 190, 200])] }];
    let has_had_food = world.resource::<Ledger>().flows().any(|flow| flow.to == Account::Food);
    if has_had_food { CHARTS } else { &[] }
}

pub(crate) fn food_at(world: &World, cell: Cell) -> Option<Energy> {
    let grid = Some(world.resource::<Grid>()).filter(|grid| grid.extent().contains(cell))?;
    world.get::<Food>(grid.entity(cell, Contents::Food)?).map(|food| food.0)
}

pub(crate) fn each_food(world: &World, mut visit: impl FnMut(Cell, Energy)) {
    each::<(&Place, &Food)>(world, |(place, food)| visit(place.cell(), food.0));
}

#[cfg(test)]
mod tests {
    use crate::{Cycle, Settings, Simulation};

    fn food_after(cycles: u64, width: u32, initial: u32, fall_rate: f64) -> f64 {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height) = (width, width);
        (settings.food.initial, settings.food.fall_rate) = (initial, fall_rate);
        let mut world = Simulation::new(&settings, 1).unwrap();
        world.run_to(Cycle(cycles));
        world.check().unwrap();
        world.measure().measure("food")
    }

    #[test]
    fn the_world_starts_with_its_initial_food() {
        assert_eq!(food_after(5, 10, 37, 0.0), 37.0);
    }

    #[test]
    fn food_falls_at_its_rate() {
        assert_eq!(food_after(50, 40, 0, 2.0), 100.0);
        assert!((210.0..290.0).contains(&food_after(1000, 40, 0, 0.25)));
    }

    #[test]
    fn food_finds_the_last_empty_cell_and_then_stops() {
        assert_eq!(food_after(1, 20, 399, 1.0), 400.0);
        assert_eq!(food_after(9, 20, 399, 1.0), 400.0);
    }
}

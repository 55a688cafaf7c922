//! Makes a world larger or smaller, and as crowded and as well fed as it was.

use crate::{
    Settings, SettingsError,
    quantities::{Cell, Extent},
    settings::{
        Declared, Rules, Setting, Value,
        edits::{Area, Brush, Edit},
    },
};

const RANGE: [f64; 2] = [0.01, 100.0];

/// The settings that count something in the whole world, of which there is more in a larger one.
const OF_THE_WORLD: [&str; 4] = ["food.initial", "food.fall_rate", "food.patches.count", "world.reefs.count"];
/// The same in the section of any species.
const OF_A_SPECIES: [&str; 3] = ["founders", "max_population", "population_floor"];

pub(super) fn read(written: &crate::document::Written) -> Result<f64, String> {
    written.number().and_then(check)
}

fn check(scale: f64) -> Result<f64, String> {
    let [least, most] = RANGE;
    let cause = || format!("{scale} is out of range; use a number from {least} to {most}");
    (least..=most).contains(&scale).then_some(scale).ok_or_else(cause)
}

/// What there was any of, there is still one of.
fn count(count: u32, factor: f64) -> u32 {
    ((f64::from(count) * factor).round() as u32).max(count.min(1))
}

fn value(key: &str, value: Value, area: f64) -> Value {
    let is_counted =
        OF_THE_WORLD.contains(&key) || key.rsplit('.').next().is_some_and(|it| OF_A_SPECIES.contains(&it));
    match value {
        // A cap is a guard for memory, so a smaller world keeps it.
        _ if key.ends_with("max_population") && area < 1.0 => value,
        Value::Count(it) if is_counted => Value::Count(count(it, area)),
        Value::Number(it) if is_counted => Value::Number(it * area),
        _ => value,
    }
}

/// From a world of one extent to another.
#[derive(Clone, Copy)]
struct Stretch([Extent; 2]);

impl Stretch {
    fn area(self) -> f64 {
        self.0[1].area() as f64 / self.0[0].area() as f64
    }

    /// The first and the last cell of a side stay so.
    fn cell(self, Cell { x, y }: Cell) -> Cell {
        let along = |at: u16, [from, to]: [u16; 2]| {
            let within = (u32::from(at) * u32::from(to) / u32::from(from)) as u16;
            if at + 2 >= from { to.saturating_sub(from.saturating_sub(at)) } else { within.max(at.min(1)) }
        };
        Cell { x: along(x, self.0.map(|it| it.width)), y: along(y, self.0.map(|it| it.height)) }
    }

    fn place(self, area: &Area) -> Area {
        match area {
            Area::Stroke { path, radius } => Area::Stroke {
                path: path.iter().map(|&cell| self.cell(cell)).collect(),
                radius: (f64::from(*radius) * self.area().sqrt()).round().min(Area::MAX_RADIUS.into()) as u8,
            },
            Area::Rectangle(corners) => Area::Rectangle(corners.map(|cell| self.cell(cell))),
            Area::Everywhere => Area::Everywhere,
            Area::Rows(rows) => Area::Rows(rows.iter().flat_map(|&row| self.rows(row)).collect()),
        }
    }

    /// Each reaches as far as where its neighbours begin, so a shape gets no gaps.
    fn rows(self, [y, west, east]: [u16; 3]) -> impl Iterator<Item = [u16; 3]> {
        let (first, beyond) = (self.cell(Cell { x: west, y }), self.cell(Cell { x: east + 1, y: y + 1 }));
        (first.y..beyond.y.max(first.y + 1)).map(move |y| [y, first.x, beyond.x.max(first.x + 1) - 1])
    }

    fn edit(self, edit: &Edit) -> Result<Edit, SettingsError> {
        let mut edit = edit.clone();
        match &mut edit {
            Edit::Paint { brush, area, .. } => {
                *area = self.place(area);
                if let Brush::Place { count: founders, .. } = brush {
                    *founders = count(*founders, self.area());
                }
            }
            Edit::Treat { chosen, .. } => chosen.area = self.place(&chosen.area),
            Edit::Set(changes) => changes.iter_mut().for_each(|(key, it)| *it = value(key, *it, self.area())),
            Edit::Write { .. } => {
                return Err(SettingsError::new(
                    "scale",
                    "a field that is given by its `values` cannot be scaled",
                ));
            }
            Edit::Reseed(_) => {}
        }
        Ok(edit)
    }
}

impl Settings {
    /// The same world with `scale` times the area, and as many times the founders, the food and the reefs.
    /// Pools, the zone and the places of edits stretch with it. The result is [checked](Self::validate).
    pub fn scaled(mut self, scale: f64) -> Result<Self, SettingsError> {
        self.validate()?;
        if check(scale).map_err(|cause| SettingsError::new("scale", cause))? == 1.0 {
            return Ok(self);
        }
        let (before, world) = (self.world.extent(), &mut self.world);
        for (side, pool) in
            [(&mut world.width, &mut world.pools.width), (&mut world.height, &mut world.pools.height)]
        {
            let stretched = count(*side, scale.sqrt());
            *pool = if world.pools.enabled {
                (u64::from(*pool) * u64::from(stretched) / u64::from(*side)) as u32
            } else {
                *pool
            };
            *side = stretched;
        }
        let blame = |error: SettingsError| SettingsError::new("scale", format!("at {scale}, {error}"));
        self.list().iter().try_for_each(Setting::validate).map_err(blame)?;
        let stretch = Stretch([before, self.world.extent()]);
        let ranges = self.list();
        let scaled = |key: &str, given: Value| {
            let most =
                ranges.iter().find(|it| it.key == key).and_then(|it| it.range).map_or(f64::MAX, |it| it[1]);
            match value(key, given, stretch.area()) {
                Value::Count(it) if key.ends_with("max_population") => Value::Count(it.min(most as u32)),
                value => value,
            }
        };
        self.visit("", "", Rules::NONE, &mut |field| {
            if let Some(setting) = field.setting() {
                field.store(scaled(&setting.key, setting.value));
            }
        });
        self.species.change_values(scaled);
        self.schedule = self.schedule.changed(|edit| stretch.edit(edit), |area| stretch.place(area))?;
        self.validate().map_err(blame).map(|()| self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Loader;

    fn load(text: &str) -> Result<Settings, SettingsError> {
        Ok(Loader::file(&[], "pond.ron", text.as_bytes())?.finish()?.settings)
    }

    #[test]
    fn scale_moves_area_founders_food_and_places_together_wherever_it_is_given() {
        let world = |scale: &str, width, founders, fall: f64, sheep, corner| {
            load(&format!(
                r#"({scale} world: (width: {width}, height: {width}), protozoa: (founders: {founders}), food: (fall_rate: {fall}),
                species: {{"sheep": (kind: "things", founders: {sheep})}}, zone: [(rectangle: [[{corner}, 0], [{}, 1]])],
                interventions: [(cycle: 9, brush: "place", species: "sheep", count: {sheep}), (cycle: 9, set: {{"food.fall_rate": {fall}}})])"#,
                width - 1
            ))
        };
        assert_eq!(
            world("scale: 0.25,", 80, 400, 2.0, 40, 40).unwrap(),
            world("", 40, 100, 0.5, 10, 20).unwrap()
        );
    }

    #[test]
    fn an_intervention_on_scale_is_told_that_it_needs_a_new_world() {
        let error = load("(interventions: [(cycle: 9, set: (scale: 2))])").unwrap_err();
        assert!(error.cause.contains("cannot change while a world runs"), "{error}");
    }

    #[test]
    fn a_scale_that_cannot_be_had_is_refused_by_name() {
        for text in ["(scale: 0)", "(scale: 100, world: (width: 9000, height: 4))"] {
            assert_eq!(load(text).unwrap_err().key.as_deref(), Some("scale"), "{text}");
        }
    }
}

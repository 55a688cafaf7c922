//! What a lesson counts in its world.

use std::collections::BTreeMap;

use tidepool_sim::{
    Internal, OrganismId, Settings, SettingsError, Simulation, Species,
    document::{Form, Written},
    history::Row,
    organism::Sighting,
};

use super::read::{name, pair};

/// What any organism has besides its kind's traits.
const OF_ALL: [&str; 3] = ["generation", "children", "pace"];

#[derive(Debug)]
pub struct Measure {
    pub(super) name: String,
    take: Take,
    /// With the rectangle, it says who is looked at.
    species: Option<Species>,
    /// West and south, and then east and north.
    rectangle: Option<[[f64; 2]; 2]>,
    /// With the ranges, it says who of those counts.
    strain: Option<String>,
    ranges: Vec<(String, [f64; 2])>,
}

#[derive(Debug, PartialEq)]
enum Take {
    History(String),
    Count,
    Percent,
    Mean(String),
    /// The tiles of this size in which all count, or none does.
    Unmixed([f64; 2]),
}

/// A world at one cycle, as measures read it.
pub(super) struct Census<'a> {
    world: &'a Simulation,
    /// In the order of their ids, so that a sum never depends on another.
    living: Vec<Sighting>,
    traits: BTreeMap<OrganismId, Vec<f32>>,
    row: Option<Row>,
}

impl<'a> Census<'a> {
    pub(super) fn of(world: &'a Simulation, measures: &[Measure]) -> Self {
        let (mut living, mut traits) = (Vec::new(), BTreeMap::new());
        world.each_organism(|it| living.push(*it));
        living.sort_unstable_by_key(|it| it.id);
        if measures.iter().any(|it| !it.ranges.is_empty() || matches!(it.take, Take::Mean(_))) {
            world.each_heredity(|it| _ = traits.insert(it.id, it.traits.to_vec()));
        }
        let row = measures.iter().any(|it| matches!(it.take, Take::History(_))).then(|| world.measure());
        Self { world, living, traits, row }
    }

    fn value(&self, it: &Sighting, name: &str) -> Option<f64> {
        match name {
            "generation" => Some(it.identity.generation.into()),
            "children" => Some(it.career.children.into()),
            "pace" => Some(
                f64::from(it.career.travelled) / self.world.cycle().since(it.identity.born).max(1) as f64,
            ),
            _ => {
                let at = it.kind.trait_names().iter().position(|known| *known == name)?;
                self.traits.get(&it.id)?.get(at).map(|&value| value.into())
            }
        }
    }
}

impl Measure {
    /// `first` is its world at cycle 0.
    pub(super) fn read(form: &mut Form, first: &Simulation) -> Result<Self, SettingsError> {
        let (settings, row) = (first.settings(), first.measure());
        let a_trait = |name: String| match is_a_trait(&name) {
            true => Ok(name),
            false => {
                Err(format!("no organism has a trait `{name}`; docs/teaching.md says where they are listed"))
            }
        };
        let history = |written: &Written| match written.text()? {
            name if row.measure_names().any(|it| it == name) => Ok(Take::History(name)),
            name => Err(format!(
                "this world's history has no `{name}`; it has {}",
                Vec::from_iter(row.measure_names()).join(", ")
            )),
        };
        let tiles = |written: &Written| {
            pair(written).and_then(|it| {
                (it[0].min(it[1]) >= 1.0).then_some(it).ok_or("a tile is at least 1 by 1".into())
            })
        };
        let name = form.need("name", name)?;
        let takes = [
            form.take("history", history)?,
            form.take("percent", Written::switch)?.and_then(|on| on.then_some(Take::Percent)),
            form.take("mean", |it| a_trait(it.text()?).map(Take::Mean))?,
            form.take("unmixed_tiles", |it| tiles(it).map(Take::Unmixed))?,
        ];
        let mut takes = takes.into_iter().flatten();
        let take = takes.next().unwrap_or(Take::Count);
        if takes.next().is_some() {
            return Err(SettingsError::new(
                "",
                "give only one of `history`, `percent`, `mean` and `unmixed_tiles`",
            ));
        }
        if matches!(take, Take::History(_)) {
            return Ok(Self { name, take, species: None, rectangle: None, strain: None, ranges: Vec::new() });
        }
        let range = |(key, written): (String, Written)| {
            let both = a_trait(key.clone()).and_then(|name| Ok((name, pair(&written)?)));
            both.map_err(|cause| SettingsError::new(&format!("where.{key}"), cause))
        };
        Ok(Self {
            name,
            take,
            species: form.take("species", |it| settings.species.find(&it.text()?))?,
            rectangle: form.take("rectangle", |it| rectangle(it, settings))?,
            strain: form.take("strain", Written::text)?,
            ranges: form.take_group("where").into_iter().map(range).collect::<Result<_, _>>()?,
        })
    }

    pub(super) fn strain(&self) -> Option<&str> {
        self.strain.as_deref()
    }

    pub(super) fn is_percent(&self) -> bool {
        self.take == Take::Percent
    }

    fn looks_at(&self, it: &Sighting) -> bool {
        let is_inside = |[low, high]: [[f64; 2]; 2]| {
            (0..2).all(|at| (low[at]..high[at] + 1.0).contains(&it.centre[at].into()))
        };
        self.species.is_none_or(|species| species == it.identity.species)
            && self.rectangle.is_none_or(is_inside)
    }

    fn counts(&self, it: &Sighting, census: &Census) -> bool {
        let is_within = |(name, [low, high]): &(String, [f64; 2])| {
            census.value(it, name).is_some_and(|it| (*low..=*high).contains(&it))
        };
        self.strain().is_none_or(|strain| census.world.strain_of_founder(it.identity.founder) == Some(strain))
            && self.ranges.iter().all(is_within)
    }

    /// Those that it counts, oldest first.
    pub fn members(&self, world: &Simulation) -> Vec<OrganismId> {
        let census = Census::of(world, std::slice::from_ref(self));
        census
            .living
            .iter()
            .filter(|it| self.looks_at(it) && self.counts(it, &census))
            .map(|it| it.id)
            .collect()
    }

    /// A share or a mean of nobody is NaN.
    pub(super) fn of(&self, census: &Census) -> f64 {
        let seen = || census.living.iter().filter(|it| self.looks_at(it));
        let counted = || seen().filter(|it| self.counts(it, census));
        match &self.take {
            Take::History(name) => census.row.as_ref().and_then(|row| row.value(name)).unwrap_or(f64::NAN),
            Take::Count => counted().count() as f64,
            Take::Percent => 100.0 * counted().count() as f64 / seen().count() as f64,
            Take::Mean(name) => super::figure::mean(counted().filter_map(|it| census.value(it, name))),
            Take::Unmixed(size) => {
                let (mut tiles, corner) =
                    (BTreeMap::<[u32; 2], [bool; 2]>::new(), self.rectangle.unwrap_or_default()[0]);
                for it in seen() {
                    let tile =
                        [0, 1].map(|axis| ((f64::from(it.centre[axis]) - corner[axis]) / size[axis]) as u32);
                    tiles.entry(tile).or_default()[usize::from(self.counts(it, census))] = true;
                }
                tiles.values().filter(|[without, with]| without != with).count() as f64
            }
        }
    }
}

fn is_a_trait(name: &str) -> bool {
    OF_ALL.contains(&name) || tidepool_sim::Kind::ALL.iter().any(|kind| kind.trait_names().contains(&name))
}

fn rectangle(written: &Written, settings: &Settings) -> Result<[[f64; 2]; 2], String> {
    let [first, second] = written.list()? else {
        return Err("expected two corners, such as [[0, 0], [9, 9]]".into());
    };
    let ([x1, y1], [x2, y2], world) = (pair(first)?, pair(second)?, &settings.world);
    match [[x1.min(x2), y1.min(y2)], [x1.max(x2), y1.max(y2)]] {
        corners @ [[west, south], [east, north]]
            if west.min(south) >= 0.0 && east < world.width.into() && north < world.height.into() =>
        {
            Ok(corners)
        }
        _ => Err(format!("it reaches outside this world of {} by {} cells", world.width, world.height)),
    }
}

//! The living and the fields of a world, as the bytes of arrays.

use std::borrow::Cow;

use pyo3::prelude::*;
use rustc_hash::FxHashMap;
use tidepool::{Identity, Kind, Simulation, Species, edit::Field};
use tidepool_sim::{Internal, organism::NetText, world::Contents};

/// A name, a numpy type, its bytes, and for text the words that those number.
pub type Column<Bytes = Vec<u8>> = (String, &'static str, Bytes, Option<Vec<Option<String>>>);

fn whole(name: &str, values: impl Iterator<Item = u64>) -> Column {
    (name.into(), "i8", Vec::from_iter(values.map(u64::to_ne_bytes)).into_flattened(), None)
}

fn double(name: &str, values: impl Iterator<Item = f64>) -> Column {
    (name.into(), "f8", Vec::from_iter(values.map(f64::to_ne_bytes)).into_flattened(), None)
}

fn single(name: &str, values: impl Iterator<Item = f32>) -> Column {
    (name.into(), "f4", Vec::from_iter(values.map(f32::to_ne_bytes)).into_flattened(), None)
}

fn words<'a>(
    name: &str,
    numbers: impl Iterator<Item = usize>,
    words: impl Iterator<Item = Option<Cow<'a, str>>>,
) -> Column {
    let (name, sort, bytes, _) = whole(name, numbers.map(|number| number as u64));
    (name, sort, bytes, Some(words.map(|word| word.map(String::from)).collect()))
}

/// The net of each row, which is only spelt out when Python asks.
#[pyclass(frozen, module = "tidepool._native")]
pub struct Nets(Vec<Option<NetText>>);

#[pymethods]
impl Nets {
    fn text(&self, row: usize) -> String {
        self.0.get(row).and_then(Option::as_ref).map(NetText::to_string).unwrap_or_default()
    }
}

struct Living {
    identity: Identity,
    centre: [f32; 2],
    vitals: [f64; 2],
    hash: u64,
    colour: [f32; 3],
    /// Where its traits start among those of all.
    traits: usize,
    /// The place of the genes that it shares with others.
    shared: usize,
}

/// What all with one tree and one body have in common.
struct Shared {
    /// Its size and its text.
    tree: (u32, String),
    parts: u32,
    /// The traits that count parts.
    counts: Vec<f32>,
}

/// The living, in id order.
#[derive(Default)]
struct Census {
    living: Vec<Living>,
    nets: Vec<Option<NetText>>,
    traits: Vec<f32>,
    shared: Vec<Shared>,
}

/// Most share a tree, which is only spelled out once.
fn census(world: &Simulation) -> Census {
    let (mut census, mut known) = (Census::default(), FxHashMap::default());
    let Census { living, nets, traits, shared } = &mut census;
    living.reserve(world.population().total() as usize);
    world.each_organism(|it| {
        living.push(Living {
            identity: it.identity,
            centre: it.centre,
            vitals: [0.0; 2],
            hash: 0,
            colour: [0.0; 3],
            traits: 0,
            shared: 0,
        })
    });
    living.sort_by_cached_key(|it| it.identity.id);
    let ids = Vec::from_iter(living.iter().map(|it| it.identity.id));
    nets.resize_with(living.len(), || None);
    let mut row = 0;
    world.each_heredity(|it| {
        // They mostly come in order.
        row = if ids.get(row + 1) == Some(&it.id) { row + 1 } else { ids.partition_point(|&id| id < it.id) };
        let own = &mut living[row];
        own.shared = *known.entry(it.rest).or_insert_with(|| {
            let grown = (it.kind == Kind::Creatures).then(|| world.genes(it.id)).flatten();
            let counts =
                grown.iter().flat_map(|genes| &genes.traits[it.traits.len()..]).map(|it| it.1).collect();
            shared.push(Shared { tree: (it.tree)(), parts: grown.map_or(1, |genes| genes.parts), counts });
            shared.len() - 1
        });
        own.colour = [it.colour.hue, it.colour.saturation, it.colour.lightness];
        (own.vitals, own.hash) = ([it.vitals.health.units(), it.vitals.size.units()], it.hash);
        (own.traits, nets[row]) = (traits.len(), it.net);
        traits.extend(it.traits);
        traits.extend(&shared[own.shared].counts);
    });
    census
}

/// The columns of the `organisms` export. `genome_hash` is words with spaces between, and `net` stands for the nets that follow.
pub fn organisms(world: &Simulation) -> (Vec<Column>, Nets) {
    let (Census { living, nets, traits, mut shared }, extent, names) =
        (census(world), world.extent(), &world.settings().species);
    let all = || living.iter();
    let hashes = all().map(|it| {
        let digit = |at: usize| b"0123456789abcdef"[(it.hash >> (60 - 4 * at) & 15) as usize];
        std::array::from_fn::<u8, 17, _>(|at| if at < 16 { digit(at) } else { b' ' })
    });
    let mut columns = vec![
        whole("id", all().map(|it| it.identity.id.0)),
        words(
            "kind",
            all().map(|it| it.identity.kind as usize),
            Kind::ALL.iter().map(|kind| Some(kind.key().into())),
        ),
        whole("founder", all().map(|it| it.identity.founder.0)),
        whole("x", all().map(|it| (it.centre[0] as u16).min(extent.width - 1).into())),
        whole("y", all().map(|it| (it.centre[1] as u16).min(extent.height - 1).into())),
        whole("age", all().map(|it| world.cycle().since(it.identity.born))),
        double("health", all().map(|it| it.vitals[0])),
        double("size", all().map(|it| it.vitals[1])),
        ("genome_hash".into(), "S", Vec::from_iter(hashes).into_flattened(), None),
        whole("generation", all().map(|it| it.identity.generation.into())),
        whole("family", all().map(|it| it.identity.family.0)),
    ];
    let sample =
        |&kind: &Kind| Some(world.genes(all().find(|it| it.identity.kind == kind)?.identity.id)?.traits);
    let samples = Vec::from_iter(Kind::ALL.iter().map(sample));
    // A pass for each trait is quicker over this than over the whole of each organism.
    let starts = Vec::from_iter(all().map(|it| (it.identity.kind, it.traits as u32)));
    for (name, _) in samples.iter().flatten().flatten() {
        if columns.iter().all(|column| column.0 != *name) {
            let places =
                Vec::from_iter(samples.iter().map(|own| own.as_ref()?.iter().position(|it| it.0 == *name)));
            columns.push(single(
                name,
                starts.iter().map(|&(kind, start)| {
                    places[kind as usize].map_or(f32::NAN, |at| traits[start as usize + at])
                }),
            ));
        }
    }
    columns.push(whole("tree_size", all().map(|it| shared[it.shared].tree.0.into())));
    let trees = shared.iter_mut().map(|it| Some(std::mem::take(&mut it.tree.1).into()));
    columns.push(words("tree", all().map(|it| it.shared), trees));
    columns.push(whole("body_parts", all().map(|it| shared[it.shared].parts.into())));
    let colour = ["hue", "saturation", "lightness"].into_iter().enumerate();
    columns.extend(colour.map(|(at, name)| single(name, all().map(|it| it.colour[at]))));
    columns.push(whole("net_size", nets.iter().map(|net| net.as_ref().map_or(0, |net| net.size().into()))));
    columns.push(("net".into(), "O", Vec::new(), None));

    let species: Vec<Species> = names.all().collect();
    let number =
        |it: &Living| species.iter().position(|&known| known == it.identity.species).unwrap_or_default();
    columns.push(words("species", all().map(number), species.iter().map(|&it| Some(names.name(it).into()))));
    let strains =
        Vec::from_iter([None].into_iter().chain(world.strains().into_iter().map(|(name, _)| Some(name))));
    let number = |it: &Living| {
        let own = world.strain_of_founder(it.identity.founder);
        strains.iter().position(|&known| known == own).unwrap_or_default()
    };
    columns.push(words("strain", all().map(number), strains.iter().map(|name| name.map(Cow::from))));
    (columns, Nets(nets))
}

pub const FIELDS: &str = "ph, scent_1, scent_2, food, stuff, gack, walls, zone";

/// Row by row from the south.
pub fn field(world: &Simulation, name: &str) -> Option<Vec<f64>> {
    let (extent, mut cells) = (world.extent(), vec![0.0; world.extent().area()]);
    let mut fill = |values: &mut dyn Iterator<Item = f64>| {
        cells.iter_mut().zip(values).for_each(|(cell, value)| *cell = value)
    };
    let scent = |scent: usize| world.scents()[scent].iter().map(|it| it.value().into());
    match name {
        _ if name == Field::Ph.name() => fill(&mut world.ph().iter().map(|ph| ph.value())),
        _ if name == Field::Scent1.name() => fill(&mut scent(0)),
        _ if name == Field::Scent2.name() => fill(&mut scent(1)),
        "gack" => fill(&mut world.ground().iter().map(|&ground| f64::from(ground as u8))),
        "walls" => fill(&mut world.contents().iter().map(|&it| (it == Contents::Wall).into())),
        "zone" => fill(&mut world.zone().iter().map(|&it| it.into())),
        "food" => world.each_food(|cell, energy| cells[extent.index(cell)] = energy.units()),
        "stuff" => world.each_stuff(|it| cells[extent.index(it.cell)] = it.energy.units()),
        _ => return None,
    }
    Some(cells)
}

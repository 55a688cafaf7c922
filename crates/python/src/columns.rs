//! The living and the fields of a world, as the bytes of arrays.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use tidepool::{Identity, Kind, Simulation, Species, edit::Field};
use tidepool_sim::{Internal, world::Contents};

/// A name, a numpy type, its bytes, and for text the words that those number.
pub type Column = (String, &'static str, Vec<u8>, Option<Vec<Option<String>>>);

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

/// What all with one brain have in common.
struct Shared {
    /// The size and the text of the tree, and of the net.
    brain: [(u32, String); 2],
    parts: u32,
    /// The traits that count parts.
    counts: Vec<f32>,
}

/// In id order. Most share a brain, which is only spelled out once.
fn census(world: &Simulation) -> (Vec<Living>, Vec<f32>, Vec<Shared>) {
    let mut sightings = Vec::new();
    world.each_organism(|it| sightings.push((it.identity, it.centre)));
    let (mut known, mut shared, mut traits, mut genomes) =
        (FxHashMap::default(), Vec::new(), Vec::new(), Vec::new());
    world.each_heredity(|it| {
        let place = *known.entry(it.rest).or_insert_with(|| {
            let grown = (it.kind == Kind::Creatures).then(|| world.genes(it.id)).flatten();
            let counts =
                grown.iter().flat_map(|genes| &genes.traits[it.traits.len()..]).map(|it| it.1).collect();
            shared.push(Shared { brain: (it.brain)(), parts: grown.map_or(1, |genes| genes.parts), counts });
            shared.len() - 1
        });
        let colour = [it.colour.hue, it.colour.saturation, it.colour.lightness];
        genomes.push((
            it.id,
            [it.vitals.health.units(), it.vitals.size.units()],
            it.hash,
            colour,
            traits.len(),
            place,
        ));
        traits.extend(it.traits);
        traits.extend(&shared[place].counts);
    });
    sightings.sort_unstable_by_key(|it| it.0.id);
    genomes.sort_unstable_by_key(|it| it.0);
    let living = sightings.into_iter().zip(genomes).map(
        |((identity, centre), (_, vitals, hash, colour, traits, shared))| Living {
            identity,
            centre,
            vitals,
            hash,
            colour,
            traits,
            shared,
        },
    );
    (living.collect(), traits, shared)
}

/// The columns of the `organisms` export. `genome_hash` is 16 letters each.
pub fn organisms(world: &Simulation) -> Vec<Column> {
    let ((living, traits, mut shared), extent, names) =
        (census(world), world.extent(), &world.settings().species);
    let all = || living.iter();
    let hashes = all().map(|it| {
        std::array::from_fn::<u8, 16, _>(|at| b"0123456789abcdef"[(it.hash >> (60 - 4 * at) & 15) as usize])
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
        ("genome_hash".into(), "S16", Vec::from_iter(hashes).into_flattened(), None),
        whole("generation", all().map(|it| it.identity.generation.into())),
        whole("family", all().map(|it| it.identity.family.0)),
    ];
    let sample =
        |&kind: &Kind| Some(world.genes(all().find(|it| it.identity.kind == kind)?.identity.id)?.traits);
    let samples = Vec::from_iter(Kind::ALL.iter().map(sample));
    for (name, _) in samples.iter().flatten().flatten() {
        if columns.iter().all(|column| column.0 != *name) {
            let places =
                Vec::from_iter(samples.iter().map(|own| own.as_ref()?.iter().position(|it| it.0 == *name)));
            columns.push(single(
                name,
                all().map(|it| {
                    places[it.identity.kind as usize].map_or(f32::NAN, |at| traits[it.traits + at])
                }),
            ));
        }
    }
    let mut brain = |names: [&str; 2], at: usize| {
        let size = whole(names[0], all().map(|it| shared[it.shared].brain[at].0.into()));
        let texts = shared.iter_mut().map(|it| Some(std::mem::take(&mut it.brain[at].1).into()));
        [size, words(names[1], all().map(|it| it.shared), texts)]
    };
    let (tree, net) = (brain(["tree_size", "tree"], 0), brain(["net_size", "net"], 1));
    columns.extend(tree);
    columns.push(whole("body_parts", all().map(|it| shared[it.shared].parts.into())));
    let colour = ["hue", "saturation", "lightness"].into_iter().enumerate();
    columns.extend(colour.map(|(at, name)| single(name, all().map(|it| it.colour[at]))).chain(net));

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
    columns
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

//! What one family was like at one cycle, from measuring its members.

use std::collections::BTreeMap;

use tidepool_sim::{
    Cycle, Internal, Kind, OrganismId, Simulation, Species, genome::Genome, organism::Sighting,
    settings::Eats, things::Diet, world::gack::Ground,
};

use super::in_words;
use crate::Sample;

/// The most members whose genes are read.
const SAMPLED: usize = 40;
const PACE: &str = "pace";
const BRAIN: &str = "brain";

#[non_exhaustive]
pub struct Survey {
    pub cycle: Cycle,
    pub members: usize,
    /// Of the member that has had most children.
    pub genome: Genome,
    pub species: Species,
    /// Each is a sentence.
    pub diet: String,
    pub range: String,
    traits: BTreeMap<String, Sample>,
}

fn commonest<T: Ord + Copy>(all: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let mut counts = BTreeMap::new();
    all.for_each(|it| *counts.entry(it).or_insert(0) += 1);
    counts.into_iter().max_by_key(|it| it.1)
}

impl Survey {
    /// Nothing if none of `family` is alive in `world`.
    pub fn of(world: &Simulation, family: OrganismId) -> Option<Self> {
        let mut members = Vec::new();
        world.each_organism(|it| members.extend((it.identity.family == family).then_some(*it)));
        members.sort_unstable_by_key(|it| it.id);
        let best = members.iter().max_by_key(|it| it.career.children)?;
        let mut values = BTreeMap::<String, Vec<f64>>::new();
        for it in members.iter().step_by(members.len().div_ceil(SAMPLED)) {
            let (genes, age) = (world.genes(it.id)?, world.cycle().since(it.identity.born));
            let pace = (age >= 20).then(|| (PACE, f64::from(it.career.travelled) / age as f64));
            let own = genes.traits.iter().map(|(name, value)| (&**name, f64::from(*value)));
            for (name, value) in own.chain(pace).chain([(BRAIN, (genes.tree.len() + genes.net.len()) as f64)])
            {
                values.entry(name.into()).or_default().push(value);
            }
        }
        Some(Self {
            cycle: world.cycle(),
            members: members.len(),
            genome: world.genome(best.id)?,
            species: best.identity.species,
            diet: diet(world, &members),
            range: range(world, &members),
            traits: values.into_iter().filter_map(|(name, all)| Some((name, Sample::of(&all)?))).collect(),
        })
    }

    /// The few clearest ways in which it differs from its `parent`, in sentences.
    pub fn differences(&self, parent: &Self) -> Vec<String> {
        let difference = |(name, own): (&String, &Sample)| {
            let other = parent.traits.get(name)?;
            // A phase goes round, so its mean says nothing.
            let other = Some(other).filter(|_| name != "side_phase")?;
            let (gap, size) = ((own.mean - other.mean).abs(), own.mean.abs().max(other.mean.abs()));
            // Less than members differ among themselves, or than a part, is nothing that a naturalist would note.
            let least =
                if name.ends_with("_parts") || name == BRAIN { 0.75 } else { (0.1 * size).max(0.005) };
            let is_clear = gap >= least.max(own.deviation.max(other.deviation));
            // What can be seen comes first.
            let weight = if name.ends_with("_parts") || name == PACE { 2.0 } else { 1.0 };
            is_clear.then(|| (weight * gap / size, sentence(name, own.mean, other.mean)))
        };
        let mut all = Vec::from_iter(self.traits.iter().filter_map(difference));
        all.sort_by(|a, b| b.0.total_cmp(&a.0));
        all.into_iter().take(4).map(|it| it.1).collect()
    }
}

/// What less and more of a trait mean, where its name would not tell a newcomer.
const MEANINGS: [(&str, [&str; 2]); 10] = [
    ("amplitude", ["It swings its joints less far", "It swings its joints further"]),
    ("period", ["Its stroke is quicker", "Its stroke is slower"]),
    ("lag", ["A stroke travels differently along its body"; 2]),
    ("steer_all", ["It bends its whole body differently to turn"; 2]),
    ("steer_sides", ["It uses its sides differently to turn"; 2]),
    ("steer_ends", ["It uses its head and tail differently to turn"; 2]),
    ("symmetry", ["Fewer of it are symmetrical", "More of it are symmetrical"]),
    ("longevity", ["It has a shorter life", "It has a longer life"]),
    ("endowment", ["It gives each child less", "It gives each child more"]),
    ("breeding_fullness", ["It breeds when it is less well fed", "It waits to breed until it is better fed"]),
];

fn sentence(name: &str, own: f64, other: f64) -> String {
    let by = |words: [&'static str; 2]| words[usize::from(own > other)];
    let digits = if own.abs().max(other.abs()) >= 20.0 { 0 } else { 2 };
    if let Some(&(_, meanings)) = MEANINGS.iter().find(|it| it.0 == name) {
        return format!("{} ({} {own:.digits$} against {other:.digits$}).", by(meanings), in_words(name));
    }
    match name.strip_suffix("_parts") {
        Some(part) => {
            format!("It has {} {} parts: {own:.1} against {other:.1}.", by(["fewer", "more"]), in_words(part))
        }
        None if name == PACE => {
            format!("It moves {}: {own:.2} cells a cycle against {other:.2}.", by(["more slowly", "faster"]))
        }
        None if name == BRAIN => {
            format!("Its brain is {}: {own:.0} nodes or links against {other:.0}.", by(["smaller", "larger"]))
        }
        None => format!(
            "Its {} is {}: {own:.digits$} against {other:.digits$}.",
            in_words(name),
            by(["lower", "higher"])
        ),
    }
}

fn diet(world: &Simulation, members: &[Sighting]) -> String {
    let (species, table) = (members[0].identity.species, &world.settings().species);
    let mut eats = Eats::of(species, world.settings());
    let mut diets = Vec::new();
    world.each_thing(|it| {
        diets.extend(members.binary_search_by_key(&it.id, |it| it.id).map(|_| it.traits.diet() as usize))
    });
    // A Thing's genes narrow what its species may eat.
    let diet =
        commonest(diets.into_iter()).and_then(|(at, _)| Diet::ALL.iter().find(|&&it| it as usize == at));
    let [grazes, hunts] =
        [Diet::Grazer, Diet::Hunter].map(|own| diet.is_none_or(|&it| it == own || it == Diet::Omnivore));
    eats.stuff &= grazes;
    let lifeless =
        [(species.kind() == Kind::Protozoa, "minerals"), (eats.stuff, "plants"), (eats.food, "food")];
    let prey = table.all().filter(|&prey| hunts && eats.preys_on(prey)).map(|prey| table.label(prey));
    let meals = Vec::from_iter(lifeless.into_iter().filter(|it| it.0).map(|it| it.1).chain(prey));
    let meals = super::listed(&meals);
    let (action, count) = commonest(members.iter().map(|it| it.action)).unwrap_or_default();
    format!("It can eat {meals}. Its commonest act was “{action}”, by {}%.", 100 * count / members.len())
}

fn range(world: &Simulation, members: &[Sighting]) -> String {
    const REGIONS: [&str; 9] =
        ["south-west", "south", "south-east", "west", "middle", "east", "north-west", "north", "north-east"];
    let extent = world.extent();
    let cells =
        Vec::from_iter(members.iter().map(|it| extent.wrap(it.centre[0] as i32, it.centre[1] as i32)));
    let region = |x: u16, y: u16| {
        3 * (3 * usize::from(y) / usize::from(extent.height)) + 3 * usize::from(x) / usize::from(extent.width)
    };
    let place = match commonest(cells.iter().map(|it| region(it.x, it.y))) {
        Some((at, count)) if 5 * count >= 2 * cells.len() => format!("mostly in the {}", REGIONS[at]),
        _ => "far and wide".into(),
    };
    let grounds =
        cells.iter().filter_map(|&it| world.ground().get(extent.index(it))).map(|ground| match ground {
            Ground::Wet => " in the lakes",
            Ground::Dry => " in the desert",
            Ground::Bad => " in the blight",
            _ => " on plain ground",
        });
    let ground =
        commonest(grounds).map(|(ground, count)| format!(", {}% of it{ground}", 100 * count / cells.len()));
    let ph = cells.iter().map(|&it| world.ph()[extent.index(it)].value()).sum::<f64>() / cells.len() as f64;
    format!("It lived {place}{}, at a pH of {ph:.1}.", ground.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use tidepool_sim::genome::Draft;
    use tidepool_sim::{Settings, edit::Area, world::Cell};

    use super::*;

    #[test]
    fn a_survey_tells_where_a_family_lives_and_only_what_really_differs() {
        let survey = |speed: f64| {
            let mut settings = Settings::default();
            let mut draft = Draft::of(&crate::specimens()[2].genome, &settings);
            draft.number_mut("speed_factor").unwrap().value = speed;
            settings
                .schedule
                .add_founders(draft.finish().unwrap(), 1, Area::spot(Cell { x: 5, y: 150 }, 0))
                .unwrap();
            Survey::of(&Simulation::new(&settings, 1).unwrap(), OrganismId(1)).unwrap()
        };
        assert_eq!(survey(1.5).differences(&survey(1.0)), ["Its speed is higher: 1.50 against 1.00."]);
        assert_eq!(survey(1.02).differences(&survey(1.0)), [""; 0]);
        assert_eq!(survey(1.0).range, "It lived mostly in the north-west, at a pH of 5.0.");
        assert!(survey(1.0).diet.starts_with("It can eat plants"), "{}", survey(1.0).diet);
    }
}

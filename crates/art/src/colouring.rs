//! What an organism's colour tells.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use tidepool_sim::{
    Internal, Kind, OrganismId, Settings, Simulation, Species,
    organism::{Colour, Sighting},
};

use crate::{Palette, Rgba, Style, creatures::swims, palette::rgb, short};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colouring {
    /// As each kind looks by itself.
    #[default]
    Natural,
    Family,
    Founder,
    Kind,
    Species,
    Health,
    Age,
    IdealPh,
    PhEffect,
    Action,
}

/// The key to a colouring.
#[derive(Clone, Debug, PartialEq)]
pub enum Scale {
    /// Its help says all.
    Plain,
    /// Evenly spaced colours, and what the two ends mean.
    Ramp(Vec<Rgba>, [String; 2]),
    Swatches(Vec<(Rgba, String)>),
}

/// Ages run from 1 to 10 to this power, by ratios, as some live for ten cycles and some for ever.
const AGE_DECADES: f32 = 3.5;

/// Actions that share a colour, and how their names begin. The last match counts, and any other action is resting.
const DOINGS: [(&str, &[&str]); 6] = [
    ("Moving", &["Move", "Go", "Sprint", "Head", "Release"]),
    ("Eating", &["Eat", "Graze"]),
    ("Attacking", &["Attack", "Eat Prey", "Grab"]),
    ("Chemosynthesis", &["Chemo"]),
    ("Breeding, giving", &["Spawn", "Hatch", "Feed"]),
    ("Turning", &["Turn", "Spin"]),
];
const RESTING: Rgba = rgb(0x8c94a4);

impl Colouring {
    pub const ALL: [Self; 10] = [
        Self::Natural,
        Self::Family,
        Self::Founder,
        Self::Kind,
        Self::Species,
        Self::Health,
        Self::Age,
        Self::IdealPh,
        Self::PhEffect,
        Self::Action,
    ];

    /// What a world with these `settings` is first shown in. Swimmers are told apart by their shape.
    pub fn usual(settings: &Settings) -> Self {
        let needs_a_colour = |species: Species| species.is_added() && !swims(settings, species);
        if settings.species.all().any(needs_a_colour) { Self::Species } else { Self::Natural }
    }

    /// Where no species is added, species are kinds.
    pub fn offered(settings: &Settings) -> Vec<Self> {
        let has_species = settings.species.all().any(Species::is_added);
        Self::ALL.into_iter().filter(|&it| it != Self::Species || has_species).collect()
    }

    pub fn label(self) -> &'static str {
        [
            "Natural",
            "Family",
            "Founder",
            "Kind",
            "Species",
            "Health",
            "Age",
            "Ideal pH",
            "pH effect",
            "Action",
        ][self as usize]
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Natural => "Things by their diet, and the rest as they inherit.",
            Self::Family => "One colour a family, as in the graphs.",
            Self::Founder => "One colour for all who descend from one founder.",
            Self::Kind => "One colour for each kind of life.",
            Self::Species => "One colour for each species.",
            Self::Health => "How much it holds of all that it could.",
            Self::Age => "Cycles since its birth.",
            Self::IdealPh => "The pH that suits it best.",
            Self::PhEffect => "Which way it pushes the pH as it grows.",
            Self::Action => "What it did in the last cycle.",
        }
    }

    pub fn scale(self, world: &Simulation, palette: Palette) -> Scale {
        let ramp = |colour: fn(Palette, f32) -> Rgba, low: String, high: String| {
            Scale::Ramp(
                (0..=32_u8).map(|step| colour(palette, f32::from(step) / 32.0)).collect(),
                [low, high],
            )
        };
        let ph = &world.settings().ph;
        match self {
            Self::Natural | Self::Family | Self::Founder => Scale::Plain,
            Self::Kind => {
                let living = Kind::ALL.iter().filter(|&&kind| world.population().of(kind) > 0);
                Scale::Swatches(living.map(|&kind| (palette.kind(kind), kind.plural().into())).collect())
            }
            Self::Species => {
                let living = world.species().into_iter().filter(|&(_, count)| count > 0);
                let swatch = |(it, _)| (palette.species(it), world.settings().species.label(it).into());
                Scale::Swatches(living.map(swatch).collect())
            }
            Self::Health => ramp(Palette::ramp, "starving".into(), "full".into()),
            Self::Age => {
                let oldest = 10_f64.powf(AGE_DECADES.into());
                ramp(
                    Palette::ramp,
                    "newborn".into(),
                    format!("{} cycles", short((oldest / 1e3).round() * 1e3)),
                )
            }
            Self::IdealPh => ramp(leaning, format!("pH {}", ph.min), format!("pH {}", ph.max)),
            Self::PhEffect => ramp(leaning, "to acid".into(), "to alkaline".into()),
            Self::Action => {
                let doings =
                    DOINGS.iter().enumerate().map(|(at, &(label, _))| (palette.distinct(at), label.into()));
                Scale::Swatches(doings.chain([(RESTING, "Resting".into())]).collect())
            }
        }
    }
}

/// Gives each organism of one world its colour in one style.
pub(crate) struct Dye<'a> {
    world: &'a Simulation,
    style: Style,
    now: tidepool_sim::Cycle,
    ph: [f32; 2],
    strongest_effect: f32,
    /// Comparing names for each organism would be slow.
    actions: Vec<(&'static str, Rgba)>,
    families: FxHashMap<OrganismId, Rgba>,
}

impl<'a> Dye<'a> {
    pub(crate) fn new(world: &'a Simulation, style: Style) -> Self {
        let settings = world.settings();
        Self {
            world,
            style,
            now: world.cycle(),
            ph: [settings.ph.min as f32, settings.ph.max as f32],
            strongest_effect: (settings.protozoa.traits.max_ph_effect as f32).max(1e-9),
            actions: Vec::new(),
            families: FxHashMap::default(),
        }
    }

    pub(crate) fn of(&mut self, it: &Sighting) -> Rgba {
        let (palette, [least, most]) = (self.style.palette, self.ph);
        match self.style.colouring {
            Colouring::Natural => palette.organism(it.colour),
            Colouring::Family => *self.families.entry(it.identity.family).or_insert_with_key(|&family| {
                palette.organism(self.world.family(family).map_or(it.colour, |family| family.colour))
            }),
            Colouring::Founder => palette.organism(Colour::of_number(it.identity.founder.0)),
            Colouring::Kind => palette.kind(it.kind),
            Colouring::Species => palette.species(it.identity.species),
            Colouring::Health => palette.ramp(it.fullness),
            Colouring::Age => {
                palette.ramp((self.now.since(it.identity.born) as f32 + 1.0).log10() / AGE_DECADES)
            }
            Colouring::IdealPh => leaning(palette, (it.ideal_ph - least) / (most - least).max(1e-6)),
            Colouring::PhEffect => leaning(palette, 0.5 + 0.5 * it.ph_effect / self.strongest_effect),
            Colouring::Action => self.of_action(it.action),
        }
    }

    fn of_action(&mut self, action: &'static str) -> Rgba {
        if let Some(&(_, colour)) = self.actions.iter().find(|(known, _)| std::ptr::eq(*known, action)) {
            return colour;
        }
        let colour = doing(action).map_or(RESTING, |at| self.style.palette.distinct(at));
        self.actions.push((action, colour));
        colour
    }
}

fn doing(action: &str) -> Option<usize> {
    DOINGS.iter().rposition(|(_, starts)| starts.iter().any(|start| action.starts_with(start)))
}

/// Most values lie near the middle, where a straight scale would show them all as grey.
fn leaning(palette: Palette, share: f32) -> Rgba {
    let lean = (share * 2.0 - 1.0).clamp(-1.0, 1.0);
    palette.leaning(0.5 + 0.5 * lean * 1.15 / (lean.abs() + 0.15))
}

/// The colour of every organism, unless each has its natural one.
pub(crate) struct Coats {
    all: Vec<(OrganismId, Rgba)>,
    /// Just past the last that was asked for.
    next: Cell<usize>,
}

impl Coats {
    pub(crate) fn new(world: &Simulation, style: Style) -> Self {
        let mut all = Vec::new();
        if style.colouring != Colouring::Natural {
            let mut dye = Dye::new(world, style);
            all.reserve(world.population().total() as usize);
            world.each_organism(|it| all.push((it.id, dye.of(it))));
        }
        Self { all, next: Cell::new(0) }
    }

    /// Layers ask in the order in which organisms were sighted, so this seldom has far to look.
    #[inline]
    pub(crate) fn of(&self, id: OrganismId) -> Option<Rgba> {
        let at =
            (self.next.get()..self.all.len()).chain(0..self.next.get()).find(|&at| self.all[at].0 == id)?;
        self.next.set(at + 1);
        Some(self.all[at].1)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::mixed_world;

    #[test]
    fn every_colouring_tells_organisms_apart_and_in_its_own_way() {
        let world = mixed_world(60);
        let offered = Colouring::offered(world.settings());
        let pictures = offered.iter().map(|&colouring| {
            let (mut dye, mut colours) =
                (Dye::new(&world, Style { colouring, ..Style::default() }), Vec::new());
            world.each_organism(|it| colours.push(dye.of(it)));
            assert!(colours.iter().collect::<BTreeSet<_>>().len() >= 3, "{colouring:?}");
            colours
        });
        assert_eq!(pictures.collect::<BTreeSet<_>>().len(), Colouring::ALL.len() - 1);
    }

    #[test]
    fn no_action_but_rest_has_the_colour_of_resting() {
        let (mut world, mut resting) = (mixed_world(0), BTreeSet::new());
        for _ in 0..150 {
            world.step();
            world.each_organism(|it| resting.extend(doing(it.action).is_none().then_some(it.action)));
        }
        assert!(resting.iter().all(|action| action.starts_with("Rest")), "{resting:?}");
    }
}

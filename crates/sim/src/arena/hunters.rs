//! The hunters of an arena. They are a yardstick, and so the one behaviour here that is written by hand.

use bevy::prelude::*;

use crate::{
    Cause, Kind, Settings, SettingsError, Species,
    census::Census,
    cycle::Now,
    dice::Purpose,
    genome::Draft,
    growth::Part,
    identity::Genome,
    quantities::Cell,
    settings::{SpeciesSettings, Value},
    world::{Contents, Grid},
};

const RELEASE: Purpose = Purpose::named("arena.hunters");
const COUNT: usize = 12;
/// None starts this near to its prey, in cells.
const HEAD_START: f32 = 16.0;

/// Things, or Creatures for prey that Things cannot catch. They take nothing from the settings of their prey.
pub(super) fn add_species(arena: &mut Settings, prey: Kind) -> Result<Species, SettingsError> {
    let (kind, own): (Kind, &[(&str, Value)]) = match prey {
        Kind::Creatures => (
            prey,
            &[
                ("body.max_parts", Value::Count(8)),
                ("body.crawl", Value::Number(12.0)),
                ("life.sight", Value::Number(8.0)),
                ("life.childhood", Value::Number(1.0)),
                ("weight.core", Value::Number(100.0)),
            ],
        ),
        _ => (Kind::Things, &[("sight", Value::Count(8)), ("base.speed", Value::Number(0.6))]),
    };
    let (mut hunters, prefix) = (SpeciesSettings::new("hunters", kind), format!("{}.", kind.key()));
    let usual = Settings::default().list().into_iter();
    hunters.values.extend(usual.filter_map(|it| Some((it.key.strip_prefix(&prefix)?.into(), it.value))));
    hunters.values.extend(own.iter().map(|&(key, value)| (key.into(), value)));
    hunters.eats = Some(vec![prey.key().into()]);
    arena.species.add(hunters)
}

pub(super) fn release(
    world: &mut World,
    species: Species,
    prey_at: Vec2,
) -> Result<Vec<Entity>, SettingsError> {
    let (genome, grid) = (
        genome(&world.resource::<Settings>().of_species(species), species.kind())?,
        world.resource::<Grid>(),
    );
    let mut dice = world.resource::<Now>().world_dice(RELEASE);
    let cells = std::iter::repeat_with(|| grid.extent().cell(dice.below(grid.extent().area())));
    let is_far = |&cell: &Cell| {
        grid.contents(cell) == Contents::Empty && prey_at.distance(cell.centre().into()) > HEAD_START
    };
    let cells = Vec::from_iter(cells.filter(is_far).take(COUNT));
    let ids = species.kind().life().found(
        world,
        Some(genome.bytes()),
        &cells,
        (species, Cause::Founding),
        &mut dice,
    );
    let ids = ids.map_err(|fault| SettingsError::new("", fault))?;
    Ok(ids.into_iter().filter_map(|id| world.resource::<Census>().find(id)).collect())
}

/// A Thing has the founders' tree. A Creature is a ring of mouths that heads for its prey.
fn genome(settings: &Settings, kind: Kind) -> Result<Genome, SettingsError> {
    let mut draft = Draft::of(&Genome::random(kind, settings, 0), settings);
    let Some(body) = &mut draft.body else { return draft.finish() };
    let weight = |part: usize| if part == Part::Mouth.index() { 1.0 } else { 0.0 };
    body.weights = body.weights.map(|rule, _| rule.joins.map_or(0.0, |socket| weight(socket.part)));
    for (node, word) in
        [(0, "Grab"), (0, "If Prey Left"), (1, "Turn Left"), (2, "If Prey Right"), (3, "Turn Right")]
    {
        draft.set_node(node, word)?;
    }
    draft.finish()
}

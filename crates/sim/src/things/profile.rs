//! A Thing in words.

use bevy::prelude::*;

use super::{
    Action, Deed, Factor, Mind, Trait,
    factors::ONE,
    genome::Genome,
    lineage::{Link, name},
    stats::Live,
};
use crate::{
    Energy, Settings,
    cycle::FirstSeed,
    organism::{Profile, settings_of},
    quantities::Heading,
    world::{PhField, Place, gack::Terrain},
};

type Facts = Vec<(&'static str, String, &'static str)>;

pub(super) fn describe(world: &World, organism: Entity, profile: &mut Profile) {
    let parts = world.entity(organism).get_components::<(&Genome, &Live, &Mind, &Place, &Heading)>();
    let Ok((genome, live, mind, place, heading)) = parts else { return };
    let (identity, energy, seed) = (profile.identity, profile.vitals.health, FirstSeed::of(world));
    profile.name = name(seed, identity.id);
    profile.health_name = "Energy";
    profile.full_health = Energy::new(settings_of(world, organism).things.energy.max);
    profile.activity = activity(mind.deed, mind.succeeded).into();
    profile.show_brain(&genome.brain, matches!(mind.deed, Deed::Act(_)).then_some(mind.leaf));
    profile.section("Live stats", live_stats(live, energy));
    profile.section("Base stats", base_stats(genome));
    profile.section("Traits", traits(live));
    profile.section("Factors", factors(genome, mind));
    if world.resource::<Settings>().links.ph_harms_all {
        profile.ph_section(genome.niche, world.resource::<PhField>().at(place.cell()));
    }
    profile.section("Lineage", lineage(mind, seed, identity.generation));
    let (cell, ground) = (place.cell(), world.resource::<Terrain>().at(place.cell()));
    profile.section(
        "Surroundings",
        [
            ("Cell", format!("{cell}, facing {}", heading.name()), "East is +x and north is +y."),
            ("Ground", ground.name().into(), "Wet Gack slows, Dry Gack costs and Bad Gack mutates."),
        ],
    );
}

fn cells(millionths: u32) -> f64 {
    f64::from(millionths) / f64::from(ONE)
}

fn base_stats(&Genome { base, .. }: &Genome) -> Facts {
    vec![
        ("Speed", format!("{:.2}", cells(base.speed)), "Cells a cycle, before SpeedFactor."),
        (
            "Spawn threshold",
            format!("{:.0}", base.spawn_threshold.units()),
            "Its energy times SpawnFactor must be above this for it to spawn.",
        ),
        ("Lifespan", base.lifespan.to_string(), "Cycles of life, before LifeFactor."),
    ]
}

fn live_stats(live: &Live, energy: Energy) -> Facts {
    let appetite = if live.is_hungry(energy) { "hungry" } else { "sated" };
    let speed = cells(live.stride);
    vec![
        (
            "Diet",
            format!("{}, {appetite}", live.traits.diet().name()),
            "Grazers eat Stuff, hunters eat Things.",
        ),
        ("Speed", format!("{speed:.2}, wet {:.2}", speed / cells(live.wading)), "Cells a cycle."),
        (
            "Cost of a cell",
            format!("{:.1}, dry {:.1}", live.step_cost.units(), live.dry_step_cost.units()),
            "The energy that each step takes.",
        ),
        (
            "Cost of living",
            format!("{:.2}", (live.living_cost + live.thinking_cost).units()),
            "The energy that each cycle takes. High Factors and hunting raise it.",
        ),
        ("Hungry below", format!("{:.0}", live.hunger_limit.units()), "It grazes only below this energy."),
        (
            "Spawns above",
            live.spawning_energy().map_or("never".into(), |energy| format!("{energy:.0}")),
            "The energy that Fission and Fusion need.",
        ),
        ("Lifespan", live.lifespan.to_string(), "It dies at this age."),
    ]
}

fn traits(live: &Live) -> Facts {
    let fact = |&one: &Trait| {
        let (label, help) = match one {
            Trait::NoGack => ("NoGackTrait", "Without it, plain ground is an obstacle."),
            Trait::WetGack => ("WetGackTrait", "Without it, Wet Gack is an obstacle."),
            Trait::DryGack => ("DryGackTrait", "Without it, Dry Gack is an obstacle."),
            Trait::Thing => ("ThingTrait", "It eats the Thing directly ahead."),
            Trait::Stuff => ("StuffTrait", "It grazes when hungry."),
            Trait::Fission => ("FissionTrait", "It divides when it has the energy and is alone."),
            Trait::Fusion => {
                ("FusionTrait", "It fuses with a willing neighbour that has the same ThingTrait.")
            }
        };
        (label, if live.has(one) { "yes" } else { "no" }.into(), help)
    };
    Trait::ALL.iter().map(fact).collect()
}

fn factors(genome: &Genome, mind: &Mind) -> Facts {
    let fact = |&factor: &Factor| {
        let inborn = mind.inborn.as_ref().map(|inborn| format!(" (born {:.2})", inborn.get(factor)));
        let value = format!("{:.2}{}", genome.factors.get(factor), inborn.unwrap_or_default());
        (factor.name(), value, factor.help())
    };
    let jumbles = match mind.jumbles {
        0 => "never".into(),
        1 => "once".into(),
        times => format!("{times} times"),
    };
    let jumbles =
        ("Jumbled", jumbles, "Each cycle on Bad Gack shifts all its Factors. Its children inherit that.");
    Factor::ALL.iter().map(fact).chain([jumbles]).collect()
}

fn lineage(mind: &Mind, seed: u64, generation: u32) -> Facts {
    const BORN: &str = "Fission has one parent, and Fusion two.";
    let Some(birth) = mind.lineage.birth() else { return vec![("Born", "as a founder".into(), BORN)] };
    let how = if matches!(birth, Link::Fission(_)) { "by Fission" } else { "by Fusion" };
    vec![
        ("Born", how.into(), BORN),
        (
            "Line",
            mind.lineage.describe(seed, generation),
            "From its founder to its parents. A + marks a Fusion.",
        ),
    ]
}

fn activity(deed: Deed, succeeded: bool) -> &'static str {
    let [worked, failed] = match deed {
        Deed::Hatch => ["Newly born"; 2],
        Deed::Divide => ["Divided"; 2],
        Deed::Fuse => ["Fused with a neighbour"; 2],
        Deed::Act(Action::Graze) => ["Grazed", "Did not graze"],
        Deed::Act(Action::Hunt) => ["Ate its prey", "Caught nothing"],
        Deed::Act(Action::Move) => ["Moved ahead", "Was blocked"],
        Deed::Act(Action::Forage) => ["Headed for Stuff", "Was blocked, and spun"],
        Deed::Act(Action::Chase) => ["Headed for prey", "Was blocked, and spun"],
        Deed::Act(Action::Spin) => ["Spun"; 2],
        Deed::Act(Action::TurnLeft) => ["Turned left"; 2],
        Deed::Act(Action::TurnRight) => ["Turned right"; 2],
        Deed::Act(Action::Rest) => ["Rested"; 2],
    };
    if succeeded { worked } else { failed }
}

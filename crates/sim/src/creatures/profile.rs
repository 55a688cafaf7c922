//! A Creature in words.

use bevy::prelude::*;

use super::{Action, Creature, Gender, Grip, life::Mind};
use crate::{
    Cycle, Energy, Settings,
    cycle::Now,
    growth::Part,
    organism::{Profile, settings_of},
    world::{Grid, PhField},
};

pub(super) fn describe(world: &World, organism: Entity, profile: &mut Profile) {
    let (Some(it), Some(mind)) = (Creature::of(world, organism), world.get::<Mind>(organism)) else { return };
    let (traits, stats, life) = (it.genome.traits(), it.stats, &settings_of(world, organism).creatures.life);
    let out_of = |held: Energy, most: Energy| format!("{:.1} of {:.1}", held.units(), most.units());
    let yes_no = |yes: bool| String::from(if yes { "yes" } else { "no" });
    let pair = |[x, y]: [f32; 2], digits: usize| format!("({x:.digits$}, {y:.digits$})");
    let percent = |share: f32| format!("{:.0}%", share * 100.0);
    profile.full_health = stats.max_health;
    profile.activity = activity(&it, *mind, world.resource::<Now>().cycle).into();
    profile.show_brain(&it.genome.brain, mind.leaf);
    if it.newcomer {
        profile.name += " (newcomer)";
    }
    profile.section(
        "State",
        [
            ("Hunger", out_of(it.hunger, stats.storage), "Stored food. Below 0 it drains health."),
            (
                "Energy",
                out_of(it.energy, stats.max_energy),
                "Digested food, which pays for everything. At 0 it falls asleep.",
            ),
            (
                "Dead",
                yes_no(it.vitals.health <= Energy::ZERO),
                "It dies when its health runs out, and its body becomes food.",
            ),
            ("Asleep", yes_no(it.asleep), "A resting or exhausted Creature uses little."),
            ("Sprinting", yes_no(it.sprinting), "Only power legs can sprint."),
            (
                "Can reproduce",
                yes_no(it.can_reproduce),
                "It must be grown, well fed and over its last child.",
            ),
            (
                "Gender",
                String::from(if it.gender == Gender::Female { "female" } else { "male" }),
                "It breeds with the other gender.",
            ),
            ("Holding", holding(&it), "What its hands, claws and mouths are closed on."),
            ("Position", pair(it.position, 1), "Its centre of mass, in cells. East is +x and north is +y."),
            ("Direction", pair(it.direction, 2), "The way that its core faces."),
            ("Velocity", pair(it.velocity, 2), "In cells a cycle."),
        ],
    );
    profile.section(
        "Body",
        [
            ("Parts", it.plan.parts().len().to_string(), "Each adds to the cost of moving."),
            ("Total weight", format!("{:.1}", stats.weight), "The sum of its parts' weights."),
            (
                "Leg speed",
                format!("{:.2}, sprint {:.2}", stats.pace, stats.sprint_pace),
                "Its legs' thrust over its weight, in cells a cycle. It goes less far if they point different ways.",
            ),
            ("Energy use", format!("{:.3}", stats.upkeep.units()), "What its parts use in a day awake."),
            (
                "Healing",
                format!("{:.2}", stats.healing.units()),
                "The energy that its healers can turn into health in a day.",
            ),
            (
                "Weapons",
                stats.weapons.to_string(),
                "Spikes, claws and mouths. One that has more is a threat.",
            ),
        ],
    );
    profile.section(
        "Traits",
        [
            ("Lifespan", traits.lifespan(life).to_string(), "The age at which it dies."),
            ("Grown at", traits.maturity(life).to_string(), "The age from which it can breed."),
            (
                "Breeds when",
                percent(traits.breeding_fullness) + " full",
                "With less food stored it is hungry.",
            ),
            ("Born", percent(traits.endowment) + " full", "The stored food that its parents gave it."),
            (
                "Development seed",
                format!("{:016x}", it.genome.development_seed),
                "With the rule weights, it fixes the body.",
            ),
        ],
    );
    if let joints @ 1.. = it.plan.count(Part::Joint) {
        let stroke = it.genome.stroke;
        profile.section(
            "Stroke",
            [
                ("Joints", joints.to_string(), "Each swings all that grows beyond it."),
                ("Beat", format!("{:.0} cycles", stroke.period), "How long one stroke takes."),
                (
                    "Swing",
                    format!("±{:.0}°", stroke.amplitude.to_degrees()),
                    "How far each joint bends at full drive.",
                ),
                (
                    "Lag",
                    format!("{:.0}°", stroke.lag.to_degrees()),
                    "How far each joint trails the one before it, which makes a wave.",
                ),
                (
                    "Symmetrical",
                    yes_no(it.genome.symmetrical),
                    "Its left side mirrors its right, in shape and in stroke.",
                ),
            ],
        );
    }
    if world.resource::<Settings>().links.ph_harms_all {
        let cell = world
            .resource::<Grid>()
            .cell_at(it.parts().next().map_or(it.position, |core| core.position).into());
        profile.ph_section(it.genome.niche, world.resource::<PhField>().at(cell));
    }
}

fn holding(creature: &Creature) -> String {
    let mut held: Vec<String> = (creature.parts())
        .filter_map(|part| match part.grip? {
            Grip::Open => None,
            Grip::Food(_) => Some("food".into()),
            Grip::Creature(target) => Some(format!("Creature {}", target.creature)),
        })
        .collect();
    held.sort_unstable();
    held.dedup();
    if held.is_empty() { "nothing".into() } else { held.join(", ") }
}

fn activity(creature: &Creature, mind: Mind, now: Cycle) -> &'static str {
    let holds_prey = |kind| {
        creature.parts().any(|it| it.planned.part.is_a(kind) && matches!(it.grip, Some(Grip::Creature(_))))
    };
    match creature.action {
        _ if creature.identity.born == now => "Newly born",
        _ if mind == Mind::STARTLED && creature.wound.is_some_and(|(when, _)| when == now) => {
            "Was woken by an attack"
        }
        Action::Rest if creature.exhausted => "Slept, exhausted",
        Action::Rest => "Slept",
        _ if holds_prey(Part::Mouth) => "Bit a Creature",
        _ if holds_prey(Part::Claw) => "Clawed a Creature",
        _ if holds_prey(Part::Hand) => "Held a Creature",
        Action::Sprint if creature.sprinting => "Sprinted",
        Action::Forward | Action::Sprint if creature.plan.count(Part::Joint) > 0 => "Beat its joints",
        Action::Forward | Action::Sprint => "Went forward",
        Action::TurnLeft => "Turned left",
        Action::TurnRight => "Turned right",
        Action::Grab => "Went forward, ready to grab",
        Action::Release => "Went forward with open hands",
    }
}

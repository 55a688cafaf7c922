//! A Protozoan in words.

use bevy::prelude::*;

use super::{Action, Deed, Mind, genome::Genome, rules};
use crate::{
    organism::Profile,
    quantities::Heading,
    world::{PhField, Place},
};

pub(super) fn describe(world: &World, organism: Entity, profile: &mut Profile) {
    let parts = world.entity(organism).get_components::<(&Genome, &Mind, &Place, &Heading)>();
    let Ok((genome, mind, place, heading)) = parts else { return };
    let (traits, ph) = (&genome.traits, world.resource::<PhField>().at(place.cell()));
    let comfort = if rules::is_healthy(traits, ph) { "healthy" } else { "harmful" };
    profile.activity = activity(mind.deed, mind.succeeded).into();
    profile.show_brain(&genome.brain, matches!(mind.deed, Deed::Act(_)).then_some(mind.leaf));
    let colour = traits.colour;
    profile.section(
        "Traits",
        [
            ("Max size", format!("{:.1}", traits.max_size), "It grows no larger than this."),
            ("Spawn health", format!("{:.1}", traits.spawn_health), "The health that it gives each child."),
            (
                "Min health to spawn",
                format!("{:.1}", traits.min_health_to_spawn),
                "It has no child below this health.",
            ),
            (
                "Min cycles between spawns",
                traits.min_cycles_between_spawns.to_string(),
                "It waits this long after trying for a child.",
            ),
            ("Ideal pH", format!("{:.2}", traits.ideal_ph), "The middle of the pH range that it can bear."),
            (
                "pH tolerance",
                format!("±{:.2}", traits.ph_tolerance),
                "Further than this from its ideal, pH harms it and stops chemosynthesis.",
            ),
            (
                "pH effect",
                format!("{:+.4}", traits.ph_effect),
                "As it grows, it makes its cell more alkaline (+) or more acid (−).",
            ),
            (
                "Tree mutation chance",
                format!("{:.0}%", traits.tree_mutation_chance * 100.0),
                "The chance that a child's tree differs from its own.",
            ),
            (
                "Colour",
                format!("{:.0}°, {:.2}, {:.2}", colour.hue, colour.saturation, colour.lightness),
                "Hue, saturation and lightness. Relatives look alike.",
            ),
        ],
    );
    profile.section(
        "Surroundings",
        [
            ("Cell", format!("{}, facing {}", place.cell(), heading.name()), "East is +x and north is +y."),
            (
                "pH here",
                format!("{:.2}, {comfort}", ph.value()),
                "Green water is acid, and pink water is alkaline.",
            ),
        ],
    );
}

fn activity(deed: Deed, succeeded: bool) -> &'static str {
    let [worked, failed] = match deed {
        Deed::Hatch => ["Newly born"; 2],
        Deed::Spawn => ["Had a child", "Found no room for a child"],
        Deed::Act(Action::Chemosynthesis) => ["Fed on minerals in the water", "Could not feed at this pH"],
        Deed::Act(Action::Eat) => ["Ate", "Found nothing to eat"],
        Deed::Act(Action::Move) => ["Moved ahead", "Was blocked"],
        Deed::Act(Action::TurnLeft) => ["Turned left"; 2],
        Deed::Act(Action::TurnRight) => ["Turned right"; 2],
        Deed::Act(Action::Attack) => ["Attacked its neighbour", "Attacked nobody"],
        Deed::Act(Action::Feed) => ["Fed its neighbour", "Fed nobody"],
    };
    if succeeded { worked } else { failed }
}

//! Each Protozoan reads the world and writes its own request.

use bevy::prelude::*;

use super::{Action, Deed, Genome, KIND, Mind, brain::Senses, rules};
use crate::{
    Ledger, LinkSettings, Settings,
    cycle::Now,
    organism::{Census, Identity, Vitals},
    threads::Parallel,
    world::{Cell, Contents, Grid, Heading, PhField, Place},
};

pub(super) fn decide(
    mut protozoa: Query<(&Identity, &Vitals, &Genome, &Place, &Heading, &mut Mind)>,
    (grid, ph, census, ledger): (Res<Grid>, Res<PhField>, Res<Census>, Res<Ledger>),
    (settings, now, parallel): (Res<Settings>, Res<Now>, Res<Parallel>),
) {
    let (grid, ph, now, living) = (&*grid, &*ph, *now, census.living(KIND));
    let under_cap = living < u64::from(settings.protozoa.max_population);
    let (rates, links, crowds) = (&ledger.rates, &settings.links, settings.protozoa.energy.crowding > 0.0);
    parallel.for_each(&mut protozoa, living, |(identity, &vitals, genome, place, &heading, mut mind)| {
        let (traits, cell, mind) = (&genome.traits, place.cell(), mind.bypass_change_detection());
        let cycles_since_spawn = mind.cycles_since_spawn.saturating_add(1);
        *mind = if under_cap & rules::is_ready_to_spawn(traits, vitals.health, cycles_since_spawn)
            && (!links.no_free_energy || vitals.health >= rules::spawn_cost(traits, true))
        {
            Mind { deed: Deed::Spawn, target: cradle(grid, cell, heading), ..default() }
        } else {
            let ahead = grid.step(cell, heading);
            let senses = Senses { grid, ph, rates, now, identity, vitals, traits, cell, heading, ahead };
            let (action, leaf) = senses.consult(&genome.tree);
            let target = works_on(action, grid.contents(ahead), links).then_some(ahead);
            let neighbours =
                if crowds && action == Action::Chemosynthesis { neighbours(grid, cell) } else { 0 };
            Mind { cycles_since_spawn, deed: Deed::Act(action), leaf, target, succeeded: false, neighbours }
        };
    });
}

/// The first empty neighbour found by turning left.
fn cradle(grid: &Grid, cell: Cell, heading: Heading) -> Option<Cell> {
    (1..=4).map(|turns| grid.step(cell, heading.turned(-2 * turns))).find(|&next| grid.is_empty(next))
}

fn neighbours(grid: &Grid, cell: Cell) -> u8 {
    grid.neighbours(cell)
        .into_iter()
        .map(|contents| u8::from(matches!(contents, Contents::Organism(KIND))))
        .sum()
}

/// Whether `action` has a chance of working on the cell ahead.
fn works_on(action: Action, ahead: Contents, links: &LinkSettings) -> bool {
    let own_kind = matches!(ahead, Contents::Organism(KIND));
    let victim = own_kind | (links.protozoa_attack_all & matches!(ahead, Contents::Organism(_)));
    ((action == Action::Move) & matches!(ahead, Contents::Empty))
        | ((action == Action::Eat) & matches!(ahead, Contents::Food))
        | ((action == Action::Attack) & victim)
        | ((action == Action::Feed) & own_kind)
}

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
    let (rates, links, crowding) = (&ledger.rates, &settings.links, settings.protozoa.energy.crowding);
    parallel.for_each(&mut protozoa, living, |(identity, &vitals, genome, place, &heading, mut mind)| {
        let (traits, cell) = (&genome.traits, place.cell());
        let cycles_since_spawn = mind.cycles_since_spawn.saturating_add(1);
        let ready = rules::is_ready_to_spawn(traits, vitals.health, cycles_since_spawn)
            && (!links.no_free_energy || vitals.health >= rules::spawn_cost(traits, true));
        *mind = if under_cap && ready {
            Mind { deed: Deed::Spawn, target: cradle(grid, cell, heading), ..default() }
        } else {
            let senses = Senses { grid, ph, rates, now, identity, vitals, traits, cell, heading };
            let mut whim = None;
            let (action, leaf) = genome.tree.decide(|condition| senses.is_true(condition, &mut whim));
            let target = aim(action, grid, cell, heading, links);
            let crowded = crowding > 0.0 && action == Action::Chemosynthesis;
            let neighbours = if crowded { neighbours(grid, cell) } else { 0 };
            Mind { cycles_since_spawn, deed: Deed::Act(action), leaf, target, succeeded: false, neighbours }
        };
    });
}

/// The first empty neighbour found by turning left.
fn cradle(grid: &Grid, cell: Cell, heading: Heading) -> Option<Cell> {
    (1..=4).map(|turns| grid.step(cell, heading.turned(-2 * turns))).find(|&next| grid.is_empty(next))
}

fn neighbours(grid: &Grid, cell: Cell) -> u8 {
    let around = Heading::ALL.into_iter().map(|heading| grid.contents(grid.step(cell, heading)));
    around.filter(|&contents| contents == Contents::Organism(KIND)).count() as u8
}

/// The cell ahead, if it holds what `action` works on.
fn aim(action: Action, grid: &Grid, cell: Cell, heading: Heading, links: &LinkSettings) -> Option<Cell> {
    let needed = match action {
        Action::Attack if links.protozoa_attack_all => {
            return Some(grid.step(cell, heading)).filter(|&ahead| grid.organism(ahead).is_some());
        }
        Action::Move => Contents::Empty,
        Action::Eat => Contents::Food,
        Action::Attack | Action::Feed => Contents::Organism(KIND),
        Action::Chemosynthesis | Action::TurnLeft | Action::TurnRight => return None,
    };
    Some(grid.step(cell, heading)).filter(|&ahead| grid.contents(ahead) == needed)
}

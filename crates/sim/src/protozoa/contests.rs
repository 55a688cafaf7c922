//! What Protozoa ask of each other, and of the same cells.

use bevy::prelude::*;

use super::{Action, Deed, Inbox, KIND, Mind, rules};
use crate::{
    Ledger, OrganismId, Settings,
    cycle::Now,
    organism::{Census, Identity, Injuries, Vitals},
    world::{Cell, Claims, Contents, Grid},
};

/// Who may move into, or have a child on, each cell that was asked for.
#[derive(Resource, Default)]
pub(super) struct Contests(pub(super) Claims);

/// Settles all that organisms do to each other at once, so that no turn order can favour anyone.
pub(super) fn gather_requests(
    protozoa: Query<(&Identity, &Vitals, &Mind)>,
    mut inboxes: Query<&mut Inbox>,
    (mut contests, mut injuries, ledger): (ResMut<Contests>, ResMut<Injuries>, Res<Ledger>),
    (grid, census, settings, now): (Res<Grid>, Res<Census>, Res<Settings>, Res<Now>),
    mut parents: Local<Vec<(Cell, OrganismId)>>,
) {
    let (claims, energy) = (&mut contests.0, &settings.protozoa.energy);
    claims.clear();
    parents.clear();
    for (identity, vitals, mind) in &protozoa {
        let Some(target) = mind.target else { continue };
        let touches = matches!(mind.deed, Deed::Act(Action::Attack | Action::Feed));
        let neighbour = touches.then(|| grid.entity(target, Contents::Organism(KIND))).flatten();
        match (mind.deed, neighbour.and_then(|entity| inboxes.get_mut(entity).ok())) {
            (Deed::Act(Action::Attack), Some(mut inbox)) => {
                inbox.wounds += vitals.size.times(energy.attack_damage)
            }
            (Deed::Act(Action::Attack), None) => {
                if let (Contents::Organism(kind), Some(victim)) =
                    (grid.contents(target), grid.organism_entity(target))
                {
                    let wound = vitals.size.times(energy.attack_damage);
                    injuries.inflict(victim, ledger.rates.convert(wound, KIND.account(), kind.account()));
                }
            }
            (Deed::Act(Action::Feed), Some(mut inbox)) => {
                inbox.gifts += rules::gift(*vitals, energy, settings.links.no_free_energy);
            }
            (Deed::Act(Action::Move), _) => claims.stake(target, identity.id, *now),
            (Deed::Spawn, _) => {
                claims.stake(target, identity.id, *now);
                parents.push((target, identity.id));
            }
            _ => {}
        }
    }

    // The last places under the cap go by lot too.
    let room = u64::from(settings.protozoa.max_population).saturating_sub(census.living(KIND)) as usize;
    if parents.len() > room {
        parents.retain(|&(cell, id)| claims.won(cell, id));
        parents.sort_by_cached_key(|&(_, id)| Claims::priority(*now, id));
        parents.iter().skip(room).for_each(|&(cell, _)| claims.cancel(cell));
    }
}

//! What Protozoa do to their neighbours.

use bevy::prelude::*;

use super::{Action, Deed, Inbox, KIND, Mind, rules};
use crate::{
    Ledger, Settings,
    organism::{Attack, Attacks, Identity, Vitals},
    world::{Contents, Grid, Place},
};

/// Aims all attacks and gifts at once, from the world as the cycle found it.
pub(super) fn gather_requests(
    protozoa: Query<(&Identity, &Vitals, &Place, &Mind)>,
    mut inboxes: Query<&mut Inbox>,
    mut attacks: ResMut<Attacks>,
    (grid, ledger, settings): (Res<Grid>, Res<Ledger>, Res<Settings>),
) {
    let energy = &settings.protozoa.energy;
    for (identity, vitals, place, mind) in &protozoa {
        let (Deed::Act(action @ (Action::Attack | Action::Feed)), Some(target)) = (mind.deed, mind.target)
        else {
            continue;
        };
        let (Contents::Organism(kind), Some(other)) = (grid.contents(target), grid.organism_entity(target))
        else {
            continue;
        };
        let force = vitals.size.times(energy.attack_damage);
        match (action, inboxes.get_mut(other)) {
            (Action::Attack, Ok(mut inbox)) => inbox.wounds += force,
            (Action::Attack, Err(_)) => {
                let force = ledger.rates.convert(force, KIND.account(), kind.account());
                attacks.aim(other, Attack { attacker: identity.id, from: place.cell(), force });
            }
            (_, Ok(mut inbox)) => inbox.gifts += rules::gift(*vitals, energy, settings.links.no_free_energy),
            (_, Err(_)) => {}
        }
    }
}

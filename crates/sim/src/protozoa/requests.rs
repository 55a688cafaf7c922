//! What Protozoa do to their neighbours.

use bevy::prelude::*;

use super::{Action, Deed, Inbox, Mind, rules};
use crate::{
    Energy, Ledger,
    identity::{Identity, Vitals},
    organism::{Attack, Attacks},
    settings::Roster,
    world::{Grid, Place},
};

/// Aims all attacks and gifts at once, from the world as the cycle found it.
pub(super) fn gather_requests(
    protozoa: Query<(&Identity, &Vitals, &Place, &Mind)>,
    mut inboxes: Query<&mut Inbox>,
    mut attacks: ResMut<Attacks>,
    (grid, ledger, roster): (Res<Grid>, Res<Ledger>, Res<Roster>),
) {
    for (identity, vitals, place, mind) in &protozoa {
        let (Deed::Act(action @ (Action::Attack | Action::Feed)), Some(target)) = (mind.deed, mind.target)
        else {
            continue;
        };
        let Some((occupant, other)) = grid.organism(target).zip(grid.organism_entity(target)) else {
            continue;
        };
        let (settings, energy) = (&roster[identity], &roster[identity].protozoa.energy);
        let force =
            ledger.rates.convert(vitals.size.times(energy.attack_damage), identity.species, occupant.species);
        match (action, inboxes.get_mut(other)) {
            (Action::Attack, Ok(mut inbox)) => inbox.wounds += force.min(Energy::LIMIT),
            (Action::Attack, Err(_)) => {
                attacks.aim(other, Attack { attacker: identity.id, from: place.cell(), force })
            }
            (_, Ok(mut inbox)) => inbox.gifts += rules::gift(*vitals, energy, settings.links.no_free_energy),
            (_, Err(_)) => {}
        }
    }
}

//! Who gets a cell that several want.

use bevy::platform::collections::{HashMap, hash_map::Entry};

use super::Cell;
use crate::{OrganismId, cycle::Now, dice::Purpose};

const PRIORITY: Purpose = Purpose::named("claims.priority");

/// The best claim on each cell. The map is only ever looked up, so its order does not matter.
#[derive(Default)]
pub(crate) struct Claims(HashMap<Cell, OrganismId>);

impl Claims {
    /// Drawn afresh each cycle, so that it favours neither age nor direction. The lowest wins.
    pub(crate) fn priority(now: Now, id: OrganismId) -> (u64, OrganismId) {
        (now.dice(id, PRIORITY).bits(), id)
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// The winner is the same in whatever order claims are staked.
    pub(crate) fn stake(&mut self, cell: Cell, id: OrganismId, now: Now) {
        match self.0.entry(cell) {
            Entry::Vacant(unclaimed) => {
                unclaimed.insert(id);
            }
            Entry::Occupied(mut holder) => {
                if Self::priority(now, id) < Self::priority(now, *holder.get()) {
                    holder.insert(id);
                }
            }
        }
    }

    pub(crate) fn won(&self, cell: Cell, id: OrganismId) -> bool {
        self.0.get(&cell) == Some(&id)
    }

    /// Leaves `cell` to nobody.
    pub(crate) fn cancel(&mut self, cell: Cell) {
        self.0.remove(&cell);
    }
}

//! The panels that only Creatures have.

use bevy_egui::egui::{Context, Ui};
use tidepool_sim::{OrganismId, Simulation};

#[derive(Default)]
pub(crate) struct CreaturePanels {}

impl CreaturePanels {
    /// Buttons in the header, laid out from right to left.
    pub(crate) fn buttons(&mut self, _ui: &mut Ui, _world: &Simulation) {}

    /// Its part of the inspector, for any living organism that is selected.
    pub(crate) fn inspector(&mut self, _ui: &mut Ui, _world: &Simulation, _selected: OrganismId) {}

    /// Floating windows.
    pub(crate) fn windows(
        &mut self,
        _context: &Context,
        _world: &Simulation,
        _selected: &mut Option<OrganismId>,
    ) {
    }
}

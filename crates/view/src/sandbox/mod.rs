//! The player's hand in the world: brushes, undo, and the timelines that edits lead to.

mod branches;
mod marks;
mod palette;
mod stroke;
mod tool;

use egui::{Context, Key, Modifiers, Popup, Ui};
use tidepool_art::Palette;
use tidepool_sim::{Cycle, genome::Genome};

use crate::{
    scene::Surface,
    stage::Stage,
    timeline::Mark,
    undo::{self, Step},
};
use branches::Branches;
use marks::Marks;
use stroke::Stroke;
use tool::{Kit, Tool};

#[derive(Default)]
pub(crate) struct Sandbox {
    /// The palette is unfolded.
    open: bool,
    kit: Kit,
    stroke: Option<Stroke>,
    branches: Branches,
    marks: Marks,
    /// The player's revision in the last frame.
    revision: u64,
    /// The brushes of a puzzle, by the names in its file.
    allowed: Option<Vec<&'static str>>,
    /// A stroke of Place that has yet to show: how many had been founded before it, and its last cycle.
    placing: Option<(u64, Cycle)>,
}

impl Sandbox {
    /// Puts `genome` on the brush that places organisms, as a `species`, and that brush in the player's hand.
    pub(crate) fn hold(&mut self, name: &str, genome: Genome, species: String) {
        self.kit.species = Some(species);
        (self.open, self.kit.tool, self.kit.held) = (true, Some(Tool::Place), Some((name.into(), genome)));
    }

    /// Offers only these brushes, or with nothing all. They unfold when they change.
    pub(crate) fn allow(&mut self, brushes: Option<Vec<&'static str>>) {
        self.open |= brushes.is_some() && brushes != self.allowed;
        self.allowed = brushes;
    }

    /// The primary button paints, and neither selects nor pans.
    pub(crate) fn has_tool_in_hand(&self) -> bool {
        self.open && self.kit.tool.is_some()
    }

    /// Gets ready for another world. The brushes stay as they are set.
    pub(crate) fn start_over(&mut self) {
        *self = Self { open: self.open, kit: std::mem::take(&mut self.kit), ..Self::default() };
    }

    /// Starts a frame. Says whether the run has been changed since the last.
    pub(crate) fn attend(&mut self, context: &Context, stage: &mut Stage) -> bool {
        self.obey_keys(context, stage);
        if !stage.playback.pace.is_playing() {
            stage.player.show_edits();
            if self.has_tool_in_hand() && !context.input(|input| input.pointer.any_down()) {
                stage.player.expect_edits();
            }
        }
        let world = stage.player.world();
        let has_shown = |&mut (_, cycle): &mut (u64, Cycle)| {
            self.stroke.is_none() && (world.cycle() != cycle || !stage.playback.is_playing())
        };
        if self.placing.take_if(has_shown).is_some_and(|(before, _)| world.totals().founders == before) {
            stage.notes.add(
                "nobody was placed, as there is no room there; try open ground, or a larger brush".into(),
            );
        }
        std::mem::replace(&mut self.revision, stage.player.revision()) != self.revision
    }

    fn obey_keys(&mut self, context: &Context, stage: &mut Stage) {
        let covered =
            context.memory(|memory| memory.top_modal_layer().is_some()) || Popup::is_any_open(context);
        if covered || context.text_edit_focused() {
            return;
        }
        let pressed = |modifiers, key| context.input_mut(|input| input.consume_key(modifiers, key));
        let step = undo::in_the_world(context);
        if step == Some(Step::Redo) {
            stage.player.redo();
        } else if step == Some(Step::Undo) {
            self.stroke = None;
            stage.undo();
        } else if pressed(Modifiers::NONE, Key::B) {
            self.open ^= true;
        } else if self.has_tool_in_hand() && pressed(Modifiers::NONE, Key::Escape) {
            self.kit.tool = None;
        }
        for (key, step) in [(Key::OpenBracket, -1), (Key::CloseBracket, 1)] {
            let presses = context.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
            (0..presses).for_each(|_| self.kit.resize(step));
        }
    }

    /// Its entries in the Sandbox menu.
    pub(crate) fn menu(&mut self, ui: &mut Ui) {
        self.show_switch(ui);
        ui.toggle_value(&mut self.branches.open, "Timelines")
            .on_hover_text("Name, save and compare branches");
    }

    /// Paints with the tool in hand, and shows the palette over the corner of `surface`.
    pub(crate) fn canvas(&mut self, surface: &Surface, stage: &mut Stage, palette: Palette) {
        let (revision, founded) = (stage.player.revision(), stage.player.world().totals().founders);
        match self.kit.tool.filter(|_| self.open) {
            Some(tool) => stroke::work(&mut self.stroke, (&self.kit, tool), surface, stage, palette),
            None => self.stroke = None,
        }
        if self.kit.tool == Some(Tool::Place) && stage.player.revision() != revision {
            self.placing = Some((self.placing.map_or(founded, |it| it.0), stage.player.world().cycle()));
        }
        self.show_palette(surface, stage, palette);
    }

    /// A row of the timelines.
    pub(crate) fn strip(&mut self, ui: &mut Ui, stage: &mut Stage, palette: Palette) {
        // If it came with the first edit, it would shift the world under the brush.
        if self.open || stage.player.timelines().len() > 1 || stage.player.is_unsaved() {
            self.branches.strip(ui, stage, palette);
        }
    }

    /// One for each cycle with edits.
    pub(crate) fn marks(&mut self, context: &Context, stage: &Stage) -> Vec<Mark> {
        self.marks.of(stage.player, crate::theme::of(context).strong)
    }

    /// Ends a frame.
    pub(crate) fn windows(&mut self, context: &Context, stage: &mut Stage, palette: Palette) {
        self.branches.window(context, stage, palette);
        if self.revision != stage.player.revision() {
            context.request_repaint();
        }
    }
}

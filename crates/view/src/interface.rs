//! Lays out one frame: panels at the edges, and the world in what they leave.

use std::{sync::Arc, time::Duration};

use egui::{CentralPanel, Context, LayerId, Panel, Ui, UiBuilder};
use tidepool_replay::Player;

use crate::{
    Host,
    creatures::CreaturePanels,
    debug::Meters,
    exports::Exports,
    graphs::Graphs,
    header, inspector, keys,
    notes::Notes,
    panels::{Panels, Side},
    playback::Playback,
    requests::Requests,
    scene::{Scene, Surface},
    status::Status,
    theme,
    timeline::{Mark, Timeline},
    transport,
};

/// The run, as one frame sees it.
pub(crate) struct Stage<'a> {
    pub(crate) player: &'a mut Player,
    pub(crate) playback: &'a mut Playback,
    pub(crate) notes: &'a mut Notes,
    #[allow(dead_code)]
    pub(crate) requests: &'a mut Requests,
    pub(crate) host: &'a Arc<dyn Host>,
    /// The time since the game began.
    pub(crate) now: Duration,
    pub(crate) debug: bool,
}

/// What the panels remember from frame to frame.
#[derive(Default)]
pub(crate) struct Interface {
    themed: bool,
    panels: Panels,
    scene: Scene,
    graphs: Graphs,
    timeline: Timeline,
    creatures: CreaturePanels,
    exports: Exports,
    meters: Meters,
    status: Option<Status>,
}

impl Interface {
    pub(crate) fn draw(&mut self, context: &Context, mut stage: Stage) {
        let stage = &mut stage;
        if !std::mem::replace(&mut self.themed, true) {
            theme::apply(context);
        }
        keys::obey(context, stage.player, stage.playback, &mut self.scene, &mut self.panels);
        self.meters.update(stage.now, stage.playback.played.0, stage.player.world(), &**stage.host);
        self.panels.fit(context.viewport_rect().width(), stage.playback.selected);

        let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
        let ui = &mut Ui::new(context.clone(), "window".into(), whole);
        Panel::top("header").frame(theme::bar(context)).show(ui, |ui| self.header(ui, stage));
        Panel::bottom("scrubber").frame(theme::bar(context)).show(ui, |ui| self.scrubber(ui, stage));
        if let Some(panel) = self.panels.place(Side::Inspector, ui) {
            panel.show(ui, |ui| {
                inspector::show(ui, stage.player.world(), stage.playback, &mut self.creatures);
            });
        }
        if let Some(panel) = self.panels.place(Side::Graphs, ui) {
            panel.show(ui, |ui| {
                if let Some(target) = self.graphs.show(ui, stage.player) {
                    stage.playback.go_to(stage.player, target);
                }
            });
        }
        let surface = CentralPanel::no_frame().show(ui, |ui| self.canvas(ui, stage)).inner;
        self.windows(context, stage);
        stage.notes.show(context, surface.response.rect);

        if stage.debug {
            self.meters.show(context, surface.response.rect);
            let Self { status, scene, timeline, .. } = self;
            if let Some(changed) =
                Status::if_changed(status.as_ref(), stage.player, stage.playback, scene, timeline)
            {
                stage.host.status(status.insert(changed));
            }
        }
    }

    /// Forgets what it has worked out from the run, whose past has changed. The camera stays.
    pub(crate) fn forget_the_past(&mut self) {
        self.scene.forget_the_past();
        (self.graphs, self.status) = Default::default();
    }

    /// Gets ready for another world. What the user prefers stays.
    pub(crate) fn start_over(&mut self) {
        self.forget_the_past();
        (self.scene, self.creatures, self.meters) = Default::default();
    }

    fn header(&mut self, ui: &mut Ui, stage: &mut Stage) {
        ui.horizontal(|ui| {
            header::name(ui);
            header::right_to_left(ui, |ui| {
                header::buttons(ui, |ui| self.header_buttons(ui, stage));
                header::census(ui, stage.player.world());
            });
        });
    }

    /// From right to left, or down a menu in a narrow window.
    fn header_buttons(&mut self, ui: &mut Ui, stage: &mut Stage) {
        self.panels.buttons(ui);
        self.exports.menu(ui, stage.player, stage.playback.selected);
        ui.menu_button("Explore", |ui| self.explore_menu(ui, stage));
    }

    /// A switch for each window that explains the world.
    fn explore_menu(&mut self, ui: &mut Ui, stage: &mut Stage) {
        self.creatures.buttons(ui, stage.player.world());
    }

    fn scrubber(&mut self, ui: &mut Ui, stage: &mut Stage) {
        transport::show(ui, stage.player, stage.playback, self.meters.cycles_per_second());
        let marks: Vec<Mark> = Vec::new();
        self.timeline.show(ui, stage.player, stage.playback, &marks);
    }

    fn canvas(&mut self, ui: &mut Ui, stage: &mut Stage) -> Surface {
        let tool_in_hand = false;
        self.scene.show(ui, stage.player.world(), stage.playback, tool_in_hand)
    }

    fn windows(&mut self, context: &Context, stage: &mut Stage) {
        self.creatures.windows(context, stage.player.world(), &mut stage.playback.selected);
        self.exports.attend(stage.host, stage.player, stage.notes);
    }
}

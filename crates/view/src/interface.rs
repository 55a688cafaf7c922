//! Lays out one frame: panels at the edges, and the world in what they leave.

use std::{sync::Arc, time::Duration};

use egui::{CentralPanel, Context, LayerId, Panel, Ui, UiBuilder};
use tidepool_replay::Player;

use crate::{
    Host, creatures::CreaturePanels, debug::Meters, exports::Exports, graphs::Graphs, header, inspector,
    keys, notes::Notes, playback::Playback, scene::Scene, status::Status, theme, timeline::Timeline,
    transport,
};

/// The run, as one frame sees it.
pub(crate) struct Stage<'a> {
    pub(crate) player: &'a mut Player,
    pub(crate) playback: &'a mut Playback,
    pub(crate) notes: &'a mut Notes,
    pub(crate) host: &'a Arc<dyn Host>,
    /// The time since the game began.
    pub(crate) now: Duration,
    pub(crate) debug: bool,
}

/// What the panels remember from frame to frame.
#[derive(Default)]
pub(crate) struct Interface {
    themed: bool,
    scene: Scene,
    graphs: Graphs,
    timeline: Timeline,
    creatures: CreaturePanels,
    exports: Exports,
    meters: Meters,
    status: Option<Status>,
}

impl Interface {
    pub(crate) fn draw(&mut self, context: &Context, stage: Stage) {
        let Stage { player, playback, notes, host, now, debug } = stage;
        let Self { themed, scene, graphs, timeline, creatures, exports, meters, status } = self;
        if !std::mem::replace(themed, true) {
            theme::apply(context);
        }
        keys::obey(context, player, playback, scene, graphs);
        meters.update(now, playback.played.0, player.world());

        let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
        let ui = &mut Ui::new(context.clone(), "window".into(), whole);
        Panel::top("header").frame(theme::bar()).show(ui, |ui| {
            header::show(ui, player.world(), scene, graphs, |ui| {
                exports.menu(ui, player, playback.selected);
                creatures.buttons(ui, player.world());
            });
        });
        Panel::bottom("scrubber").frame(theme::bar()).show(ui, |ui| {
            transport::show(ui, player, playback, meters.cycles_per_second());
            timeline.show(ui, player, playback);
        });
        Panel::left("inspector").frame(theme::side()).default_size(280.0).size_range(220.0..=520.0).show(
            ui,
            |ui| {
                inspector::show(ui, player.world(), playback, creatures);
            },
        );
        if graphs.open {
            Panel::right("graphs").frame(theme::side()).default_size(290.0).size_range(220.0..=640.0).show(
                ui,
                |ui| {
                    if let Some(target) = graphs.show(ui, player) {
                        playback.go_to(player, target);
                    }
                },
            );
        }
        let canvas =
            CentralPanel::no_frame().show(ui, |ui| scene.show(ui, player.world(), playback)).response.rect;
        creatures.windows(context, player.world(), &mut playback.selected);
        exports.attend(host, player, notes);
        notes.show(context, canvas);

        if debug {
            meters.show(context, canvas);
            if let Some(changed) = Status::if_changed(status.as_ref(), player, playback, scene, timeline) {
                host.status(status.insert(changed));
            }
        }
    }
}

//! Lays out one frame: panels at the edges, and the world in what they leave.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiInput, EguiPreUpdateSet, EguiPrimaryContextPass,
    egui::{CentralPanel, Event, LayerId, Modifiers, Panel, Ui, UiBuilder},
};

use crate::{
    Viewer, creatures::CreaturePanels, debug::Meters, exports::Exports, graphs::Graphs, header, inspector,
    keys, notes::Notes, playback::Playback, scene::Scene, status::Status, theme, timeline::Timeline,
    transport,
};

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, spawn_camera)
        .add_systems(
            PreUpdate,
            drop_stale_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(EguiPrimaryContextPass, draw);
}

/// It draws nothing itself, but egui draws through it.
fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
}

/// bevy_egui reports the modifier keys in every frame. To egui any event is a reason to draw
/// another, so a paused window would never rest.
fn drop_stale_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<Modifiers>) {
    input.events.retain(|event| match event {
        Event::ModifiersChanged(held) => std::mem::replace(&mut *known, *held) != *held,
        _ => true,
    });
}

/// What the panels remember from frame to frame.
#[derive(Default)]
struct Interface {
    themed: bool,
    scene: Scene,
    graphs: Graphs,
    timeline: Timeline,
    creatures: CreaturePanels,
    exports: Exports,
    meters: Meters,
    status: Option<Status>,
}

fn draw(
    mut contexts: EguiContexts,
    viewer: Res<Viewer>,
    mut playback: ResMut<Playback>,
    mut notes: ResMut<Notes>,
    time: Res<Time<Real>>,
    mut interface: Local<Interface>,
) -> Result {
    let context = contexts.ctx_mut()?.clone();
    let Interface { themed, scene, graphs, timeline, creatures, exports, meters, status } = &mut *interface;
    if !std::mem::replace(themed, true) {
        theme::apply(&context);
    }
    let (player, playback) = (&mut *viewer.player(), &mut *playback);
    keys::obey(&context, player, playback, scene, graphs);
    meters.update(time.elapsed(), playback.played.0, player.world());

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
    creatures.windows(&context, player.world(), &mut playback.selected);
    exports.attend(&viewer.host, player, &mut notes);
    notes.show(&context, canvas);

    if viewer.debug {
        meters.show(&context, canvas);
        if let Some(changed) = Status::if_changed(status.as_ref(), player, playback, scene, timeline) {
            viewer.host.status(status.insert(changed));
        }
    }
    Ok(())
}

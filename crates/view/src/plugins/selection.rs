//! Picks an organism by a click, and rings it in the world.

use bevy::prelude::{App, IntoScheduleConfigs, Local, MessageReader, Res, ResMut};
use egui::{Color32, Stroke};
use tidepool_art::whereabouts;

use crate::{
    Playback, Selection, Session,
    frame::{Egui, Frame, FrameSet, NewRun},
    input::Command,
    look::Look,
    panels,
    pointing::{self, Hover},
    scene::{Scene, Surface},
    theme, widgets,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Selection>().add_systems(
        Frame,
        (
            obey.in_set(FrameSet::Commands),
            pick.in_set(FrameSet::Selection),
            ring.in_set(FrameSet::Drawing),
            start_over.in_set(FrameSet::NewRun),
        ),
    );
}

fn obey(mut selection: ResMut<Selection>, egui: Res<Egui>, mut commands: MessageReader<Command>) {
    // Esc closes what is on top first.
    let is_covered = egui::Popup::is_any_open(&egui) || widgets::top_window(&egui).is_some();
    if commands.read().filter(|&&it| it == Command::Deselect).count() > 0 && !is_covered {
        selection.id = None;
    }
}

fn pick(mut selection: ResMut<Selection>, mut scene: ResMut<Scene>, mut session: ResMut<Session>) {
    let Some(Surface { response, camera, has_a_tool: false, .. }) = scene.surface() else { return };
    let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) else { return };
    // The second click of two keeps what the first found, which may have moved on.
    if widgets::double_clicked(&response) && selection.id.is_some() {
        return scene.go_close_to(selection.id);
    }
    selection.id = pointing::pick(session.game().player().world(), &camera, point);
    // There the inspector takes half of the canvas, and might cover it.
    if panels::is_narrow(&response.ctx) {
        scene.keep_following();
    }
    response.ctx.request_repaint();
}

fn ring(
    scene: Res<Scene>,
    mut session: ResMut<Session>,
    playback: Res<Playback>,
    look: Res<Look>,
    mut hover: Local<Hover>,
) {
    let Some(Surface { response, painter, camera, has_a_tool }) = scene.surface() else { return };
    let ring = |(place, radius): ([f32; 2], f32), strokes: &[Stroke]| {
        let radius = (radius * camera.scale + 5.0).max(9.0);
        camera.each_sight_of(place, radius / camera.scale, |centre| {
            strokes.iter().for_each(|&stroke| _ = painter.circle_stroke(centre, radius, stroke));
        });
    };
    let world = session.game().player().world();
    let hovered = (!has_a_tool).then(|| hover.show(&response, world, &camera, look.style)).flatten();
    if let Some(it) = hovered.and_then(|id| whereabouts(world, id, playback.pace.progress())) {
        ring(it, &[Stroke::new(1.0, theme::of(&response.ctx).strong)]);
    }
    if let Some(it) = scene.selected_at() {
        ring(it, &[Stroke::new(4.5, Color32::from_black_alpha(160)), Stroke::new(2.5, Color32::WHITE)]);
    }
}

fn start_over(mut selection: ResMut<Selection>, mut runs: MessageReader<NewRun>) {
    if runs.read().count() > 0 {
        selection.id = None;
    }
}

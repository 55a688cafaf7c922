//! Steers the camera, or has it follow.

use bevy::prelude::{App, IntoScheduleConfigs, MessageReader, Res, ResMut};

use crate::{
    Playback, Selection, Session,
    frame::{Egui, Frame, FrameSet, NewRun},
    input::Command,
    scene::Scene,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Scene>().add_systems(
        Frame,
        (
            obey.in_set(FrameSet::Commands),
            steer.in_set(FrameSet::Steering),
            track.in_set(FrameSet::Tracking),
            start_over.in_set(FrameSet::NewRun),
        ),
    );
}

fn obey(mut scene: ResMut<Scene>, selection: Res<Selection>, mut commands: MessageReader<Command>) {
    for command in commands.read() {
        match command {
            Command::Fit => scene.show_everything(),
            Command::GoClose => scene.go_close_to(selection.id),
            Command::Follow => scene.toggle_following(selection.id),
            Command::Tour => scene.toggle_tour(),
            _ => {}
        }
    }
}

fn steer(mut scene: ResMut<Scene>, egui: Res<Egui>) {
    scene.steer(&egui);
}

fn track(
    mut scene: ResMut<Scene>,
    mut session: ResMut<Session>,
    selection: Res<Selection>,
    playback: Res<Playback>,
    egui: Res<Egui>,
) {
    let seconds = playback.is_playing().then(|| egui.input(|input| input.stable_dt.min(0.25)));
    scene.keep_up((session.game().player().world(), playback.pace.progress()), selection.id, seconds);
}

fn start_over(mut scene: ResMut<Scene>, mut runs: MessageReader<NewRun>) {
    if runs.read().count() > 0 {
        scene.start_over();
    }
}

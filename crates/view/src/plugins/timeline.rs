//! Plays and seeks the run, and takes the commands for time.

use bevy::prelude::*;
use tidepool_sim::Cycle;

use crate::{
    Playback, Session,
    frame::{Egui, Frame, FrameSet, NewRun},
    input::Command,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, open_frame).add_systems(FixedUpdate, play).add_systems(
        Frame,
        (
            catch_up.in_set(FrameSet::Time),
            obey.in_set(FrameSet::Commands),
            start_over.in_set(FrameSet::NewRun),
        ),
    );
}

fn open_frame(mut playback: ResMut<Playback>, time: Res<Time<Real>>) {
    playback.open_frame(time.delta());
}

fn play(mut playback: ResMut<Playback>, mut session: ResMut<Session>, time: Res<Time>) {
    let (player, host, notes) = session.game().run();
    playback.play(player, time.delta(), host, notes);
}

fn catch_up(
    mut playback: ResMut<Playback>,
    mut session: ResMut<Session>,
    egui: Res<Egui>,
    time: Res<Time<Fixed>>,
) {
    let (player, host, _) = session.game().run();
    playback.catch_up(player, host, &egui, time.overstep());
}

fn obey(mut playback: ResMut<Playback>, mut session: ResMut<Session>, mut commands: MessageReader<Command>) {
    let player = session.game().player();
    for command in commands.read() {
        match *command {
            Command::PlayOrPause => playback.toggle(),
            Command::Step(cycles) => playback.step_by(player, cycles),
            Command::Speed(steps) => playback.pace.speed = playback.pace.speed.shifted(steps),
            Command::Start => playback.go_to(player, Cycle(0)),
            Command::Present => playback.go_to_the_present(player),
            _ => {}
        }
    }
}

fn start_over(mut playback: ResMut<Playback>, mut session: ResMut<Session>, mut runs: MessageReader<NewRun>) {
    let Some(run) = runs.read().last() else { return };
    *playback = Playback::of(session.game().player(), None);
    if !run.playing {
        playback.pause();
    }
    run.hurry_to.into_iter().for_each(|cycle| playback.hurry_to(cycle));
}

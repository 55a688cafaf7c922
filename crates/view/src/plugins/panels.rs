//! Gives the panels their turns in a frame.

use bevy::prelude::{App, IntoScheduleConfigs, MessageReader};

use crate::{
    frame::{Frame, FrameSet},
    game::Staging,
    input::Command,
    look::Look,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Look>().add_systems(
        Frame,
        (
            attend.in_set(FrameSet::Focus),
            obey.in_set(FrameSet::Commands),
            lay_out.in_set(FrameSet::Panels),
            overlay.in_set(FrameSet::Overlays),
        ),
    );
}

fn attend(mut staging: Staging) {
    let (context, interface, mut stage) = staging.open();
    interface.attend(context, &mut stage);
}

fn obey(mut staging: Staging, mut commands: MessageReader<Command>) {
    let (context, interface, mut stage) = staging.open();
    commands.read().for_each(|&command| interface.obey(context, &mut stage, command));
}

fn lay_out(mut staging: Staging) {
    let (context, interface, mut stage) = staging.open();
    interface.keep_up(context, &mut stage);
    interface.lay_out(context, &mut stage);
}

fn overlay(mut staging: Staging) {
    let (context, interface, mut stage) = staging.open();
    interface.overlay(context, &mut stage);
}

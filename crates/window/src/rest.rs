//! A paused window draws only when there is something new to show.

use std::time::Duration;

use bevy::{
    material::descriptor::PipelineDescriptor,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{CachedPipeline, PipelineCache},
    },
    winit::{EventLoopProxy, EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};
use tidepool_view::{Playback, Session};

use crate::FrameEnd;

type Alarm = EventLoopProxy<WinitUserEvent>;

const ASLEEP: UpdateMode = UpdateMode::Reactive {
    // Bevy spins if the wait has no end.
    wait: Duration::from_secs(60),
    react_to_device_events: false,
    // `WakeUp` brings a frame even so.
    react_to_user_events: false,
    react_to_window_events: true,
};
/// From the last shader's being ready until all that needs it is drawn.
const FRAMES_TO_SHOW: u32 = 4;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Last, rest_when_paused.in_set(FrameEnd));
    let alarm: Alarm = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let Some(renderer) = app.get_sub_app_mut(RenderApp) else { return };
    #[cfg(all(unix, not(target_vendor = "apple")))]
    renderer.add_systems(Render, look_for_missed_events(alarm.clone()).in_set(RenderSystems::Cleanup));
    renderer.add_systems(Render, wait_for_shaders(alarm).in_set(RenderSystems::Cleanup));
}

fn rest_when_paused(mut session: ResMut<Session>, playback: Res<Playback>, mut winit: ResMut<WinitSettings>) {
    let mode = if playback.is_moving(session.game().player()) { UpdateMode::Continuous } else { ASLEEP };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}

/// They compile in the background, and a window that rested before they had would stay empty.
fn wait_for_shaders(alarm: Alarm) -> impl FnMut(Res<PipelineCache>) {
    let mut calm_frames = 0_u32;
    move |pipelines| {
        // Bevy also queues a compute pipeline, which draws nothing, and on WebGL2 waits for ever.
        let draws =
            |it: &CachedPipeline| matches!(it.descriptor, PipelineDescriptor::RenderPipelineDescriptor(_));
        let is_compiling =
            pipelines.waiting_pipelines().filter_map(|id| pipelines.pipelines().nth(id)).any(draws);
        calm_frames = if is_compiling { 0 } else { calm_frames.saturating_add(1) };
        if calm_frames <= FRAMES_TO_SHOW {
            let _ = alarm.send_event(WinitUserEvent::WakeUp);
        }
    }
}

/// On X11, an event that comes while the driver presents a frame can be read from the socket there, and so
/// wake nobody. So the event loop is turned once more after the last frame.
#[cfg(all(unix, not(target_vendor = "apple")))]
fn look_for_missed_events(alarm: Alarm) -> impl FnMut() {
    const PRESENTING: Duration = Duration::from_millis(100);
    let (drawn, frames) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        while frames.recv().is_ok() {
            while frames.recv_timeout(PRESENTING).is_ok() {}
            // With no new window this does nothing. `WakeUp` would bring a frame, with the same risk.
            let _ = alarm.send_event(WinitUserEvent::WindowAdded);
        }
    });
    move || _ = drawn.send(())
}

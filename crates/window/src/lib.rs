//! Tidepool as a Bevy app, which the desktop and the web page both run: the game's plugins, a window,
//! egui, and the renderer of the world.
//!
//! This crate is a part of Tidepool and has no stable API. Programs should use the `tidepool` crate.

mod input;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod opengl;
mod rest;
mod world;

use bevy::{
    a11y::AccessibilityPlugin,
    asset::AssetEventSystems,
    camera::CameraPlugin,
    core_pipeline::CorePipelinePlugin,
    diagnostic::FrameCountPlugin,
    input::InputPlugin,
    log::{Level, LogPlugin},
    mesh::MeshPlugin,
    prelude::*,
    render::RenderPlugin,
    sprite_render::Mesh2dRenderPlugin,
    time::{TimePlugin, TimeReceiver},
    window::WindowCloseRequested,
    winit::WinitPlugin,
};
use bevy_egui::{
    EguiContext, EguiOutput, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext,
};
use tidepool_view::Session;

/// These call it an error that a driver or the desktop portal is missing, and then do without.
const QUIET: &str = "wgpu_hal=off,rfd=off,sctk_adwaita=off";

/// The last of a frame's systems that need the game.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FrameEnd;

/// It lacks only a [`Session`] and a [`Playback`](tidepool_view::Playback). Call it once, on the main thread.
pub fn app(window: Window) -> App {
    let mut app = App::new();
    add_bevy(&mut app, window);
    app.add_plugins((
        EguiPlugin::default(),
        tidepool_view::plugin,
        input::plugin,
        rest::plugin,
        world::plugin,
    ))
    // Or a texture reaches the GPU a frame late, and one that changes in every frame never shows.
    .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
    .add_systems(Update, hear_the_close_button)
    .add_systems(EguiPrimaryContextPass, draw)
    .add_systems(Last, (report, follow_title, close_when_over).in_set(FrameEnd));
    app
}

/// Only what a flat world needs: with `DefaultPlugins` the page would download lights, sprites and tile maps too.
fn add_bevy(app: &mut App, window: Window) {
    app.add_plugins((
        LogPlugin { level: Level::ERROR, filter: QUIET.into(), ..default() },
        (TaskPoolPlugin::default(), FrameCountPlugin, TimePlugin, TransformPlugin, InputPlugin),
        WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() },
        (AccessibilityPlugin, AssetPlugin::default(), WinitPlugin::default()),
    ));
    let renderer = RenderPlugin {
        #[cfg(all(unix, not(target_vendor = "apple")))]
        render_creation: opengl::unless_there_is_vulkan(app.world().resource()),
        ..default()
    };
    app.add_plugins((renderer, ImagePlugin::default(), MeshPlugin, CameraPlugin));
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(bevy::render::pipelined_rendering::PipelinedRenderingPlugin);
    app.add_plugins((CorePipelinePlugin, Mesh2dRenderPlugin));
    // With this, a frame's time is the end of the last one. After a rest, any click would be a long press.
    app.world_mut().remove_resource::<TimeReceiver>();
}

fn draw(world: &mut World) -> Result {
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    let context = contexts.single_mut(world)?.get_mut().clone();
    tidepool_view::draw(world, &context);
    Ok(())
}

fn report(mut session: ResMut<Session>, output: Single<&EguiOutput>) {
    session.game().report(&output.platform_output);
}

/// The game may have a question first.
fn hear_the_close_button(mut session: ResMut<Session>, mut requests: MessageReader<WindowCloseRequested>) {
    if requests.read().count() > 0 {
        session.game().ask_to_close();
    }
}

fn close_when_over(mut session: ResMut<Session>, mut exit: MessageWriter<AppExit>) {
    if session.game().is_over() {
        exit.write(AppExit::Success);
    }
}

fn follow_title(mut session: ResMut<Session>, mut window: Single<&mut Window>) {
    let title = session.game().title();
    if window.title != title {
        window.title = title;
    }
}

//! The desktop window of Tidepool. Bevy gives a [`Game`] its clock, its input and its renderer.
//!
//! This crate is a part of Tidepool and has no stable API. Programs should use the `tidepool` crate.

use std::{
    panic,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::{
    app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin},
    asset::AssetEventSystems,
    log::{Level, LogPlugin},
    prelude::*,
    window::{self, WindowCloseRequested, WindowResizeConstraints},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};
use bevy_egui::{
    EguiContexts, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass,
    egui::{Event, Modifiers},
};
use tidepool_view::Game;

/// A paused window draws only on input. Bevy spins if the wait has no end.
const SLEEPING_FRAME: Duration = Duration::from_secs(60);
const INTERRUPT_POLL: Duration = Duration::from_millis(100);

#[derive(Resource)]
struct Shown(Arc<Mutex<Game>>);

impl Shown {
    fn game(&self) -> MutexGuard<'_, Game> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// On macOS, Quit asks nothing and ends the process from inside the event loop. All that Bevy does
/// first is to drop its resources.
impl Drop for Shown {
    fn drop(&mut self) {
        if cfg!(target_os = "macos") && !std::thread::panicking() && !self.game().is_over() {
            let mut game = self.game();
            game.save_the_unsaved();
            if let Err(error) = game.player().close() {
                game.note(format!("cannot write the recording: {error}"));
            }
        }
    }
}

/// A window that has its display and its graphics adapter, and is not on the screen yet.
pub struct Window(App);

impl Window {
    /// The error says what is missing. Call it once, on the main thread.
    pub fn prepare() -> Result<Self, String> {
        // Bevy and winit can only panic at a missing driver or library, which is no bug to report.
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(|_| {}));
        let prepared = panic::catch_unwind(app);
        panic::set_hook(usual_hook);
        prepared.map(Self).map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            match text.unwrap_or("the cause is unknown") {
                text if text.contains("find a GPU") => "no graphics adapter was found".into(),
                text => text.into(),
            }
        })
    }

    /// Shows `game` until the window closes, and says whether all went well. The caller keeps a
    /// share of it, to close its recording however the window ends.
    pub fn show(mut self, game: Arc<Mutex<Game>>) -> bool {
        let (shown, world) = (Shown(game), self.0.world_mut());
        for mut window in world.query::<&mut window::Window>().iter_mut(world) {
            window.title = shown.game().title();
        }
        self.0.insert_resource(shown).run().is_success()
    }
}

fn app() -> App {
    let window = window::Window {
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 900.0, min_height: 500.0, ..default() },
        ..default()
    };
    let bevy = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .disable::<PanicHandlerPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins((bevy, EguiPlugin::default(), plugin));
    app
}

fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::BLACK))
        // Or a texture reaches the GPU a frame late, and one that changes in every frame never shows.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(Startup, (spawn_camera, wake_on_interrupt))
        .add_systems(First, open_frame.after(bevy::time::TimeSystems))
        .add_systems(
            PreUpdate,
            drop_stale_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(FixedUpdate, play)
        .add_systems(Update, hear_the_close_button)
        .add_systems(EguiPrimaryContextPass, draw)
        .add_systems(Last, (follow_title, close_when_over, rest_when_paused));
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

fn open_frame(shown: Res<Shown>, time: Res<Time<Real>>) {
    shown.game().open_frame(time.delta());
}

fn play(shown: Res<Shown>, time: Res<Time>) {
    shown.game().play(time.delta());
}

fn draw(shown: Res<Shown>, mut contexts: EguiContexts) -> Result {
    shown.game().draw(contexts.ctx_mut()?);
    Ok(())
}

/// The game may have a question first.
fn hear_the_close_button(shown: Res<Shown>, mut requests: MessageReader<WindowCloseRequested>) {
    if requests.read().count() > 0 {
        shown.game().ask_to_close();
    }
}

fn close_when_over(shown: Res<Shown>, mut exit: MessageWriter<AppExit>) {
    if shown.game().is_over() {
        exit.write(AppExit::Success);
    }
}

fn wake_on_interrupt(shown: Res<Shown>, event_loop: Res<EventLoopProxyWrapper>) {
    let (host, event_loop) = (Arc::downgrade(shown.game().host()), event_loop.clone());
    std::thread::spawn(move || {
        while host.upgrade().is_some_and(|host| !host.is_interrupted()) {
            std::thread::sleep(INTERRUPT_POLL);
        }
        // It fails only if the window has closed already.
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    });
}

fn follow_title(shown: Res<Shown>, mut window: Single<&mut window::Window>) {
    let title = shown.game().title();
    if window.title != title {
        window.title = title;
    }
}

fn rest_when_paused(shown: Res<Shown>, mut winit: ResMut<WinitSettings>) {
    let moving = shown.game().is_moving();
    let mode = if moving { UpdateMode::Continuous } else { UpdateMode::reactive_low_power(SLEEPING_FRAME) };
    if winit.focused_mode != mode || winit.unfocused_mode != mode {
        (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
    }
}

//! Steps the run in the fixed timestep, within a budget of time for each frame.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use bevy::{
    platform::time::Instant,
    prelude::*,
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};
use tidepool_replay::Player;
use tidepool_sim::{
    Cycle, OrganismId, Simulation,
    organism::{DeathCause, LifeEvent},
};

use crate::{Viewer, notes::Notes, pace::Pace};

/// Where drawing a frame takes longer than the least, cycles get as long, up to the most.
const LEAST_BUDGET: Duration = Duration::from_millis(10);
const MOST_BUDGET: Duration = Duration::from_millis(40);
/// A paused window draws only on input. Bevy spins if the wait has no end.
const SLEEPING_FRAME: Duration = Duration::from_secs(60);
const INTERRUPT_POLL: Duration = Duration::from_millis(100);

pub(crate) fn plugin(app: &mut App) {
    let viewer = app.world().resource::<Viewer>();
    let mut playback = Playback::new(viewer.limit);
    playback.pace.set_playing(viewer.player().recorded_end() != Some(Cycle(0)));
    app.insert_resource(playback)
        .init_resource::<Notes>()
        .add_systems(Startup, wake_on_interrupt)
        .add_systems(First, open_frame.after(bevy::time::TimeSystems))
        .add_systems(FixedUpdate, play)
        .add_systems(Update, (seek, keep_house).chain())
        .add_systems(
            Last,
            (rest_when_paused, sign_off.after(bevy::window::ExitSystems).run_if(on_message::<AppExit>)),
        );
}

/// What the user has asked of the run.
#[derive(Resource)]
pub(crate) struct Playback {
    pub(crate) pace: Pace,
    pub(crate) selected: Option<OrganismId>,
    /// The last death of a selected organism that was seen.
    pub(crate) death: Option<(OrganismId, Cycle, DeathCause)>,
    /// Cycles played and the time that they took, since the window opened.
    pub(crate) played: (u64, Duration),
    limit: Option<Cycle>,
    budget: Duration,
    spent: Duration,
}

impl Playback {
    pub(crate) fn new(limit: Option<Cycle>) -> Self {
        Self {
            pace: Pace::new(),
            selected: None,
            death: None,
            played: default(),
            limit,
            budget: LEAST_BUDGET,
            spent: default(),
        }
    }

    pub(crate) fn toggle(&mut self) {
        self.pace.set_playing(!self.pace.is_playing());
    }

    /// Pauses, and sets out for `target`.
    pub(crate) fn go_to(&mut self, player: &mut Player, target: Cycle) {
        self.pace.set_playing(false);
        player.seek(target);
    }

    /// Pauses, and moves by `cycles`. One step forward can go past the end.
    pub(crate) fn step_by(&mut self, player: &mut Player, cycles: i64) {
        let from = player.seeking().unwrap_or(player.world().cycle());
        if cycles > 0 && player.seeking().is_none() && (cycles == 1 || from == player.end()) {
            self.pace.set_playing(false);
            self.step(player);
        } else {
            self.go_to(player, Cycle(from.0.saturating_add_signed(cycles)));
        }
    }

    /// Goes to the end, from where a live run plays on.
    pub(crate) fn go_to_the_present(&mut self, player: &mut Player) {
        player.seek(player.end());
        self.pace.set_playing(player.recorded_end().is_none());
    }

    fn step(&mut self, player: &mut Player) {
        let start = Instant::now();
        player.step();
        let time = start.elapsed();
        self.spent += time;
        self.played = (self.played.0 + 1, self.played.1 + time);
        self.look_for_a_death(player.world());
    }

    fn look_for_a_death(&mut self, world: &Simulation) {
        let Some(selected) = self.selected else { return };
        for event in world.life_events() {
            if let LifeEvent::Died { id, cause } = *event
                && id == selected
            {
                self.death = Some((id, world.cycle(), cause));
            }
        }
    }

    fn has_time(&self) -> bool {
        self.spent < self.budget
    }
}

fn open_frame(mut playback: ResMut<Playback>, time: Res<Time<Real>>) {
    playback.budget = time.delta().saturating_sub(playback.spent).clamp(LEAST_BUDGET, MOST_BUDGET);
    playback.spent = Duration::ZERO;
}

fn play(viewer: Res<Viewer>, mut playback: ResMut<Playback>, mut notes: ResMut<Notes>, time: Res<Time>) {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let mut player = viewer.player();
    if viewer.debug {
        player.time_phases(|| START.elapsed());
    }
    if player.seeking().is_some() {
        return;
    }
    playback.pace.pass(time.delta());
    loop {
        if playback.limit.take_if(|limit| player.world().cycle() == *limit).is_some() {
            playback.pace.set_playing(false);
            viewer.host.reached_limit(player.world(), playback.played.1);
        }
        if !playback.has_time() || !playback.pace.take_cycle() {
            break;
        }
        let was_alive = player.world().population().total() > 0;
        playback.step(&mut player);
        let cycle = player.world().cycle();
        let stop = if was_alive && player.world().population().total() == 0 {
            Some(format!("everything died out at cycle {cycle}; drag the timeline back to see why"))
        } else {
            (player.recorded_end() == Some(cycle))
                .then(|| "the recording ends here; playing on leaves its file as it is".into())
        };
        if let Some(reason) = stop {
            playback.pace.set_playing(false);
            notes.add(reason);
        }
    }
    playback.pace.forgive();
}

/// A seek does not wait for the fixed timestep, as the user is waiting for it.
fn seek(viewer: Res<Viewer>, mut playback: ResMut<Playback>) {
    let mut player = viewer.player();
    while player.seeking().is_some() && playback.has_time() {
        playback.step(&mut player);
    }
}

fn keep_house(
    viewer: Res<Viewer>,
    mut notes: ResMut<Notes>,
    time: Res<Time<Real>>,
    mut exit: MessageWriter<AppExit>,
) {
    let mut player = viewer.player();
    player.flush_if_due(time.elapsed());
    for note in player.take_notes() {
        viewer.host.note(&note);
        notes.add(note);
    }
    if viewer.host.is_interrupted() {
        exit.write(AppExit::Success);
    }
}

fn wake_on_interrupt(viewer: Res<Viewer>, event_loop: Res<EventLoopProxyWrapper>) {
    let (host, event_loop) = (Arc::downgrade(&viewer.host), event_loop.clone());
    std::thread::spawn(move || {
        while host.upgrade().is_some_and(|host| !host.is_interrupted()) {
            std::thread::sleep(INTERRUPT_POLL);
        }
        // It fails only if the window has closed already.
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    });
}

fn rest_when_paused(viewer: Res<Viewer>, playback: Res<Playback>, mut winit: ResMut<WinitSettings>) {
    let mut player = viewer.player();
    let mode = if playback.pace.is_playing() || player.seeking().is_some() {
        UpdateMode::Continuous
    } else {
        // The next frame may be a long way off.
        player.flush();
        UpdateMode::reactive_low_power(SLEEPING_FRAME)
    };
    if winit.focused_mode != mode || winit.unfocused_mode != mode {
        (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
    }
}

fn sign_off(viewer: Res<Viewer>, playback: Res<Playback>) {
    viewer.time_played.get_or_init(|| playback.played.1);
}

//! Keeps the run that is shown in the browser's storage. Each write adds only what is new.

use std::{
    sync::{Arc, Mutex},
    task::Poll,
    time::Duration,
};

use js_sys::Date;
use tidepool_replay::{Detail, Player, Stored};
use tidepool_sim::Cycle;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_time::Instant;

use super::{
    dom,
    inbox::Inbox,
    lock,
    store::{Listing, Store, Version, unique},
    tabs::Tabs,
};

/// While the world plays. A pause is a good time to write, and an edit should not wait.
const PERIOD: Duration = Duration::from_secs(3);
const SHORT_PERIOD: Duration = Duration::from_millis(250);
/// After a failure, or to see whether storage that was full has room again.
const RETRY_PERIOD: Duration = Duration::from_secs(15);

/// What tells one state of the game from another.
#[derive(Clone, Copy, PartialEq)]
struct Moment {
    revision: u64,
    shown: Cycle,
    end: Cycle,
    playing: bool,
}

impl Moment {
    fn of(player: &Player, playing: bool) -> Self {
        let shown = player.seeking().unwrap_or(player.world().cycle());
        Self { revision: player.revision(), shown, end: player.end(), playing }
    }
}

#[derive(Clone, Default)]
struct Kept {
    version: Version,
    /// Nothing if the store is not known to have any.
    moment: Option<Moment>,
}

/// How the last write went.
#[derive(Clone, Copy, Default, PartialEq)]
enum Health {
    #[default]
    Whole,
    /// There was room only for the outline.
    Full,
    Failing,
}

#[derive(Default)]
struct State {
    /// With the writes that are under way, and without them.
    sent: Kept,
    confirmed: Kept,
    writing: u32,
    /// Rises when the writes that are under way no longer matter.
    epoch: u64,
    /// Of the store, when the run was last known to be in it.
    closings: u64,
    health: Health,
    written_at: Option<Instant>,
    /// When all cycles last found no room.
    full_at: Option<Instant>,
    playing: bool,
}

impl State {
    /// Goes back to what the store is known to hold, and makes the next write due at once.
    fn fall_back(&mut self) {
        (self.sent, self.writing, self.written_at) = (self.confirmed.clone(), 0, None);
        self.epoch += 1;
    }

    /// Another tab has changed or deleted the stored run, so this tab's becomes a run of its own.
    fn part_ways(&mut self) {
        let version = Version { visit: self.confirmed.version.visit.take(), ..Version::of_a_new_run() };
        self.confirmed = Kept { version, moment: None };
        self.fall_back();
    }

    fn has_the_edits_of(&self, player: &Player) -> bool {
        self.confirmed.moment.is_some_and(|moment| moment.revision == player.revision())
    }
}

#[derive(Clone)]
pub struct Autosave {
    state: Arc<Mutex<State>>,
    store: Store,
    inbox: Inbox,
    tabs: Tabs,
}

impl Autosave {
    pub fn new(store: Store, inbox: Inbox, tabs: Tabs) -> Self {
        Self { state: Arc::default(), store, inbox, tabs }
    }

    /// From now on the game shows the run of which the store holds `version`.
    pub fn begin(&self, version: Version) {
        let state = &mut *lock(&self.state);
        let (kept, closings) = (Kept { version, moment: None }, self.store.closings());
        *state = State {
            sent: kept.clone(),
            confirmed: kept,
            epoch: state.epoch + 1,
            closings,
            ..State::default()
        };
    }

    /// That of the shown run, once it is in the store or on its way there.
    pub fn key(&self) -> Option<String> {
        let Kept { version, .. } = &lock(&self.state).sent;
        version.stamp.as_ref().map(|_| version.key.clone()).or(version.visit.clone())
    }

    /// Whether the store is known to hold all the edits and timelines of `player`.
    pub fn has_the_edits_of(&self, player: &Player) -> bool {
        lock(&self.state).has_the_edits_of(player)
    }

    /// Another tab has written or deleted the run `key`. Says whether that is the shown one.
    pub fn hear_of(&self, key: &str) -> bool {
        let state = &mut *lock(&self.state);
        (state.sent.version.key == key).then(|| state.part_ways()).is_some()
    }

    /// Call it after every frame.
    pub fn attend(&self, player: &mut Player, playing: bool) {
        let (state, moment) = (&mut *self.state(), Moment::of(player, playing));
        state.playing = playing;
        player.set_stored(state.health != Health::Failing);
        if state.writing > 0 || state.sent.moment == Some(moment) {
            return;
        }
        let period = match state.health {
            Health::Failing => RETRY_PERIOD,
            _ if playing && state.has_the_edits_of(player) => PERIOD,
            _ => SHORT_PERIOD,
        };
        match state.written_at.and_then(|at| period.checked_sub(at.elapsed())) {
            Some(wait) => self.inbox.wake_after(wait),
            None => self.write(state, player, if playing { Detail::Cycles } else { Detail::Whole }),
        }
    }

    /// Writes at once, as there may be no further frame.
    pub fn keep(&self, player: &mut Player) {
        self.write(&mut self.state(), player, Detail::Whole);
    }

    /// Ready once the store has every edit, or has failed to take them.
    pub fn put_away(&self, player: &mut Player) -> Poll<()> {
        let state = &mut *self.state();
        player.set_stored(state.health != Health::Failing);
        if state.writing > 0 {
            return Poll::Pending;
        } else if state.health == Health::Failing {
            return Poll::Ready(());
        }
        // A world that plays on would never be quite up to date.
        let is_safe = state.has_the_edits_of(player);
        self.write(state, player, Detail::Whole);
        if is_safe { Poll::Ready(()) } else { Poll::Pending }
    }

    /// If the connection has closed, the storage may have been cleared, so all is written again.
    fn state(&self) -> std::sync::MutexGuard<'_, State> {
        let mut state = lock(&self.state);
        if std::mem::replace(&mut state.closings, self.store.closings()) != self.store.closings() {
            let version =
                Version { stored: Stored::default(), outline: Vec::new(), ..state.confirmed.version.clone() };
            (state.confirmed, state.health) = (Kept { version, moment: None }, Health::Whole);
            state.fall_back();
        }
        state
    }

    fn write(&self, state: &mut State, player: &mut Player, detail: Detail) {
        let is_full = state.full_at.is_some_and(|at| at.elapsed() < RETRY_PERIOD);
        let (detail, moment) =
            (if is_full { Detail::Outline } else { detail }, Moment::of(player, state.playing));
        let version = &mut state.sent.version;
        let afresh = version.outline.is_empty();
        state.written_at = Some(Instant::now());
        let changes = match player.changes(&mut version.stored, detail) {
            Ok(changes) => changes,
            Err(error) => return self.fail(state, &error.to_string().into()),
        };
        state.sent.moment = Some(moment);
        if changes.pieces.is_empty()
            && changes.outline == version.outline
            && moment.playing == version.playing
        {
            if state.writing == 0 {
                state.confirmed.moment = Some(moment);
                self.report(&state.confirmed);
            }
            return;
        }
        let (old, new) = (version.stamp.take(), unique());
        (version.stamp, version.outline, version.playing) =
            (Some(new.clone()), changes.outline.clone(), moment.playing);
        let listing = Listing {
            key: version.key.clone(),
            overview: player.overview(),
            changed: Date::now(),
            outline_bytes: changes.outline.len() as u64,
            reel_bytes: version.stored.bytes(),
            playing: moment.playing,
        };
        state.writing += 1;
        let can_be_run_again = player.timeline().can_rerun_from(Cycle(0));
        let bytes =
            changes.pieces.iter().map(|piece| piece.bytes.len() as u64).sum::<u64>() + listing.outline_bytes;
        let (autosave, sent, epoch) = (self.clone(), state.sent.clone(), state.epoch);
        spawn_local(async move {
            let written = autosave.store.put(&listing, (old.as_deref(), &new), changes, afresh).await;
            let is_full = written.as_ref().is_err_and(|error| dom::is_named(error, "QuotaExceededError"));
            let has_room_now = is_full && autosave.make_room(bytes, &listing.key).await;
            if written.is_ok() {
                autosave.tabs.tell_of(&listing.key);
            }
            autosave.inbox.wake();
            let state = &mut *autosave.state();
            match written {
                _ if state.epoch != epoch => {}
                Ok(()) => autosave.confirm(state, sent, detail, &listing),
                Err(error) if dom::is_named(&error, "ConstraintError") => state.part_ways(),
                Err(_) if has_room_now => state.fall_back(),
                Err(_) if is_full && detail > Detail::Outline && can_be_run_again => {
                    state.full_at = Some(Instant::now());
                    state.fall_back();
                }
                Err(error) => autosave.fail(state, &error),
            }
        });
    }

    fn confirm(&self, state: &mut State, sent: Kept, detail: Detail, listing: &Listing) {
        let is_first = state.confirmed.version.stamp.is_none();
        (state.confirmed, state.writing) = (sent, state.writing - 1);
        self.report(&state.confirmed);
        let health = if detail == Detail::Outline { Health::Full } else { Health::Whole };
        if std::mem::replace(&mut state.health, health) != health && health == Health::Full {
            self.inbox.note(
                "the browser's storage is full, so only the edits and timelines of this run are kept, and a reload \
                 runs its cycles again. Deleting recent runs in the menu makes room"
                    .into(),
            );
        }
        if listing.overview.edits > 0 {
            dom::ask_to_persist();
        }
        let visit = state.confirmed.version.visit.take().filter(|_| health == Health::Whole);
        state.sent.version.visit = None;
        let (autosave, key) = (self.clone(), listing.key.clone());
        spawn_local(async move {
            // If either fails, more is stored than need be.
            if let Some(visit) = visit {
                let _ = autosave.store.delete(&visit).await;
            }
            if is_first {
                autosave.make_room(0, &key).await;
            }
        });
    }

    /// The user hears of it once, until a write succeeds again.
    fn fail(&self, state: &mut State, error: &JsValue) {
        state.fall_back();
        state.written_at = Some(Instant::now());
        if std::mem::replace(&mut state.health, Health::Failing) != Health::Failing {
            self.inbox.note(format!(
                "this run cannot be kept for a reload: {}. It goes on, and the menu can save it as a file",
                dom::reason(error)
            ));
        }
    }

    /// Says whether it made any.
    async fn make_room(&self, bytes: u64, shown: &str) -> bool {
        let thinned = self.store.make_room(bytes, shown).await.is_ok_and(|count| count > 0);
        if thinned {
            self.inbox.note(
                "to make room in the browser's storage, the oldest runs now keep only their edits and timelines, \
                 and run their cycles again when they are opened"
                    .into(),
            );
        }
        thinned
    }

    fn report(&self, Kept { version, moment }: &Kept) {
        dom::publish("run", &version.key.as_str().into());
        dom::publish("kept", &moment.map(|moment| moment.shown.0).into());
    }
}

//! Keeps the run in the browser's storage, so that it survives a reload.

use std::{cell::Cell, io::Cursor, rc::Rc, time::Duration};

use tidepool_replay::{Player, Recording};
use tidepool_sim::Cycle;
use tidepool_view::{Game, News};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_time::Instant;

use super::{
    address,
    browser::Browser,
    dom,
    store::{Kept, Store},
};

const PERIOD: Duration = Duration::from_secs(3);
/// A long run is written less often, to spare the disk and the frame rate.
const BYTES_A_SECOND: f64 = 1e6;
/// A pause is a good time to write, so the wait is this many times shorter.
const AT_REST: u32 = 10;

/// What tells one state of the game from another.
#[derive(Clone, Copy, PartialEq)]
struct Moment {
    run: u64,
    revision: u64,
    cycles: [Cycle; 2],
    playing: bool,
    unsaved: bool,
}

impl Moment {
    fn of(game: &mut Game) -> Self {
        let (run, playing, player) = (game.runs(), game.is_playing(), game.player());
        let cycles = [player.world().cycle(), player.end()];
        Self { run, revision: player.revision(), cycles, playing, unsaved: player.is_unsaved() }
    }
}

pub struct Keeper {
    store: Option<Store>,
    /// The key of this tab's run: the time at which the tab first opened the page.
    visit: f64,
    browser: Browser,
    kept: Option<Moment>,
    kept_at: Instant,
    period: Duration,
    /// The user hears of a failure once, until a write succeeds again.
    failing: Rc<Cell<bool>>,
}

impl Keeper {
    pub async fn new(browser: Browser) -> Self {
        let (store, visit) = (Store::open().await, address::visit().unwrap_or_else(js_sys::Date::now));
        let store = store.inspect_err(|error| complain(&browser, error)).ok();
        let (kept_at, failing) = (Instant::now(), Rc::default());
        Self { store, visit, browser, kept: None, kept_at, period: Duration::ZERO, failing }
    }

    /// After a reload, this tab's run. With `any`, the latest of any tab will do.
    pub async fn last_run(&self, any: bool) -> Result<Option<(Player, bool)>, String> {
        let Some(store) = &self.store else { return Ok(None) };
        let fetch = async {
            let visit = match address::visit() {
                None if any => store.visits().await?.pop(),
                visit => visit,
            };
            if let Some(visit) = visit { store.get(visit).await } else { Ok(None) }
        };
        let Some(kept) = fetch.await.map_err(|error: JsValue| dom::reason(&error))? else { return Ok(None) };
        let recording = <Recording>::open(Box::new(Cursor::new(kept.recording)));
        let mut player = recording.and_then(Player::resume).map_err(|error| error.to_string())?;
        if !kept.unsaved {
            player.mark_saved(player.timeline().id());
        }
        player.seek(kept.shown);
        Ok(Some((player, kept.playing)))
    }

    /// Call it after every frame.
    pub fn attend(&mut self, game: &mut Game, context: &egui::Context) {
        if self.store.is_none() || self.kept == Some(Moment::of(game)) {
            return;
        }
        let period = if game.is_playing() { self.period } else { self.period / AT_REST };
        match period.checked_sub(self.kept_at.elapsed()) {
            Some(wait) => context.request_repaint_after(wait),
            None => self.keep(game),
        }
    }

    /// Writes even a run that has not changed, as other tabs may have crowded it out.
    pub fn keep_afresh(&mut self, game: &mut Game) {
        self.kept = None;
        self.keep(game);
    }

    fn keep(&mut self, game: &mut Game) {
        let moment = Moment::of(game);
        // On the way to a link's cycle, the link itself is the better thing to come back to.
        let on_its_way = game.is_moving() && !game.is_playing();
        let Some(store) = self.store.clone().filter(|_| !on_its_way && self.kept != Some(moment)) else {
            return;
        };
        let recording = game.player().save(Vec::new()).map_err(|error| JsValue::from(error.to_string()));
        let bytes = recording.as_ref().map_or(0, Vec::len);
        let (Moment { cycles: [shown, _], playing, unsaved, .. }, visit) = (moment, self.visit);
        let writing =
            recording.and_then(|recording| store.put(visit, &Kept { recording, shown, playing, unsaved }));
        (self.kept, self.kept_at) = (Some(moment), Instant::now());
        self.period = PERIOD.max(Duration::from_secs_f64(bytes as f64 / BYTES_A_SECOND));

        let (browser, failing) = (self.browser.clone(), self.failing.clone());
        spawn_local(async move {
            // If this fails, so does the write.
            let _ = store.make_room(visit).await;
            match async { writing?.await }.await {
                Ok(()) => {
                    failing.set(false);
                    address::replace(Some(visit), None);
                    dom::publish("kept", &shown.0.into());
                }
                Err(error) if !failing.replace(true) => complain(&browser, &error),
                Err(_) => {}
            }
        });
    }
}

fn complain(browser: &Browser, error: &JsValue) {
    let reason = dom::reason(error);
    browser.tell(News::Note(format!(
        "this run cannot be kept for a reload: {reason}. It goes on, and the menu can save it as a file"
    )));
}

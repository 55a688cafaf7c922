//! Starts the game in the page, and runs its frames.

mod address;
mod autosave;
mod browser;
mod debug;
mod dom;
mod inbox;
mod recent;
mod start;
mod store;
mod tabs;

use std::{
    cell::RefCell,
    rc::Rc,
    sync::{Mutex, MutexGuard, PoisonError},
};

use eframe::{WebGlContextOption, WebOptions, WebRunner};
use tidepool::PRESETS;
use tidepool_view::{Game, News};
use web_sys::{BeforeUnloadEvent, Event, HtmlCanvasElement};
use web_time::{Duration, Instant};

use browser::Browser;
use debug::Debug;
use store::Version;

const NO_WEBGL: &str = "Tidepool needs WebGL2, which this browser lacks or has turned off. Turn on \
    hardware acceleration in its settings, or use a recent Firefox, Chrome, Edge or Safari.";
/// After a longer gap, as when the tab was hidden, the world does not try to catch up.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

struct Page {
    game: Game,
    browser: Browser,
    debug: Debug,
    last_frame: Instant,
    /// The run that the title and the address bar name.
    named: u64,
    /// The address bar has changed, and the game has yet to show the run that it names.
    following: bool,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The browser's events reach the page between frames.
#[derive(Clone)]
struct Shared(Rc<RefCell<Page>>);

pub async fn open() {
    std::panic::set_hook(Box::new(|panic| {
        dom::cover(
            &format!("Tidepool has stopped: {panic}. Reload the page to go on from where it was last kept."),
            true,
        );
    }));
    // It logs a panic, and passes it on.
    let runner = WebRunner::new();
    let canvas: HtmlCanvasElement = dom::element("world");
    if !dom::has_webgl2() {
        return dom::cover(NO_WEBGL, false);
    }
    let browser = Browser::new();
    let game = match start::first_game(&browser).await {
        Ok(game) => game,
        Err(fault) => return dom::cover(&format!("Tidepool cannot start: {fault}."), true),
    };
    dom::document().set_title(&game.title());
    let page = Page {
        named: game.runs(),
        game,
        browser,
        debug: Debug::new(),
        last_frame: Instant::now(),
        following: false,
    };
    let page = Shared(Rc::new(RefCell::new(page)));
    page.listen(&canvas);
    let options = WebOptions {
        webgl_context_option: WebGlContextOption::WebGl2,
        dithering: false,
        ..Default::default()
    };
    match runner.start(canvas.clone(), options, Box::new(|_| Ok(Box::new(page)))).await {
        Ok(()) => {
            dom::uncover();
            // So that keys work before the first click.
            let _ = canvas.focus();
        }
        Err(error) => dom::cover(&format!("{NO_WEBGL} ({})", dom::reason(&error)), false),
    }
}

impl Shared {
    fn with(&self, act: impl FnOnce(&mut Page)) {
        // After a panic it stays borrowed, and is best left alone.
        if let Ok(mut page) = self.0.try_borrow_mut() {
            act(&mut page);
        }
    }

    fn on<E: wasm_bindgen::convert::FromWasmAbi + 'static>(
        &self,
        target: &web_sys::EventTarget,
        event: &str,
        hear: fn(&mut Page, E),
    ) {
        let shared = self.clone();
        dom::listen(target, event, move |event| shared.with(|page| hear(page, event)));
    }

    fn listen(&self, canvas: &HtmlCanvasElement) {
        self.on(&dom::window(), "beforeunload", |page, event: BeforeUnloadEvent| {
            page.keep();
            // A write that is still under way may yet fail.
            let player = page.game.player();
            player.set_stored(page.browser.autosave.has_the_edits_of(player));
            if page.game.is_unsaved() {
                event.prevent_default();
            }
            page.browser.inbox.wake();
        });
        // A phone closes a hidden tab without a word.
        self.on(&dom::document(), "visibilitychange", |page, _: Event| page.keep());
        self.on(&dom::window(), dom::STORAGE_CLOSED, |page, _: Event| page.keep());
        // Another tab has changed the preferences or the genome library.
        self.on(&dom::window(), "storage", |page, _: Event| page.browser.inbox.wake());
        let (shared, tabs) = (self.clone(), self.0.borrow().browser.tabs.clone());
        tabs.listen(move |key| shared.with(|page| page.hear_of(key)));
        // It comes with Back and Forward, and with a link that differs only in its fragment.
        let shared = self.clone();
        dom::listen(&dom::window(), "popstate", move |_: Event| shared.with(|page| page.navigate(&shared)));
        self.on(canvas, "webglcontextlost", |page, _: Event| {
            page.keep();
            page.game.pause();
            dom::cover(
                "The browser has taken its graphics away from Tidepool. Reload the page to go on.",
                false,
            );
        });
    }
}

impl Page {
    /// On the way to a link's cycle, the link itself is the better thing to come back to.
    fn keep(&mut self) {
        if !self.game.is_hurrying() {
            self.browser.autosave.keep(self.game.player());
            self.mark_the_entry();
        }
    }

    /// A hidden tab has no frames, so it acts at once.
    fn hear_of(&mut self, key: &str) {
        if self.browser.autosave.hear_of(key) {
            self.keep();
        }
        self.browser.inbox.tell(News::RecentRuns);
    }

    /// Shows the run of the entry that the browser has gone to, or else that of its link.
    fn navigate(&mut self, shared: &Shared) {
        self.browser.recent.call_off();
        self.game.stay();
        self.following = true;
        let shared = shared.clone();
        match address::run() {
            Some(key) if self.browser.autosave.key().as_ref() == Some(&key) => {}
            Some(key) => self.browser.recent.fetch(&key, move |cause| {
                shared.with(|page| {
                    page.game.note(cause);
                    page.follow_the_link();
                });
            }),
            None => self.follow_the_link(),
        }
    }

    fn follow_the_link(&mut self) {
        start::follow_the_address(&mut self.game);
        self.following = self.game.is_leaving();
        self.mark_the_entry();
        self.browser.inbox.wake();
    }

    /// Whatever is in the address bar, a reload is to show the run that is shown now.
    fn mark_the_entry(&self) {
        let key = self.browser.autosave.key();
        if !self.following && key.is_some() && key != address::run() {
            address::replace(key.as_deref(), None);
        }
    }

    /// The game has begun to show another run.
    fn begin_the_run(&mut self) {
        let resumed = self.browser.recent.take_resumed();
        let link =
            browser::link_to(self.game.player()).and_then(|link| link.write(PRESETS)).unwrap_or_default();
        if !std::mem::take(&mut self.following) {
            address::push(&link);
        } else if resumed.is_none() {
            // A link need not name its seed.
            address::replace(None, (!self.game.is_hurrying()).then_some(&link));
        }
        self.browser.autosave.begin(resumed.unwrap_or_else(Version::of_a_new_run));
        dom::document().set_title(&self.game.title());
        self.named = self.game.runs();
    }

    fn keep_up(&mut self, context: &egui::Context) {
        if self.named != self.game.runs() {
            self.begin_the_run();
        }
        self.following &= self.game.is_leaving() || self.browser.recent.is_fetching();
        if !self.game.is_hurrying() {
            let playing = self.game.is_playing();
            self.browser.autosave.attend(self.game.player(), playing, context);
        }
        self.mark_the_entry();
    }
}

impl eframe::App for Shared {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let page = &mut *self.0.borrow_mut();
        let elapsed = std::mem::replace(&mut page.last_frame, Instant::now()).elapsed().min(LONGEST_FRAME);
        page.game.open_frame(elapsed);
        page.game.play(elapsed);
        page.game.draw(ui.ctx());
        page.keep_up(ui.ctx());
        page.debug.attend(&mut page.game);
        if page.game.is_moving() {
            ui.ctx().request_repaint();
        }
    }
}

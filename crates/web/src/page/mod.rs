//! Starts the game in the page, and runs its frames.

mod address;
mod autosave;
mod browser;
mod debug;
mod dom;
mod font;
mod inbox;
mod keyboard;
mod recent;
mod selection;
mod start;
mod store;
mod tabs;

use std::{
    cell::RefCell,
    rc::Rc,
    sync::{Mutex, MutexGuard, PoisonError},
};

use bevy::{
    prelude::*,
    render::error_handler::{RenderErrorHandler, RenderErrorPolicy},
};
use tidepool::PRESETS;
use tidepool_view::{Game, News, Playback, Selection, Session};
use tidepool_window::FrameEnd;
use web_sys::{BeforeUnloadEvent, Event, HtmlCanvasElement};

use browser::Browser;
use debug::Debug;
use keyboard::Keyboard;
use store::Version;

const NO_WEBGL: &str = "Tidepool needs WebGL2, which this browser lacks or has turned off. Turn on \
    hardware acceleration in its settings, or use a recent Firefox, Chrome, Edge or Safari.";
const LOST_GRAPHICS: &str =
    "The browser has taken its graphics away from Tidepool. Your run is kept: reload the page to go on.";

struct Page {
    session: Session,
    playback: Playback,
    browser: Browser,
    debug: Debug,
    /// The run that the title and the address bar name.
    named: u64,
    /// The address bar has changed, and the game has yet to show the run that it names.
    following: bool,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The browser's events reach the page between frames, and a closing tab has no further one. So the page
/// owns the game, and lends it to Bevy for each frame.
#[derive(Clone)]
struct Shared(Rc<RefCell<Option<Page>>>);

/// The rest of the page, while Bevy has the game.
struct Lender(Browser, Debug, u64, bool);

pub async fn open() {
    std::panic::set_hook(Box::new(|panic| {
        if !dom::has_lost_its_graphics() {
            web_sys::console::error_1(&panic.to_string().into());
            dom::cover(
                &format!(
                    "Tidepool has stopped: {panic}. Reload the page to go on from where it was last kept."
                ),
                true,
            );
        }
    }));
    let canvas: HtmlCanvasElement = dom::element("world");
    if !dom::has_webgl2() {
        return dom::cover(NO_WEBGL, false);
    }
    dom::work_offline();
    dom::leave_the_browser_its_keys();
    let browser = Browser::new();
    let (game, playback) = match start::first_game(&browser).await {
        Ok(started) => started,
        Err(fault) => return dom::cover(&format!("Tidepool cannot start: {fault}."), true),
    };
    let window = Window {
        title: game.title(),
        canvas: Some("#world".into()),
        // Bevy's usual size, at a phone's pixel ratio, can be over its largest texture.
        resolution: (canvas.client_width().max(1) as u32, canvas.client_height().max(1) as u32).into(),
        fit_canvas_to_parent: true,
        ..default()
    };
    dom::document().set_title(&game.title());
    let selection = selection::recall(browser.autosave.key());
    let keyboard = Keyboard::new(browser.inbox.clone());
    let page = Page {
        named: game.runs(),
        session: Session::new(game),
        playback,
        browser,
        debug: Debug::new(),
        following: false,
    };
    let shared = Shared(Rc::new(RefCell::new(Some(page))));
    shared.listen(&canvas);
    tidepool_window::app(window)
        .insert_resource(selection)
        .insert_resource(RenderErrorHandler(|error, _, _| {
            if !dom::has_lost_its_graphics() {
                dom::cover(
                    &format!(
                        "Tidepool cannot draw in this browser: {}. Your run is kept.",
                        error.description
                    ),
                    false,
                );
            }
            RenderErrorPolicy::StopRendering
        }))
        .insert_non_send(shared)
        .insert_non_send(keyboard)
        .add_plugins(keyboard::plugin)
        .add_systems(First, lend)
        .add_systems(Last, take_back.after(FrameEnd))
        .add_systems(Startup, dom::uncover)
        .run();
}

fn lend(world: &mut World) {
    let Some(Page { session, playback, browser, debug, named, following }) =
        world.non_send::<Shared>().0.take()
    else {
        return;
    };
    world.insert_resource(session);
    world.insert_resource(playback);
    world.insert_non_send(Lender(browser, debug, named, following));
}

fn take_back(world: &mut World) {
    let lent = (world.remove_resource(), world.remove_resource(), world.remove_non_send());
    let (Some(session), Some(playback), Some(Lender(browser, debug, named, following))) = lent else {
        return;
    };
    let mut page = Page { session, playback, browser, debug, named, following };
    page.keep_up();
    page.debug.attend(page.session.game(), &page.playback);
    selection::keep(page.browser.autosave.key(), world.resource::<Selection>());
    world.non_send::<Shared>().0.replace(Some(page));
    if dom::has_lost_its_graphics() {
        world.write_message(AppExit::Success);
    }
}

impl Shared {
    fn with(&self, act: impl FnOnce(&mut Page)) {
        // After a panic it is gone or stays borrowed, and is best left alone.
        if let Ok(Some(page)) = self.0.try_borrow_mut().as_deref_mut() {
            act(page);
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
            let player = page.session.game().player();
            player.set_stored(page.browser.autosave.has_the_edits_of(player));
            if page.game().is_unsaved() {
                event.prevent_default();
            }
            page.browser.inbox.wake();
        });
        // A phone closes a hidden tab without a word.
        self.on(&dom::document(), "visibilitychange", |page, _: Event| page.keep());
        self.on(&dom::window(), dom::STORAGE_CLOSED, |page, _: Event| page.keep());
        // Another tab has changed the preferences or the genome library.
        self.on(&dom::window(), "storage", |page, _: Event| page.browser.inbox.wake());
        let shared = self.clone();
        self.with(|page| page.browser.tabs.listen(move |key| shared.with(|page| page.hear_of(key))));
        // It comes with Back and Forward, and with a link that differs only in its fragment.
        let shared = self.clone();
        dom::listen(&dom::window(), "popstate", move |_: Event| shared.with(|page| page.navigate(&shared)));
        self.on(canvas, "webglcontextlost", |page, _: Event| {
            page.keep();
            page.playback.pause();
            dom::cover(LOST_GRAPHICS, false);
        });
    }
}

impl Page {
    fn game(&mut self) -> &mut Game {
        self.session.game()
    }

    /// On the way to a link's cycle, the link itself is the better thing to come back to.
    fn keep(&mut self) {
        if !self.playback.is_hurrying() {
            self.browser.autosave.keep(self.session.game().player());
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
        self.game().stay();
        self.following = true;
        let shared = shared.clone();
        match address::run() {
            Some(key) if self.browser.autosave.key().as_ref() == Some(&key) => {}
            Some(key) => self.browser.recent.fetch(&key, move |cause| {
                shared.with(|page| {
                    page.game().note(cause);
                    page.follow_the_link();
                });
            }),
            None => self.follow_the_link(),
        }
    }

    fn follow_the_link(&mut self) {
        start::follow_the_address(self.session.game(), &self.browser);
        self.following = self.game().is_leaving();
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
        let link = browser::link_to(self.session.game().player())
            .and_then(|link| link.write(PRESETS))
            .unwrap_or_default();
        if !std::mem::take(&mut self.following) {
            address::push(&link);
        } else if resumed.is_none() {
            // A link need not name its seed.
            address::replace(None, (!self.playback.is_hurrying()).then_some(&link));
        }
        self.browser.autosave.begin(resumed.unwrap_or_else(Version::of_a_new_run));
        dom::document().set_title(&self.game().title());
        self.named = self.game().runs();
    }

    fn keep_up(&mut self) {
        if self.named != self.game().runs() {
            self.begin_the_run();
        }
        self.following &= self.game().is_leaving() || self.browser.recent.is_fetching();
        if !self.playback.is_hurrying() {
            let playing = self.playback.is_playing();
            self.browser.autosave.attend(self.session.game().player(), playing);
        }
        self.mark_the_entry();
    }
}

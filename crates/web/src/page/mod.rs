//! Starts the game in the page, and runs its frames.

mod address;
mod browser;
mod dom;
mod keeper;
mod start;
mod store;

use std::{cell::RefCell, rc::Rc};

use eframe::{WebGlContextOption, WebOptions, WebRunner};
use tidepool::PRESETS;
use tidepool_view::Game;
use web_sys::{BeforeUnloadEvent, Event, HtmlCanvasElement};
use web_time::{Duration, Instant};

use browser::Browser;
use keeper::Keeper;

const NO_WEBGL: &str = "Tidepool needs WebGL2, which this browser lacks or has turned off. Turn on \
    hardware acceleration in its settings, or use a recent Firefox, Chrome, Edge or Safari.";
/// After a longer gap, as when the tab was hidden, the world does not try to catch up.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

struct Page {
    game: Game,
    browser: Browser,
    keeper: Keeper,
    last_frame: Instant,
    /// The run that the title and the address bar name.
    named: u64,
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
    let keeper = Keeper::new(browser.clone()).await;
    let game = match start::first_game(&browser, &keeper).await {
        Ok(game) => game,
        Err(fault) => return dom::cover(&format!("Tidepool cannot start: {fault}."), true),
    };
    let page =
        Shared(Rc::new(RefCell::new(Page { game, browser, keeper, last_frame: Instant::now(), named: 0 })));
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
    fn on<E: wasm_bindgen::convert::FromWasmAbi + 'static>(
        &self,
        target: &web_sys::EventTarget,
        event: &str,
        hear: fn(&mut Page, E),
    ) {
        let page = self.0.clone();
        // After a panic it stays borrowed, and is best left alone.
        dom::listen(target, event, move |event| {
            page.try_borrow_mut().map_or((), |mut page| hear(&mut page, event))
        });
    }

    fn listen(&self, canvas: &HtmlCanvasElement) {
        self.on(&dom::window(), "beforeunload", |page, event: BeforeUnloadEvent| {
            page.keep();
            if page.game.is_unsaved() {
                event.prevent_default();
            }
        });
        // A phone closes a hidden tab without a word.
        self.on(&dom::document(), "visibilitychange", |page, _: Event| page.keep());
        self.on(&dom::window(), "hashchange", |page, _: Event| {
            start::follow_the_address(&mut page.game);
            page.browser.wake();
        });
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
    fn keep(&mut self) {
        self.keeper.keep_afresh(&mut self.game);
    }

    fn name_the_run(&mut self) {
        dom::document().set_title(&self.game.title());
        // The first run, and one that is on its way to a cycle, came from the address.
        if self.named > 0 && (self.game.is_playing() || !self.game.is_moving()) {
            let link = browser::link_to(self.game.player()).write(PRESETS);
            address::replace(None, Some(&link.unwrap_or_default()));
        }
        self.named = self.game.runs();
    }
}

impl eframe::App for Shared {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let page = &mut *self.0.borrow_mut();
        let elapsed = std::mem::replace(&mut page.last_frame, Instant::now()).elapsed().min(LONGEST_FRAME);
        page.game.open_frame(elapsed);
        page.game.play(elapsed);
        page.game.draw(ui.ctx());
        if page.named != page.game.runs() {
            page.name_the_run();
        }
        page.keeper.attend(&mut page.game, ui.ctx());
        if page.game.is_moving() {
            ui.ctx().request_repaint();
        }
    }
}

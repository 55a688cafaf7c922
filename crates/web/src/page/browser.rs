//! What the game needs of a browser: uploads, downloads, storage and the clipboard.

use std::{
    collections::BTreeSet,
    io::{self, Cursor, Write},
    task::Poll,
    time::Duration,
};

use js_sys::{Math, Uint8Array};
use serde_json::json;
use tidepool::PRESETS;
use tidepool_replay::Player;
use tidepool_sim::{Cycle, Settings, Simulation, config::Presets};
use tidepool_view::{Host, Label, NamedFile, News, Place, RecentRun, Status};
use tidepool_web::{Link, MAX_UPLOAD_BYTES};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DragEvent, Event, File, FileList, HtmlInputElement, Storage};

use super::{address, autosave::Autosave, dom, inbox::Inbox, recent::Recent, store::Store, tabs::Tabs};

/// Other pages of the same site share its storage.
const PREFIX: &str = "tidepool/";

#[derive(Clone)]
pub struct Browser {
    pub inbox: Inbox,
    pub store: Store,
    pub tabs: Tabs,
    pub autosave: Autosave,
    pub recent: Recent,
}

impl Browser {
    pub fn new() -> Self {
        let (inbox, store, tabs) = (Inbox::default(), Store::new(), Tabs::new());
        let autosave = Autosave::new(store.clone(), inbox.clone(), tabs.clone());
        let recent = Recent::new(store.clone(), inbox.clone(), tabs.clone());
        let browser = Self { inbox, store, tabs, autosave, recent };
        let picker = dom::element::<HtmlInputElement>("picker");
        let hearer = browser.clone();
        dom::listen(&picker.clone(), "change", move |_: Event| {
            hearer.upload_all(picker.files());
            // Or picking the same file again would be no change.
            picker.set_value("");
        });
        for name in ["dragover", "dragleave", "drop"] {
            let hearer = browser.clone();
            dom::listen(&dom::window(), name, move |event: DragEvent| {
                // Or the browser leaves the page to show the file.
                event.prevent_default();
                hearer.inbox.set_hovered(name == "dragover");
                hearer.upload_all(event.data_transfer().filter(|_| name == "drop").and_then(|it| it.files()));
            });
        }
        // Bevy hears of these, but does not wake for them.
        for name in ["copy", "cut", "paste"] {
            let inbox = browser.inbox.clone();
            dom::listen(&dom::window(), name, move |_: Event| inbox.wake());
        }
        browser
    }

    fn upload_all(&self, files: Option<FileList>) {
        let all = files.iter().flat_map(|files| (0..files.length()).filter_map(|at| files.get(at)));
        let (browser, all) = (self.clone(), Vec::from_iter(all));
        spawn_local(async move {
            let mut news = Vec::new();
            for file in all {
                news.push(match read(&file).await {
                    Ok(bytes) => News::File(NamedFile::new(file.name(), Cursor::new(bytes))),
                    Err(cause) => News::Note(format!("cannot open {}: {cause}", file.name())),
                });
            }
            news.into_iter().for_each(|news| browser.inbox.tell(news));
        });
    }
}

async fn read(file: &File) -> Result<Vec<u8>, String> {
    if file.size() > MAX_UPLOAD_BYTES as f64 {
        let limit = MAX_UPLOAD_BYTES >> 20;
        return Err(format!("it is over the page's limit of {limit} MiB; the desktop program has none"));
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|error| dom::reason(&error))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

fn storage() -> Result<Storage, JsValue> {
    dom::window().local_storage()?.ok_or_else(|| "the browser has no storage".into())
}

/// To the start of `player`'s run.
pub fn link_to(player: &Player) -> Result<Link, String> {
    if !player.timeline().can_rerun_from(Cycle(0)) {
        let rules = player.timeline().rules().at(Cycle(0));
        return Err(format!("it began under rules version {rules}, so a link would give another run"));
    }
    let mut link = Link::to(player.world().initial_settings().clone(), player.world().seed());
    link.script = player.script().clone();
    Ok(link)
}

impl Host for Browser {
    fn presets(&self) -> Presets {
        PRESETS
    }

    fn draw_seed(&self) -> u64 {
        (Math::random() * f64::from(u32::MAX)) as u64
    }

    fn admit(&self, settings: &Settings) -> Result<(), String> {
        tidepool_web::admit(settings)
    }

    fn start(&self, world: Simulation) -> Result<Player, String> {
        Ok(Player::live(world, None, None))
    }

    fn put_away(&self, player: &mut Player) -> Poll<()> {
        self.autosave.put_away(player)
    }

    fn recent_runs(&self) -> Vec<RecentRun> {
        self.recent.list(self.autosave.key().as_deref())
    }

    fn open_run(&self, key: &str) {
        let inbox = self.inbox.clone();
        self.recent.fetch(key, move |cause| inbox.note(cause));
    }

    fn resumed(&self, _: &str) {
        self.recent.resumed();
    }

    fn delete_run(&self, key: &str) -> Result<(), String> {
        self.recent.delete(key);
        Ok(())
    }

    fn attend(&self, context: &egui::Context) -> Vec<News> {
        self.inbox.take(context)
    }

    fn pick_file(&self) {
        dom::element::<HtmlInputElement>("picker").click();
    }

    fn pick_place(&self, name: &str) {
        self.inbox.tell(News::Place(Place::Usual(name.into())));
    }

    fn save(
        &self,
        place: &Place,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<String, String> {
        let name = match place {
            Place::Usual(name) => name.clone(),
            Place::Chosen(path) => path.display().to_string(),
        };
        let mut bytes = Vec::new();
        write(&mut bytes).map_err(|error| format!("cannot save {name}: {error}"))?;
        dom::download(&name, &bytes)
            .map_err(|error| format!("cannot save {name}: {}", dom::reason(&error)))?;
        Ok(format!("saved {name} as a download"))
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        job();
        self.inbox.wake();
    }

    fn keep(&self, name: &str, text: &str) -> Result<(), String> {
        if name.starts_with("genome/") {
            dom::ask_to_persist();
        }
        let kept = storage().and_then(|storage| storage.set_item(&format!("{PREFIX}{name}"), text));
        kept.map_err(|error| format!("cannot keep {name} for your next visit: {}", dom::reason(&error)))
    }

    fn recall(&self, name: &str) -> Option<String> {
        storage().ok()?.get_item(&format!("{PREFIX}{name}")).ok()?
    }

    fn forget(&self, name: &str) -> Result<(), String> {
        let removed = storage().and_then(|storage| storage.remove_item(&format!("{PREFIX}{name}")));
        removed.map_err(|error| format!("cannot remove {name}: {}", dom::reason(&error)))
    }

    fn kept(&self) -> Vec<String> {
        let Ok(storage) = storage() else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or_default()).filter_map(|at| storage.key(at).ok()?);
        keys.filter_map(|key| key.strip_prefix(PREFIX).map(String::from)).collect()
    }

    fn has_links(&self) -> bool {
        true
    }

    fn link(&self, parameters: &str) -> String {
        address::link(parameters)
    }

    fn copy_link(&self, player: &Player) -> Result<(), String> {
        let (mut link, cycle) = (link_to(player)?, player.world().cycle());
        link.cycle = Some(cycle);
        // Later edits can go, as the moment does not depend on them.
        let parameters = link.write(PRESETS).or_else(|_| {
            link.script = link.script.first(link.script.up_to(cycle.plus(1)).len());
            link.write(PRESETS)
        })?;
        address::replace(address::run().as_deref(), Some(&parameters));
        // Only a secure page has a clipboard, and only during the click.
        let (window, browser) = (dom::window(), self.clone());
        let copying = (window.is_secure_context())
            .then(|| JsFuture::from(window.navigator().clipboard().write_text(&address::link(&parameters))));
        spawn_local(async move {
            let copied = if let Some(copying) = copying { copying.await.is_ok() } else { false };
            browser.inbox.note(if copied {
                format!("copied a link to cycle {cycle}")
            } else {
                format!(
                    "the browser refused the clipboard; copy the link to cycle {cycle} from the address bar"
                )
            });
        });
        Ok(())
    }

    fn font_for(&self, letters: &BTreeSet<char>) -> Option<(Vec<u8>, u32)> {
        Some((super::font::traced(letters)?, 0))
    }

    fn memory(&self) -> Option<usize> {
        const PAGE_BYTES: usize = 64 << 10;
        core::arch::wasm32::memory_size::<0>().checked_mul(PAGE_BYTES)
    }

    fn note(&self, note: &str) {
        web_sys::console::info_2(&"%s".into(), &note.into());
    }

    fn reached_limit(&self, world: &Simulation, time: Duration) {
        let (hash, seconds) = (world.hash().to_string(), time.as_secs_f64());
        dom::publish("summary", &json!({ "cycles": world.cycle(), "hash": hash, "seconds": seconds }));
    }

    fn status(&self, status: &Status) {
        dom::publish("status", &json!(status));
    }

    fn labels(&self, labels: &[Label]) {
        dom::publish("labels", &json!(labels));
    }
}

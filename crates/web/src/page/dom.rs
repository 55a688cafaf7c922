//! The few things that are done to the document. Text only ever enters it as text.

use std::sync::Once;

use js_sys::{Array, JSON, Object, Reflect, Uint8Array};
use wasm_bindgen::{convert::FromWasmAbi, prelude::*};
use web_sys::{
    Blob, Document, Event, EventTarget, HtmlAnchorElement, HtmlCanvasElement, HtmlElement, KeyboardEvent,
    Url, Window,
};

/// A browser has begun a download long before this.
const DOWNLOAD_MILLISECONDS: i32 = 60_000;

/// The name of an event of the window.
pub const STORAGE_CLOSED: &str = "tidepool-storage-closed";

pub fn window() -> Window {
    web_sys::window().expect("the page runs in a window")
}

pub fn document() -> Document {
    window().document().expect("a window has a document")
}

pub fn element<T: JsCast>(id: &str) -> T {
    document().get_element_by_id(id).expect("index.html has it").unchecked_into()
}

pub fn is_named(error: &JsValue, name: &str) -> bool {
    Reflect::get(error, &"name".into()).is_ok_and(|found| found == name)
}

/// What the browser said, as a clause.
pub fn reason(error: &JsValue) -> String {
    let field =
        |name: &str| Reflect::get(error, &name.into()).ok()?.as_string().filter(|text| !text.is_empty());
    match field("name").as_deref() {
        Some("QuotaExceededError") => "the browser's storage is full".into(),
        Some("SecurityError") => "the browser blocks it".into(),
        _ => field("message").or(field("name")).or(error.as_string()).unwrap_or("the browser refused".into()),
    }
}

/// For as long as the page lives.
pub fn listen<E: FromWasmAbi + 'static>(target: &EventTarget, event: &str, hear: impl FnMut(E) + 'static) {
    let hear = Closure::<dyn FnMut(E)>::new(hear).into_js_value();
    // It fails only for what is no function.
    let _ = target.add_event_listener_with_callback(event, hear.unchecked_ref());
}

pub fn announce(event: &str) {
    let _ = Event::new(event).and_then(|event| window().dispatch_event(&event));
}

/// Asks the browser, once, not to clear the page's storage by itself. Some ask the user in turn, so
/// this waits until there is something to lose.
pub fn ask_to_persist() {
    static ASKED: Once = Once::new();
    ASKED.call_once(|| {
        // Only a secure page can, and a refusal changes nothing.
        let asking = window().is_secure_context().then(|| window().navigator().storage().persist());
        if let Some(Ok(asking)) = asking {
            wasm_bindgen_futures::spawn_local(async {
                drop(wasm_bindgen_futures::JsFuture::from(asking).await)
            });
        }
    });
}

pub fn after(milliseconds: i32, act: impl FnOnce() + 'static) {
    let act = Closure::once_into_js(act);
    let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(act.unchecked_ref(), milliseconds);
}

pub fn has_webgl2() -> bool {
    let canvas = document().create_element("canvas").map(JsCast::unchecked_into::<HtmlCanvasElement>);
    matches!(canvas.and_then(|canvas| canvas.get_context("webgl2")), Ok(Some(_)))
}

pub fn has_lost_its_graphics() -> bool {
    let context = element::<HtmlCanvasElement>("world").get_context("webgl2").ok().flatten();
    let ask = |context: Object| {
        Reflect::get(&context, &"isContextLost".into())
            .ok()?
            .dyn_into::<js_sys::Function>()
            .ok()?
            .call0(&context)
            .ok()
    };
    context.and_then(ask).is_some_and(|lost| lost.is_truthy())
}

/// Has `offline.js` keep the page's files. Only a secure page can, and the page is as good without.
pub fn work_offline() {
    if window().is_secure_context() {
        let registering = window().navigator().service_worker().register("offline.js");
        wasm_bindgen_futures::spawn_local(async {
            drop(wasm_bindgen_futures::JsFuture::from(registering).await)
        });
    }
}

/// Winit would swallow every key: those that reload the page, and those that make it copy and paste.
pub fn leave_the_browser_its_keys() {
    let hear = Closure::<dyn FnMut(KeyboardEvent)>::new(|event: KeyboardEvent| {
        let (key, is_command) = (event.key().to_lowercase(), event.ctrl_key() || event.meta_key());
        let is_its_own = (is_command && ["c", "v", "x", "r", "l", "d"].contains(&&*key))
            || (event.alt_key() && key.starts_with("arrow"))
            || ["f5", "f11", "f12"].contains(&&*key);
        if is_its_own {
            event.stop_propagation();
        }
    });
    let _ = window().add_event_listener_with_callback_and_bool(
        "keydown",
        hear.into_js_value().unchecked_ref(),
        true,
    );
}

pub fn uncover() {
    element::<HtmlElement>("cover").set_hidden(true);
    // So that keys work before the first click.
    focus_the_world();
}

pub fn focus_the_world() {
    let _ = element::<HtmlElement>("world").focus();
}

pub fn has_the_focus(id: &str) -> bool {
    document().active_element().is_some_and(|it| it.id() == id)
}

/// Hides the world behind a message.
pub fn cover(message: &str, offer_a_new_world: bool) {
    element::<HtmlElement>("message").set_text_content(Some(message));
    for (id, hidden) in [("cover", false), ("progress", true), ("afresh", !offer_a_new_world)] {
        element::<HtmlElement>(id).set_hidden(hidden);
    }
}

pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?;
    let address = Url::create_object_url_with_blob(&blob)?;
    let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    anchor.set_href(&address);
    anchor.set_download(name);
    anchor.click();
    after(DOWNLOAD_MILLISECONDS, move || drop(Url::revoke_object_url(&address)));
    Ok(())
}

/// Sets `window.tidepool[key]`, for a program that drives the page.
pub fn publish(key: &str, value: &serde_json::Value) {
    let publish = || {
        let known = Reflect::get(&window(), &"tidepool".into())?;
        let all = if known.is_object() { known } else { Object::new().into() };
        Reflect::set(&all, &key.into(), &JSON::parse(&value.to_string())?)?;
        Reflect::set(&window(), &"tidepool".into(), &all)
    };
    let _ = publish();
}

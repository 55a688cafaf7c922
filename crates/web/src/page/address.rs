//! The address bar, and the run that this entry of the browser's history belongs to.

use wasm_bindgen::JsValue;

use super::{dom::window, store::key_of_visit};

/// The fragment, which is what a link changes, or else the query.
pub fn parameters() -> String {
    let location = window().location();
    let fragment = location.hash().ok().filter(|fragment| fragment.len() > 1);
    fragment.or_else(|| location.search().ok()).unwrap_or_default()
}

pub fn asks_to_debug() -> bool {
    let whole = window().location().href().unwrap_or_default();
    whole.split(['?', '#', '&']).any(|part| matches!(part, "debug" | "debug=true" | "debug=1"))
}

/// The whole address for `parameters`. As a fragment they never reach a server, or its limits.
pub fn link(parameters: &str) -> String {
    with("", parameters)
}

fn with(query: &str, parameters: &str) -> String {
    let here = window().location().href().unwrap_or_default();
    let page = here.split(['?', '#']).next().unwrap_or_default();
    format!("{page}{query}{}{parameters}", if parameters.is_empty() { "" } else { "#" })
}

/// The key of the stored run that this entry showed. It has none when a link has just been followed.
pub fn run() -> Option<String> {
    let state = window().history().ok()?.state().ok()?;
    state.as_string().or(state.as_f64().map(key_of_visit))
}

/// Shows `parameters` in the address bar, if there are any to show, and marks the entry as `run`'s.
pub fn replace(run: Option<&str>, parameters: Option<&str>) {
    let (state, address) = (run.map_or(JsValue::NULL, JsValue::from), parameters.map(own));
    // A page in a sandboxed frame may not, and loses nothing by it.
    let _ = window().history().and_then(|all| all.replace_state_with_url(&state, "", address.as_deref()));
}

/// Starts an entry, from which Back leads to the run that was shown before.
pub fn push(parameters: &str) {
    let _ = window()
        .history()
        .and_then(|all| all.push_state_with_url(&JsValue::NULL, "", Some(&own(parameters))));
}

fn own(parameters: &str) -> String {
    with(if asks_to_debug() { "?debug" } else { "" }, parameters)
}

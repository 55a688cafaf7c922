//! The address bar, and the visit that this entry of the browser's history belongs to.

use wasm_bindgen::JsValue;

use super::dom::window;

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

/// It is known after a reload, and not when a link has been followed.
pub fn visit() -> Option<f64> {
    window().history().ok()?.state().ok()?.as_f64()
}

/// Shows `parameters` in the address bar, if there are any to show, and marks the entry as `visit`'s.
pub fn replace(visit: Option<f64>, parameters: Option<&str>) {
    let query = if asks_to_debug() { "?debug" } else { "" };
    let state = visit.map_or(JsValue::NULL, JsValue::from);
    let address = parameters.map(|parameters| with(query, parameters));
    // A page in a sandboxed frame may not, and loses nothing by it.
    let _ = window().history().and_then(|all| all.replace_state_with_url(&state, "", address.as_deref()));
}

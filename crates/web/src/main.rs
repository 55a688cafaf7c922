//! The web page of Tidepool. It runs the same Bevy app as the desktop, on WebGL2.

#[cfg(target_family = "wasm")]
mod page;

#[cfg(target_family = "wasm")]
fn main() {
    wasm_bindgen_futures::spawn_local(page::open());
}

#[cfg(not(target_family = "wasm"))]
fn main() {
    eprintln!("This program runs in a browser: start it with `trunk serve`.");
}

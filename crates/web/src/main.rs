//! The web page of Tidepool. eframe gives a game its clock, its input and a WebGL2 canvas.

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

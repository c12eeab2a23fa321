//! Keeping the display on.

use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Fails on plain HTTP, where browsers have no wake lock.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "wakeLock"], js_name = request)]
    async fn request_wake_lock(kind: &str) -> Result<JsValue, JsValue>;
}

/// For as long as the page is open, where the browser allows. A hidden page loses its lock, so it asks again.
pub fn keep_awake() {
    let ask = || spawn_local(async { _ = request_wake_lock("screen").await });
    Effect::new(move || {
        ask();
        super::listen("visibilitychange", move |_| ask());
    });
}

//! Installing the tablet's service worker.

use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

/// Beside `/staff`, since a worker's scope must lie within its own folder.
pub const PATH: &str = "/staff-worker.js";

#[wasm_bindgen]
extern "C" {
    /// Fails on plain HTTP, where browsers have no service workers.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "serviceWorker"], js_name = register)]
    async fn register_worker(script: &str, options: &JsValue) -> Result<JsValue, JsValue>;
}

pub(super) fn install() {
    spawn_local(async {
        let options = js_sys::JSON::parse(r#"{"scope": "/staff"}"#).unwrap_or_default();
        _ = register_worker(PATH, &options).await;
    });
}

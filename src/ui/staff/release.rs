//! Installing the tablet's service worker, and moving to a new release while nobody is using the tablet.

use std::{cell::Cell, rc::Rc};

use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::prelude::*;

use crate::{
    browser::{clock::local_now, every, http, listen},
    domain::limits::TABLET_IDLE_MS,
};

/// Answers with the server's release. It is apart from the feed, which an old release might no longer read.
pub const PATH: &str = "/staff/release";
/// Beside `/staff`, since a worker's scope must lie within its own folder.
pub const WORKER_PATH: &str = "/staff-worker.js";

#[wasm_bindgen]
extern "C" {
    /// Fails on plain HTTP, where browsers have no service workers.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "serviceWorker"], js_name = register)]
    async fn register_worker(script: &str, options: &JsValue) -> Result<JsValue, JsValue>;
}

pub(super) fn keep_current(release: String, is_mid_task: impl Fn() -> bool + Copy + 'static) {
    spawn_local(async {
        let options = js_sys::JSON::parse(r#"{"scope": "/staff"}"#).unwrap_or_default();
        _ = register_worker(WORKER_PATH, &options).await;
    });
    let touched_at = Rc::new(Cell::new(local_now()));
    for event in ["pointerdown", "keydown"] {
        let touched_at = touched_at.clone();
        listen(event, move |_| touched_at.set(local_now()));
    }
    every(TABLET_IDLE_MS as i32, move || {
        let (release, touched_at) = (release.clone(), touched_at.clone());
        spawn_local(async move {
            let served = http::post(PATH, "", None, TABLET_IDLE_MS as u32).await;
            let superseded = served.is_some_and(|(reply, served)| reply.ok() && served != release);
            if superseded && local_now() - touched_at.get() >= TABLET_IDLE_MS && !is_mid_task() {
                _ = window().location().reload();
            }
        });
    });
}

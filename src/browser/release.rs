//! Moving an open page to a new release, at a moment when nothing is lost and nobody minds.
//!
//! A page reloads only once no node serves its own release, so a rolling deploy reloads it once.

use std::cell::Cell;

use leptos::prelude::{document, untrack, window};
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;

use super::{clock::local_now, http, listen, sleep};
use crate::{
    domain::{
        ids::Millis,
        limits::{RELEASE_ASK_MS, RELEASE_DOUBT_MS},
    },
    views::release::{ATTRIBUTE, CURRENT, GONE, PATH},
};

const TICK_MS: i32 = 1_000;

thread_local! {
    static TOUCHED_AT: Cell<Millis> = const { Cell::new(0) };
    /// Something has happened that a deploy would explain.
    static IN_DOUBT: Cell<bool> = const { Cell::new(false) };
    static OUT_OF_STEP: Cell<bool> = const { Cell::new(false) };
    static OUTDATED: Cell<bool> = const { Cell::new(false) };
}

/// Call it once for a page. It reloads when nobody has touched it for `idle_ms`, and never while `is_busy`.
pub fn keep_current(idle_ms: Millis, is_busy: impl Fn() -> bool + 'static) {
    let Some(own) = document().document_element().and_then(|page| page.get_attribute(ATTRIBUTE)) else { return };
    TOUCHED_AT.set(local_now());
    for event in ["pointerdown", "keydown", "input"] {
        listen(event, |_| TOUCHED_AT.set(local_now()));
    }
    listen("visibilitychange", |_| doubt());
    // By size, since a device's clock can be set back.
    let since = |then: Millis| (local_now() - then).abs();
    let is_quiet = move || since(TOUCHED_AT.get()) >= idle_ms && !untrack(&is_busy);
    spawn_local(async move {
        let mut asked_at = local_now();
        loop {
            sleep(TICK_MS).await;
            let wait = if IN_DOUBT.get() { RELEASE_DOUBT_MS } else { RELEASE_ASK_MS };
            if since(asked_at) < wait || !is_quiet() {
                continue;
            }
            asked_at = local_now();
            // Only a fresh reply leads to a reload, which in a dead spot would leave the browser's error page.
            let standing = http::post(PATH, &own, None, RELEASE_DOUBT_MS as u32).await.map(|(_, text)| text);
            let is_current = standing.as_deref() == Some(CURRENT);
            IN_DOUBT.set(!is_current || OUT_OF_STEP.get() || OUTDATED.get());
            if (standing.as_deref() == Some(GONE) || is_current && OUTDATED.get()) && is_quiet() {
                reload();
            }
        }
    });
}

/// Has the page ask soon, rather than in its own time.
pub fn doubt() {
    IN_DOUBT.set(true);
}

/// Has the page reload at its next quiet moment, although its release is current.
pub fn outdate() {
    OUTDATED.set(true);
    doubt();
}

/// Reads a feed's view. One that cannot be read is from another release.
pub fn read_view<V: DeserializeOwned>(text: &str) -> Option<V> {
    let view = serde_json::from_str(text).ok();
    OUT_OF_STEP.set(view.is_none());
    IN_DOUBT.set(IN_DOUBT.get() || view.is_none());
    view
}

/// The page can no longer follow the night, so it is no use waiting for a lull in that.
pub fn is_out_of_step() -> bool {
    OUT_OF_STEP.get()
}

/// Whether any of the inputs that `selector` finds holds something other than what it was drawn with.
pub fn holds_typing(selector: &str) -> bool {
    let Ok(inputs) = document().query_selector_all(selector) else { return false };
    let mut inputs =
        (0..inputs.length()).filter_map(|at| inputs.get(at)).map(JsCast::unchecked_into::<HtmlInputElement>);
    // A tick box with no value of its own reads as "on".
    inputs.any(|input| input.value() != input.default_value() && input.type_() != "checkbox")
}

fn reload() {
    let location = window().location();
    match location.href() {
        // By GET, even if the page was the reply to a form. With a fragment this would only scroll.
        Ok(address) if !address.contains('#') => _ = location.replace(&address),
        _ => _ = location.reload(),
    }
}

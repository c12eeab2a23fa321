//! Which key presses the console may take for itself.

use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

/// Whether a key press went to an element that `selector` matches.
pub fn aimed_at(event: &KeyboardEvent, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<HtmlElement>().ok());
    target.is_some_and(|target| target.matches(selector).unwrap_or(false))
}

/// Whether the console may take this key press for a shortcut.
pub fn is_free(event: &KeyboardEvent) -> bool {
    let typing = aimed_at(event, "dialog *, textarea, input:not([type=checkbox])");
    !(typing || event.ctrl_key() || event.meta_key() || event.alt_key())
}

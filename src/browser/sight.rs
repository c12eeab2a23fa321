//! Hearing whether elements are in view.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, IntersectionObserver, IntersectionObserverEntry};

/// Call it in an effect; it lasts as long. `tell` hears whether any is in view after the next frame, and as they scroll.
pub fn on_sight(elements: impl Iterator<Item = Element>, tell: impl Fn(bool) + 'static) {
    let callback = Closure::<dyn Fn(_)>::new(move |changes: Vec<IntersectionObserverEntry>| {
        tell(changes.iter().any(IntersectionObserverEntry::is_intersecting));
    });
    let Ok(observer) = IntersectionObserver::new(callback.into_js_value().unchecked_ref()) else { return };
    elements.for_each(|element| observer.observe(&element));
    let observer = StoredValue::new_local(observer);
    on_cleanup(move || _ = observer.try_with_value(IntersectionObserver::disconnect));
}

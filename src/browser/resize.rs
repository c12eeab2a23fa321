//! Hearing when elements change size.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    type ResizeObserver;

    #[wasm_bindgen(constructor)]
    fn new(callback: &Closure<dyn FnMut()>) -> ResizeObserver;

    #[wasm_bindgen(method)]
    fn observe(this: &ResizeObserver, element: &Element);

    #[wasm_bindgen(method)]
    fn disconnect(this: &ResizeObserver);
}

struct Watch {
    observer: ResizeObserver,
    _callback: Closure<dyn FnMut()>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Call it in an effect; it lasts as long. `changed` runs in the next frame, so it may itself resize the elements.
pub fn on_resize(elements: &[&Element], changed: impl Fn() + Clone + 'static) {
    let callback = Closure::new(move || request_animation_frame(changed.clone()));
    let observer = ResizeObserver::new(&callback);
    elements.iter().for_each(|element| observer.observe(element));
    StoredValue::new_local(Watch { observer, _callback: callback });
}

//! Timers and page events. Their callbacks last as long as the page.

use js_sys::Function;
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};

fn lasting(callback: Box<dyn FnMut(JsValue)>) -> Function {
    Closure::wrap(callback).into_js_value().unchecked_into()
}

pub fn every(millis: i32, mut tick: impl FnMut() + 'static) {
    window().set_interval_with_callback_and_timeout_and_arguments_0(&lasting(Box::new(move |_| tick())), millis).ok();
}

pub async fn sleep(millis: i32) {
    let mut start =
        |wake: Function, _| _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&wake, millis);
    wasm_bindgen_futures::JsFuture::from(js_sys::Promise::new(&mut start)).await.ok();
}

/// Hears events that are fired at the window or bubble up to it.
pub fn listen(event: &str, mut heard: impl FnMut(web_sys::Event) + 'static) {
    window()
        .add_event_listener_with_callback(event, &lasting(Box::new(move |event| heard(event.unchecked_into()))))
        .ok();
}

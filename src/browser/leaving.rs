//! Keeping a page open while it holds work that the server lacks.

use leptos::{ev, prelude::*};

pub fn ask_before_leaving(has_unsent_work: impl Fn() -> bool + Copy + 'static) {
    Effect::new(move || {
        let listener = window_event_listener(ev::beforeunload, move |event| {
            if untrack(has_unsent_work) {
                event.prevent_default();
            }
        });
        on_cleanup(move || listener.remove());
    });
}

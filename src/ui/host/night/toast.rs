//! The line that says how the last call went.

use std::time::Duration;

use leptos::prelude::*;

use super::desk::{Toast, desk};
use crate::domain::limits;

#[component]
pub fn ToastLine() -> impl IntoView {
    let desk = desk();
    Effect::new(move || {
        if let Some(Toast::Done { .. }) = desk.toast.get() {
            let fade = set_timeout_with_handle(move || desk.toast.set(None), Duration::from_millis(limits::TOAST_MS));
            on_cleanup(move || fade.iter().for_each(TimeoutHandle::clear));
        }
    });
    let line = move |toast| {
        match toast {
        Toast::Done { words, undo } => view! {
            <div class="notice row success">
                <p class="grow">{words}</p>
                {undo.map(|id| view! { <button class="button small" on:click=move |_| desk.undo(id)>"Undo that"</button> })}
            </div>
        }
        .into_any(),
        Toast::Refused(error) => view! {
            <div class="notice row error" role="alert">
                <p class="grow">{error.message}</p>
                <button class="button small quiet" on:click=move |_| desk.toast.set(None)>"Dismiss"</button>
            </div>
        }
        .into_any(),
    }
    };
    view! { <div class="toast" aria-live="polite">{move || desk.toast.get().map(line)}</div> }
}

//! The import page: take a file or pasted text, show what was understood, and store it once the host accepts.

mod columns;
mod preview;
mod review;
mod send;
mod sources;
mod state;

use leptos::prelude::*;

use self::{review::Review, sources::Sources, state::State};
use super::host::frame::Refusal;

#[island]
pub fn Importer() -> impl IntoView {
    let state = State::new();
    let has_preview = Memo::new(move |_| state.preview.read().is_some());
    view! {
        <Sources state hidden=has_preview />
        <p class="muted" role="status" class:visually-hidden=move || has_preview.get() || !state.is_busy.get()>
            {move || state.is_busy.get().then_some("Reading…")}
        </p>
        {move || view! { <Refusal error=state.error.get() /> }}
        <Show when=move || has_preview.get()><Review state /></Show>
    }
}

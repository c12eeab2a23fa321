//! Taking a chosen or dropped file, or pasted text.

use leptos::{ev, prelude::*};
use web_sys::HtmlInputElement;

use super::{send::text_blob, state::State};
use crate::views::import::TEMPLATE_PATH;

/// Hidden, not removed, during the review, so that pasted text is still there to be mended.
#[component]
pub fn Sources(state: State, hidden: Memo<bool>) -> impl IntoView {
    let (is_ready, is_dragging) = (RwSignal::new(false), RwSignal::new(false));
    let pasted = NodeRef::<leptos::html::Textarea>::new();
    Effect::new(move || {
        let has_files =
            |event: &ev::DragEvent| event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
        window_event_listener(ev::dragover, move |event| {
            if has_files(&event) {
                event.prevent_default();
                is_dragging.set(true);
            }
        });
        window_event_listener(ev::dragleave, move |_| is_dragging.set(false));
        window_event_listener(ev::drop, move |event| {
            if has_files(&event) {
                event.prevent_default();
                is_dragging.set(false);
                state.open_file(event.data_transfer().and_then(|data| data.files()?.get(0)));
            }
        });
        is_ready.set(true);
    });
    let choose = move |event| {
        let input: HtmlInputElement = event_target(&event);
        state.open_file(input.files().and_then(|files| files.get(0)));
        // Choosing the same file again, once it is mended, must count as a change.
        input.set_value("");
    };
    let paste = move |event: ev::SubmitEvent| {
        event.prevent_default();
        if let Some(text) = pasted.get().and_then(|area| text_blob(&area.value())) {
            state.open(text, String::new());
        }
    };
    view! {
        <div class="import-sources" hidden=move || hidden.get()>
            <div class="import-drop stack" class:dragging=is_dragging>
                <h2>"Drop a file here"</h2>
                <label class="button primary large">
                    "Choose a file"
                    <input type="file" class="visually-hidden" disabled=move || !is_ready.get() on:change=choose />
                </label>
                <p class="hint">
                    "Excel, LibreOffice, CSV, Word, Markdown or plain text. Also files for Kahoot, Quizizz, Blooket, \
                     Moodle, Open Trivia DB and Razzia, and Pub Trivia's own exports."
                </p>
                <p class="small">"Starting from nothing? " <a href=TEMPLATE_PATH>"Download the template"</a></p>
            </div>
            <form class="card stack" on:submit=paste>
                <label class="field">
                    <span>"Or paste questions, or cells from a spreadsheet"</span>
                    <textarea
                        rows="11"
                        required
                        node_ref=pasted
                        placeholder="Round 1: Maps\n\n1. What is the capital of Peru?\nAnswer: Lima\n\n2. Which river runs through Lisbon?\nAnswer: Tagus"
                    ></textarea>
                </label>
                <button class="button" disabled=move || !is_ready.get()>"Preview"</button>
            </form>
        </div>
    }
}

//! The import page: take a file or pasted text, show what was understood, and store it once the host accepts.

mod columns;
mod preview;
mod send;

use leptos::{ev, prelude::*, task::spawn_local};
use web_sys::{Blob, File, HtmlInputElement};

use self::{
    columns::Columns,
    preview::{Questions, RemarkList},
    send::{send, text_blob},
};
use super::host::frame::Refusal;
use crate::{
    domain::{error::Error, limits, text::counted},
    views::import::{ACCEPT_PATH, Accepted, Assignment, Choices, PREVIEW_PATH, Preview, TEMPLATE_PATH},
};

#[derive(Clone, Copy)]
struct State {
    file: StoredValue<Option<Blob>, LocalStorage>,
    choices: RwSignal<Choices>,
    preview: RwSignal<Option<Preview>>,
    error: RwSignal<Option<Error>>,
    is_busy: RwSignal<bool>,
    /// Counts previews asked for, so that a slow reply cannot replace a later one.
    asked: StoredValue<u32>,
}

impl State {
    fn open(self, file: Blob, file_name: String) {
        self.file.set_value(Some(file));
        self.choices.set(Choices { file_name, ..Choices::default() });
        self.preview.set(None);
        self.refresh();
    }

    fn open_file(self, file: Option<File>) {
        if let Some(file) = file {
            self.open(file.clone().into(), file.name());
        }
    }

    fn assign(self, assignment: Assignment) {
        self.choices.update(|choices| {
            choices.assignments.retain(|earlier| earlier.table != assignment.table);
            choices.assignments.push(assignment);
        });
        self.refresh();
    }

    fn refresh(self) {
        self.call(PREVIEW_PATH, move |preview| {
            self.preview.set(Some(preview));
            self.is_busy.set(false);
        });
    }

    /// It stays busy while the builder loads, so that a second click cannot store a second copy.
    fn accept(self) {
        self.call(ACCEPT_PATH, |Accepted { quiz_id }| _ = location().replace(&format!("/host/quizzes/{quiz_id}")));
    }

    fn call<T: serde::de::DeserializeOwned>(self, path: &'static str, then: impl FnOnce(T) + 'static) {
        let Some(file) = self.file.get_value() else { return };
        let (turn, choices) = (self.asked.get_value() + 1, self.choices.get_untracked());
        self.asked.set_value(turn);
        self.is_busy.set(true);
        self.error.set(None);
        spawn_local(async move {
            match send(path, &file, &choices).await {
                _ if self.asked.get_value() != turn => {}
                Ok(reply) => then(reply),
                Err(error) => {
                    self.error.set(Some(error));
                    self.is_busy.set(false);
                }
            }
        });
    }
}

#[island]
pub fn Importer() -> impl IntoView {
    let state = State {
        file: StoredValue::new_local(None),
        choices: RwSignal::default(),
        preview: RwSignal::default(),
        error: RwSignal::default(),
        is_busy: RwSignal::default(),
        asked: StoredValue::new(0),
    };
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

/// Hidden, not removed, during the review, so that pasted text is still there to be mended.
#[component]
fn Sources(state: State, hidden: Memo<bool>) -> impl IntoView {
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

#[component]
fn Review(state: State) -> impl IntoView {
    fn part<T: Default + PartialEq + Send + Sync + 'static>(state: State, of: fn(&Preview) -> T) -> Memo<T> {
        Memo::new(move |_| state.preview.read().as_ref().map(of).unwrap_or_default())
    }
    let counts = part(state, |preview| (preview.questions, preview.rounds));
    let (skipped, notes) =
        (part(state, |preview| preview.skipped.clone()), part(state, |preview| preview.notes.clone()));
    let (quiz, tables) = (part(state, |preview| preview.quiz.clone()), part(state, |preview| preview.tables.clone()));
    let summary = move || match (counts.get(), skipped.read().total) {
        ((0, _), _) => "No questions yet".to_owned(),
        ((questions, rounds), 0) => format!("{} in {}", counted(questions, "question"), counted(rounds, "round")),
        ((questions, rounds), skipped) => {
            format!("{} in {}, {skipped} skipped", counted(questions, "question"), counted(rounds, "round"))
        }
    };
    let heading = NodeRef::<leptos::html::H2>::new();
    heading.on_load(|heading| _ = heading.focus());
    let accept = move |event: ev::SubmitEvent| {
        event.prevent_default();
        state.accept();
    };
    let go_back = move |_| {
        state.asked.update_value(|asked| *asked += 1);
        state.is_busy.set(false);
        state.error.set(None);
        state.preview.set(None);
    };
    view! {
        <form class="card highlight stack" on:submit=accept>
            <h2 tabindex="-1" aria-live="polite" class="import-summary" node_ref=heading>{summary}</h2>
            <div class="row import-accept">
                <label class="field grow">
                    <span>"Title"</span>
                    <input
                        maxlength=limits::TITLE_CHARS
                        value=quiz.read_untracked().title.clone()
                        on:input=move |event| state.choices.write().title = Some(event_target_value(&event))
                    />
                </label>
                <button class="button primary" disabled=move || state.is_busy.get() || counts.get().0 == 0>"Add to my quizzes"</button>
                <button type="button" class="button" on:click=go_back>"Back"</button>
            </div>
            <p class="hint">"Nothing is stored until you add it. You can change everything afterwards."</p>
        </form>
        {move || view! { <RemarkList title="Skipped" tone="error" remarks=skipped.get() /> }}
        {move || view! { <RemarkList title="Worth a look" tone="warning" remarks=notes.get() /> }}
        <Columns tables assign=Callback::new(move |assignment| state.assign(assignment)) />
        {move || view! { <Questions quiz=quiz.get() total=counts.get().0 /> }}
    }
}

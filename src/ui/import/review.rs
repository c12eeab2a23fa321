//! Looking over what was read, and accepting it.

use leptos::{ev, prelude::*};

use super::{
    columns::Columns,
    preview::{Questions, RemarkList},
    state::State,
};
use crate::{
    domain::{limits, text::counted},
    views::import::Preview,
};

#[component]
pub fn Review(state: State) -> impl IntoView {
    fn part<T: Default + PartialEq + Send + Sync + 'static>(state: State, of: fn(&Preview) -> T) -> Memo<T> {
        Memo::new(move |_| state.preview.read().as_ref().map_or_default(of))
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
                <button type="button" class="button" on:click=move |_| state.go_back()>"Back"</button>
            </div>
            <p class="hint">"Nothing is stored until you add it. You can change everything afterwards."</p>
        </form>
        {move || view! { <RemarkList title="Skipped" tone="error" remarks=skipped.get() /> }}
        {move || view! { <RemarkList title="Worth a look" tone="warning" remarks=notes.get() /> }}
        <Columns tables assign=Callback::new(move |assignment| state.assign(assignment)) />
        {move || view! { <Questions quiz=quiz.get() total=counts.get().0 /> }}
    }
}

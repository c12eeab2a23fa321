//! What can be done about a question that has been asked.

use leptos::prelude::*;

use super::{desk::desk, fetched::use_fetched};
use crate::{
    api::console::load_asked_questions,
    domain::night::{Action, Correction},
    ui::long_list::{by_place, paged},
    views::host::QuestionRef,
};

/// Rerun and void. Each can be undone, so neither asks first.
#[component]
pub fn QuestionActions(asked: QuestionRef) -> impl IntoView {
    let desk = desk();
    let QuestionRef { index, place, attempt, rerun, void, .. } = asked;
    let rerun = rerun.map(|attempt| {
        let words = format!("{place}: asked again. The earlier answers no longer count.");
        let blocked = move || {
            let other = |index_up| Some(index) != index_up;
            desk.view.with(|view| view.sheet_open || view.timed && other(view.question.as_ref().map(|up| up.asked.index)))
        };
        view! {
            <button class="button small quiet" hidden=desk.over disabled=blocked title="Ask it again, and drop the answers given"
                on:click=move |_| desk.correct(Correction::Rerun { index, attempt }, &words)>"Rerun"</button>
        }
    });
    let voided = format!("{place}: voided.");
    let void = match (void, attempt) {
        (true, 0) => view! { <span class="badge">"Skipped"</span> }.into_any(),
        (true, _) => view! { <span class="badge wrong">"Void"</span> }.into_any(),
        (false, _) => view! {
            <button class="button small quiet" title="Nobody scores on it"
                on:click=move |_| desk.correct(Correction::Void { index, attempt }, &voided)>"Void"</button>
        }
        .into_any(),
    };
    view! { <div class="row tight">{rerun} {void}</div> }
}

/// The dialog of every question so far.
#[component]
pub fn EarlierQuestions() -> impl IntoView {
    let desk = desk();
    let questions = use_fetched(|| (), move |()| load_asked_questions(desk.id)).value;
    let row = move |asked: QuestionRef| {
        let (index, was_asked) = (asked.index, asked.attempt > 0);
        let prompt = (was_asked || desk.shows_secrets()).then(|| asked.prompt.clone());
        let place = asked.place.clone();
        view! {
            <li class="row tight">
                <p class="grow"><span class="hint">{place}</span> <br /> <bdi>{prompt}</bdi></p>
                <button class="button small" hidden=move || !was_asked || desk.over.get() disabled=move || desk.view.with(|view| view.timed)
                    on:click=move |_| desk.control(Action::Recap { index })>"Show again"</button>
                <QuestionActions asked />
            </li>
        }
        .into_any()
    };
    let list = move |asked| view! { <ul class="plain-list ruled">{by_place(asked, row)}</ul> }.into_any();
    let none = Memo::new(move |_| questions.read().as_ref().is_some_and(Vec::is_empty));
    move || match none.get() {
        true => view! { <p class="muted">"Nothing has been asked yet."</p> }.into_any(),
        false => paged(Memo::new(move |_| questions.get().unwrap_or_default()), list).into_any(),
    }
}

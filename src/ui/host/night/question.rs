//! A question as the host reads it, and what can be done about one.

use leptos::prelude::*;

use super::{desk::desk, fetched::use_fetched};
use crate::{
    api::console::load_asked_questions,
    domain::{
        draft::kinds::KindName,
        media::MediaKind,
        night::{Action, Correction},
        points::Points,
        quiz::option_letter,
    },
    views::{
        corrections::points_in_words,
        host::{HostQuestion, QuestionRef},
    },
};

/// The answer and the fact are drawn once the room knows them, and the notes only in private.
#[component]
pub fn QuestionText(question: HostQuestion) -> impl IntoView {
    let desk = desk();
    let HostQuestion { asked, card, points, answer, notes, fact, revealed, right } = question;
    let lettered = matches!(card.form, KindName::Choice | KindName::Multi | KindName::Poll);
    let option = |(at, words): (usize, String)| {
        view! { <li>{lettered.then(|| view! { <b>{option_letter(at)}</b> })} <bdi>{words}</bdi></li> }
    };
    let options = card.options.into_iter().enumerate().map(option).collect_view();
    let picture = card.media.filter(|media| media.kind == MediaKind::Picture).map(|media| {
        view! { <img class="thumbnail" src=format!("/host/media/{}?size=phone", media.id) alt=media.alt /> }
    });
    let each = if matches!(card.form, KindName::Match | KindName::Parts) { " each" } else { "" };
    let worth = [
        (points > Points::ZERO).then(|| format!("{}{each}", points_in_words(points))),
        right.map(|right| format!("{right} had it right")),
    ];
    let worth = worth.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let scored = !answer.is_empty();
    let solution = move || {
        let known = revealed || desk.private.get();
        let lines = answer.iter().map(|line| view! { <p class="answer-line" dir="auto">{line.clone()}</p> });
        view! {
            {(scored && known).then(|| view! { <div class="notice success solution"><div>{lines.collect_view()}</div> <p class="hint">{worth.clone()}</p></div> })}
            {(scored && !known).then(|| view! { <p class="hint">"The answer and your notes are hidden on this display."</p> })}
            {(known && !fact.is_empty()).then(|| view! { <p class="aside"><b>"Fact: "</b> {fact.clone()}</p> })}
            {(desk.private.get() && !notes.is_empty()).then(|| view! { <p class="aside"><b>"Notes: "</b> {notes.clone()}</p> })}
        }
    };
    view! {
        <div class="stack tight question" class:void=asked.void>
            <div class="row"><p class="prompt grow" dir="auto">{card.prompt}</p> {picture}</div>
            <ul class="plain-list options">{options}</ul>
            {solution}
        </div>
    }
}

#[component]
pub fn Upcoming() -> impl IntoView {
    let desk = desk();
    let upcoming = desk.pick(|view| view.upcoming.clone());
    move || {
        upcoming.get().map(|question| {
            let QuestionRef { index, place, attempt, .. } = question.asked.clone();
            let skipped = format!("{place}: skipped.");
            let skip = move |_| desk.correct(Correction::Void { index, attempt }, &skipped);
            view! {
                <section class="card stack tight upcoming" aria-label="Coming up">
                    <div class="row spread">
                        <h2 class="grow"><span class="muted">"Coming up: "</span> {place}</h2>
                        {(attempt == 0).then(|| view! { <button class="button small quiet" on:click=skip>"Skip it"</button> })}
                    </div>
                    {desk.private.get().then(|| view! { <QuestionText question /> })}
                </section>
            }
        })
    }
}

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
    };
    move || match questions.get() {
        Some(none) if none.is_empty() => view! { <p class="muted">"Nothing has been asked yet."</p> }.into_any(),
        asked => {
            view! { <ul class="plain-list ruled">{asked.into_iter().flatten().map(row).collect_view()}</ul> }.into_any()
        }
    }
}

//! A question as the host reads it.

use leptos::prelude::*;

use super::desk::desk;
use crate::{
    domain::{draft::kinds::KindName, media::MediaKind, night::Correction, points::Points, quiz::option_letter},
    ui::builder::media_url,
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
        view! { <img class="thumbnail" src=media_url(media.id) alt=media.alt /> }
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
            {(known && !fact.is_empty()).then(|| view! { <p class="aside"><b>"Fact: "</b> <bdi>{fact.clone()}</bdi></p> })}
            {(desk.private.get() && !notes.is_empty()).then(|| view! { <p class="aside"><b>"Notes: "</b> <bdi>{notes.clone()}</bdi></p> })}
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

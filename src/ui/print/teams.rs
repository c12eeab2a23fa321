//! What teams are given: blank answer sheets, and handouts. Nothing here may show an answer, a note or a fact.

use leptos::prelude::*;

use super::pieces::{options, picture, round_heading, shuffled_list};
use crate::domain::{
    numbering,
    quiz::{Kind, Question, Quiz, Round, Scoring, option_letter},
    text::ordinal,
};

pub fn sheets(quiz: &Quiz) -> impl IntoView + use<> {
    let sheet = |(number, round): (usize, &Round)| {
        let row = |(number, question): (Option<usize>, &Question)| {
            let is_scored = question.kind.is_scored();
            view! {
                <div class="numbered">
                    <strong>{number}</strong>
                    {blanks(&question.kind, false)}
                    {(is_scored && round.scoring == Scoring::Wager).then(|| view! { <span class="stake blank">"Stake"</span> })}
                    {is_scored.then(|| view! { <span class="mark-box"></span> })}
                </div>
            }
        };
        let has_tie_break = number == quiz.rounds.len() && quiz.tie_break.is_some();
        let tie_break = has_tie_break.then(|| view! { <p class="blank tie-break">"Tie-break, if it is asked"</p> });
        let rows = numbering::numbered(&round.questions).filter(|(number, _)| number.is_some()).map(row).collect_view();
        paper(quiz, number, round, view! { <div class="answer-sheet">{rows} {tie_break}</div> })
    };
    (1..)
        .zip(&quiz.rounds)
        .filter(|(_, round)| round.questions.iter().any(|question| question.kind.is_scored()))
        .map(sheet)
        .collect_view()
}

/// A round that is marked as a handout, or a picture round.
pub fn is_handout(round: &Round) -> bool {
    let pictured = round.questions.iter().filter(|question| has_picture(question)).count();
    round.handout || pictured > 0 && pictured * 2 >= round.questions.len()
}

fn has_picture(question: &Question) -> bool {
    question.asking_media().any(|media| !media.is_clip())
}

pub fn handouts(quiz: &Quiz) -> impl IntoView + use<> {
    let cell = |(number, question): (Option<usize>, &Question)| {
        let picture = picture(question.media.as_ref());
        let is_pictured = picture.is_some();
        view! {
            <div class="handout-cell" class:pictured=is_pictured>
                {picture}
                <p class="prompt" dir="auto"><strong>{number.map(|number| format!("{number}. "))}</strong> {question.prompt.clone()}</p>
                {options(question, &[])}
                {shuffled_list(question)}
                {blanks(&question.kind, true)}
            </div>
        }
    };
    let handout = |(number, round): (usize, &Round)| {
        let cells = numbering::numbered(&round.questions).map(cell).collect_view();
        paper(quiz, number, round, view! { <div class="handout" class:dense={round.questions.len() > 6}>{cells}</div> })
    };
    (1..).zip(&quiz.rounds).filter(|(_, round)| is_handout(round)).map(handout).collect_view()
}

fn paper<V: IntoView>(quiz: &Quiz, number: usize, round: &Round, content: V) -> impl IntoView + use<V> {
    view! {
        <article class="paper">
            <header class="team-header">
                <div>
                    <p class="aside" dir="auto">{quiz.name().to_owned()}</p>
                    <h1 dir="auto">{round_heading(number, round)}</h1>
                    <p class="blank">"Team"</p>
                </div>
                <p class="score-box aside">"Score"</p>
            </header>
            {content}
        </article>
    }
}

/// Somewhere to write or circle the answer. Unless the question `is_shown`, they give away nothing of it but its form.
fn blanks(kind: &Kind, is_shown: bool) -> impl IntoView + use<> {
    let lines = |labels: Vec<String>| {
        labels.into_iter().map(|label| view! { <p class="blank" dir="auto">{label}</p> }).collect_view().into_any()
    };
    let circled = |marks: Vec<String>, how: &'static str| {
        let marks = marks.into_iter().map(|mark| view! { <span class="bubble">{mark}</span> }).collect_view();
        view! { <p class="bubbles">{marks} <span class="aside">{how}</span></p> }.into_any()
    };
    let letters = || (0..kind.options().len()).filter(|_| !is_shown).map(|at| option_letter(at).into()).collect();
    let content = match kind {
        Kind::Choice { .. } | Kind::Poll { .. } => circled(letters(), "Circle one"),
        Kind::Multi { .. } => circled(letters(), "Circle all that apply"),
        Kind::TrueFalse { .. } => circled(Kind::TRUE_FALSE.map(String::from).into(), "Circle one"),
        Kind::Text { .. } => lines(vec![String::new()]),
        Kind::Number { .. } => lines(vec!["Number".into()]),
        Kind::Order { items } => lines((1..=items.len() as u32).map(ordinal).collect()),
        Kind::Match { pairs } if is_shown => lines(pairs.iter().map(|(left, _)| left.clone()).collect()),
        Kind::Match { pairs } => {
            let pair = |_| view! { <div class="pair"><p class="blank"></p><p class="blank">"goes with"</p></div> };
            pairs.iter().map(pair).collect_view().into_any()
        }
        Kind::Parts { any_order: true, .. } => lines(vec![String::new(); kind.part_count()]),
        Kind::Parts { parts, .. } => lines(parts.iter().map(|part| part.label.clone()).collect()),
        Kind::Slide => ().into_any(),
    };
    view! { <div class="blanks">{content}</div> }
}

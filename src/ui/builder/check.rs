//! The check before play: each problem, a way to it, and the running time.

use leptos::prelude::*;

use super::{
    editor::{Dialog, Editor},
    links,
};
use crate::{
    domain::{
        draft::Place,
        limits,
        quiz_check::{self, Problem},
        text::counted,
    },
    views::quizzes::Outline,
};

/// Quick enough to follow every key press.
pub fn problem_at(editor: Editor, place: Place) -> Option<String> {
    let draft = editor.draft.read();
    let quiz = draft.quiz();
    match place {
        Place::Quiz => None,
        Place::Round(round) => quiz_check::round_problem(quiz.rounds.get(round)?).err(),
        Place::Question(_) => {
            quiz_check::check_stored_question(place.question(quiz)?, &editor.missing_media.read()).err()
        }
        Place::TieBreak => quiz_check::tie_break_problem(quiz).err(),
    }
}

fn problems(editor: Editor) -> Vec<(Place, Problem)> {
    let draft = editor.draft.read_untracked();
    let problems = quiz_check::problems_without(draft.quiz(), &editor.missing_media.read_untracked());
    problems.into_iter().map(|problem| (Place::of(&problem, draft.quiz()), problem)).collect()
}

fn outline(editor: Editor) -> Outline {
    Outline::of(editor.draft.read_untracked().quiz(), &editor.missing_media.read_untracked())
}

/// Goes round to the first after the last. With none, it opens the report, which says so.
pub fn go_to_next_problem(editor: Editor) {
    let row = |place: Place| place.row(editor.draft.read_untracked().quiz());
    let here = row(editor.place.get_untracked());
    let places: Vec<Place> = problems(editor).into_iter().map(|(place, _)| place).collect();
    match places.iter().find(|place| row(**place) > here).or(places.first()) {
        Some(place) => editor.go_to(*place),
        None => editor.dialog.set(Some(Dialog::Check)),
    }
}

/// The check's button, and the way to a night once it passes.
pub fn buttons(editor: Editor, paused: Trigger) -> impl IntoView {
    let outline = Memo::new(move |_| {
        paused.track();
        outline(editor)
    });
    view! {
        <button class="button small" on:click=move |_| editor.dialog.set(Some(Dialog::Check))>
            "Check " {move || links::readiness(outline.get())}
            <span class="muted">{move || links::running_time(outline.get().minutes)}</span>
        </button>
        <a class="button small primary" hidden=move || !outline.get().is_playable() href=move || links::play(editor.quiz_id.get())>"Play"</a>
    }
}

pub fn report(editor: Editor) -> AnyView {
    let (problems, outline) = (problems(editor), outline(editor));
    let unlisted = problems.len().saturating_sub(limits::LISTED_PROBLEMS);
    let item = |(at, (place, problem)): (usize, (Place, Problem))| {
        view! {
            <li><button class="problem" autofocus=at == 0 on:click=move |_| editor.go_to(place)>{problem.to_string()}</button></li>
        }
    };
    let verdict = if outline.is_playable() {
        view! {
            <p class="notice success">"Nothing is missing. This quiz is ready to play."</p>
            <a class="button primary" href=links::play(editor.quiz_id.get_untracked())>"Start a night with it"</a>
        }
        .into_any()
    } else if problems.is_empty() {
        view! { <p>"Nothing is missing."</p> }.into_any()
    } else {
        view! {
            <p class="notice warning">{counted(problems.len(), "problem")} " to mend before it can be played."</p>
            <ul class="plain-list problems">{problems.into_iter().take(limits::LISTED_PROBLEMS).enumerate().map(item).collect_view()}</ul>
            {(unlisted > 0).then(|| view! { <p class="hint">"And " {unlisted} " more."</p> })}
        }
        .into_any()
    };
    view! {
        <p>{links::size(outline)} ", with reading out, marking and breaks."</p>
        {links::bank_warning(outline)}
        {verdict}
    }
    .into_any()
}

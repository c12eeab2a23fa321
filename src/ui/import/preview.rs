//! What was read from the file, and what was not.

use leptos::prelude::*;

use crate::{
    domain::{
        draft::kinds::KindName,
        numbering,
        quiz::{Kind, Question, Quiz, Round, Style},
        text::counted,
    },
    views::import::Remarks,
};

#[component]
pub fn RemarkList(title: &'static str, tone: &'static str, remarks: Remarks) -> impl IntoView {
    let unlisted = remarks.total - remarks.first.len();
    let rows = remarks.first.into_iter().map(|remark| {
        view! {
            <li>
                {(!remark.place.is_empty()).then(|| view! { <strong>{remark.place}</strong> " " })}
                {(!remark.excerpt.is_empty()).then(|| view! { <span class="muted" dir="auto">"“" {remark.excerpt} "”"</span> " " })}
                {remark.reason}
            </li>
        }
    });
    (remarks.total > 0).then(|| {
        view! {
            <section class=format!("notice stack tight {tone}") aria-label=title>
                <h3>{title} " (" {remarks.total} ")"</h3>
                <ul class="plain-list import-remarks" tabindex="0">
                    {rows.collect_view()}
                    {(unlisted > 0).then(|| view! { <li>"And " {unlisted} " more. " <code>"pub-trivia convert"</code> " lists them all."</li> })}
                </ul>
            </section>
        }
    })
}

#[component]
pub fn Questions(quiz: Quiz, total: usize) -> impl IntoView {
    let unlisted = total.saturating_sub(quiz.questions().count());
    view! {
        {quiz.rounds.into_iter().map(round).collect_view()}
        {(unlisted > 0).then(|| view! { <p class="muted">"The quiz goes on for " {counted(unlisted, "more question")} "."</p> })}
        {quiz.tie_break.map(|tie_break| view! {
            <p class="card"><strong>"Tie-break: "</strong> {tie_break.prompt} " " <strong class="import-right">{tie_break.value.to_string()}</strong></p>
        })}
    }
}

fn round(round: Round) -> impl IntoView {
    let is_timed = round.style == Style::Timed;
    let numbers: Vec<_> = numbering::numbers(&round.questions).collect();
    let row = |(number, question): (Option<usize>, Question)| {
        let timing = is_timed.then(|| format!(" · {} s", question.seconds));
        let points = question.kind.is_scored().then(|| format!(" · {} pt", question.points));
        view! {
            <tr>
                <td class="number muted">{number}</td>
                <td dir="auto">{question.prompt}</td>
                <td>{answer(&question.kind)}</td>
                <td class="muted small">{KindName::of(&question.kind).label()} {points} {timing}</td>
            </tr>
        }
    };
    view! {
        <section class="card stack tight">
            <div class="row">
                <h3 dir="auto">{round.title}</h3>
                <span class="badge">{if is_timed { "Timed" } else { "Answer sheet" }}</span>
            </div>
            <table class="table import-questions">
                <thead><tr><th class="number">"No."</th><th>"Question"</th><th>"Answer"</th><th>"Kind"</th></tr></thead>
                <tbody>{numbers.into_iter().zip(round.questions).map(row).collect_view()}</tbody>
            </table>
        </section>
    }
}

fn answer(kind: &Kind) -> impl IntoView + use<> {
    let lines: Vec<(String, bool)> = match kind {
        Kind::Choice { options, correct } | Kind::Multi { options, correct } => {
            options.iter().enumerate().map(|(at, option)| (option.clone(), correct.contains(&at))).collect()
        }
        Kind::Poll { options } => options.iter().map(|option| (option.clone(), false)).collect(),
        Kind::Text { accept } => accept.iter().map(|spelling| (spelling.clone(), true)).collect(),
        _ => kind.answer_lines().into_iter().map(|line| (line, true)).collect(),
    };
    let line = |(text, is_right): (String, bool)| {
        view! { <li class:import-right=is_right dir="auto">{is_right.then_some("✓ ")} {text}</li> }
    };
    view! { <ul class="plain-list muted">{lines.into_iter().map(line).collect_view()}</ul> }
}

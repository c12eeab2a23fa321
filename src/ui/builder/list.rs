//! A host's quizzes.

use leptos::prelude::*;

use super::links;
use crate::{
    ui::host::confirm::{ask_to_delete, delete_form},
    views::quizzes::QuizSummary,
};

#[component]
pub fn QuizList(quizzes: Vec<QuizSummary>) -> impl IntoView {
    let list = if quizzes.is_empty() {
        view! {
            <div class="empty">
                <h2>"No quizzes yet"</h2>
                <p class="muted">"Write one with New quiz, or import one from a spreadsheet, a document or another tool."</p>
            </div>
        }
        .into_any()
    } else {
        view! { <ul class="plain-list stack tight">{quizzes.into_iter().map(entry).collect_view()}</ul> }.into_any()
    };
    view! {
        <div class="row spread">
            <h1>"Quizzes"</h1>
            <form class="row" method="post" action="/host/quizzes">
                <a class="button" href="/host/import">"Import"</a>
                <button class="button primary">"New quiz"</button>
            </form>
        </div>
        {list}
    }
}

fn entry(QuizSummary { id, title, outline, .. }: QuizSummary) -> impl IntoView {
    let path = links::builder(id);
    let (more, deletion) = (format!("more-{id}"), format!("delete-{id}"));
    let loss = "Its questions leave your library too. Nights played from it keep their results.";
    let asking = ask_to_delete(&deletion, title.clone(), loss, delete_form(format!("{path}/delete")));
    view! {
        <li class="card quiz-entry">
            <div class="stack tight">
                <h2 dir="auto"><a href=path.clone()>{title.clone()}</a></h2>
                <p class="row tight small muted">{links::readiness(outline)} {links::size(outline)}</p>
            </div>
            <form class="row tight" method="post" action=format!("{path}/duplicate")>
                {outline.is_playable().then(|| view! { <a class="button small primary" href=links::play(id)>"Play"</a> })}
                {outline.is_playable().then(|| view! { <button class="button small" formaction=format!("{path}/rehearse")>"Rehearse"</button> })}
                <a class="button small" href=path.clone()>"Edit"</a>
                <button class="button small quiet">"Duplicate"</button>
                <button type="button" class="button small quiet" popovertarget=more.clone()>"Print or export"</button>
                <button type="button" class="button small quiet" popovertarget=deletion.clone()>"Delete"</button>
            </form>
            <div id=more.clone() class="dialog" popover="auto" role="dialog" aria-label="Print or export">
                <div class="stack">
                    <h2 dir="auto">{title.clone()}</h2>
                    {links::print_and_export(id)}
                    <div class="row end"><button class="button" popovertarget=more.clone()>"Close"</button></div>
                </div>
            </div>
            {asking}
        </li>
    }
}

//! A host's nights, newest first.

use leptos::prelude::*;

use super::{confirm::Deletion, names::first_few};
use crate::{
    domain::text::counted,
    views::{corrections::points_in_words, results::PastNight},
};

#[component]
pub fn PastNights(nights: Vec<PastNight>, page: u32, older: bool) -> impl IntoView {
    let link = |page: u32, words| view! { <a class="button" href=format!("/host/nights?page={page}")>{words}</a> };
    let list = if nights.is_empty() {
        view! {
            <div class="empty">
                <p>"Every night that you host is kept here, with its results."</p>
                <a class="button primary" href="/host">"Start a night"</a>
            </div>
        }
        .into_any()
    } else {
        view! { <ul class="plain-list stack tight">{nights.into_iter().map(row).collect_view()}</ul> }.into_any()
    };
    view! {
        <h1>"Past nights"</h1>
        {list}
        <div class="row">
            {page.checked_sub(1).map(|newer| link(newer, "Newer nights"))}
            {older.then(|| link(page + 1, "Older nights"))}
        </div>
    }
}

fn row(night: PastNight) -> impl IntoView {
    let deletion = (!night.running).then(|| Deletion {
        id: format!("delete-{}", night.id),
        button: "Delete",
        name: format!("{} of {}", night.title, night.date),
        loss: "Its teams, answers, results and takings go with it, and it leaves the league. The quiz stays.",
        action: format!("/host/nights/{}/delete", night.id),
    });
    let winners = night.winners.map(|(names, count, score)| {
        view! { <p>"Won by " <strong>{first_few(&names, count)}</strong> {format!(" with {}", points_in_words(score))}</p> }
    });
    view! {
        <li class="card row past-night">
            <a class="row spread grow" href=format!("/host/nights/{}", night.id)>
                <div>
                    <h2>{night.title}</h2>
                    <p class="hint">{night.date} " · " <bdi>{night.venue}</bdi> " · " {counted(night.teams, "team")}</p>
                </div>
                {night.running.then(|| view! { <span class="badge accent">"Still running"</span> })}
                {winners}
            </a>
            {deletion.map(Deletion::view)}
        </li>
    }
}

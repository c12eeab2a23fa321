//! A host's nights, newest first.

use leptos::prelude::*;

use crate::views::{corrections::points_in_words, results::PastNight, teams::in_brief};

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
        view! {
            <div class="card table-scroll">
                <table class="table">
                    <thead>
                        <tr><th>"Night"</th><th>"Venue"</th><th class="number">"Teams"</th><th>"Winner"</th></tr>
                    </thead>
                    <tbody>{nights.into_iter().map(row).collect_view()}</tbody>
                </table>
            </div>
        }
        .into_any()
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
    let winners = night.winners.map(|(names, count, score)| {
        view! { <bdi>{in_brief(&names, count)}</bdi><div class="hint">{points_in_words(score)}</div> }
    });
    view! {
        <tr>
            <td>
                <a href=format!("/host/nights/{}", night.id)><strong>{night.title}</strong></a>
                <div class="hint">{night.date}</div>
            </td>
            <td>{night.venue}</td>
            <td class="number">{night.teams}</td>
            <td>{night.running.then(|| view! { <span class="badge accent">"Still running"</span> })} {winners}</td>
        </tr>
    }
}

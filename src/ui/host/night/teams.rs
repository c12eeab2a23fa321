//! Every team, including those beyond the live list and those who were removed.

use leptos::prelude::*;

use super::{
    board::badges,
    desk::{Desk, Popup, desk},
    fetched::use_fetched,
    paper::PaperScores,
};
use crate::{
    api::console::load_teams,
    domain::{limits, night::TeamChange},
    ui::long_list::{by_place, paged},
    views::teams::TeamRow,
};

#[component]
pub fn Teams() -> impl IntoView {
    let desk = desk();
    let search = RwSignal::new(String::new());
    let list = use_fetched(move || search.get(), move |search| load_teams(desk.id, search)).value;
    let paper = Memo::new(move |_| list.read().as_ref().map_or_default(|list| list.paper.clone()));
    let scores = Memo::new(move |_| desk.shows_scores());
    let teams =
        paged(Memo::new(move |_| list.read().as_ref().map_or_default(|list| list.teams.clone())), move |teams| {
            let rows = by_place(teams, move |row| line(desk, row, scores.get()).into_any());
            view! { <ul class="plain-list ruled">{rows}</ul> }.into_any()
        });
    let note = move || match list.read().as_ref().map(|list| (list.found, list.teams.len())) {
        None => Some("Loading…".into()),
        Some((0, _)) if search.read().is_empty() => Some("Nobody has joined yet.".into()),
        Some((0, _)) => Some("Nobody fits that search.".into()),
        Some((found, listed)) => {
            (found > listed).then(|| format!("These are the first {listed} of {found}. Search for the rest."))
        }
    };
    view! {
        <PaperScores boxes=paper />
        <section class="card stack" aria-label="Teams">
            <div class="row">
                <input class="grow search" type="search" aria-label="Find a team" placeholder="Find a name or a table"
                    maxlength=limits::TITLE_CHARS bind:value=search />
                <button class="button" hidden=desk.over on:click=move |_| desk.open(Popup::PaperTeam)>"Add a paper team"</button>
            </div>
            {teams}
            {move || note().map(|note: String| view! { <p class="muted">{note}</p> })}
        </section>
    }
}

fn line(desk: Desk, row: TeamRow, scores: bool) -> impl IntoView {
    let (seat, private) = (row.team.seat, desk.private.get());
    let name = row.team.shown(private);
    let joker = row.joker.map(|round| format!(" · Joker on round {}", round + 1));
    let unseen = (row.team.held.is_some() && !private).then_some(" · Its name is hidden on this display");
    let approve = (row.team.held.is_some() && private && !row.removed).then(|| {
        let approve = move |_| desk.change_team(seat, TeamChange::ApproveName, "The name is on the screen.");
        view! { <button class="button small" on:click=approve>"Approve the name"</button> }
    });
    let manage = format!("Manage {name}");
    view! {
        <li class="row">
            <p class="grow team-line"><strong><bdi>{name}</bdi></strong> <br /> <span class="hint">{row.table.clone()} {joker} {unseen}</span></p>
            {badges(&row)}
            {approve}
            {(scores && row.rank.is_some()).then(|| view! { <strong class="score number">{row.score.to_string()}</strong> })}
            <button class="button small" aria-label=manage on:click=move |_| desk.open(Popup::Team(seat))>"Manage"</button>
        </li>
    }
}

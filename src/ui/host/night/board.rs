//! The live list of teams, which is the leaderboard once something is scored.

use leptos::prelude::*;

use super::desk::{Desk, Popup, Tab, desk};
use crate::{
    domain::text::counted,
    ui::long_list::{by_place, paged},
    views::teams::{Doing, TeamRow},
};

#[component]
pub fn Board() -> impl IntoView {
    let desk = desk();
    let (listed, count) = (desk.pick(|view| view.teams.len()), desk.pick(|view| view.team_count));
    let scores = Memo::new(move |_| desk.shows_scores());
    let teams = Memo::new(move |_| {
        let mut teams = desk.view.read().teams.clone();
        if !scores.get() {
            // The order would give the standings away.
            teams.sort_by_key(|row| row.team.seat);
        }
        teams
    });
    let list = paged(teams, move |teams| {
        // Read here, so that a change draws the list anew, and no row keeps its rank for a frame once that is secret.
        let scores = scores.get();
        let rows = by_place(teams, move |row| line(desk, row, scores).into_any());
        view! { <ul class="plain-list board" aria-label="Leaderboard">{rows}</ul> }.into_any()
    });
    let note = move || match count.get() {
        0 => Some(view! { <p class="muted">"Nobody has joined yet."</p> }.into_any()),
        count if count > listed.get() => Some(view! { <a href=Tab::Teams.hash()>"Search for the rest"</a> }.into_any()),
        _ => None,
    };
    view! {
        <section class="card stack tight live-board">
            <div class="row spread">
                <h2>{move || format!("{} in", counted(count.get(), desk.noun()))}</h2>
                <span class="hint" hidden=scores>"Scores are hidden on this display"</span>
            </div>
            {list}
            {note}
        </section>
    }
}

fn line(desk: Desk, row: TeamRow, scores: bool) -> impl IntoView {
    let (seat, rank) = (row.team.seat, row.rank.filter(|_| scores));
    let doing = row.doing.map(|doing| match doing {
        Doing::Done => view! { <span class="tick" role="img" aria-label="Done">"✓"</span> }.into_any(),
        Doing::Thinking => view! { <span class="tick muted" role="img" aria-label="Not yet">"…"</span> }.into_any(),
        Doing::Blanks(blanks) => view! { <span class="badge half">{counted(blanks, "blank")}</span> }.into_any(),
    });
    view! {
        <li>
            {rank.map(|rank| view! { <span class="rank number">{rank}</span> })}
            <button class="team-name grow" dir="auto" title=row.table.clone() on:click=move |_| desk.open(Popup::Team(seat))>
                {row.team.shown(desk.private.get())}
            </button>
            {badges(&row)}
            {doing}
            {rank.map(|_| view! { <strong class="score number">{row.score.to_string()}</strong> })}
        </li>
    }
}

pub fn badges(row: &TeamRow) -> impl IntoView + use<> {
    let badges = [
        (row.team.held.is_some(), "badge half", "Name held"),
        (row.paper, "badge", "Paper"),
        (row.away, "badge", "Away"),
        (row.removed, "badge wrong", "Removed"),
    ];
    badges.map(|(applies, class, words)| applies.then(|| view! { <span class=class>{words}</span> }))
}

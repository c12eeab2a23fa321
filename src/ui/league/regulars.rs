//! The list of a venue's teams, and one team's page, where it is merged or deleted.

use leptos::prelude::*;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{columns, long_date, numbers};
use crate::{
    domain::{error::Error, text::ordinal},
    ui::host::{
        confirm::Deletion,
        frame::Refusal,
        venue_heading::{Tab, heading},
    },
    views::{
        regulars::{Regular, TeamNight, TeamRecord},
        venue::Venue,
    },
};

/// A team's page, or with an `action` one of its forms.
pub fn team_path(venue: &Venue, action: &str, name: &str) -> String {
    format!("{}/team{action}?name={}", venue.path(), utf8_percent_encode(name, NON_ALPHANUMERIC))
}

pub(super) fn team_link(venue: &Venue, name: String) -> AnyView {
    let path = team_path(venue, "", &name);
    view! { <a href=path><bdi>{name}</bdi></a> }.into_any()
}

pub fn list(venue: &Venue, search: String, teams: Vec<Regular>, total: usize) -> AnyView {
    if teams.is_empty() && search.is_empty() {
        let note =
            "Teams are listed here once they have played. Start a quiz, and they will be recognised by name each week.";
        return view! { {heading(venue, Tab::Teams)} <p class="empty muted">{note}</p> }.into_any();
    }
    let count = match teams.len() {
        0 => "No team has a name like that.".into(),
        listed if listed < total => format!("The latest {listed} of {total}. Search to find the others."),
        _ => "Open a team to merge a misspelling, or to delete its history.".to_owned(),
    };
    let row = |Regular { name, nights, last_played }| {
        view! { <tr><th scope="row">{team_link(venue, name)}</th>{numbers([nights.to_string(), long_date(last_played)])}</tr> }
    };
    let table = (!teams.is_empty()).then(|| {
        view! {
            <table class="table" aria-label="Teams">
                {columns(&["Team", "Nights", "Last played"], 1)}
                <tbody>{teams.into_iter().map(row).collect_view()}</tbody>
            </table>
        }
    });
    view! {
        {heading(venue, Tab::Teams)}
        <section class="card stack regulars">
            <form class="row" role="search">
                <input class="grow" type="search" name="search" value=search aria-label="Part of a team's name" placeholder="Part of a team's name" />
                <button class="button">"Search"</button>
            </form>
            <p class="hint">{count}</p>
            {table}
        </section>
    }
    .into_any()
}

pub struct TeamPage {
    pub venue: Venue,
    pub team: TeamRecord,
    /// Suggestions for what to merge it into.
    pub others: Vec<Regular>,
    /// What was typed and refused.
    pub into: String,
}

impl TeamPage {
    pub fn view(self, error: Option<Error>) -> AnyView {
        let Self { venue, team: TeamRecord { name, name_held, merged, nights }, others, into } = self;
        let others = others.into_iter().filter(|other| other.name != name);
        let others = others.map(|other| view! { <option value=other.name></option> }).collect_view();
        let (merging, merged) = (team_path(&venue, "/merge", &name), merged_names(&venue, &name, merged));
        let deletion = Deletion {
            id: "delete-team".into(),
            button: "Delete this team's history",
            action: team_path(&venue, "/delete", &name),
            name: name.clone(),
            loss: "Its names, answers, scores, head counts and entry fees go from every night at this venue, \
                   and those nights are ranked again without it.",
        };
        let held = "This name is held off the screen and the league tables. Approve it on its last night.";
        view! {
            {heading(&venue, Tab::Teams)}
            <Refusal error />
            <div class="columns">
                <section class="card stack">
                    <h2><bdi>{name}</bdi></h2>
                    {name_held.then(|| view! { <p class="notice warning">{held}</p> })}
                    <table class="table" aria-label="Latest nights">
                        {columns(&["Latest nights", "Place", "Points"], 1)}
                        <tbody>{nights.into_iter().map(night).collect_view()}</tbody>
                    </table>
                </section>
                <div class="stack">
                    {merged}
                    <form method="post" action=merging class="card stack">
                        <h2>"Is this a misspelling?"</h2>
                        <label class="field">
                            <span>"Count it as"</span>
                            <input name="into" value=into required list="other-teams" autocomplete="off" dir="auto" />
                            <span class="hint">"Its nights, past and to come, count for that team. You can undo this."</span>
                        </label>
                        <datalist id="other-teams">{others}</datalist>
                        <div><button class="button">"Merge"</button></div>
                    </form>
                    {deletion.view()}
                </div>
            </div>
        }
        .into_any()
    }
}

fn night(TeamNight { id, title, day, finished, result }: TeamNight) -> AnyView {
    let result = match result {
        Some((rank, score)) => [ordinal(rank), score.to_string()],
        None => [if finished { "Removed" } else { "Playing" }.into(), String::new()],
    };
    view! {
        <tr>
            <td><a href=format!("/host/nights/{id}")>{title}</a><div class="hint">{long_date(day)}</div></td>
            {numbers(result)}
        </tr>
    }
    .into_any()
}

fn merged_names(venue: &Venue, team: &str, names: Vec<String>) -> Option<AnyView> {
    let row = |name: String| {
        let (label, value) = (format!("Undo the merge of {name}"), name.clone());
        view! {
            <li class="row spread">
                <bdi>{name}</bdi>
                <button class="button small" name="merged" value=value aria-label=label>"Undo"</button>
            </li>
        }
    };
    (!names.is_empty()).then(|| {
        view! {
            <form method="post" action=team_path(venue, "/undo-merge", team) class="card stack">
                <h2>"Also plays as"</h2>
                <ul class="plain-list stack tight">{names.into_iter().map(row).collect_view()}</ul>
            </form>
        }
        .into_any()
    })
}

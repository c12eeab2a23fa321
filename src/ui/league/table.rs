//! A season's table, in the console and on the public page.

use leptos::prelude::*;

use super::{columns, long_date, numbers};
use crate::{
    domain::{
        league::{PLACING_POINTS, Rules, Standing},
        text::counted,
    },
    ui::messages::{say, screen::Screen},
    views::league::{League, LeagueTable},
};

pub fn public_page(league: &League, shown: Option<LeagueTable>) -> AnyView {
    let others = season_links(league, &league.public_path(), shown.as_ref());
    let shown = shown.map_or_else(
        || view! { <p class="empty">"The league has not started yet."</p> }.into_any(),
        |shown| table(shown, |name| view! { <bdi>{name}</bdi> }.into_any()),
    );
    view! {
        <main class="page stack loose public-league">
            <div><p class="eyebrow">"Quiz league"</p><h1 dir="auto">{league.venue_name.clone()}</h1></div>
            {shown}
            {others}
        </main>
    }
    .into_any()
}

/// Nothing, unless there is another season to choose.
pub(super) fn season_links(league: &League, path: &str, shown: Option<&LeagueTable>) -> AnyView {
    let links = league.seasons.iter().map(|(id, season)| {
        let current = shown.is_some_and(|shown| shown.id == *id).then_some("page");
        view! { <a class="button small" dir="auto" href=format!("{path}?season={id}") aria-current=current>{season.name.clone()}</a> }
    });
    let links = links.collect_view();
    (league.seasons.len() > 1).then(|| view! { <nav class="row tight" aria-label="Seasons">{links}</nav> }).into_any()
}

pub(super) fn table(table: LeagueTable, named: impl Fn(String) -> AnyView) -> AnyView {
    let LeagueTable { season, nights, teams, rows, .. } = table;
    let dates =
        format!("{} to {} · {}", long_date(season.first_day), long_date(season.last_day), counted(nights, "night"));
    let unlisted = teams - rows.len();
    let row = |Standing { team, rank, played, wins, total }| {
        let name = Option::map_or_else(
            team,
            || view! { <span class="muted">{say(Screen::NameHeld)}</span> }.into_any(),
            &named,
        );
        view! {
            <tr data-rank=rank>
                <td>{rank}</td>
                <th scope="row">{name}</th>
                {numbers([played.to_string(), wins.to_string(), total.to_string()])}
            </tr>
        }
    };
    let body = if rows.is_empty() {
        view! { <p class="empty">"The table starts when a night of this season has finished."</p> }.into_any()
    } else {
        view! {
            <div class="table-scroll" tabindex="0" role="group" aria-label="Standings">
                <table class="table league" aria-label="League table">
                    {columns(&["Rank", "Team", "Played", "Won", "Points"], 2)}
                    <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
                </table>
            </div>
        }
        .into_any()
    };
    view! {
        <section class="card stack">
            <div><h2 dir="auto">{season.name}</h2><p class="hint">{dates}</p></div>
            {body}
            {(unlisted > 0).then(|| view! { <p class="muted">{format!("And {} below these.", counted(unlisted, "team"))}</p> })}
            <p class="hint">{rules_in_words(season.rules)}</p>
        </section>
    }
    .into_any()
}

fn rules_in_words(Rules { by_placing, best_nights }: Rules) -> String {
    let worth = match by_placing {
        true => {
            let scale = PLACING_POINTS.map(|points| points.to_string()).join(", ");
            format!("From first place down, a night earns {scale}, then 1 for taking part.")
        }
        false => "A night earns the points scored on it.".into(),
    };
    match best_nights {
        None => format!("{worth} Every night counts."),
        Some(1) => format!("{worth} Each team's best night counts."),
        Some(nights) => format!("{worth} Each team's best {nights} nights count."),
    }
}

//! Tables of standings, whose rows slide to their new rank.

use std::cmp::Ordering;

use leptos::prelude::*;

use super::{
    fit::Fit,
    header::Header,
    pages::{Page, PageDots, turn_pages},
    stage::{Show, afresh},
};
use crate::{
    domain::limits,
    ui::messages::{figure, say, screen::Screen},
    views::screen::Standing,
};

/// The most rows in a column that can still be read from the back of a pub.
const COLUMN_ROWS: usize = 13;
/// A longer table takes two columns, if it has the width.
const SINGLE_COLUMN_ROWS: usize = 8;
/// A short table leaves space below it, rather than growing huge rows.
const LEAST_ROWS: usize = limits::SCREEN_LEADERS;

#[component]
pub fn StandingsScene(show: Show) -> impl IntoView {
    let rows = show.part(|view| view.board.rows.clone());
    let unscored = move || rows.read().is_empty().then(|| view! { <p class="tv-hint">{say(Screen::NoScores)}</p> });
    view! {
        <Header show above=show.part(|view| view.title.clone()) heading=say(Screen::Standings) />
        {unscored}
        <Table rows wide=true last=show.last_standings />
    }
}

/// Nothing, unless the room may see the standings.
#[component]
pub fn Leaders(show: Show) -> impl IntoView {
    let rows = show.part(|view| view.board.rows.clone());
    let any = show.part(|view| !view.board.rows.is_empty());
    move || {
        any.get().then(|| {
            view! {
                <aside class="tv-leaders">
                    <p class="tv-eyebrow">{say(Screen::Leaders)}</p>
                    <Table rows last=show.last_leaders />
                </aside>
            }
        })
    }
}

/// Rows start where they were in `last`, which is then kept up to date for the next table.
#[component]
pub fn Table(
    rows: Memo<Vec<Standing>>,
    #[prop(optional)] wide: bool,
    #[prop(optional)] last: StoredValue<Vec<Standing>>,
    #[prop(optional)] covered: StoredValue<bool>,
) -> impl IntoView {
    afresh(rows, move |rows| {
        let before = last.get_value();
        if !rows.is_empty() {
            last.set_value(rows.clone());
        }
        let page = turn_pages(rows.len(), if wide { 2 * COLUMN_ROWS } else { COLUMN_ROWS }, covered);
        let list = afresh(page, move |page| list(&rows, &before, page, wide));
        view! { <div class="tv-table">{list} <PageDots page /></div> }
    })
}

fn list(rows: &[Standing], before: &[Standing], page: Page, wide: bool) -> impl IntoView + use<> {
    let columns = if wide && page.size > SINGLE_COLUMN_ROWS { 2 } else { 1 };
    let depth = page.size.div_ceil(columns).max(LEAST_ROWS);
    // A place on another page is drawn at the nearest end of this one.
    let cell = |place: usize| {
        let at = place.saturating_sub(page.items.start).min(page.items.len() - 1);
        format!("{}00% {}00%", at / depth, at % depth)
    };
    let row = |place: usize| {
        let row = &rows[place];
        let was = before.iter().position(|old| (old.seat, &old.name) == (row.seat, &row.name));
        let style = format!("translate:{};--from:{};z-index:-{place}", cell(place), cell(was.unwrap_or(place)));
        let newcomer = was.is_none() && !before.is_empty();
        view! { <li style=style class:tv-newcomer=newcomer>{cells(row.clone(), was.map(|was| before[was].rank))}</li> }
    };
    let grid = format!("--columns:{columns};--rows:{depth}");
    view! { <ol style=grid aria-live=page.turned.then_some("off") class:tv-turned=page.turned>{page.items.clone().map(row).collect_view()}</ol> }
}

fn cells(row: Standing, rank_was: Option<u32>) -> impl IntoView {
    let Standing { name, rank, score, rounds, joker, .. } = row;
    let moved = match rank_was.map(|was| rank.cmp(&was)) {
        Some(Ordering::Less) => "tv-move tv-up",
        Some(Ordering::Greater) => "tv-move tv-down",
        _ => "tv-move",
    };
    let by_round = rounds.into_iter().enumerate().map(|(round, points)| {
        let class = if joker == Some(round) { "tv-round tv-doubled" } else { "tv-round" };
        view! { <Fit class=class>{figure(&points)}</Fit> }
    });
    view! {
        <div class="tv-row" data-rank=rank>
            <b class="tv-rank">{rank}</b>
            <Fit class="tv-name"><bdi>{name}</bdi></Fit>
            <i class=moved></i>
            {by_round.collect_view()}
            <Fit class="tv-score">{figure(&score)}</Fit>
        </div>
    }
}

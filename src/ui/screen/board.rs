//! Tables of standings, whose rows slide to their new rank.

use std::cmp::Ordering;

use leptos::prelude::*;

use super::{
    fit::Fit,
    header::Header,
    pages::{PageDots, turn_pages},
    stage::Show,
};
use crate::{
    domain::{ids::Seat, limits},
    ui::messages::{say, screen::Screen},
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
) -> impl IntoView {
    let before = StoredValue::new(last.get_value());
    Effect::new(move || {
        if !rows.read().is_empty() {
            last.set_value(rows.get());
        }
    });
    let page = turn_pages(move || rows.read().len(), if wide { 2 * COLUMN_ROWS } else { COLUMN_ROWS });
    let columns = move || if wide && page.read().size > SINGLE_COLUMN_ROWS { 2 } else { 1 };
    let depth = move || page.read().size.div_ceil(columns()).max(LEAST_ROWS);
    // A place on another page is drawn at the nearest end of this one.
    let cell = move |place: usize| {
        let items = page.get().items;
        let at = place.saturating_sub(items.start).min(items.len().saturating_sub(1));
        format!("{}00% {}00%", at / depth(), at % depth())
    };
    let on_page = move || {
        let shown = rows.with(|rows| rows.get(page.get().items).unwrap_or_default().to_vec());
        shown.into_iter().map(|row| row.seat).collect::<Vec<_>>()
    };
    let row = move |seat: Seat| {
        let find = move |rows: &Vec<Standing>| rows.iter().cloned().enumerate().find(|(_, row)| row.seat == seat);
        let now = Memo::new(move |_| rows.with(find).unwrap_or_default());
        let standing = Memo::new(move |_| now.get().1);
        let was = before.with_value(find).filter(|(_, row)| row.name == standing.read_untracked().name);
        let from = untrack(|| cell(was.as_ref().map_or(now.read().0, |&(place, _)| place)));
        let rank_was = was.map(|(_, row)| row.rank);
        view! {
            <li style=("translate", move || cell(now.read().0)) style=("--from", from)>
                {move || cells(standing.get(), rank_was)}
            </li>
        }
    };
    view! {
        <div class="tv-table">
            <ol style=("--columns", move || columns().to_string()) style=("--rows", move || depth().to_string())>
                <For each=on_page key=|seat| *seat children=row />
            </ol>
            <PageDots page />
        </div>
    }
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
        view! { <Fit class=class>{points.to_string()}</Fit> }
    });
    view! {
        <div class="tv-row" data-rank=rank>
            <b class="tv-rank">{rank}</b>
            <Fit class="tv-name"><bdi>{name}</bdi></Fit>
            <i class=moved></i>
            {by_round.collect_view()}
            <Fit class="tv-score">{score.to_string()}</Fit>
        </div>
    }
}

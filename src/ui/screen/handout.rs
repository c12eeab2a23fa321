//! All the questions of a handout round at once.

use leptos::prelude::*;

use super::{
    choices::choices,
    fit::Fit,
    header::Header,
    interlude::round_title,
    media::picture,
    pages::{PageDots, turn_pages},
    stage::{Show, afresh},
};
use crate::{
    ui::messages::{say, screen::Screen},
    views::{card::Card, screen::RoundName},
};

/// Tiles on one page.
const TILES: usize = 12;

#[component]
pub fn Handout(show: Show, round: RoundName, cards: Vec<Card>) -> impl IntoView {
    let page = turn_pages(cards.len(), TILES, StoredValue::default());
    let pictured = cards.iter().any(|card| card.media.is_some());
    let tiles = afresh(page, move |page| {
        let columns = match (page.size, pictured) {
            (count @ ..=3, true) => count.max(1),
            (..=3, false) => 1,
            (4, _) | (..=10, false) => 2,
            (5 | 6, _) | (_, false) => 3,
            (9 | 10, _) => 5,
            _ => 4,
        };
        let grid = format!("--columns:{columns};--rows:{}", page.size.div_ceil(columns));
        let repeated = page.turned.then_some("off");
        let tiles = cards[page.items].iter().cloned().map(|card| tile(show, card)).collect_view();
        view! { <ol class="tv-tiles" aria-live=repeated style=grid>{tiles}</ol> }
    });
    view! {
        <Header show above=round_title(&round) heading=say(Screen::HandoutHeading) counting=Screen::Finished />
        {tiles}
        <PageDots page />
    }
}

fn tile(show: Show, card: Card) -> impl IntoView {
    let shown = card.media.as_ref().filter(|media| !media.is_clip()).map(|media| picture(show, media));
    let pictured = shown.is_some();
    view! {
        <li class:tv-pictured=pictured>
            {card.number().map(|number| view! { <b>{number}</b> })}
            {shown.map(|shown| view! { <div class="tv-media">{shown}</div> })}
            <Fit>
                <p dir="auto">{card.prompt.clone()}</p>
                {choices(show, &card, None, false)}
            </Fit>
        </li>
    }
}

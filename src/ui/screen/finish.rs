//! The end of the night: the places from last to first, then the podium.

use leptos::prelude::*;

use super::{
    board::Table,
    fit::Fit,
    header::Header,
    league::LeagueTurn,
    stage::{Show, afresh},
};
use crate::{
    domain::limits,
    ui::messages::{say, say_counted, say_placed, say_with, screen::Screen},
    views::screen::Standing,
};

/// Names on one step or under one spotlight. The table has the rest.
const TIED_NAMES: usize = 6;

#[component]
pub fn Finale(show: Show) -> impl IntoView {
    // Those below the places that are announced one at a time come all at once, with no spotlight.
    let latest = show.part(|view| {
        let rows = &view.board.rows;
        let tie = rows.chunk_by(|one, other| one.rank == other.rank).next().unwrap_or_default();
        let announced = tie.len() == rows.len() || tie[0].rank as usize <= limits::FINALE_PLACES;
        if announced { tie.to_vec() } else { Vec::new() }
    });
    let lit = Memo::new(move |_| !latest.read().is_empty());
    let rows = show.part(|view| view.board.rows.clone());
    let nearest = Memo::new(move |_| rows.get().into_iter().take(limits::FINALE_PLACES).collect::<Vec<_>>());
    let spotlight = afresh(latest, |tie| {
        let rank = tie.first()?.rank;
        let place = match tie.len() {
            1 => say_placed(Screen::FirstPlace, Screen::Place, rank),
            _ => say_placed(Screen::JointFirstPlace, Screen::JointPlace, rank),
        };
        Some(view! { <Fit class="tv-spotlight"><p class="tv-eyebrow">{place}</p> {placed(&tie)}</Fit> })
    });
    view! {
        <Header show above=show.part(|view| view.title.clone()) heading=say(Screen::FinalResults) />
        <div class="tv-body">
            {spotlight}
            {afresh(lit, move |lit| view! { <Table rows=if lit { nearest } else { rows } wide=!lit /> })}
        </div>
    }
}

#[component]
pub fn Podium(show: Show) -> impl IntoView {
    let rows = show.part(|view| view.board.rows.clone());
    let step = |rank: u32| {
        let tie = Memo::new(move |_| rows.get().into_iter().filter(|row| row.rank == rank).collect::<Vec<_>>());
        afresh(tie, move |tie| {
            (!tie.is_empty()).then(|| {
                view! {
                    <li data-rank=rank>
                        <Fit>{placed(&tie)}</Fit>
                        <b class="tv-step">{rank}</b>
                    </li>
                }
            })
        })
    };
    let columns = show.part(|view| (view.board.rows.first().map_or(0, |row| row.rounds.len()), view.board.adjusted));
    let headings = move || {
        let (count, adjusted) = columns.get();
        let heading = move |round: usize| match adjusted && round == count {
            true => "±".into(),
            false => say_with(Screen::RoundColumn, &[&round]),
        };
        (1..=count).map(|round| view! { <span>{heading(round)}</span> }).collect_view()
    };
    view! {
        <Header show above=show.part(|view| view.title.clone()) heading=say(Screen::Thanks) />
        <div class="tv-body">
            <ol class="tv-podium">{[1, 2, 3].map(step)}</ol>
            <div class="tv-final" style=("--rounds", move || columns.get().0.to_string())>
                <p class="tv-headings">{headings} <b>{say(Screen::Total)}</b></p>
                <Table rows covered=show.league_is_up />
            </div>
        </div>
        <LeagueTurn show wide=true />
    }
}

/// The names that share a place, and their score.
fn placed(tie: &[Standing]) -> impl IntoView + use<> {
    let names = tie.iter().take(TIED_NAMES).map(|row| view! { <h2 dir="auto">{row.name.clone()}</h2> }).collect_view();
    let more =
        (tie.len() > TIED_NAMES).then(|| view! { <p>{say_with(Screen::AndMore, &[&(tie.len() - TIED_NAMES)])}</p> });
    let score = tie.first().map(|row| say_counted(Screen::OnePoint, Screen::Points, &row.score));
    view! { {names} {more} <p class="tv-hint">{score}</p> }
}

//! The season's table, which takes turns with the lobby and with the podium.

use leptos::{prelude::*, task::spawn_local};

use super::{board::Table, fit::Fit, pages::take_turns, stage::Show};
use crate::{
    api::screen::current_league,
    domain::limits,
    ui::messages::{say, say_counted, screen::Screen},
    views::screen::LeagueBoard,
};

/// The league has the last turn in this many.
const TURNS: u32 = 3;

/// For its turn, it fills its parent and hides the siblings before it.
#[component]
pub fn LeagueTurn(show: Show, #[prop(optional)] wide: bool) -> impl IntoView {
    let (turn, board) = (StoredValue::new(0), RwSignal::new(None::<LeagueBoard>));
    take_turns(limits::SCREEN_LEAGUE_MS, move || {
        turn.update_value(|turn| *turn += 1);
        board.set(None);
        let asked_in = turn.get_value();
        if asked_in % TURNS == TURNS - 1 {
            let screen_key = show.key.get_value();
            // It is fetched for each turn, so it follows corrections. If the call fails, the scene stays.
            spawn_local(async move {
                let latest = current_league(screen_key).await.ok().flatten();
                if turn.try_get_value() == Some(asked_in) {
                    board.set(latest);
                }
            });
        }
    });
    Effect::new(move || show.league_is_up.set_value(board.read().is_some()));
    move || board.get().map(|board| view! { <Panel board wide /> })
}

#[component]
fn Panel(board: LeagueBoard, wide: bool) -> impl IntoView {
    let LeagueBoard { season, nights, mut rows } = board;
    rows.iter_mut().filter(|row| row.name.is_empty()).for_each(|row| row.name = say(Screen::NameHeld));
    let above = say_counted(Screen::LeagueAfterOne, Screen::LeagueAfter, &nights);
    let rows = Memo::new(move |_| rows.clone());
    view! {
        <section class="tv-league" aria-live="off">
            <Fit class="tv-season"><p class="tv-eyebrow">{above}</p><h2 dir="auto">{season}</h2></Fit>
            <Table rows wide />
        </section>
    }
}

//! The lobby, and its parts that other scenes borrow: how to join, and a cloud of names.

use leptos::prelude::*;

use super::{
    fit::Fit,
    league::LeagueTurn,
    stage::Show,
    venue::{Billboard, Logo, WiFi},
};
use crate::{
    ui::messages::{say, say_counted, say_with, screen::Screen},
    views::{address::grouped, screen::Named},
};

#[component]
pub fn Lobby(show: Show, team_mode: bool) -> impl IntoView {
    let (venue, title) = (show.part(|view| view.venue.clone()), show.part(|view| view.title.clone()));
    let total = show.part(|view| view.names.total);
    let arrivals = move || match (total.get(), team_mode) {
        (0, _) => say(Screen::NobodyYet),
        (count, true) => say_counted(Screen::OneTeamIn, Screen::TeamsIn, &count),
        (count, false) => say_counted(Screen::OnePlayerIn, Screen::PlayersIn, &count),
    };
    view! {
        <div class="tv-body">
            <div class="tv-welcome" aria-live="off">
                <div class="tv-crest">
                    <Logo show />
                    <Fit class="tv-marquee">
                        <p class="tv-eyebrow" dir="auto">{venue}</p>
                        <h1 dir="auto">{title}</h1>
                    </Fit>
                </div>
                <p class="tv-heading">{arrivals}</p>
                <Fit class="tv-arrivals"><NameCloud show /></Fit>
                <Billboard show />
                <LeagueTurn show />
            </div>
            <JoinPanel show heading=Screen::ScanToPlay class="tv-join" />
        </div>
        <WiFi show />
    }
}

/// Nothing, unless a new team can join.
#[component]
pub fn JoinPanel(show: Show, heading: Screen, class: &'static str) -> impl IntoView {
    let code = show.part(|view| view.walk_in_code.clone());
    let invitation = Memo::new(move |_| show.invitation.get().filter(|sent| code.read().as_ref() == Some(&sent.code)));
    let directions = move || match invitation.get() {
        None => view! { <p class="tv-heading">{say(Screen::JoinCode)}</p> }.into_any(),
        Some(invitation) => view! {
            <p class="tv-heading">{say(heading)}</p>
            <div class="tv-qr" role="img" aria-label=say(Screen::QrCode) inner_html=invitation.qr_svg></div>
            <p>{say(Screen::OrGoTo)}</p>
            <p class="tv-address">{invitation.typeable}</p>
            <p>{say(Screen::AndType)}</p>
        }
        .into_any(),
    };
    move || code.get().map(|code| view! { <Fit class=class>{directions} <p class="tv-code">{grouped(&code)}</p></Fit> })
}

#[component]
pub fn NameCloud(show: Show) -> impl IntoView {
    let names = show.part(|view| view.names.clone());
    let unnamed = move || Some(names.with(|names| names.total - names.shown.len())).filter(|&count| count > 0);
    let chip = |named: Named| view! { <li class="tv-chip" dir="auto" class:tv-nearest=named.nearest>{named.name}</li> };
    view! {
        <ul class="tv-names">
            <For each=move || names.get().shown key=Named::clone children=chip />
            {move || unnamed().map(|count| view! { <li class="tv-more">{say_with(Screen::AndMore, &[&count])}</li> })}
        </ul>
    }
}

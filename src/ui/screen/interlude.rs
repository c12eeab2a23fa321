//! The scenes between questions: title cards, stakes, breaks and plain notices.

use leptos::prelude::*;

use super::{
    fit::Fit,
    header::Header,
    lobby::{JoinPanel, NameCloud},
    stage::Show,
    venue::{Billboard, Logo, WiFi},
};
use crate::{
    domain::{
        points::Points,
        quiz::{Scoring, Style},
    },
    ui::messages::{figure, say, say_counted, say_with, screen::Screen},
    views::screen::RoundName,
};

/// Its title, or its number if it has none.
pub fn round_title(round: &RoundName) -> String {
    if round.title.trim().is_empty() { say_with(Screen::Round, &[&round.number]) } else { round.title.clone() }
}

#[component]
pub fn Notice(show: Show, above: Signal<String>, heading: String, below: String) -> impl IntoView {
    // A sheet's countdown runs on behind a detour.
    let timed = show.part(|view| view.clock.is_some());
    view! {
        {move || timed.get().then(|| view! { <Header show above=String::new() /> })}
        <Fit class="tv-title">
            <p class="tv-eyebrow" dir="auto">{above}</p>
            <h1>{heading}</h1>
            <p class="tv-hint">{below}</p>
        </Fit>
    }
}

#[component]
pub fn RoundCard(
    show: Show,
    round: RoundName,
    round_style: Style,
    scoring: Scoring,
    takes_jokers: bool,
) -> impl IntoView {
    let length = say_counted(Screen::OneQuestion, Screen::Questions, &round.questions);
    let rule = say(match (round_style, scoring) {
        (_, Scoring::Wager) => Screen::WagerRule,
        (Style::Sheet, _) => Screen::SheetRule,
        (_, Scoring::Speed) => Screen::SpeedRule,
        _ => Screen::TimedRule,
    });
    let how = (round.questions > 0).then(|| format!("{length} · {rule}"));
    let title = round_title(&round);
    let number = (title == round.title).then(|| say_with(Screen::Round, &[&round.number]));
    let played = show.part(|view| view.names.total > 0);
    let jokers = move || say(if played.get() { Screen::JokersPlayed } else { Screen::JokersOpen });
    view! {
        <div class="tv-body">
            <div class="tv-column">
                <Fit class="tv-title">
                    <p class="tv-eyebrow">{number}</p>
                    <h1 dir="auto">{title}</h1>
                    <p class="tv-hint">{how}</p>
                </Fit>
                {takes_jokers.then(|| view! {
                    <Fit class="tv-jokers">
                        <p class="tv-eyebrow">{jokers}</p>
                        <NameCloud show />
                    </Fit>
                })}
            </div>
            <JoinPanel show heading=Screen::JoinLate class="tv-join tv-small" />
        </div>
    }
}

#[component]
pub fn Stakes(show: Show, round: RoundName, most: Points) -> impl IntoView {
    view! {
        <Header show above=round_title(&round) counting=Screen::Staked />
        <Fit class="tv-title">
            <h1>{say(Screen::StakesHeading)}</h1>
            <p class="tv-hint">{say_with(Screen::StakesHint, &[&figure(&most)])}</p>
        </Fit>
    }
}

#[component]
pub fn Break(show: Show) -> impl IntoView {
    let clock = show.part(|view| view.clock.unwrap_or_default());
    let over = Memo::new(move |_| clock.get().left(show.now.get()) == 0);
    let reading = Memo::new(move |_| clock.get().reading(show.now.get()));
    view! {
        <div class="tv-body">
            <div class="tv-column">
                <div class="tv-crest tv-centred">
                    <Logo show />
                    <Fit class="tv-title">
                        <h1 class="tv-eyebrow">{say(Screen::Break)}</h1>
                        <p class="tv-interval" role="timer">{reading}</p>
                        <p class="tv-hint">{move || say(if over.get() { Screen::BreakOver } else { Screen::BreakHint })}</p>
                    </Fit>
                </div>
                <Billboard show />
            </div>
            <JoinPanel show heading=Screen::JoinLate class="tv-join tv-small" />
        </div>
        <WiFi show />
    }
}

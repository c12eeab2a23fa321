//! A paired tablet's one page: the night's totals over the room's tiles.

use leptos::prelude::*;

use super::{
    bar::{Contact, MARKING, Sheet, bar},
    sheets::Sheets,
    tiles::Tiles,
};
use crate::{
    api::staff::open_tonight,
    browser::time_of_day::day_and_time,
    domain::money,
    ui::{errand::Errand, host::night::handed_over::HandedOver},
    views::staff::Room,
};

#[component]
pub fn RoomPage() -> impl IntoView {
    let bar = bar();
    let session = bar.pick(|room| Some(room.night.as_ref()?.id));
    let handed_over = move || {
        session
            .get()
            .map(|_| view! { <HandedOver night=bar.night marking=bar.marking.into() now=bar.now /> }.into_any())
    };
    let contact = Memo::new(move |_| bar.contact.get());
    let stale = move || match contact.get() {
        Contact::Stale(at) => Some(view! {
            <p class="notice warning stale-notice" role="status">
                <b>"Offline. "</b> {format!("This is the room as it was on {}. It will catch up by itself.", day_and_time(at))}
            </p>
        }),
        _ => None,
    };
    view! {
        <main class="staff" class:stale=move || bar.is_stale()>
            {Heading().into_any()}
            {stale}
            {Opening().into_any()}
            {Actions().into_any()}
            <div class="stack tight" hidden=bar.marking><p class="muted">{bar.pick(advice)}</p> {Tiles().into_any()}</div>
            {handed_over}
            <Sheets />
        </main>
    }
}

fn situation(room: &Room) -> String {
    let Some(night) = &room.night else { return "No quiz is running".into() };
    let activity = night.activity.as_ref().map(|so_far| format!(" · {} of {} {}", so_far.done, so_far.of, so_far.verb));
    format!("{}{}", night.situation, activity.unwrap_or_default())
}

/// What there is to do, for someone who has never held the tablet.
fn advice(room: &Room) -> &'static str {
    match &room.night {
        Some(night) if night.over && night.team_count > 0 => "Tap a team to correct its head count or entry fee.",
        Some(night) if night.team_count > 0 => "Tap a team to record its head count and entry fee, or to help it.",
        Some(night) if !night.over => "Teams appear as they scan in. Tap a free table to seat one yourself.",
        _ if room.scheduled.is_some() => "Open tonight's quiz, and teams can start joining.",
        _ => "Teams appear here once the host opens a quiz, or schedules one for you to open.",
    }
}

#[component]
fn Heading() -> impl IntoView {
    let bar = bar();
    let totals = bar.pick(|room| {
        let night = room.night.as_ref()?;
        Some([
            (if night.team_mode { "Teams" } else { "Players" }, night.team_count.to_string()),
            ("Heads", room.totals.heads.to_string()),
            ("Takings", money::written(room.totals.takings_cents)),
        ])
    });
    let title = bar.pick(|room| Some(room.night.as_ref()?.title.clone()));
    let figure = |(name, value): (&'static str, String)| view! { <div><dt>{name}</dt><dd class="display number">{value}</dd></div> };
    view! {
        <header class="staff-head">
            <div class="grow">
                <h1>{bar.pick(|room| room.venue_name.clone())}</h1>
                <p class="muted"><b>{bar.pick(situation)}</b> {move || title.get().map(|title| view! { " · " <bdi>{title}</bdi> })}</p>
            </div>
            {move || totals.get().map(|totals| view! { <dl class="staff-totals">{totals.map(figure)}</dl> })}
        </header>
    }
}

#[component]
fn Opening() -> impl IntoView {
    let (bar, errand) = (bar(), Errand::default());
    let scheduled = bar.pick(|room| room.scheduled.clone());
    move || {
        scheduled.get().map(|title| {
            view! {
                <section class="card highlight row">
                    <div class="grow stack tight"><p class="eyebrow">"Tonight"</p><h2>{title}</h2>{errand.refusal()}</div>
                    <button class="button primary large" disabled=move || bar.is_stale() || errand.busy.get()
                        on:click=move |_| errand.run(open_tonight(), drop)>"Open tonight's quiz"</button>
                </section>
            }
        })
    }
}

#[component]
fn Actions() -> impl IntoView {
    let bar = bar();
    let waiting = bar.pick(|room| Some(room.night.as_ref()?.steering.as_ref()?.near_misses).filter(|&count| count > 0));
    let new_team = move |words: &'static str, paper| {
        view! {
            <button class="button" hidden=move || !bar.is_running() disabled=move || bar.is_stale()
                on:click=move |_| bar.open(Sheet::NewTeam { table: None, paper })>{words}</button>
        }
    };
    view! {
        <nav class="row tight staff-actions" class:beside-marking=bar.marking aria-label="The room">
            {new_team("Seat a walk-in", false)}
            {new_team("Add a paper team", true)}
            <button class="button" disabled=move || bar.is_stale() on:click=move |_| bar.open(Sheet::AddTable)>"Add a table"</button>
            <span class="grow"></span>
            <a class="button primary" hidden=move || !bar.may_mark() href=move || if bar.marking.get() { "#room" } else { MARKING }>
                {move || if bar.marking.get() { "Back to the room" } else { "Marking" }}
                {move || waiting.get().map(|count| view! { <span class="count" aria-hidden="true">{count}</span> })}
            </a>
            <button class="button quiet" on:click=move |_| bar.open(Sheet::Settings)>"Install or unpair"</button>
        </nav>
    }
}

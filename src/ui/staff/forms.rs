//! The forms that seat a team, check it in, rename it and move it.

use leptos::{ev::SubmitEvent, prelude::*};

use super::{
    bar::{Sheet, bar},
    tiles::use_team,
};
use crate::{
    api::{
        session::{add_paper_team, change_team, move_team},
        staff::{invite_team, record_check_in, seat_walk_in},
    },
    browser::random::request_id,
    domain::{
        error::{Error, Result},
        ids::{Seat, SessionId, TableId},
        limits, money,
        night::TeamChange,
    },
    ui::errand::Errand,
    views::staff::{CheckIn, Presence, Team},
};

fn submit(send: impl Fn()) -> impl Fn(SubmitEvent) {
    move |event| {
        event.prevent_default();
        send();
    }
}

fn session() -> Option<SessionId> {
    Some(bar().night.read().as_ref()?.id)
}

fn gone() -> (String, AnyView) {
    ("The room has changed".into(), ().into_any())
}

/// The tables that were free when the form opened. `chosen` is `None` for one made for tonight.
fn table_choice(label: &'static str, chosen: RwSignal<Option<TableId>>) -> impl IntoView {
    let room = bar().room.get().unwrap_or_default();
    let teams = room.night.filter(|night| night.team_mode).map_or_default(|night| night.teams);
    let free: Vec<_> =
        room.tables.into_iter().filter(|table| teams.iter().all(|team| team.table_id != table.id)).collect();
    let options = free.into_iter().map(|table| {
        view! { <option value=table.id.to_string() selected=chosen.get() == Some(table.id)>{table.label}</option> }
    });
    view! {
        <label class="field grow">
            <span>{label}</span>
            <select on:change=move |event| chosen.set(event_target_value(&event).parse().ok())>
                <option value="">"An extra table, for tonight"</option>
                {options.collect_view()}
            </select>
        </label>
    }
}

pub fn new_team(table: Option<TableId>, paper: bool, errand: Errand) -> (String, AnyView) {
    let Some(session) = session() else { return gone() };
    let (bar, id, name, table) = (bar(), request_id(), RwSignal::new(String::new()), RwSignal::new(table));
    let seat = submit(move || match (name.get_untracked(), table.get_untracked()) {
        (name, table) if paper => errand.run(add_paper_team(session, id, name, table), move |_| bar.close()),
        (name, table) => errand.run(seat_walk_in(session, id, name, table), bar.invite()),
    });
    let (title, button) =
        if paper { ("Add a paper team", "Add the team") } else { ("Seat a walk-in", "Seat them and show their code") };
    let form = view! {
        <form class="stack" on:submit=seat>
            <label class="field"><span>"Team name"</span><input bind:value=name dir="auto" required autofocus autocomplete="off" /></label>
            {table_choice("Table", table)}
            <button class="button primary large">{button}</button>
        </form>
    };
    (title.into(), form.into_any())
}

pub fn team(seat: Seat, errand: Errand) -> (String, AnyView) {
    let (Some(session), Some(team)) = (session(), use_team(seat).get()) else { return gone() };
    let (bar, Team { name, table_id, table, presence, check_in, .. }) = (bar(), team);
    let title = format!("{table} · {name}");
    if presence == Presence::Removed {
        let advice =
            "The host removed this team, but its heads and fee still count. If you gave the money back, make them 0.";
        return (
            title,
            view! { <p class="notice">{advice}</p> {check_in_form(session, seat, check_in, errand)} }.into_any(),
        );
    }
    let (name, moved_to) = (RwSignal::new(name), RwSignal::new(None));
    let rename = submit(move || {
        errand.run(change_team(session, seat, TeamChange::Rename { name: name.get_untracked() }), move |_| bar.close());
    });
    let relocate = submit(move || errand.run(move_team(session, seat, moved_to.get_untracked()), move |_| bar.close()));
    let replacing = Sheet::ReplaceCode { id: table_id, label: table, taken: true };
    let content = view! {
        {check_in_form(session, seat, check_in, errand).into_any()}
        <div class="stack" hidden=move || !bar.is_running()>
            <hr />
            <form class="row with-button" on:submit=rename>
                <label class="field grow"><span>"Team name"</span><input bind:value=name dir="auto" required autocomplete="off" /></label>
                <button class="button">"Rename"</button>
            </form>
            <form class="row with-button" on:submit=relocate>
                {table_choice("Move to", moved_to)}
                <button class="button">"Move"</button>
            </form>
            <div class="row tight halves">
                <button class="button" hidden=presence == Presence::Paper
                    on:click=move |_| errand.run(invite_team(session, seat), bar.invite())>"Get a phone back in"</button>
                <button class="button" on:click=move |_| bar.open(replacing.clone())>"Replace the table's code"</button>
            </div>
        </div>
    };
    (title, content.into_any())
}

/// An empty box is something not recorded.
fn read_check_in(heads: &str, fee: &str) -> Result<CheckIn> {
    let [heads, fee] = [heads, fee].map(|typed| Some(typed.trim()).filter(|typed| !typed.is_empty()));
    let head_count = heads.map(str::parse).transpose().map_err(|_| Error::invalid("Give the head count in digits."))?;
    Ok(CheckIn { head_count, entry_fee_cents: fee.map(money::read).transpose()? })
}

fn check_in_form(session: SessionId, seat: Seat, stored: CheckIn, errand: Errand) -> impl IntoView {
    let bar = bar();
    let heads = RwSignal::new(stored.head_count.map_or_default(|heads| heads.to_string()));
    let fee = RwSignal::new(stored.entry_fee_cents.map_or_default(money::written));
    let save = submit(move || {
        let typed = read_check_in(&heads.get_untracked(), &fee.get_untracked());
        errand.run(async move { record_check_in(session, seat, typed?).await }, move |_| bar.close());
    });
    let step = move |words: &'static str, label: &'static str, by: i32| {
        let count = move |_| {
            let typed: i32 = heads.get_untracked().trim().parse().unwrap_or(0);
            heads.set(typed.saturating_add(by).clamp(0, limits::HEAD_COUNT).to_string());
        };
        view! { <button type="button" class="button large" aria-label=label on:click=count>{words}</button> }
    };
    view! {
        <form class="stack" on:submit=save>
            <div class="row halves">
                <div class="field">
                    <label for="head-count">"Head count"</label>
                    <div class="stepper">
                        {step("−", "One fewer", -1)}
                        <input id="head-count" class="big-code" inputmode="numeric" autocomplete="off" bind:value=heads />
                        {step("+", "One more", 1)}
                    </div>
                </div>
                <label class="field">
                    <span>"Entry fee paid"</span>
                    <input class="big-code" inputmode="decimal" autocomplete="off" bind:value=fee />
                </label>
            </div>
            <button class="button primary large">"Save"</button>
        </form>
    }
}

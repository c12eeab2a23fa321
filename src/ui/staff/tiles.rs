//! The room as tiles: one for each team, and one for each free table.

use std::collections::HashMap;

use leptos::prelude::*;

use super::bar::{Sheet, bar};
use crate::{
    domain::{
        ids::{Seat, TableId},
        limits, money,
        text::counted,
    },
    ui::long_list::paged,
    views::{
        staff::{CheckIn, Presence, Room, Team},
        teams::FreeTable,
    },
};

/// What stays the same for as long as a tile is up.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    Free(TableId, String),
    Taken(TableId, Seat),
}

/// In the order of the venue's tables, then those at tables made for tonight, then those who were removed.
fn places(room: &Room) -> Vec<Place> {
    let teams = room.night.as_ref().map_or(&[][..], |night| &night.teams);
    let taken = |team: &Team| Place::Taken(team.table_id, team.seat);
    let mut by_table: HashMap<TableId, Vec<Place>> = HashMap::new();
    teams.iter().for_each(|team| by_table.entry(team.table_id).or_default().push(taken(team)));
    let at = |table: &FreeTable| {
        by_table.remove(&table.id).unwrap_or_else(|| vec![Place::Free(table.id, table.label.clone())])
    };
    let mut places: Vec<Place> = room.tables.iter().flat_map(at).collect();
    places.extend(teams.iter().filter(|team| by_table.contains_key(&team.table_id)).map(taken));
    places.extend(room.night.iter().flat_map(|night| &night.removed).map(taken));
    places
}

#[component]
pub fn Tiles() -> impl IntoView {
    let bar = bar();
    let all = bar.pick(places);
    let crowded = Memo::new(move |_| all.read().len() > limits::LARGE_TILES);
    // Until somebody has paid, the quiz may be free.
    let any_paid = bar.pick(|room| {
        let mut teams = room.night.iter().flat_map(|night| night.teams.iter().chain(&night.removed));
        teams.any(|team| team.check_in.entry_fee_cents.is_some())
    });
    let cut_short = bar.pick(|room| {
        room.tables.len() >= limits::TABLET_TILES || room.night.iter().any(|night| night.team_count > night.teams.len())
    });
    let tile = move |place| match place {
        Place::Taken(_, seat) => team_tile(seat).into_any(),
        Place::Free(id, label) => {
            let sheet = Sheet::Table { id, label: label.clone() };
            view! {
                <li><button class="tile free" on:click=move |_| bar.open(sheet.clone())>
                    <span class="tile-table">{label}</span>
                    <span class="tile-name">"Free"</span>
                </button></li>
            }
            .into_any()
        }
    };
    let page = move |places: Memo<Vec<Place>>| {
        view! {
            <ul class="plain-list tiles" class:crowded=crowded class:fees=any_paid aria-label="Tables">
                <For each=move || places.get() key=Place::clone children=tile />
            </ul>
        }
        .into_any()
    };
    view! {
        {paged(all, page)}
        <p class="hint" hidden=move || !cut_short.get()>
            {format!("A tablet shows the first {} tables and teams. The totals count them all.", limits::TABLET_TILES)}
        </p>
    }
}

pub fn use_team(seat: Seat) -> Memo<Option<Team>> {
    let bar = bar();
    Memo::new(move |_| {
        let night = bar.night.read();
        night.iter().flat_map(|night| night.teams.iter().chain(&night.removed)).find(|team| team.seat == seat).cloned()
    })
}

fn team_tile(seat: Seat) -> impl IntoView {
    let (bar, team) = (bar(), use_team(seat));
    let text = move |part: fn(&Team) -> String| move || team.read().as_ref().map(part);
    view! {
        <li><button class="tile" data-presence=text(presence) on:click=move |_| bar.open(Sheet::Team(seat))>
            <span class="tile-table">{text(|team| team.table.clone())}</span>
            <bdi class="tile-name">{text(|team| team.name.clone())}</bdi>
            <span class="tile-state"><b>{text(presence)}</b> " " <span>{text(phones)}</span></span>
            <span class="tile-paid" class:due=move || team.read().as_ref().is_some_and(|team| team.check_in.entry_fee_cents.is_none())>
                {text(|team| paid(team.check_in))}
            </span>
        </button></li>
    }
}

fn presence(team: &Team) -> String {
    match team.presence {
        Presence::Joined => "Joined",
        Presence::Answered => "Answered",
        Presence::Away => "Away",
        Presence::Paper => "On paper",
        Presence::Removed => "Removed",
    }
    .into()
}

fn phones(team: &Team) -> String {
    if matches!(team.presence, Presence::Paper | Presence::Removed) {
        String::new()
    } else {
        counted(team.phones, "phone")
    }
}

fn paid(CheckIn { head_count, entry_fee_cents }: CheckIn) -> String {
    let heads = head_count.map_or_default(|heads| format!("{} · ", counted(heads as usize, "head")));
    heads + &entry_fee_cents.map_or("Not paid".into(), |cents| format!("Paid {}", money::written(cents)))
}

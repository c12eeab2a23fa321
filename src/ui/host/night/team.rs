//! The dialogs that change one team.

use leptos::prelude::*;

use super::{
    board::badges,
    desk::{Desk, Toast, desk},
    fetched::use_fetched,
    fields::read_points,
};
use crate::{
    api::{
        console::{load_free_tables, load_team},
        session,
    },
    domain::{
        error::Error,
        ids::Seat,
        limits,
        night::{Correction, TeamChange},
        points::Points,
    },
    views::{
        address::grouped,
        corrections::points_in_words,
        teams::{FreeTable, TeamDetail, TeamRow},
    },
};

#[component]
pub fn TeamForms(seat: Seat) -> impl IntoView {
    let desk = desk();
    let fetched = use_fetched(|| (), move |()| load_team(desk.id, seat)).value;
    // The forms are drawn once, so that news from the room does not disturb what is being typed.
    let first = Memo::new(move |first: Option<&Option<TeamDetail>>| first.cloned().flatten().or_else(|| fetched.get()));
    move || first.get().map(|detail| untrack(|| forms(desk, detail)))
}

fn forms(desk: Desk, TeamDetail { row, table_code }: TeamDetail) -> impl IntoView {
    let (seat, private) = (row.team.seat, desk.private.get());
    let code = private.then(|| view! { " · Table code " <span class="code">{grouped(&table_code)}</span> });
    let change = move |change: TeamChange, words: &'static str| move |_| desk.change_team(seat, change.clone(), words);
    let actions = if row.removed {
        view! { <button class="button primary" on:click=change(TeamChange::Restore, "They are back in the quiz.")>"Restore"</button> }.into_any()
    } else {
        let readmit = change(TeamChange::Readmit, "For five minutes, joining with that name gets their place back.");
        view! {
            {points_form(desk, seat)}
            <hr />
            {details_forms(desk, &row)}
            <hr />
            <div class="row tight spread">
                <button class="button" hidden=row.paper || desk.over.get() on:click=readmit>"Let them back in"</button>
                <button class="button danger" on:click=change(TeamChange::Remove, "Removed. You can restore them under Teams.")>"Remove"</button>
            </div>
        }
        .into_any()
    };
    view! {
        <div>
            <h3><bdi>{row.team.shown(private)}</bdi></h3>
            <p class="muted">{row.table.clone()} {code} " " {badges(&row)}</p>
        </div>
        {actions}
    }
}

fn points_form(desk: Desk, seat: Seat) -> impl IntoView {
    let adjust = desk.submit(move |fields| {
        let size = read_points(&fields.text("points"))?;
        if size <= Points::ZERO {
            return Err(Error::invalid("Give a number of points above 0, and choose whether to add or take them."));
        }
        let (points, verb) = if fields.text("direction") == "take" { (-size, "Took") } else { (size, "Added") };
        desk.correct(
            Correction::Adjust { seat, points, reason: fields.text("reason") },
            format!("{verb} {}.", points_in_words(size)),
        );
        Ok(())
    });
    view! {
        <form class="stack tight" autocomplete="off" on:submit=adjust>
            <div class="row tight inline-form">
                <div class="segmented grow" role="radiogroup" aria-label="Add or take points">
                    <label><input type="radio" name="direction" value="add" checked />"Add"</label>
                    <label><input type="radio" name="direction" value="take" />"Take"</label>
                </div>
                <input name="points" inputmode="decimal" aria-label="Points" value="1" required />
                <span>"points"</span>
            </div>
            <div class="row tight">
                <input class="grow search" name="reason" aria-label="Reason" placeholder="Reason" maxlength=limits::MESSAGE_CHARS required />
                <button class="button primary">"Change the score"</button>
            </div>
        </form>
    }
}

fn details_forms(desk: Desk, row: &TeamRow) -> impl IntoView + use<> {
    let (seat, chosen) = (row.team.seat, row.joker);
    let rename = desk.submit(move |fields| {
        desk.change_team(seat, TeamChange::Rename { name: fields.text("name") }, "Renamed.");
        Ok(())
    });
    let relocate = desk.submit(move |fields| {
        desk.send(session::move_team(desk.id, seat, fields.text("table").parse().ok()), Toast::done("Moved."));
        Ok(())
    });
    let set_joker = desk.submit(move |fields| {
        let round = fields.whole("round")?;
        desk.correct(Correction::Joker { seat, round }, format!("The joker is on round {}.", round + 1));
        Ok(())
    });
    let rounds = desk.info.read_value().joker_rounds.clone();
    let option =
        move |round| view! { <option value=round selected=Some(round) == chosen>{desk.round_name(round)}</option> };
    let joker = (!rounds.is_empty()).then(|| {
        view! {
            <form class="row tight" on:submit=set_joker>
                <select class="grow" name="round" aria-label="Joker round" required>
                    {chosen.is_none().then(|| view! { <option value="">"No joker played yet"</option> })}
                    {rounds.into_iter().map(option).collect_view()}
                </select>
                <button class="button beside">"Set joker"</button>
            </form>
        }
    });
    // A held name's stand-in must not become its name at one press.
    let private = desk.private.get();
    let name = if row.team.held.is_some() && !private { String::new() } else { row.team.shown(private) };
    view! {
        <form class="row tight" autocomplete="off" on:submit=rename>
            <input class="grow" name="name" aria-label="Name" dir="auto" value=name required />
            <button class="button beside">"Rename"</button>
        </form>
        <form class="row tight" hidden=desk.over on:submit=relocate>
            <TableChoice />
            <button class="button beside">"Move"</button>
        </form>
        {joker}
    }
}

/// Its value is a table's id, or empty for an extra table.
#[component]
fn TableChoice() -> impl IntoView {
    let desk = desk();
    let tables = use_fetched(|| (), move |()| load_free_tables(desk.id)).value;
    let option = |table: FreeTable| view! { <option value=table.id.to_string()>{table.label}</option> };
    view! {
        <select class="grow" name="table" aria-label="Table">
            <option value="">"An extra table of their own"</option>
            <For each=move || tables.get().unwrap_or_default() key=|table| table.id children=option />
        </select>
    }
}

#[component]
pub fn PaperTeamForm() -> impl IntoView {
    let desk = desk();
    let add = desk.submit(move |fields| {
        let call =
            session::add_paper_team(desk.id, desk.request_id(), fields.text("name"), fields.text("table").parse().ok());
        desk.send(call, Toast::done("Added. Type in their score after each round."));
        Ok(())
    });
    view! {
        <form class="stack" autocomplete="off" on:submit=add>
            <p class="muted">"They write on paper, and you type in their score for each round."</p>
            <label class="field"><span>"Name"</span><input name="name" dir="auto" required autofocus /></label>
            <label class="field"><span>"Table"</span><div class="row"><TableChoice /></div></label>
            <button class="button primary">"Add the team"</button>
        </form>
    }
}

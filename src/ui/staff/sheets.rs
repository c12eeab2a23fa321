//! The dialogs that open over the room.

use leptos::prelude::*;

use super::{
    bar::{Sheet, bar},
    forms,
    pairing::InstallHint,
};
use crate::{
    api::staff::{add_table, invite_table, replace_code, unpair},
    domain::ids::TableId,
    ui::{errand::Errand, host::qr_code::qr_code, modal::use_modal},
    views::staff::Invitation,
};

#[component]
pub fn Sheets() -> impl IntoView {
    let bar = bar();
    move || bar.sheet.get().map(|sheet| view! { <Modal sheet /> }.into_any())
}

#[component]
fn Modal(sheet: Sheet) -> impl IntoView {
    let (bar, errand, dialog) = (bar(), Errand::default(), use_modal());
    let (title, content) = untrack(|| match sheet {
        Sheet::Team(seat) => forms::team(seat, errand),
        Sheet::Table { id, label } => (label.clone(), free_table(id, label, errand)),
        Sheet::NewTeam { table, paper } => forms::new_team(table, paper, errand),
        Sheet::AddTable => ("Add a table".into(), new_table(errand)),
        Sheet::ReplaceCode { id, label, taken } => {
            (format!("Replace the code of {label}"), new_code(id, taken, errand))
        }
        Sheet::Invitation(shown) => (shown.team.clone().unwrap_or(shown.table.clone()), invitation(shown)),
        Sheet::Settings => ("This tablet".into(), settings(errand)),
    });
    view! {
        <dialog class="dialog staff-sheet" aria-labelledby="sheet-title" node_ref=dialog on:cancel=move |_: web_sys::Event| bar.close()>
            <div class="stack">
                <div class="row spread">
                    <h2 id="sheet-title" class="grow" dir="auto">{title}</h2>
                    <button class="button" on:click=move |_| bar.close()>"Close"</button>
                </div>
                {errand.refusal()}
                {move || bar.is_stale().then(|| view! { <p class="notice warning">"Nothing can be changed until the tablet is back online."</p> })}
                <fieldset class="stack" disabled=move || bar.is_stale()>{content}</fieldset>
            </div>
        </dialog>
    }
}

fn free_table(id: TableId, label: String, errand: Errand) -> AnyView {
    let bar = bar();
    let seat = move |words: &'static str, paper: bool| {
        view! {
            <button class="button large" class:primary=!paper hidden=move || !bar.is_running()
                on:click=move |_| bar.open(Sheet::NewTeam { table: Some(id), paper })>{words}</button>
        }
    };
    view! {
        {seat("Seat a team here", false)}
        {seat("Seat a paper team here", true)}
        <button class="button large" on:click=move |_| errand.run(invite_table(id), bar.invite())>"Show this table's QR code"</button>
        <button class="button large" on:click=move |_| bar.open(Sheet::ReplaceCode { id, label: label.clone(), taken: false })>
            "Replace the table's code"
        </button>
    }
    .into_any()
}

fn new_table(errand: Errand) -> AnyView {
    let bar = bar();
    view! {
        <p>"It gets the next number, and stays for other nights. The host can rename it and print its card."</p>
        <button class="button primary large" on:click=move |_| errand.run(add_table(), bar.invite())>"Add it and show its code"</button>
    }
    .into_any()
}

fn new_code(id: TableId, taken: bool, errand: Errand) -> AnyView {
    let (bar, sign_out) = (bar(), RwSignal::new(false));
    view! {
        <p>"For a card that has gone astray. It stops working for good, so the host will need to print another."</p>
        <label class="switch" hidden=!taken>
            <input type="checkbox" role="switch" bind:checked=sign_out />
            <span>"Sign out every phone at this table" <span class="hint">"The team and its score stay. Show it the new code to get back in."</span></span>
        </label>
        <button class="button danger large" on:click=move |_| errand.run(replace_code(id, sign_out.get_untracked()), bar.invite())>
            "Replace the code"
        </button>
    }
    .into_any()
}

fn invitation(Invitation { table, team, code, qr }: Invitation) -> AnyView {
    let then = if team.is_some() { "The team's name is filled in already." } else { "Then type the team's name." };
    let (svg, address) = qr.unzip();
    let typed = address
        .map_or("Phones cannot reach this server, so there is no QR code. Tell the host.".into(), |address| {
            format!("Scan this, or type the code at {address}. {then}")
        });
    view! {
        <div class="stack invitation">
            {svg.map(|svg| qr_code("QR code", svg))}
            <p><span class="muted">{table}</span> <br /> <output class="code big-code" aria-label="Table code">{code}</output></p>
            <p class="muted">{typed}</p>
        </div>
    }
    .into_any()
}

fn settings(errand: Errand) -> AnyView {
    let bar = bar();
    view! {
        <InstallHint />
        <details>
            <summary class="button">"Unpair…"</summary>
            <div class="stack">
                <p>"Unpairing wipes what this tablet has kept. It will need a new code from the host."</p>
                <button class="button danger large" on:click=move |_| errand.run(unpair(), move |_| bar.wipe())>"Unpair this tablet"</button>
            </div>
        </details>
    }
    .into_any()
}

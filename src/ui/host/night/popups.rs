//! The console's dialogs.

use leptos::prelude::*;

use super::{
    desk::{Popup, desk},
    key::KeyForm,
    question_actions::EarlierQuestions,
    team::{PaperTeamForm, TeamForms},
    tie_break::TieBreakForm,
    toast::ToastLine,
};
use crate::{
    api::session,
    domain::{
        limits,
        night::{Action, Setting, Stage},
    },
    ui::modal::use_modal,
};

#[component]
pub fn Popups() -> impl IntoView {
    let desk = desk();
    move || desk.popup.get().map(|(popup, _)| view! { <Modal popup /> }.into_any())
}

#[component]
fn Modal(popup: Popup) -> impl IntoView {
    let desk = desk();
    let dialog = use_modal();
    let wide = popup == Popup::Questions;
    let (title, content) = match popup {
        Popup::End => ("End the quiz now?", EndForm().into_any()),
        Popup::Break => ("Take a break", BreakForm().into_any()),
        Popup::Message => ("Message to the room", MessageForm().into_any()),
        Popup::Questions => ("Earlier questions", EarlierQuestions().into_any()),
        Popup::TieBreak => ("Tie-break", TieBreakForm().into_any()),
        Popup::PaperTeam => ("Add a paper team", PaperTeamForm().into_any()),
        Popup::Team(seat) => ("Manage", view! { <TeamForms seat /> }.into_any()),
        Popup::Key(question) => {
            ("Fix the answer key", view! { <KeyForm asked=question.0 key=question.1 /> }.into_any())
        }
    };
    let dismiss = move || {
        desk.popup.set(None);
        desk.toast.set(None);
    };
    view! {
        <dialog class="dialog" class:wide=wide aria-label=title node_ref=dialog on:cancel=move |_: web_sys::Event| dismiss()>
            <div class="stack">
                <div class="row spread">
                    <h2>{title}</h2>
                    <button class="button small quiet" on:click=move |_| dismiss()>"Close"</button>
                </div>
                <ToastLine />
                {content}
            </div>
        </dialog>
    }
}

#[component]
fn EndForm() -> impl IntoView {
    let desk = desk();
    let (consequence, afterwards) = match desk.view.with_untracked(|view| view.stage) {
        Stage::Lobby => {
            ("Nothing has been asked, so this only closes the lobby.", "Teams must join the next quiz afresh.")
        }
        _ => (
            "The answers so far are scored, and the room sees the final table. No more questions can be asked.",
            "You can still change marks and points afterwards.",
        ),
    };
    view! {
        <p>{consequence}</p>
        <p class="muted">{afterwards}</p>
        <div class="row end">
            <button class="button" autofocus on:click=move |_| desk.popup.set(None)>"Keep going"</button>
            <button class="button danger" on:click=move |_| desk.send(session::end(desk.id), None)>"Yes, end it"</button>
        </div>
    }
}

#[component]
fn BreakForm() -> impl IntoView {
    let desk = desk();
    let start =
        desk.submit(move |fields| fields.whole("minutes").map(|minutes| desk.control(Action::Break { minutes })));
    view! {
        <form class="stack" on:submit=start>
            <label class="field">
                <span>"Minutes"</span>
                <input name="minutes" type="number" min="1" max=limits::BREAK_MINUTES value="10" required autofocus />
            </label>
            <button class="button primary">"Start the break"</button>
        </form>
    }
}

#[component]
fn MessageForm() -> impl IntoView {
    let desk = desk();
    let show = desk.submit(move |fields| {
        desk.set(Setting::Message(fields.text("message")));
        Ok(())
    });
    view! {
        <form class="stack" on:submit=show>
            <label class="field">
                <span>"Message"</span>
                <input name="message" dir="auto" maxlength=limits::MESSAGE_CHARS autocomplete="off" autofocus
                    value=desk.view.with_untracked(|view| view.switches.message.clone()) />
                <span class="hint">"It stays on the screen and on every phone until you take it down."</span>
            </label>
            <button class="button primary">"Show it"</button>
        </form>
    }
}

//! The console's dialogs, and the line that says how the last call went.

use std::time::Duration;

use leptos::{html::Dialog, prelude::*};

use super::{
    desk::{Popup, Toast, desk},
    key::KeyForm,
    question::EarlierQuestions,
    team::{PaperTeamForm, TeamForms},
    tie_break::TieBreakForm,
};
use crate::{
    api::session,
    domain::{
        limits,
        night::{Action, Setting},
    },
};

#[component]
pub fn ToastLine() -> impl IntoView {
    let desk = desk();
    Effect::new(move || {
        if let Some(Toast::Done { .. }) = desk.toast.get() {
            let fade = set_timeout_with_handle(move || desk.toast.set(None), Duration::from_millis(limits::TOAST_MS));
            on_cleanup(move || fade.iter().for_each(TimeoutHandle::clear));
        }
    });
    let line = move |toast| {
        match toast {
        Toast::Done { words, undo } => view! {
            <div class="notice row success">
                <p class="grow">{words}</p>
                {undo.map(|id| view! { <button class="button small" on:click=move |_| desk.undo(id)>"Undo that"</button> })}
            </div>
        }
        .into_any(),
        Toast::Refused(error) => view! {
            <div class="notice row error" role="alert">
                <p class="grow">{error.message}</p>
                <button class="button small quiet" on:click=move |_| desk.toast.set(None)>"Dismiss"</button>
            </div>
        }
        .into_any(),
    }
    };
    view! { <div class="toast" aria-live="polite">{move || desk.toast.get().map(line)}</div> }
}

#[component]
pub fn Popups() -> impl IntoView {
    let desk = desk();
    move || desk.popup.get().map(|(popup, _)| view! { <Modal popup /> }.into_any())
}

#[component]
fn Modal(popup: Popup) -> impl IntoView {
    let desk = desk();
    let dialog = NodeRef::<Dialog>::new();
    Effect::new(move || _ = dialog.get().map(|dialog| dialog.show_modal()));
    // Closing gives the focus back to whatever opened it.
    on_cleanup(move || dialog.try_get_untracked().flatten().iter().for_each(|dialog| dialog.close()));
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
    view! {
        <p>"The answers so far are scored, and the room sees the final table. No more questions can be asked."</p>
        <p class="muted">"You can still change marks and points afterwards."</p>
        <button class="button danger" on:click=move |_| desk.send(session::end(desk.id), None)>"Yes, end it"</button>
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
                <input name="message" maxlength=limits::MESSAGE_CHARS autocomplete="off" autofocus
                    value=desk.view.with_untracked(|view| view.switches.message.clone()) />
                <span class="hint">"It stays on the screen and on every phone until you take it down."</span>
            </label>
            <button class="button primary">"Show it"</button>
        </form>
    }
}

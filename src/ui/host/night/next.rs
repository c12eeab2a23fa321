//! The one big button, and the keys that press it.

use std::time::Duration;

use leptos::{ev, prelude::*};

use super::{
    desk::{Tab, Toast, desk},
    shortcuts::{aimed_at, is_free},
};
use crate::{
    domain::{
        error::Code,
        limits,
        night::{Action, Step, Wait},
    },
    ui::screen::{HoldButton, MuteButton},
};

/// `keys` is whether Space and Page Down press the button. On a long page they scroll instead.
#[component]
pub fn NextBar(keys: Signal<bool>) -> impl IntoView {
    let desk = desk();
    let (next, label) = (desk.pick(|view| view.next), desk.pick(|view| view.next_label.clone()));
    // A press that was meant for the old meaning must not land on the new one.
    let settled = RwSignal::new(None);
    Effect::new(move |earlier: Option<()>| {
        let step = next.get();
        settled.set(earlier.is_none().then_some(step));
        let settle =
            set_timeout_with_handle(move || settled.set(Some(step)), Duration::from_millis(limits::NEXT_STEP_GUARD_MS));
        on_cleanup(move || settle.iter().for_each(TimeoutHandle::clear));
    });
    let armed = move || settled.get() == Some(next.get());
    let staff_may_mark = move || desk.view.with_untracked(|view| view.switches.handover.marking);
    let press = move || match next.get_untracked() {
        _ if !untrack(armed) => {}
        Step::Nothing => {}
        Step::Wait { .. } if desk.on_tv.get_untracked() => {}
        Step::Wait { on } if desk.staff && !(on == Wait::NearMisses && staff_may_mark()) => {
            desk.toast.set(Some(Toast::Refused(Code::Forbidden.because("The host does that, on the console."))));
        }
        Step::Wait { on } => {
            let tab = if on == Wait::NearMisses { Tab::Marking } else { Tab::Teams };
            _ = window().location().set_hash(&tab.hash());
        }
        _ => desk.control(Action::Next),
    };

    // Space belongs to a control that was reached with Tab, but not to one that was merely clicked last.
    let tabbing = StoredValue::new(false);
    Effect::new(move || {
        let clicks = window_event_listener(ev::pointerdown, move |_| tabbing.set_value(false));
        let presses = window_event_listener(ev::keydown, move |event| {
            let taken = || tabbing.get_value() && aimed_at(&event, "button:not(#next-step), input, select, summary");
            let presses = match event.key().as_str() {
                "Tab" => return tabbing.set_value(true),
                "Escape" if desk.on_tv.get_untracked() => return desk.set_on_tv(false),
                "PageDown" => true,
                " " => !taken(),
                _ => false,
            };
            if presses && keys.get_untracked() && is_free(&event) && desk.popup.with_untracked(Option::is_none) {
                event.prevent_default();
                if !event.repeat() {
                    press();
                }
            }
        });
        on_cleanup(move || [clicks, presses].into_iter().for_each(WindowListenerHandle::remove));
    });

    let advance_at = desk.pick(|view| view.switches.advance_at);
    let by_itself = Memo::new(move |_| advance_at.get().map(|at| ((at - desk.now.get()).max(0) + 999) / 1_000));
    let hint = move || match by_itself.get() {
        Some(seconds) => format!("By itself in {seconds} s").into_any(),
        None => keys
            .get()
            .then(|| view! { <span class="keys"><kbd>"Space"</kbd> " or " <kbd>"Page Down"</kbd></span> })
            .into_any(),
    };
    let (situation, time_left) = (desk.pick(|view| view.situation.clone()), desk.time_left());
    view! {
        <section class="next-bar" aria-label="Next step" class:waiting=move || matches!(next.get(), Step::Wait { .. })
            hidden=move || desk.over.get() && !desk.on_tv.get()>
            <p class="situation" hidden=keys>{situation} " " <strong class="number">{time_left}</strong></p>
            <button id="next-step" class="button primary" aria-keyshortcuts="Space PageDown" hidden=desk.over
                aria-disabled=move || (!armed()).to_string() on:click=move |_| press()>
                {label}
            </button>
            <p class="hint">{hint}</p>
            <Show when=move || desk.on_tv.get()>
                <HoldButton class="button small" />
                <MuteButton class="button small" />
                <button class="button small" on:click=move |_| desk.set_on_tv(false)>"Back to the console"</button>
            </Show>
        </section>
    }
}

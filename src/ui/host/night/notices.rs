//! What needs the host's attention, each with the way to deal with it.

use leptos::prelude::*;

use super::{
    desk::{Popup, Tab, desk},
    marking::AcceptAll,
    question_actions::QuestionActions,
};
use crate::domain::{
    limits,
    night::{Setting, Step},
    text::counted,
};

fn notice(tone: &'static str, words: String, remedy: impl IntoView) -> AnyView {
    view! { <div class=format!("notice row {tone}")><p class="grow">{words}</p> {remedy}</div> }.into_any()
}

fn link(tab: Tab, words: &'static str) -> impl IntoView {
    view! { <a class="button small" href=tab.hash()>{words}</a> }
}

#[component]
pub fn Notices() -> impl IntoView {
    let desk = desk();
    let (attention, message) = (desk.pick(|view| view.attention), desk.pick(|view| view.switches.message.clone()));
    let outage = desk.pick(|view| (view.attention.outage || view.cut_short.is_some()).then(|| view.cut_short.clone()));
    let prize_tied = desk.pick(|view| {
        matches!(view.next, Step::Announce { .. } | Step::Finish)
            && view.ties.first().is_some_and(|tie| tie.rank <= limits::PRIZE_PLACES)
    });
    let sheet_open = desk.pick(|view| view.sheet_open);

    let after_outage = move || {
        outage.get().map(|asked| {
            let carry_on =
                move |_| desk.set(Setting::AutoAdvance(desk.view.with_untracked(|view| view.switches.auto_advance)));
            let words = match &asked {
                Some(asked) => {
                    format!("The server was away. {} may have been cut short: you can rerun it.", asked.place)
                }
                None => "The server was away, so the quiz has waited for you.".into(),
            };
            let remedy = view! {
                {asked.map(|asked| view! { <QuestionActions asked /> })}
                <button class="button small" on:click=carry_on>"Carry on"</button>
            };
            notice("error", words, remedy)
        })
    };
    let waiting = move || {
        let attention = attention.get();
        let sound = "The big screen's sound is blocked. Click anywhere on that screen once, then play the clip.";
        let near_misses = format!("{} to mark.", counted(attention.near_misses, "near miss"));
        let held = format!("{} held off the screen.", counted(attention.held_names, "name"));
        let missing = format!("{} to type in.", counted(attention.paper_missing, "paper score"));
        let recheck =
            format!("{} to recheck, since a question changed.", counted(attention.paper_rechecks, "paper score"));
        [
            attention.sound_blocked.then(|| notice("error", sound.into(), ())),
            // While teams write, the count on the tab is enough, and the page does not shift with their typing.
            (attention.near_misses > 0 && !sheet_open.get())
                .then(|| notice("warning", near_misses, (link(Tab::Marking, "Mark them"), AcceptAll()))),
            (attention.paper_missing > 0).then(|| notice("warning", missing, link(Tab::Teams, "Type them in"))),
            (attention.paper_rechecks > 0).then(|| notice("warning", recheck, link(Tab::Teams, "Recheck"))),
            (attention.held_names > 0).then(|| notice("warning", held, link(Tab::Teams, "Review"))),
        ]
    };
    let tie = move || {
        prize_tied.get().then(|| {
            let ask = view! { <button class="button small" on:click=move |_| desk.open(Popup::TieBreak)>"Settle it"</button> };
            notice("warning", "There is a tie near the top.".into(), ask)
        })
    };
    let told = move || {
        Some(message.get()).filter(|message| !message.is_empty()).map(|message| {
            let clear = move |_| desk.set(Setting::Message(String::new()));
            notice(
                "",
                format!("The room is reading: {message}"),
                view! { <button class="button small" on:click=clear>"Take it down"</button> },
            )
        })
    };
    view! { <div class="notices" aria-live="polite">{after_outage} {waiting} {tie} {told}</div> }
}

//! The console of one night, running or past.

mod board;
mod controls;
mod desk;
mod fetched;
mod fields;
pub mod handed_over;
mod head;
mod key;
mod live;
mod lobby;
mod log;
mod marker;
mod marking;
mod next;
mod notices;
mod outbox;
mod paper;
mod popups;
mod privacy;
mod question;
mod question_actions;
mod rehearsal;
mod results;
mod shortcuts;
mod team;
mod teams;
mod tie_break;
mod toast;

use leptos::{ev, prelude::*};

use self::desk::{Desk, Tab};
use crate::{
    browser::{awake::keep_awake, clock::use_now, feed::use_feed, release},
    domain::{ids::Millis, limits, night::Stage},
    ui::screen::LiveScreen,
    views::{
        address::PhoneAddress,
        feed::Versioned,
        host::{HostView, NightInfo},
    },
};

#[island]
pub fn Console(
    info: NightInfo,
    initial: Versioned<HostView>,
    now: Millis,
    address: Option<PhoneAddress>,
) -> impl IntoView {
    let feed = use_feed::<HostView>("host", serde_json::json!({ "session_id": info.id }).to_string(), initial);
    let (screen_key, is_rehearsal) = (info.screen_key.clone(), info.rehearsal);
    let view = Memo::new(move |_| feed.view.with(|latest| latest.view.clone()));
    let desk = Desk::new(info, address, view, use_now(now).into());
    provide_context(desk);
    let outbox = outbox::Outbox::start(desk);
    provide_context(outbox);

    keep_awake();

    let chosen = RwSignal::new(None);
    Effect::new(move || {
        let follow = move || chosen.set(window().location().hash().ok().and_then(|hash| Tab::at(&hash)));
        follow();
        window_event_listener(ev::hashchange, move |_| follow());
        desk.ready.set(true);
    });
    let tab = Memo::new(move |_| match chosen.get().unwrap_or(Tab::Live) {
        Tab::Live if desk.over.get() => Tab::Results,
        tab => tab,
    });
    let is_busy = move || {
        let has_draft = desk.popup.read().is_some() || outbox.has_unsent() || release::holds_typing("input:focus");
        let is_needed = desk.on_tv.get() || desk.toast.read().is_some() || tab.get() == Tab::Marking;
        let in_a_lull =
            desk.over.get() || matches!(view.read().stage, Stage::Lobby | Stage::Standings | Stage::Break { .. });
        has_draft || (is_needed || !in_a_lull) && !release::is_out_of_step()
    };
    Effect::new(move || release::keep_current(limits::RELEASE_IDLE_MS, is_busy));
    let panel = move || {
        match tab.get() {
        _ if desk.on_tv.get() => view! { <div class="one-display"><LiveScreen screen_key=screen_key.clone() /></div> }.into_any(),
        Tab::Live => view! { <live::Live /> }.into_any(),
        Tab::Teams => view! { <teams::Teams /> }.into_any(),
        Tab::Marking => view! { <privacy::Gate what="Marking shows the answers."><marking::MarkingPanel /></privacy::Gate> }.into_any(),
        Tab::Log => view! { <log::Log /> }.into_any(),
        Tab::Results => {
            view! { <privacy::Gate what="The results show every team's total."><results::ResultsPanel /></privacy::Gate> }.into_any()
        }
    }
    };
    let connection = move || {
        let is_refused = feed.refused.read().is_some();
        let words = match is_refused {
            true => "This console is no longer live. Reload the page, and sign in if it asks.",
            false => "Reconnecting to the server. What you see may be out of date.",
        };
        let reload =
            view! { <button class="button small" on:click=|_| _ = window().location().reload()>"Reload"</button> };
        (is_refused || !feed.online.get()).then(|| {
            view! { <div class="notice row error connection" role="alert"><p class="grow">{words}</p> {is_refused.then_some(reload)}</div> }
        })
    };
    view! {
        <div class="console" class:rehearsing=is_rehearsal class:on-tv=desk.on_tv>
            {is_rehearsal.then(|| view! { <rehearsal::RehearsalNotice /> })}
            <head::Head />
            {connection}
            <head::Tabs current=tab />
            {panel}
            {is_rehearsal.then(|| view! { <rehearsal::RoomViews /> })}
            <div class="console-foot">
                <Show when=move || desk.popup.with(Option::is_none)><toast::ToastLine /></Show>
                <next::NextBar keys=Signal::derive(move || desk.on_tv.get() || tab.get() == Tab::Live) />
            </div>
            <popups::Popups />
        </div>
    }
}

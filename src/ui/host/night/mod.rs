//! The console of one night, running or past.

mod board;
mod controls;
mod desk;
mod fetched;
mod fields;
pub mod handed_over;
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
mod rehearsal;
mod results;
mod team;
mod teams;
mod tie_break;

use leptos::{ev, prelude::*};

use self::desk::{Desk, Tab, desk};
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
    let (title, venue, screen_key) = (info.title.clone(), info.venue_name.clone(), info.screen_key.clone());
    let is_rehearsal = info.rehearsal;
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
    let connection = move || match (feed.refused.get().is_some(), feed.online.get()) {
        (true, _) => Some("This console is no longer live. Reload the page, and sign in if it asks."),
        (_, false) => Some("Reconnecting to the server. What you see may be out of date."),
        _ => None,
    };
    view! {
        <div class="console" class:on-tv=desk.on_tv>
            <header class="console-head" hidden=desk.on_tv>
                <div class="grow">
                    <h1>{title}</h1>
                    <p class="muted"><span hidden=desk.over><a href="/host">"Home"</a> " · "</span> {venue} {move || desk.over.get().then_some(" · The quiz has finished")}</p>
                </div>
                <privacy::Displays />
            </header>
            {move || connection().map(|words| view! { <p class="notice error" role="alert">{words}</p> })}
            {is_rehearsal.then(|| view! { <rehearsal::RehearsalNotice /> })}
            <Tabs current=tab />
            {panel}
            {is_rehearsal.then(|| view! { <rehearsal::RoomViews /> })}
            <div class="console-foot">
                <Show when=move || desk.popup.with(Option::is_none)><popups::ToastLine /></Show>
                <next::NextBar keys=Signal::derive(move || desk.on_tv.get() || tab.get() == Tab::Live) />
            </div>
            <popups::Popups />
        </div>
    }
}

#[component]
fn Tabs(current: Memo<Tab>) -> impl IntoView {
    let desk = desk();
    let attention = desk.pick(|view| view.attention);
    let link = move |tab: Tab| {
        let waiting = move || match (tab, attention.get()) {
            (Tab::Marking, attention) => attention.near_misses,
            (Tab::Teams, attention) => attention.held_names + attention.paper_missing + attention.paper_rechecks,
            _ => 0,
        };
        view! {
            <a href=tab.hash() aria-current=move || (current.get() == tab).then_some("page") hidden=move || tab == Tab::Live && desk.over.get()>
                {tab.name()}
                {move || (waiting() > 0).then(|| view! { <span class="count" aria-hidden="true">{waiting()}</span> })}
            </a>
        }
    };
    view! { <nav class="console-tabs" aria-label="This night" hidden=desk.on_tv>{Tab::ALL.map(link)}</nav> }
}

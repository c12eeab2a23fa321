//! The top of the console: which night this is, the ways out of it, and the tabs.

use leptos::prelude::*;

use super::{
    desk::{Tab, desk},
    privacy::Displays,
};

#[component]
pub fn Head() -> impl IntoView {
    let desk = desk();
    let info = desk.info.get_value();
    let league = (!info.rehearsal).then(|| format!("/host/venues/{}/league", info.venue_id));
    let next_steps = move || {
        view! {
            <div class="row tight">
                {league.clone().map(|path| view! { <a class="button small" href=path>"See the league"</a> })}
                <a class="button small primary" href="/host">"Start a night"</a>
            </div>
        }
    };
    view! {
        <header class="console-head" hidden=desk.on_tv>
            <div class="grow">
                <h1><bdi>{info.title}</bdi></h1>
                <p class="muted">
                    <span hidden=desk.over><a href="/host">"Home"</a> " · "</span>
                    {move || desk.over.get().then_some("The quiz has finished · ")}
                    <bdi>{info.venue_name}</bdi>
                </p>
            </div>
            <Displays />
            {move || desk.over.get().then(&next_steps)}
        </header>
    }
}

#[component]
pub fn Tabs(current: Memo<Tab>) -> impl IntoView {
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
    view! { <nav class="tabs" aria-label="This night" hidden=desk.on_tv>{Tab::ALL.map(link)}</nav> }
}

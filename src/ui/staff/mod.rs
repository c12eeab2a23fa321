//! The staff tablet, `/staff`.

mod bar;
mod forms;
mod pairing;
mod room;
mod sheets;
mod tiles;
pub mod worker;

use leptos::prelude::*;

use self::bar::{Bar, Contact};
use crate::{
    browser::{awake::keep_awake, clock::use_now, release},
    domain::limits,
};

/// The server draws only its first frame, which is the same for every venue. The rest comes from storage and the feed.
#[island]
pub fn StaffApp() -> impl IntoView {
    let bar = Bar::new(use_now(0).into());
    provide_context(bar);
    keep_awake();
    Effect::new(move || {
        untrack(|| {
            bar.connect();
            worker::install();
            release::keep_current(limits::RELEASE_IDLE_MS, move || bar.is_mid_task());
        });
    });
    let showing = Memo::new(move |_| (bar.contact.get() == Contact::Unpaired, bar.room.with(Option::is_some)));
    move || match showing.get() {
        (true, _) => view! { <pairing::Pairing /> }.into_any(),
        (_, true) => view! { <room::RoomPage /> }.into_any(),
        _ => view! { <main class="staff-door"><p class="muted" role="status">"Connecting to the server…"</p></main> }
            .into_any(),
    }
}

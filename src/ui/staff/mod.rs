//! The staff tablet, `/staff`.

mod bar;
mod forms;
mod pairing;
pub mod release;
mod room;
mod sheets;
mod tiles;

use leptos::prelude::*;

use self::bar::{Bar, Contact};
use crate::browser::{awake::keep_awake, clock::use_now};

/// The server draws only its first frame, which is the same for every venue. The rest comes from storage and the feed.
#[island]
pub fn StaffApp(release: String) -> impl IntoView {
    let bar = Bar::new(use_now(0).into());
    provide_context(bar);
    keep_awake();
    Effect::new(move || {
        untrack(|| {
            bar.connect();
            release::keep_current(release.clone(), move || bar.is_mid_task());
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

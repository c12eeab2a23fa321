//! The button that prints table cards.

use leptos::{ev, prelude::*, task::spawn_local};

use crate::{api::venues::cards_printed, domain::ids::VenueId, views::address::PhoneAddress};

/// However the printing starts, the server learns which address is on the cards. Only looking at them does not count.
#[island]
pub fn PrintCards(venue: VenueId, address: PhoneAddress) -> impl IntoView {
    let failure = RwSignal::new(None);
    let ready = RwSignal::new(false);
    Effect::new(move || {
        let address = address.clone();
        window_event_listener(ev::afterprint, move |_| {
            let recording = cards_printed(venue, address.0.clone());
            spawn_local(async move { failure.set(recording.await.err()) });
        });
        ready.set(true);
    });
    view! {
        <button type="button" class="button primary" disabled=move || !ready.get() on:click=|_| _ = window().print()>
            "Print"
        </button>
        {move || {
            failure.get().map(|error| view! {
                <p class="notice warning" role="alert">"The cards' address was not remembered. " {error.message}</p>
            })
        }}
    }
}

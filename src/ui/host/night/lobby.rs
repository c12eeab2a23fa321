//! Getting the room in.

use leptos::prelude::*;

use super::{desk::desk, rehearsal::RehearsalSteps};
use crate::{ui::host::scan_test::ScanTest, views::address::grouped};

#[component]
pub fn Lobby(is_rehearsal: bool) -> impl IntoView {
    let steps = if is_rehearsal { view! { <RehearsalSteps /> }.into_any() } else { view! { <Steps /> }.into_any() };
    view! {
        <section class="card stack" aria-label="On the screen">
            <div>
                <p class="eyebrow">"On the screen"</p>
                <h2>"Lobby"</h2>
            </div>
            {steps}
        </section>
    }
}

#[component]
fn Steps() -> impl IntoView {
    let desk = desk();
    let info = desk.info.get_value();
    let at =
        desk.address.get_value().map(|address| view! { " at " <span class="code">{address.typeable("/t")}</span> });
    view! {
        <div class="lobby">
            <ol class="stack">
                <li>
                    <a target="_blank" href=format!("/screen/{}", info.screen_key)>"Put the big screen on the TV"</a>
                    <p class="hint">"If the TV mirrors this computer, press “One display” instead."</p>
                </li>
                <li>
                    <a target="_blank" href=format!("/host/venues/{}/cards", info.venue_id)>"Print the table cards"</a>
                    <p class="hint">"Each table scans its own."</p>
                </li>
                <li>
                    "With no cards, the walk-in code is " <strong class="code">{grouped(&info.walk_in_code)}</strong>
                    <p class="hint">"Teams scan it from the screen, or type it" {at} "."</p>
                </li>
            </ol>
            <Show when=move || desk.ready.get()><ScanTest /></Show>
        </div>
    }
}

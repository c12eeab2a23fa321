//! The step that proves, before the doors open, that a phone can reach this server.

use leptos::{prelude::*, task::spawn_local};

use super::qr_code::qr_code;
use crate::{api::venues::scan_test, browser::repeat::repeat, domain::limits, views::address::ScanStatus};

#[island]
pub fn ScanTest() -> impl IntoView {
    let status = RwSignal::new(None);
    let ask = move |restart| {
        spawn_local(async move {
            // A failed call leaves the step as it was, and the next poll tries again.
            if let Ok(latest) = scan_test(restart).await {
                status.try_set(Some(latest));
            }
        });
    };
    Effect::new(move || ask(false));
    repeat(limits::SCAN_TEST_POLL_MS, move || {
        if !document().hidden() && !matches!(status.try_get_untracked(), Some(Some(ScanStatus::Passed { .. }))) {
            ask(false);
        }
    });
    let shown = Memo::new(move |_| status.get());
    let step = move || {
        match shown.get() {
        None => view! { <p class="muted">"Finding this computer's address…"</p> }.into_any(),
        Some(ScanStatus::Unreachable { reason }) => {
            view! { <p class="notice error">{reason.to_string()}</p> }.into_any()
        }
        Some(ScanStatus::Waiting { qr_svg, typeable }) => view! {
            <div class="row">
                {qr_code("QR code that tests a phone", qr_svg)}
                <p class="grow scan-test-text">"To test the Wi-Fi, scan this with a phone that is on it. Players do not use this code."</p>
            </div>
            <p class="hint">"Or type " <span class="code">{typeable}</span></p>
            <WifiHelp />
        }
        .into_any(),
        Some(ScanStatus::Passed { typeable }) => view! {
            <p class="notice success">
                <strong>"✓ Phones can get in"</strong> " at " <span class="code">{typeable}</span>
            </p>
            <div>
                <button type="button" class="button small" on:click=move |_| ask(true)>"Test again"</button>
            </div>
        }
        .into_any(),
    }
    };
    view! { <div class="stack tight scan-test" aria-live="polite">{step}</div> }
}

#[component]
fn WifiHelp() -> impl IntoView {
    view! {
        <details>
            <summary>"Nothing opens on the phone?"</summary>
            <ol class="stack tight small">
                <li>"Put the phone on the same Wi-Fi as this computer, with mobile data and any VPN off."</li>
                <li>"Allow incoming connections to Pub Trivia in this computer's firewall."</li>
                <li>
                    "Guest Wi-Fi often keeps devices apart. Ask the venue to turn off “client isolation”, \
                     or for a network without it."
                </li>
                <li>"Or bring a network: a travel router or a phone's hotspot will do, with no internet."</li>
            </ol>
        </details>
    }
}

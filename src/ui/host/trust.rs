//! Getting a tablet to trust the server's local authority, which it must before it can install the staff app.

use leptos::prelude::*;

use super::{frame::Doorway, qr_code::qr_code};
use crate::{
    formats::qr,
    views::address::{PhoneAddress, Trust},
};

const IPAD: [&str; 3] = [
    "In Safari, download the certificate and choose Allow.",
    "Open Settings, then Profile Downloaded, then Install.",
    "In Settings › General › About › Certificate Trust Settings, turn on Pub Trivia.",
];
const ANDROID: [&str; 3] = [
    "Download the certificate. Close any message that says it must be installed in Settings.",
    "Open Settings and search for “CA certificate”. It is under Encryption & credentials › Install a certificate.",
    "Choose Install anyway, then pub-trivia.crt in Downloads.",
];

/// For the console. It draws nothing if tablets trust the server already.
#[component]
pub fn TrustStep(trust: Option<Trust>) -> impl IntoView {
    trust.map(|Trust { plain, fingerprint, .. }| {
        view! {
            <section class="card stack tight">
                <h2>"A new tablet starts here"</h2>
                <p class="muted">"Scan this once, so that it trusts this computer and can install the app. Players never need to."</p>
                {qr_code("QR code to set up a tablet", qr::svg(&plain.url("/trust")))}
                <p class="code">{plain.typeable("/trust")}</p>
                <details class="small muted">
                    <summary>"Check the certificate"</summary>
                    "In the tablet's settings, its SHA-256 fingerprint should be " <span class="code">{fingerprint}</span>
                </details>
            </section>
        }
    })
}

/// For the tablet.
#[component]
pub fn TrustPage(staff: PhoneAddress, trust: Trust) -> impl IntoView {
    let steps = |device: &'static str, steps: [&'static str; 3]| {
        view! { <h2>{device}</h2> <ol class="steps">{steps.map(|step| view! { <li>{step}</li> })}</ol> }
    };
    view! {
        <Doorway title="Set up this tablet">
            <p class="muted">
                "Do this once, on the venue's tablet only. The certificate is good for "
                {trust.named.host().to_owned()} " and " {staff.host().to_owned()} ", and for no other site."
            </p>
            <a class="button large" href="/trust/pub-trivia.crt">"Download the certificate"</a>
            {steps("On an iPad", IPAD)}
            {steps("On Android", ANDROID)}
            <hr />
            <a class="button primary large" href=trust.named.url("/staff")>"Open the staff app"</a>
            <p class="small muted">
                "If the tablet cannot find it, " <a href=staff.url("/staff")>"open it by this computer's address"</a>
                ". That lasts until the address changes."
            </p>
        </Doorway>
    }
}

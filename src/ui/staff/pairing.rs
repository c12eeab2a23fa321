//! Pairing this device with a venue, and installing the page on it.

use leptos::{ev::SubmitEvent, prelude::*, task::spawn_local};

use crate::{
    api::staff::{own_venues, pair, pair_as_member},
    domain::limits,
    ui::errand::Errand,
    views::{state::Done, tablets::OwnVenue},
};

/// The feed was refused for good, so the page starts afresh, without the code in its address.
fn start_again(_: Done) {
    _ = window().history().and_then(|history| history.replace_state_with_url(&Default::default(), "", Some("/staff")));
    _ = window().location().reload();
}

#[component]
pub fn Pairing() -> impl IntoView {
    let scanned = window().location().hash().ok().and_then(|hash| Some(hash.strip_prefix("#pair=")?.to_owned()));
    let (code, name) = (RwSignal::new(scanned.unwrap_or_default()), RwSignal::new("Bar tablet".to_owned()));
    let (venues, errand) = (RwSignal::new(Vec::new()), Errand::default());
    spawn_local(async move { _ = venues.try_set(own_venues().await.unwrap_or_default()) });
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        errand.run(pair(code.get_untracked(), name.get_untracked()), start_again);
    };
    let own = move |OwnVenue { id, name: venue }| {
        let pair = move |_| errand.run(pair_as_member(id, name.get_untracked()), start_again);
        view! { <button type="button" class="button large" on:click=pair>"Pair with " {venue}</button> }
    };
    view! {
        <main class="staff-door stack loose">
            <div class="stack tight">
                <p class="eyebrow">"Pub Trivia for staff"</p>
                <h1>"Pair this tablet"</h1>
                <p class="muted">"The host gets a code from the venue's page in the console, under Staff tablets."</p>
            </div>
            <form class="card stack" on:submit=submit>
                {errand.refusal()}
                <label class="field">
                    <span>"Pairing code"</span>
                    <input class="code big-code" bind:value=code required autocomplete="off" autocapitalize="characters" spellcheck="false" />
                </label>
                <label class="field">
                    <span>"Name this tablet"</span>
                    <input bind:value=name required maxlength=limits::TITLE_CHARS />
                </label>
                <button class="button primary large" disabled=errand.busy>"Pair"</button>
                {move || venues.get().into_iter().map(own).collect_view()}
                <p class="hint" hidden=move || !venues.read().is_empty()>
                    "Have an account at the venue? " <a href="/host/sign-in?next=/staff">"Sign in"</a> " and pair without a code."
                </p>
            </form>
            <InstallHint />
        </main>
    }
}

/// The style sheet hides it once the page is installed.
#[component]
pub fn InstallHint() -> impl IntoView {
    let needs_https = (!window().is_secure_context()).then(|| {
        view! {
            <p class="notice warning">
                "Installing needs HTTPS, and this page came over plain HTTP. It works as it is, but it cannot open offline \
                 or keep the display on. Ask whoever runs the server for its https:// address."
            </p>
        }
    });
    view! {
        <section class="install-hint stack tight" aria-label="Install">
            <h2>"Put it on the home screen"</h2>
            {needs_https}
            <p><b>"iPad: "</b> "in Safari, tap Share, then Add to Home Screen. Pair it after that, from the new icon."</p>
            <p><b>"Android: "</b> "in Chrome, open the ⋮ menu, then Install app or Add to Home screen."</p>
        </section>
    }
}

//! The whole screen, kept up to date by its feed.

use leptos::{ev, prelude::*, task::spawn_local};

use super::{
    fit::Fit,
    sounds::play_sound_effects,
    stage::{Show, Stage, afresh},
};
use crate::{
    api::screen::{current_branding, current_invitation, report_sound},
    browser::{
        awake::keep_awake,
        clock::{self, use_now},
        feed::use_feed,
        release,
        repeat::repeat,
    },
    domain::{ids::Millis, limits, media::MediaKind},
    ui::messages::{language, say, screen::Screen},
    views::{
        branding::Branding,
        feed::Versioned,
        screen::{Invitation, Scene, ScreenView},
    },
};

/// Fills its parent. What a page already knows lets it arrive drawn.
#[component]
pub fn LiveScreen(
    screen_key: String,
    #[prop(optional)] initial: Option<Versioned<ScreenView>>,
    #[prop(optional_no_strip)] invitation: Option<Invitation>,
    #[prop(optional)] branding: Branding,
    /// The screen is the whole page, so it says when that may reload.
    #[prop(optional)]
    whole_page: bool,
    #[prop(default = if cfg!(feature = "hydrate") { clock::server_now() } else { 0 })] server_now: Millis,
) -> impl IntoView {
    let initial = initial.unwrap_or_else(|| ScreenView::idle(String::new()));
    let feed = use_feed::<ScreenView>("screen", serde_json::json!({ "screen_key": screen_key }).to_string(), initial);
    let view = Memo::new(move |_| feed.view.read().view.clone());
    let show = Show::new(view.into(), use_now(server_now).into(), format!("/screen/{screen_key}/media"));
    let key = show.key;
    key.set_value(screen_key);
    show.invitation.set(invitation);
    keep_invitation_fresh(show, key);
    show.branding.set(branding);
    keep_branding_fresh(show, key);
    keep_awake();
    play_sound_effects(show);
    if whole_page {
        keep_release_fresh(show);
    }

    let message = afresh(show.part(|view| view.message.clone()), |message| {
        (!message.is_empty()).then(|| view! { <Fit class="tv-message"><p dir="auto" role="status">{message}</p></Fit> })
    });
    let trouble = move || match (feed.refused.read().is_some(), feed.online.get()) {
        (true, _) => Some(Screen::KeyRefused),
        (_, false) => Some(Screen::Reconnecting),
        _ => None,
    };
    let is_rehearsal = Memo::new(move |_| show.branding.read().look.rehearsal);
    let colours = Memo::new(move |_| show.branding.read().look.style().unwrap_or_default());
    view! {
        <div class="tv" lang=language().code() style=move || colours.get()>
            <div class="tv-frame">
                <Stage show />
                {message}
                <SoundPrompt show key />
                {move || trouble().map(|line| view! { <p class="tv-offline" role="status">{say(line)}</p> })}
                {move || is_rehearsal.get().then(|| view! { <p class="tv-rehearsal">{say(Screen::Rehearsal)}</p> })}
                <Preloads show />
            </div>
        </div>
    }
}

fn keep_invitation_fresh(show: Show, key: StoredValue<String>) {
    let code = show.part(|view| view.walk_in_code.clone());
    let ask = move || {
        let Some(screen_key) = code.get_untracked().map(|_| key.get_value()) else { return };
        spawn_local(async move {
            // After a failed call, the next one tries again.
            if let Ok(latest) = current_invitation(screen_key).await {
                show.invitation.try_set(latest);
            }
        });
    };
    Effect::new(move || {
        code.track();
        ask();
    });
    repeat(limits::SCREEN_ADDRESS_MS, ask);
}

fn keep_branding_fresh(show: Show, key: StoredValue<String>) {
    let ask = move || {
        let screen_key = key.get_value();
        spawn_local(async move {
            if let Ok(latest) = current_branding(screen_key).await {
                // A page carries the words of only one language.
                if latest.look.language != language() {
                    release::outdate();
                }
                show.branding.try_set(latest);
            }
        });
    };
    Effect::new(ask);
    repeat(limits::SCREEN_ADDRESS_MS, ask);
}

/// A reload would replay the podium, and leave full screen, which only a click can enter. Those wait for an empty room.
fn keep_release_fresh(show: Show) {
    let at_rest = show.part(|view| matches!(view.scene, Scene::Idle | Scene::Podium | Scene::Goodnight));
    let changed_at = StoredValue::new(0);
    Effect::new(move || {
        at_rest.track();
        changed_at.set_value(clock::local_now());
    });
    let is_busy = move || {
        let room_is_empty = at_rest.get() && clock::local_now() - changed_at.get_value() >= limits::ROOM_EMPTY_MS;
        let in_a_lull = matches!(show.view.read().scene, Scene::Idle | Scene::Lobby { .. } | Scene::Break);
        !(room_is_empty || in_a_lull && document().fullscreen_element().is_none() || release::is_out_of_step())
    };
    Effect::new(move || release::keep_current(limits::RELEASE_IDLE_MS, is_busy));
}

/// A browser plays sound only after a click or a key press. The host is told when it refuses, and when it relents.
#[component]
fn SoundPrompt(show: Show, key: StoredValue<String>) -> impl IntoView {
    let reported = show.part(|view| view.sound_blocked);
    let blocked = Memo::new(move |_| reported.get() || show.heard.get() == Some(false));
    Effect::new(move || {
        let Some(heard) = show.heard.get().filter(|&heard| !heard || reported.get_untracked()) else { return };
        let screen_key = key.get_value();
        // If this is lost, the next clip or click reports again.
        spawn_local(async move { _ = report_sound(screen_key, !heard).await });
    });
    Effect::new(move || {
        if blocked.get() {
            let allow = move || show.heard.set(Some(true));
            let listeners = [
                window_event_listener(ev::click, move |_| allow()),
                window_event_listener(ev::keydown, move |_| allow()),
            ];
            on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
        }
    });
    move || blocked.get().then(|| view! { <button type="button" class="tv-sound">{say(Screen::TurnOnSound)}</button> })
}

#[component]
fn Preloads(show: Show) -> impl IntoView {
    let upcoming = show.part(|view| view.upcoming.clone());
    let fetch = move |(id, kind)| match kind {
        MediaKind::Picture => view! { <img src=show.media_url(id) alt="" /> }.into_any(),
        _ => view! { <video src=show.media_url(id) preload="auto"></video> }.into_any(),
    };
    view! { <div hidden><For each=move || upcoming.get() key=|file| *file children=fetch /></div> }
}

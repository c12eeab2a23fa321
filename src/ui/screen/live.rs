//! The whole screen, kept up to date by its feed.

use leptos::prelude::*;

use super::{
    fit::Fit,
    media::Preloads,
    sound_prompt::SoundPrompt,
    sounds::play_sound_effects,
    stage::{Show, Stage, afresh},
    upkeep::{keep_branding_fresh, keep_invitation_fresh, keep_release_fresh},
};
use crate::{
    browser::{
        awake::keep_awake,
        clock::{self, use_now},
        feed::use_feed,
    },
    domain::ids::Millis,
    ui::messages::{language, say, screen::Screen},
    views::{
        branding::Branding,
        feed::Versioned,
        screen::{Invitation, ScreenView},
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
    show.key.set_value(screen_key);
    show.invitation.set(invitation);
    keep_invitation_fresh(show);
    show.branding.set(branding);
    keep_branding_fresh(show);
    keep_awake();
    play_sound_effects(show);
    if whole_page {
        keep_release_fresh(show);
    }

    let message = afresh(show.part(|view| view.message.clone()), |message| {
        (!message.is_empty()).then(|| view! { <Fit class="tv-message"><p dir="auto">{message}</p></Fit> })
    });
    let trouble = move || match (feed.refused.read().is_some(), feed.online.get()) {
        (true, _) => Some(Screen::KeyRefused),
        (_, false) => Some(Screen::Reconnecting),
        _ => None,
    };
    let is_rehearsal = Memo::new(move |_| show.branding.read().look.rehearsal);
    let colours = Memo::new(move |_| show.branding.read().look.style().unwrap_or_default());
    // A screen reader says each new scene and notice. Parts that tick over within one turn that off.
    view! {
        <div class="tv" lang=language().code() style=move || colours.get()>
            <div class="tv-frame" aria-live="polite">
                <Stage show />
                {message}
                <SoundPrompt show />
                {move || trouble().map(|line| view! { <p class="tv-offline">{say(line)}</p> })}
                {move || is_rehearsal.get().then(|| view! { <p class="tv-rehearsal">{say(Screen::Rehearsal)}</p> })}
                <Preloads show />
            </div>
        </div>
    }
}

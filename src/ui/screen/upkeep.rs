//! What the feed does not bring: the invitation, the venue's branding and new releases.

use leptos::{prelude::*, task::spawn_local};

use super::stage::Show;
use crate::{
    api::screen::{current_branding, current_invitation},
    browser::{clock, release, repeat::repeat},
    domain::limits,
    ui::messages::language,
    views::screen::Scene,
};

pub fn keep_invitation_fresh(show: Show) {
    let code = show.part(|view| view.walk_in_code.clone());
    let ask = move || {
        let Some(screen_key) = code.get_untracked().map(|_| show.key.get_value()) else { return };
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

pub fn keep_branding_fresh(show: Show) {
    let ask = move || {
        let screen_key = show.key.get_value();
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
pub fn keep_release_fresh(show: Show) {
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

//! The screen as a page of its own: full screen on request, and no cursor while the mouse is still.

use leptos::prelude::*;

use super::{live::LiveScreen, pages::HoldButton, sounds::MuteButton};
use crate::{
    browser::{listen, repeat::repeat},
    domain::ids::Millis,
    ui::messages::{say, screen::Screen},
    views::{
        branding::Branding,
        feed::Versioned,
        screen::{Invitation, ScreenView},
    },
};

/// The cursor and the buttons go after this many seconds.
const STILL_SECONDS: u32 = 4;

#[island]
pub fn ScreenPage(
    screen_key: String,
    initial: Versioned<ScreenView>,
    invitation: Option<Invitation>,
    branding: Branding,
    server_now: Millis,
) -> impl IntoView {
    let (still_for, full) = (RwSignal::new(0_u32), RwSignal::new(false));
    repeat(1_000, move || *still_for.write() += 1);
    Effect::new(move || listen("fullscreenchange", move |_| full.set(document().fullscreen_element().is_some())));
    let toggle = move |_| match document().document_element() {
        Some(page) if !full.get() => _ = page.request_fullscreen(),
        _ => document().exit_fullscreen(),
    };
    view! {
        <main
            class="tv-page"
            class:tv-resting=move || { still_for.get() >= STILL_SECONDS }
            on:pointermove=move |_| still_for.set(0)
            on:pointerdown=move |_| still_for.set(0)
        >
            <LiveScreen screen_key initial invitation branding server_now whole_page=true />
            <div class="tv-buttons">
                <HoldButton class="button" />
                <MuteButton class="button" />
                <button type="button" class="button" on:click=toggle>
                    {move || say(if full.get() { Screen::LeaveFullScreen } else { Screen::FullScreen })}
                </button>
            </div>
        </main>
    }
}

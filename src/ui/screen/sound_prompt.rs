//! Getting leave to play sound, which a browser gives only after a click or a key press.

use leptos::{ev, prelude::*, task::spawn_local};

use super::stage::Show;
use crate::{
    api::screen::report_sound,
    ui::messages::{say, screen::Screen},
};

/// Call it in an effect; it lasts as long.
pub fn on_gesture(heard: impl Fn() + Copy + 'static) {
    let listeners =
        [window_event_listener(ev::click, move |_| heard()), window_event_listener(ev::keydown, move |_| heard())];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
}

/// The host is told when the browser refuses, and when it relents.
#[component]
pub fn SoundPrompt(show: Show) -> impl IntoView {
    let reported = show.part(|view| view.sound_blocked);
    let blocked = Memo::new(move |_| reported.get() || show.heard.get() == Some(false));
    Effect::new(move || {
        let Some(heard) = show.heard.get().filter(|&heard| !heard || reported.get_untracked()) else { return };
        let screen_key = show.key.get_value();
        // If this is lost, the next clip or click reports again.
        spawn_local(async move { _ = report_sound(screen_key, !heard).await });
    });
    Effect::new(move || {
        if blocked.get() {
            on_gesture(move || show.heard.set(Some(true)));
        }
    });
    move || blocked.get().then(|| view! { <button type="button" class="tv-sound">{say(Screen::TurnOnSound)}</button> })
}

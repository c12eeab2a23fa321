//! The screen's sound effects, and the button that mutes them. A refused effect is not reported: only a clip matters.

use std::cell::Cell;

use leptos::prelude::*;

use super::{sound_prompt::on_gesture, stage::Show};
use crate::{
    browser::{
        clock::local_now,
        storage,
        synth::{self, Note},
    },
    domain::{draft::kinds::KindName, limits},
    ui::messages::{say, screen::Screen},
    views::screen::{Scene, ScreenView},
};

const ARRIVAL: &[Note] = &[Note(587.0, 0.0, 0.2), Note(784.0, 0.09, 0.35)];
const TICK: &[Note] = &[Note(880.0, 0.0, 0.12)];
const REVEAL: &[Note] = &[Note(523.0, 0.0, 0.3), Note(659.0, 0.08, 0.3), Note(1047.0, 0.16, 0.7)];
const FANFARE: &[Note] = &[
    Note(392.0, 0.0, 0.25),
    Note(523.0, 0.15, 0.25),
    Note(659.0, 0.3, 0.25),
    Note(784.0, 0.45, 0.5),
    Note(659.0, 0.75, 0.25),
    Note(523.0, 0.9, 2.0),
    Note(784.0, 0.9, 2.0),
    Note(1047.0, 0.9, 2.0),
];

const MUTED_KEY: &str = "pub-trivia:screen:muted";

thread_local! {
    /// Held here too, so that muting works where storage is blocked.
    static MUTED: Cell<bool> = Cell::new(storage::load(MUTED_KEY).unwrap_or(false));
}

#[component]
pub fn MuteButton(class: &'static str) -> impl IntoView {
    let muted = RwSignal::new(false);
    Effect::new(move || muted.set(MUTED.get()));
    let toggle = move |_| {
        MUTED.set(!MUTED.get());
        muted.set(MUTED.get());
        storage::save(MUTED_KEY, &MUTED.get());
        synth::hush();
    };
    view! {
        <button type="button" class=class on:click=toggle>
            {move || say(if muted.get() { Screen::UnmuteEffects } else { Screen::MuteEffects })}
        </button>
    }
}

pub fn play_sound_effects(show: Show) {
    let clip_is_on = show.part(|view| view.clip.playing);
    let play = move |tune| synth::play(tune, move || !MUTED.get() && clip_is_on.try_get_untracked() == Some(false));
    Effect::new(move || {
        if clip_is_on.get() {
            synth::hush();
        }
    });
    Effect::new(move || on_gesture(synth::wake));

    let last_arrival = StoredValue::new(0);
    on_change(show, teams_in_lobby, move |before, now| {
        let has_rested = local_now() - last_arrival.get_value() >= limits::ARRIVAL_SOUND_GAP_MS;
        if before.is_some() && now > before && has_rested {
            last_arrival.set_value(local_now());
            play(ARRIVAL);
        }
    });
    on_change(show, move |view| last_seconds(show, view), move |_, second| _ = second.map(|_| play(TICK)));
    on_change(show, revealed, move |_, question| _ = question.map(|_| play(REVEAL)));
    on_change(show, |view| view.scene == Scene::Podium, move |_, podium| _ = podium.then(|| play(FANFARE)));
}

/// Tells `changed` of the old value and the new. What a screen finds when it first shows a night is no change.
fn on_change<T: Copy + PartialEq + Send + Sync + 'static>(
    show: Show,
    pick: impl Fn(&ScreenView) -> T + Send + Sync + 'static,
    changed: impl Fn(T, T) + 'static,
) {
    let picked = Memo::new(move |_| show.view.with(|view| (view.scene != Scene::Idle).then(|| pick(view))));
    Effect::new(move |before: Option<Option<T>>| {
        let now = picked.get();
        if let Some((before, now)) = before.flatten().zip(now).filter(|(before, now)| before != now) {
            changed(before, now);
        }
        now
    });
}

fn teams_in_lobby(view: &ScreenView) -> Option<usize> {
    matches!(view.scene, Scene::Lobby { .. }).then_some(view.names.total)
}

/// Which of the ring's last seconds this is. A break's clock has no ring.
fn last_seconds(show: Show, view: &ScreenView) -> Option<i64> {
    let left = view.clock.filter(|clock| clock.paused_at.is_none() && clock.total > 0)?.left(show.now.get());
    (1..=limits::CLOCK_URGENT_MS).contains(&left).then_some((left - 1) / 1_000)
}

/// The round and number of the question whose answer is up.
fn revealed(view: &ScreenView) -> Option<(Option<usize>, usize)> {
    let Scene::Question(asked) = &view.scene else { return None };
    let is_news = asked.reveal.is_some() && !asked.recap && asked.card.form != KindName::Slide;
    is_news.then(|| (asked.round.as_ref().map(|round| round.number), asked.card.place))
}

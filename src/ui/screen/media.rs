//! A question's picture, or its clip, played as the host directs.

use leptos::{html::Video, prelude::*, task::spawn_local};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlMediaElement;

use super::{fit::Fit, stage::Show};
use crate::{
    browser::repeat::repeat,
    domain::{
        ids::Millis,
        limits,
        media::{Media, MediaKind},
    },
    ui::messages::{say, screen::Screen},
};

/// How often the clip's end is looked for. A browser's own reports come late enough to give away the next word.
const END_CHECK_MS: u64 = 25;
const METER_BARS: usize = 7;

pub fn picture(show: Show, media: &Media) -> impl IntoView + use<> {
    let alt = if media.alt.is_empty() { say(Screen::Picture) } else { media.alt.clone() };
    view! { <img src=show.media_url(media.id) alt=alt /> }
}

#[component]
pub fn ClipPlayer(show: Show, media: Media) -> impl IntoView {
    let element = NodeRef::<Video>::new();
    let seconds = |millis: Millis| millis as f64 / 1_000.0;
    let start = seconds(media.start_ms.unwrap_or(0).into());
    let end = media.end_ms.map_or(f64::INFINITY, |end| seconds(end.into()));
    let (measured, sounding, started, broken) =
        (RwSignal::new(false), RwSignal::new(false), RwSignal::new(false), RwSignal::new(false));
    let clip = show.part(|view| view.clip);

    Effect::new(move || {
        let (Some(player), clip) = (element.get(), clip.get()) else { return };
        let late = show.now.get_untracked() - clip.started_at;
        if !clip.playing {
            _ = player.pause();
        } else if late <= limits::CLIP_LATE_MS {
            play(show, &player, start);
        } else if (player.ready_state() > 0 || measured.get()) && start + seconds(late) < end.min(player.duration()) {
            play(show, &player, start + seconds(late));
        }
    });
    repeat(END_CHECK_MS, move || {
        if let Some(player) = element.get_untracked().filter(|player| player.current_time() >= end) {
            _ = player.pause();
        }
    });

    let bars = (0..METER_BARS).map(|_| view! { <i></i> }).collect_view();
    let is_video = media.kind == MediaKind::Video;
    let label = move || match (broken.get(), is_video) {
        (true, _) => say(Screen::ClipBroken),
        (_, true) => say(Screen::Watch),
        _ => say(Screen::Listen),
    };
    let caption = Some(media.alt).filter(|words| !words.is_empty());
    view! {
        <div
            class="tv-media tv-clip"
            class:tv-audio=!is_video
            class:tv-sounding=sounding
            class:tv-showing=move || is_video && started.get()
        >
            <video
                node_ref=element
                src=show.media_url(media.id)
                preload="auto"
                playsinline
                on:loadedmetadata=move |_| _ = measured.try_set(true)
                on:error=move |_| _ = broken.try_set(true)
                on:pause=move |_| _ = sounding.try_set(false)
                on:playing=move |_| {
                    sounding.try_set(true);
                    started.try_set(true);
                    broken.try_set(false);
                }
            ></video>
            <div class="tv-meter">{bars}</div>
            <p>{label}</p>
            {caption.map(|words| view! { <Fit class="tv-caption"><p dir="auto">{words}</p></Fit> })}
        </div>
    }
}

fn play(show: Show, player: &HtmlMediaElement, from: f64) {
    if player.network_state() == HtmlMediaElement::NETWORK_NO_SOURCE {
        // The file may have been asked for during an outage.
        player.load();
    }
    player.set_current_time(from);
    let Ok(playing) = player.play() else { return };
    spawn_local(async move {
        match JsFuture::from(playing).await.map_err(|error| error.unchecked_into::<js_sys::Error>().name()) {
            Ok(_) => _ = show.heard.try_set(Some(true)),
            Err(name) if name == "NotAllowedError" => _ = show.heard.try_set(Some(false)),
            // It was stopped before it began, or the file is broken, which the player shows.
            Err(_) => {}
        }
    });
}

/// Fetches what is coming, out of sight.
#[component]
pub fn Preloads(show: Show) -> impl IntoView {
    let upcoming = show.part(|view| view.upcoming.clone());
    let fetch = move |(id, kind)| match kind {
        MediaKind::Picture => view! { <img src=show.media_url(id) alt="" /> }.into_any(),
        _ => view! { <video src=show.media_url(id) preload="auto"></video> }.into_any(),
    };
    view! { <div hidden><For each=move || upcoming.get() key=|file| *file children=fetch /></div> }
}

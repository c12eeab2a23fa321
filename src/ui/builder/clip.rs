//! Choosing where a clip starts and ends, by ear.

use leptos::{ev::Event, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::HtmlMediaElement;

use super::{
    editor::Editor,
    field::Field,
    media::{media_field, url},
};
use crate::domain::{draft::Slot, ids::MediaId, media::MediaKind};

pub fn trimmer(editor: Editor, slot: Slot, id: MediaId, kind: MediaKind) -> AnyView {
    let start = media_field(editor, slot, "start", |media| &mut media.start_ms);
    let end = media_field(editor, slot, "end", |media| &mut media.end_ms);
    let (start_ms, end_ms) = (start.value, end.value);
    let player_id = move || format!("player-{slot}");
    let player = move || document().get_element_by_id(&player_id()).map(JsCast::unchecked_into::<HtmlMediaElement>);
    let (is_trying, is_unplayable, length_ms) =
        (StoredValue::new(false), RwSignal::new(false), RwSignal::new(u32::MAX));
    let try_it = move |_| {
        if let Some(player) = player() {
            player.set_current_time(f64::from(start_ms.get_untracked().unwrap_or(0)) / 1_000.0);
            is_trying.set_value(player.play().is_ok());
        }
    };
    let stop_at_end = move |event: Event| {
        let player = event_target::<HtmlMediaElement>(&event);
        if is_trying.get_value() && end_ms.get_untracked().is_some_and(|end| millis(player.current_time()) >= end) {
            is_trying.set_value(false);
            player.pause().ok();
        }
    };
    let measure = move |event: Event| length_ms.set(millis(event_target::<HtmlMediaElement>(&event).duration()));
    let behaviour = view! {
        <{..} id=player_id() src=url(id) controls=true preload="metadata" on:timeupdate=stop_at_end on:loadedmetadata=measure
            on:error=move |_| is_unplayable.set(true) />
    };
    let moment = |field: Field<Option<u32>>, label, here: &'static str| {
        let marked = field.clone();
        let mark = move |_| marked.set(player().map(|player| millis(player.current_time())));
        view! {
            <div class="stack tight">
                {field.parsed(label, "Write a time, such as 1:05.".into(), read_time, show_time)}
                <button type="button" class="button small" on:click=mark>{here}</button>
            </div>
        }
    };
    let warning = move || {
        let warning = if is_unplayable.get() {
            "This browser cannot play that file. MP3 audio and H.264 video in MP4 play everywhere."
        } else if start_ms.get().is_some_and(|start| start >= length_ms.get()) {
            "The start is past the end of the file."
        } else {
            return None;
        };
        Some(view! { <p class="notice warning small" role="alert">{warning}</p> })
    };
    view! {
        {match kind {
            MediaKind::Video => view! { <video playsinline {..behaviour} /> }.into_any(),
            _ => view! { <audio {..behaviour} /> }.into_any(),
        }}
        {warning}
        <div class="field-row">
            {moment(start, "Start", "Start here")}
            {moment(end, "End", "End here")}
            <button type="button" class="button try-clip" on:click=try_it>"▶ Try the clip"</button>
        </div>
    }
    .into_any()
}

/// To the nearest tenth of a second, which is as fine as anyone can choose.
fn millis(seconds: f64) -> u32 {
    ((seconds * 10.0).round() as u32).saturating_mul(100)
}

/// Reads `65`, `1:05` and `1:05.5`. Nothing at all means the edge of the file.
fn read_time(typed: &str) -> Option<Option<u32>> {
    let typed = typed.trim().replace(',', ".");
    if typed.is_empty() {
        return Some(None);
    }
    let (minutes, seconds) = typed.split_once(':').unwrap_or(("0", &typed));
    let seconds = seconds.parse().ok().filter(|seconds| (0.0..86_400.0).contains(seconds))?;
    Some(Some(u32::from(minutes.parse::<u16>().ok()?) * 60_000 + millis(seconds)))
}

fn show_time(time: &Option<u32>) -> String {
    let show =
        |ms: u32| format!("{}:{:02}.{}", ms / 60_000, ms / 1_000 % 60, ms / 100 % 10).trim_end_matches(".0").to_owned();
    time.map_or_default(show)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_a_player_shows_them() {
        for (typed, shown) in [("65", "1:05"), ("1:05.5", "1:05.5"), (" 0,25 ", "0:00.3"), ("10:00", "10:00"), ("", "")]
        {
            assert_eq!(show_time(&read_time(typed).unwrap()), shown);
        }
        for typed in ["1:", "-3", "soon", "NaN", "1e9", "1:2:3"] {
            assert_eq!(read_time(typed), None, "{typed}");
        }
    }
}

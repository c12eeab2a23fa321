//! The picture or clip of a question, an option or a reveal.

use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::{
    clip,
    editor::{Editor, afresh, focus},
    field::{Field, Value},
    upload::Uploader,
};
use crate::domain::{
    draft::Slot,
    ids::MediaId,
    limits,
    media::{Media, MediaKind},
    near_miss::Gist,
    quiz::{Kind, option_letter},
};

pub fn url(id: MediaId) -> String {
    format!("/host/media/{id}?size=phone")
}

fn owner(slot: Slot) -> String {
    match slot {
        Slot::Question => "the question".into(),
        Slot::Option(row) => format!("option {}", option_letter(row)),
        Slot::Reveal => "the reveal".into(),
    }
}

pub fn media_field<T: Value>(editor: Editor, slot: Slot, name: &str, find: fn(&mut Media) -> &mut T) -> Field<T> {
    editor.question_field(format!("media-{slot}-{name}"), move |question| slot.media_mut(question).map(find))
}

/// What is in the slot, or else a way to fill it. An option has that among its row's buttons.
pub fn slot(editor: Editor, uploader: Uploader, slot: Slot) -> AnyView {
    let held = Memo::new(move |_| slot.media_mut(&mut editor.question.get()).map(|media| (media.id, media.kind)));
    let draw = move |held| match (held, slot) {
        (Some((id, kind)), _) => filled(editor, slot, id, kind),
        (None, Slot::Option(_)) => ().into_any(),
        (None, _) => chooser(uploader, slot),
    };
    afresh(move || held.get(), draw).into_any()
}

pub fn chooser(uploader: Uploader, slot: Slot) -> AnyView {
    let (class, accept, what, text) = match slot {
        Slot::Option(_) => ("button small quiet chooser", "image/*", "a picture", ""),
        _ => (
            "chooser drop-zone",
            "image/*,audio/*,video/*",
            "a picture or clip",
            "Add a picture, audio or video: choose, drop or paste",
        ),
    };
    let chosen = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        uploader.add(slot, input.files());
        // So that choosing the same file again counts as a change.
        input.set_value("");
    };
    let name = format!("Add {what} to {}", owner(slot));
    view! {
        <label class=class title=name.clone()>
            <input type="file" id=format!("media-{slot}") class="visually-hidden" aria-label=name.clone() accept=accept
                multiple=slot == Slot::Question on:change=chosen />
            <span class="media-icon" aria-hidden="true">{text}</span>
        </label>
    }
    .into_any()
}

/// Whether all the words of an answer are in the description.
fn gives_away(description: &str, kind: &Kind) -> bool {
    let answers = match kind {
        Kind::Text { accept } => accept.clone(),
        Kind::Parts { parts, .. } => parts.iter().flat_map(|part| part.accept.clone()).collect(),
        Kind::Choice { .. } | Kind::Multi { .. } | Kind::Number { .. } => kind.answer_lines(),
        _ => Vec::new(),
    };
    let said = Gist::of(&description.replace(['"', '“', '”'], " "));
    let is_said =
        |answer: Gist| !answer.words().is_empty() && answer.words().iter().all(|word| said.words().contains(word));
    answers.iter().any(|answer| is_said(Gist::of(answer)))
}

fn filled(editor: Editor, slot: Slot, id: MediaId, kind: MediaKind) -> AnyView {
    let advice = match (kind, slot) {
        (MediaKind::Picture, Slot::Reveal) => "Read out to those who cannot see it.",
        (MediaKind::Picture, _) => "Read out to those who cannot see it. Players get it too, so keep the answer out.",
        (_, Slot::Reveal) => "What is heard and seen. The screen and phones show it as a caption.",
        _ => "What is heard and seen. The screen and phones show it as a caption, so keep the answer out.",
    };
    let alt = media_field(editor, slot, "alt", |media| &mut media.alt).hint(advice);
    let described = alt.value;
    let warning = move || {
        (slot == Slot::Question && gives_away(&described.read(), &editor.question.read().kind))
            .then(|| view! { <p class="notice warning small" role="alert">"This has the answer in it."</p> })
    };
    let remove = move |_| {
        editor.change(|question| slot.set(question, None));
        focus(format!("media-{slot}"));
    };
    view! {
        <div class="media" class:picture=kind == MediaKind::Picture role="group" aria-label=format!("Media of {}", owner(slot))>
            {match kind {
                MediaKind::Picture => view! { <img src=url(id) alt=described draggable="false" /> }.into_any(),
                MediaKind::Audio | MediaKind::Video => clip::trimmer(editor, slot, id, kind),
            }}
            <div class="stack tight">
                {alt.line("Description", limits::ANSWER_CHARS)}
                {warning}
                <div><button type="button" class="button small" on:click=remove>"Remove"</button></div>
            </div>
        </div>
    }
    .into_any()
}

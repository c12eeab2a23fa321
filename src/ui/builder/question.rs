//! The form for a question.

use leptos::prelude::*;

use super::{
    answer,
    editor::{Editor, FIRST_FIELD, afresh, focus},
    field::Field,
    media,
    upload::Uploader,
};
use crate::domain::{
    draft::{Slot, kinds::KindName},
    limits,
    number::Amount,
    points::Points,
    quiz::Style,
};

/// The id of what follows the answer.
pub const AFTER_ANSWER: &str = "after-answer";
const QUICK_SECONDS: [u32; 3] = [5, 10, 15];

pub fn form(editor: Editor, uploader: Uploader) -> AnyView {
    let read_kind = move || KindName::of(&editor.question.read().kind);
    let kind = Field::new("kind", read_kind, move |_, kind| editor.draft.update(|draft| draft.change_kind(kind)));
    let chosen = kind.value;
    let prompt = editor.question_field(FIRST_FIELD, |question| Some(&mut question.prompt));
    let fact =
        editor.question_field("fact", |question| Some(&mut question.fact)).hint("Shown to the room with the answer.");
    let notes = editor.question_field("notes", |question| Some(&mut question.notes)).hint("Only you see these.");
    let by_kind = move |kind| {
        let is_timed = kind != KindName::Slide && editor.round.read_untracked().style == Style::Timed;
        let is_scored = editor.question.read_untracked().kind.is_scored();
        view! {
            {answer::form(editor, uploader, kind)}
            <div id=AFTER_ANSWER class="field-row" tabindex="-1">
                {is_timed.then(|| window(editor))}
                {is_scored.then(|| points(editor, kind))}
            </div>
        }
        .into_any()
    };
    view! {
        <div class="kind-picker">{kind.one_of("Kind", KindName::ALL.map(|kind| (kind, kind.label())).into())}</div>
        <div class="stack tight prompt">
            {prompt.on_enter(move || focus(answer::first_field(chosen.get_untracked()))).lines("Question", limits::PROMPT_CHARS)}
            {media::slot(editor, uploader, Slot::Question)}
        </div>
        {afresh(move || chosen.get(), by_kind)}
        <div class="stack tight" data-slot=Slot::Reveal.to_string()>
            {fact.lines("Fact for the reveal", limits::NOTE_CHARS)}
            {media::slot(editor, uploader, Slot::Reveal)}
        </div>
        {notes.lines("Host's notes", limits::NOTE_CHARS)}
    }
    .into_any()
}

fn window(editor: Editor) -> impl IntoView {
    let field = editor.question_field("seconds", |question| Some(&mut question.seconds));
    let quick = QUICK_SECONDS.map(|seconds| {
        let (field, value) = (field.clone(), field.value);
        view! {
            <button type="button" class="button" aria-pressed=move || (value.get() == seconds).to_string()
                on:click=move |_| field.set(seconds)>
                {format!("{seconds} s")}
            </button>
        }
    });
    let (least, most) = (limits::MIN_QUESTION_SECONDS, limits::MAX_QUESTION_SECONDS);
    let read = |typed: &str| {
        typed
            .trim()
            .parse()
            .ok()
            .map(|seconds: u32| seconds.clamp(limits::MIN_QUESTION_SECONDS, limits::MAX_QUESTION_SECONDS))
    };
    view! {
        <div class="window">
            {field.parsed("Seconds", format!("Write {least} to {most}."), read, u32::to_string)}
            <div class="quick-seconds">{quick}</div>
        </div>
    }
}

fn points(editor: Editor, kind: KindName) -> AnyView {
    let label = match kind {
        KindName::Match => "Points a pair",
        KindName::Parts => "Points a part",
        _ => "Points",
    };
    let read = |typed: &str| {
        Amount::read(typed)?
            .to_points()
            .filter(|points| (Points::ZERO..=Points::whole(limits::POINTS)).contains(points))
    };
    let field = editor.question_field("points", |question| Some(&mut question.points));
    field.parsed(label, "Write whole or half points.".into(), read, Points::to_string)
}

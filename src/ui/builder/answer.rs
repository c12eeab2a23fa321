//! The answer key of each kind of question.

use leptos::prelude::*;

use super::{
    answer_rows::{self, Rows},
    editor::{Editor, focus},
    field::hint,
    question::AFTER_ANSWER,
    upload::Uploader,
};
use crate::domain::{draft::kinds::KindName, limits, quiz::Kind};

const ANSWER: &str = "answer";

/// A field that only one kind of question has.
macro_rules! key_field {
    ($editor:expr, $id:expr, $kind:ident.$field:ident) => {
        $editor.question_field($id, |question| match &mut question.kind {
            Kind::$kind { $field, .. } => Some($field),
            _ => None,
        })
    };
}

/// Where Enter goes from the prompt.
pub fn first_field(kind: KindName) -> String {
    match kind {
        KindName::TrueFalse | KindName::Number => ANSWER.into(),
        KindName::Slide => AFTER_ANSWER.into(),
        _ => answer_rows::first_field(kind, 0),
    }
}

pub fn form(editor: Editor, uploader: Uploader, kind: KindName) -> AnyView {
    let rows = |legend, noun, advice| Rows { editor, uploader, kind, noun }.view(legend, advice);
    match kind {
        KindName::Choice => rows("Options", "Option", "Tick the right one. If you tick more, any of them will do."),
        KindName::Multi => rows("Options", "Option", "Tick every right one. A team must pick them all, and no other."),
        KindName::Poll => rows("Options", "Option", "The room sees how it voted. Nothing is scored."),
        KindName::Text => rows(
            "Right answers",
            "Answer",
            "The first is shown at the reveal. Case, accents and spacing never count, and you judge near misses.",
        ),
        KindName::Order => rows("Items, in the right order", "Item", "Players get them shuffled."),
        KindName::Match => rows("Pairs", "Pair", "Players get the right-hand sides shuffled."),
        KindName::Parts => view! {
            {rows("Parts", "Part", "Each is marked by itself. Shift+Enter adds another spelling that you accept.")}
            {any_order(editor)}
        }
        .into_any(),
        KindName::TrueFalse => {
            let [right, wrong] = Kind::TRUE_FALSE;
            key_field!(editor, ANSWER, TrueFalse.answer).one_of("Answer", vec![(true, right), (false, wrong)])
        }
        KindName::Number => number(editor),
        KindName::Slide => hint("A slide only shows its text and media. Nobody answers it."),
    }
}

fn number(editor: Editor) -> AnyView {
    let nearest =
        key_field!(editor, "nearest", Number.nearest).hint("The closest answer gets the points, however far off.");
    let is_nearest = nearest.value;
    view! {
        <div class="field-row">
            {key_field!(editor, ANSWER, Number.value).on_enter(|| focus(AFTER_ANSWER)).number("Answer")}
            <div hidden=is_nearest>{key_field!(editor, "margin", Number.margin).number("Give or take")}</div>
        </div>
        {nearest.switch("Nearest wins")}
    }
    .into_any()
}

fn any_order(editor: Editor) -> impl IntoView {
    let any_order =
        key_field!(editor, "any-order", Parts.any_order).hint("Any box may hold any answer, as in “name three”.");
    let is_any_order = any_order.value;
    let ask = key_field!(editor, "ask", Parts.ask).hint("Empty for all of them.");
    let read = |typed: &str| match typed.trim() {
        "" => Some(None),
        count => count.parse().ok().filter(|count| (1..=limits::OPTIONS).contains(count)).map(Some),
    };
    let show = |ask: &Option<usize>| ask.map_or_default(|count| count.to_string());
    view! {
        {any_order.switch("In any order")}
        <div hidden=move || !is_any_order.get()>
            {ask.parsed("How many to ask for", format!("Write 1 to {}.", limits::OPTIONS), read, show)}
        </div>
    }
}

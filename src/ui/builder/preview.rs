//! The selected question as the room will see it, drawn by the screen's and the phone's own components.

use std::time::Duration;

use leptos::prelude::*;

use super::{
    editor::{Editor, afresh},
    field::Field,
};
use crate::{
    domain::{
        draft::{Draft, Place},
        limits, numbering,
        quiz::{Question, Style},
    },
    ui::{
        card::{Entry, Placing, card_form},
        screen::CardPreview,
    },
    views::{card::Card, screen::Reveal},
};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Subject {
    question: Question,
    /// Its place in its round, from 1; 0 for the tie-break.
    place: usize,
    number: Option<usize>,
    of: usize,
    on_sheet: bool,
}

impl Subject {
    fn of(draft: &Draft) -> Option<Self> {
        match draft.place() {
            Place::Question(spot) => {
                let (question, round) = (draft.question()?.clone(), draft.round()?);
                Some(Self {
                    question,
                    place: spot.at + 1,
                    number: numbering::number(&round.questions, spot.at),
                    of: numbering::count(&round.questions),
                    on_sheet: round.style == Style::Sheet,
                })
            }
            Place::TieBreak => {
                let question = draft.quiz().tie_break.clone()?.into_question();
                Some(Self { question, place: 0, number: None, of: 0, on_sheet: false })
            }
            Place::Quiz | Place::Round(_) => None,
        }
    }

    fn card(&self) -> Card {
        // Any order but the right one, and the same at each key press.
        let mut shuffled = self.question.kind.items_to_shuffle();
        shuffled.reverse();
        Card::new(&self.question, &shuffled).standing(self.place, self.number)
    }
}

pub fn preview(editor: Editor) -> impl IntoView {
    let subject = RwSignal::new(None);
    let is_due = StoredValue::new(false);
    Effect::new(move || {
        editor.draft.track();
        let redraw = move || {
            is_due.set_value(false);
            subject.set(Subject::of(&editor.draft.read_untracked()));
        };
        if !is_due.get_value() {
            is_due.set_value(true);
            set_timeout(redraw, Duration::from_millis(limits::PREVIEW_MS));
        }
    });
    let is_revealed = RwSignal::new(false);
    let moment = Field::new("preview", move || is_revealed.get(), move |_, revealed| is_revealed.set(revealed));
    let draw = |(subject, is_revealed): (Option<Subject>, bool)| {
        let Some(subject) = subject else {
            return view! { <p class="empty muted small">"Select a question to see it on the big screen and on a phone."</p> }.into_any();
        };
        let reveal = is_revealed.then(|| Reveal::new(&subject.question));
        let placing =
            Placing { index: 0, of: subject.of, on_sheet: subject.on_sheet, media_path: "/host/media/".into() };
        view! {
            <div class="preview-screen" inert><CardPreview card=subject.card() reveal media_prefix="/host/media" /></div>
            <div class="preview-phone" inert>{card_form(subject.card(), placing, Entry::default)}</div>
        }
        .into_any()
    };
    view! {
        <aside class="builder-preview" aria-label="Preview">
            {moment.one_of("Preview", vec![(false, "Asking"), (true, "Reveal")])}
            {afresh(move || (subject.get(), is_revealed.get()), draw)}
        </aside>
    }
}

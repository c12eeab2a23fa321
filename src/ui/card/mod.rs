//! A question as a real form, which works with or without WASM. Phones and the builder's preview draw it.

pub mod fields;
pub mod parts;

use leptos::prelude::*;

use self::parts::{button, field, group, hidden, hint, labelled, line};
use super::messages::{figure, language, phone::Phone, say, say_with};
use crate::{
    domain::{
        answer::Answer, draft::kinds::KindName, ids::Index, limits, media::Media, number::Amount, quiz::option_letter,
    },
    views::card::Card,
};

/// A longer prompt is set smaller, to leave room for its answers.
const LONG_PROMPT_BYTES: usize = 120;

/// Where a card stands in its night.
#[derive(Clone, Default)]
pub struct Placing {
    pub index: Index,
    /// How many questions its round has.
    pub of: usize,
    pub on_sheet: bool,
    /// A picture's address is this and its id.
    pub media_path: String,
}

/// The part of a card that changes while it is on show.
#[derive(Clone, Default)]
pub struct Entry {
    pub answer: Option<Answer>,
    pub revision: u32,
    pub status: Option<Phone>,
    pub locked: bool,
}

/// Clips play on the big screen only. Their description is for those who cannot hear or see it.
pub fn picture(media: &Media, path: &str) -> AnyView {
    if media.is_clip() {
        let caption = (!media.alt.is_empty()).then(|| line("q-caption", media.alt.clone()));
        return group("q-clip", [hint(Phone::ClipOnScreen)].into_iter().chain(caption).collect());
    }
    let alt = if media.alt.is_empty() { say(Phone::Picture) } else { media.alt.clone() };
    view! { <img class="q-picture" src=format!("{path}{}?size=phone", media.id) alt=alt /> }.into_any()
}

/// What there is to choose from, with true and false in the phone's language.
pub fn options(card: &Card) -> Vec<String> {
    if card.form == KindName::TrueFalse { vec![say(Phone::True), say(Phone::False)] } else { card.options.clone() }
}

/// The number, the question and its picture.
pub fn heading(card: &Card, of: usize, media_path: &str) -> Vec<AnyView> {
    let number = match card.number() {
        Some(number) => say_with(Phone::QuestionOf, &[&number, &of]),
        None if card.form == KindName::Slide => String::new(),
        None => say(Phone::TieBreak),
    };
    let class = if card.prompt.len() > LONG_PROMPT_BYTES { "q-prompt q-long" } else { "q-prompt" };
    let prompt = view! { <h2 class=class dir="auto">{card.prompt.clone()}</h2> };
    let mut parts = vec![line("q-number", number), prompt.into_any()];
    parts.extend(card.media.iter().map(|media| picture(media, media_path)));
    parts
}

/// The fields are drawn once, holding the answer that stands then. `fields::fill` changes them later.
pub fn card_form(card: Card, placing: Placing, entry: impl Fn() -> Entry + Copy + Send + Sync + 'static) -> AnyView {
    let Placing { index, of, on_sheet, media_path } = placing;
    let first = untrack(entry);
    let values = first.answer.as_ref().map_or_default(fields::values_of);
    let value = |at: usize| values.get(at).cloned().unwrap_or_default();
    let one_tap = !on_sheet && matches!(card.form, KindName::Choice | KindName::TrueFalse | KindName::Poll);

    let mut inputs = vec![
        hidden(fields::INDEX, index.to_string()),
        hidden(fields::ATTEMPT, (card.reruns + 1).to_string()),
        hidden(fields::REVISION, first.revision.to_string()),
        hidden(fields::SHAPE, fields::shape_of(card.form).into()),
    ];
    match card.form {
        KindName::Choice | KindName::Multi | KindName::TrueFalse | KindName::Poll => {
            inputs.extend((card.form == KindName::Multi).then(|| hint(Phone::ChooseAll)));
            for (at, words) in options(&card).into_iter().enumerate() {
                // An option that is only a picture is known by its letter.
                let unspoken = if words.is_empty() { "false" } else { "true" };
                let mut face = vec![
                    view! { <span class="q-shape" aria-hidden=unspoken>{option_letter(at).to_string()}</span> }
                        .into_any(),
                ];
                face.extend(card.option_media.get(at).into_iter().flatten().map(|media| picture(media, &media_path)));
                face.push(view! { <span dir="auto">{words}</span> }.into_any());
                let (class, own) = (format!("q-option q-{}", at % 6), at.to_string());
                inputs.push(if one_tap {
                    let pressed =
                        move || if entry().answer == Some(Answer::Choice(vec![at])) { "true" } else { "false" };
                    view! { <button class=class name=fields::VALUE value=own aria-pressed=pressed>{face}</button> }
                        .into_any()
                } else {
                    let (kind, checked) =
                        (if card.form == KindName::Multi { "checkbox" } else { "radio" }, values.contains(&own));
                    face.push(view! { <input type=kind name=fields::VALUE value=own checked=checked /> }.into_any());
                    labelled(class, face)
                });
            }
        }
        KindName::Text => inputs.push(text_field(say(Phone::YourAnswer), value(0))),
        KindName::Number => inputs.push(text_field(say(Phone::YourNumber), value(0))),
        KindName::Parts => inputs.extend(card.labels.iter().enumerate().map(|(at, label)| {
            let label = if label.is_empty() { say_with(Phone::AnswerNumber, &[&(at + 1)]) } else { label.clone() };
            text_field(label, value(at))
        })),
        KindName::Order | KindName::Match => {
            let task = if card.form == KindName::Order { Phone::PutInOrder } else { Phone::MatchWith };
            inputs.push(line("q-hint", say_with(task, &[&card.options.join(" · ")])));
            inputs.extend((0..card.options.len()).map(|at| {
                let label = card.labels.get(at).cloned().unwrap_or_else(|| (at + 1).to_string());
                item_picker(label, &card.options, &value(at))
            }));
        }
        KindName::Slide => {}
    }
    let form = card.form;
    let advice = move || match entry() {
        Entry { answer: Some(answer), .. } => remark_on(&answer, form),
        Entry { locked: false, .. } if one_tap => say(Phone::OneTap),
        _ => String::new(),
    };
    let send =
        (!one_tap && card.form != KindName::Slide).then(|| button(if on_sheet { Phone::Save } else { Phone::LockIn }));
    let status_class = move || match entry().status {
        Some(Phone::LockedIn | Phone::TeammateFirst | Phone::Saved) => "q-status q-done",
        Some(Phone::Retrying | Phone::TeammateChanged | Phone::Refused) => "q-status q-trouble",
        Some(_) => "q-status q-busy",
        None => "q-status",
    };
    view! {
        <form method="post" id=fields::form_id(index) class=if on_sheet { "q-card q-sheet" } else { "q-card" } autocomplete="off">
            {heading(&card, of, &media_path)}
            <fieldset disabled=move || entry().locked>
                {inputs}
                <p class="q-hint">{advice}</p>
                {send}
            </fieldset>
            <p class=status_class role="status">{move || entry().status.map_or_default(say)}</p>
        </form>
    }
    .into_any()
}

/// What a player should know about their answer before it is marked.
fn remark_on(answer: &Answer, form: KindName) -> String {
    match (answer, form) {
        (Answer::Text(typed), KindName::Number) if !typed.is_empty() => {
            // An English phone's `1,000` is in no doubt.
            let in_doubt = typed.contains('.') || language().decimal_mark() == ',';
            match (Amount::read(typed), Amount::read_with_decimal_comma(typed).filter(|_| in_doubt)) {
                (Some(usual), Some(other)) => say_with(Phone::ReadAsEither, &[&figure(&usual), &figure(&other)]),
                (Some(read), None) => say_with(Phone::ReadAs, &[&figure(&read)]),
                (None, _) => say(Phone::NotANumber),
            }
        }
        (Answer::Order(placed), _)
            if (1..placed.len()).any(|at| placed[at].is_some() && placed[..at].contains(&placed[at])) =>
        {
            say(Phone::ChosenTwice)
        }
        _ => String::new(),
    }
}

/// Numbers get the full keyboard too: a phone's number pad has no minus sign or space.
fn text_field(label: String, value: String) -> AnyView {
    let most = limits::ANSWER_CHARS.to_string();
    let input = view! { <input name=fields::VALUE value=value maxlength=most dir="auto" spellcheck="false" enterkeyhint="done" /> };
    field(label, input.into_any())
}

fn item_picker(label: String, items: &[String], chosen: &str) -> AnyView {
    let items = items.iter().enumerate().map(|(at, item)| (at.to_string(), item.clone()));
    let options = [(String::new(), say(Phone::Choose))].into_iter().chain(items).map(|(value, words)| {
        let selected = value == chosen;
        view! { <option value=value selected=selected>{words}</option> }.into_any()
    });
    field(label, view! { <select name=fields::VALUE>{options.collect::<Vec<_>>()}</select> }.into_any())
}

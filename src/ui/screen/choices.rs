//! A question's options, and at its reveal how the room voted.

use leptos::prelude::*;

use super::{fit::length_class, media::picture, stage::Show};
use crate::{
    domain::{draft::kinds::KindName, quiz::option_letter},
    ui::messages::{say, screen::Screen},
    views::card::Card,
};

/// Options are told apart by letter, and by this many shapes and colours in turn.
const SHAPES: usize = 6;

/// What there is to choose from or fill in. `right` is given once the votes may be shown.
pub fn choices(show: Show, card: &Card, right: Option<Vec<usize>>, narrow: bool) -> impl IntoView + use<> {
    let texts = match card.form {
        KindName::TrueFalse => vec![say(Screen::True), say(Screen::False)],
        _ => card.options.clone(),
    };
    let length = length_class(texts.iter().chain(&card.labels));
    let pictured = card.option_media.iter().any(Option::is_some);
    let columns = match (texts.len(), pictured) {
        _ if card.form == KindName::Match => 1,
        (count @ ..=4, true) if !narrow => count,
        (..=4, true) => 2,
        (..=6, true) | (9, true) => 3,
        (_, true) => 4,
        (..=6, _) if narrow => 1,
        (3, _) => 1,
        (9.., _) if length == "tv-short" && !narrow => 3,
        _ => 2,
    };
    let votes = show.part(|view| view.result.as_ref().map_or_default(|result| result.votes.clone()));
    let option = |(at, text): (usize, String)| {
        let is_right = right.as_ref().filter(|_| card.form != KindName::Poll).map(|right| right.contains(&at));
        let count = move || votes.read().get(at).copied();
        let share =
            move || (count().unwrap_or(0) as f64 / votes.read().iter().sum::<usize>().max(1) as f64).to_string();
        let marks = right.is_some().then(|| view! {
            <i class="tv-bar" style=("--share", share)></i>
            {(is_right == Some(true)).then(|| view! { <i class="tv-tick" role="img" aria-label=say(Screen::Right)></i> })}
            <b class="tv-votes">{count}</b>
        });
        view! {
            <li data-shape=at % SHAPES class:tv-right=is_right == Some(true) class:tv-wrong=is_right == Some(false)>
                {card.option_media.get(at).and_then(Option::as_ref).map(|media| picture(show, media))}
                <div>
                    <b class="tv-letter">{option_letter(at)}</b>
                    <span dir="auto">{text}</span>
                    {marks}
                </div>
            </li>
        }
    };
    let options = texts.into_iter().enumerate().map(option).collect::<Vec<_>>();
    let label = |label: &String| view! { <li><span dir="auto">{label.clone()}</span></li> };
    let labels =
        card.labels.iter().any(|label| !label.is_empty()).then(|| card.labels.iter().map(label).collect_view());
    (labels.is_some() || !options.is_empty()).then(|| {
        view! {
            <div class=format!("tv-choices {length}") class:tv-pairs=card.form == KindName::Match>
                {labels.map(|labels| view! { <ol class="tv-labels">{labels}</ol> })}
                {(!options.is_empty()).then(|| view! {
                    <ol class="tv-options" style=("--columns", columns.to_string())>{options}</ol>
                })}
            </div>
        }
    })
}

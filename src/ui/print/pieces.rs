//! The parts of a round and a question that the print-outs share.

use leptos::prelude::*;
use sha2::{Digest, Sha256};

use crate::{
    domain::{
        media::Media,
        quiz::{Question, Round, option_letter},
        text,
    },
    ui::builder::media_url,
};

/// "Round 2: Music", without saying "Round 2" twice.
pub fn round_heading(number: usize, round: &Round) -> String {
    let label = format!("Round {number}");
    match text::fold(&round.title) {
        title if title.is_empty() => label,
        title if title.starts_with("round ") => round.title.clone(),
        _ => format!("{label}: {}", round.title),
    }
}

pub fn picture(media: Option<&Media>) -> Option<impl IntoView + use<>> {
    let media = media.filter(|media| !media.is_clip())?;
    Some(view! { <img src=media_url(media.id) alt=media.alt.clone() /> })
}

/// A question's lettered options, with those in `right` marked.
pub fn options(question: &Question, right: &[usize]) -> Option<impl IntoView + use<>> {
    let option = |(at, text): (usize, &String)| {
        view! {
            <li class:chosen=right.contains(&at)>
                <span class="bubble">{option_letter(at)}</span>
                {picture(question.option_media.get(at).and_then(Option::as_ref))}
                <span dir="auto">{text.clone()}</span>
            </li>
        }
    };
    let options = question.kind.options();
    (!options.is_empty())
        .then(|| view! { <ul class="plain-list options">{options.iter().enumerate().map(option).collect_view()}</ul> })
}

/// The items to order, or the sides to match.
pub fn shuffled_list(question: &Question) -> Option<impl IntoView + use<>> {
    let items = shuffled(question).into_iter().map(|item| view! { <li dir="auto">{item}</li> }).collect::<Vec<_>>();
    (!items.is_empty()).then(|| view! { <ul class="plain-list shuffled">{items}</ul> })
}

/// The same on every copy, and never the right order. Two items are left to chance, since "never right" would tell.
fn shuffled(question: &Question) -> Vec<String> {
    let right = question.kind.items_to_shuffle();
    let mut items = right.clone();
    items.sort_by_cached_key(|item| Sha256::new().chain_update(&question.prompt).chain_update(item).finalize());
    if items == right && items.len() > 2 {
        items.rotate_left(1);
    }
    items
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::quiz::Kind;

    fn printed(prompt: usize, items: &[&str]) -> Vec<String> {
        shuffled(&Question::new(
            prompt.to_string(),
            Kind::Order { items: items.iter().map(|&item| item.into()).collect() },
        ))
    }

    #[test]
    fn the_printed_order_gives_nothing_away() {
        for prompt in 0..100 {
            assert_ne!(printed(prompt, &["a", "b", "c"]), ["a", "b", "c"]);
            assert_eq!(printed(prompt, &["a", "b"]), printed(prompt, &["b", "a"]));
        }
    }
}

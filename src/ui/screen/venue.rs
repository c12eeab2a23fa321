//! The venue's own part of the screen: its logo, Wi-Fi, slides and house rules.

use leptos::prelude::*;

use super::{
    fit::Fit,
    pages::count_turns,
    stage::{Show, afresh},
};
use crate::{
    ui::messages::{say, screen::Screen},
    views::branding::{Branding, picture_url},
};

/// The screen while no quiz is on.
#[component]
pub fn VenueNotice(show: Show, heading: String, below: String) -> impl IntoView {
    let venue = show.part(|view| view.venue.clone());
    view! {
        <div class="tv-crest tv-centred">
            <Logo show />
            <Fit class="tv-title">
                <p class="tv-eyebrow" dir="auto">{venue}</p>
                <h1>{heading}</h1>
                <p class="tv-hint">{below}</p>
            </Fit>
        </div>
        <Billboard show />
        <WiFi show />
    }
}

#[component]
pub fn Logo(show: Show) -> impl IntoView {
    let url = Memo::new(move |_| show.branding.read().look.logo_url());
    move || url.get().map(|url| view! { <div class="tv-logo"><img src=url alt="" /></div> })
}

#[component]
pub fn WiFi(show: Show) -> impl IntoView {
    let details = Memo::new(move |_| show.branding.with(|all| (all.wifi_name.clone(), all.wifi_password.clone())));
    let part = |label, value: String| {
        (!value.is_empty()).then(|| view! { <span>{say(label)} " " <b dir="auto">{value}</b></span> " " })
    };
    move || {
        let (name, password) = Some(details.get()).filter(|(name, _)| !name.is_empty())?;
        Some(
            view! { <Fit class="tv-wifi"><p>{part(Screen::WiFi, name)} {part(Screen::WiFiPassword, password)}</p></Fit> },
        )
    }
}

#[derive(Clone, PartialEq)]
struct Poster {
    heading: String,
    text: String,
    /// Its address and its description.
    picture: Option<(String, String)>,
}

fn posters(Branding { look, slides, .. }: Branding) -> Vec<Poster> {
    let rules = Some(look.house_rules).filter(|rules| !rules.is_empty());
    let rules = rules.map(|text| Poster { heading: say(Screen::HouseRules), text, picture: None });
    let slides = slides.into_iter();
    slides
        .map(|slide| Poster {
            heading: slide.heading,
            text: slide.text,
            picture: slide.picture.map(|id| (picture_url(id), slide.description)),
        })
        .chain(rules)
        .collect()
}

/// Each slide in turn, then the house rules. Nothing, if the venue has neither.
#[component]
pub fn Billboard(show: Show) -> impl IntoView {
    let posters = Memo::new(move |_| posters(show.branding.get()));
    let turns = count_turns(show.league_is_up);
    let shown =
        Memo::new(move |_| posters.with(|posters| Some(posters[turns.get().checked_rem(posters.len())?].clone())));
    afresh(shown, |poster| {
        poster.map(|Poster { heading, text, picture }| {
            let has_words = !(heading.is_empty() && text.is_empty());
            view! {
                <aside class="tv-billboard" aria-live="off">
                    {picture.map(|(url, alt)| view! { <div class="tv-media"><img src=url alt=alt /></div> })}
                    {has_words.then(|| view! {
                        <Fit><p class="tv-heading" dir="auto">{heading}</p><p dir="auto">{text}</p></Fit>
                    })}
                </aside>
            }
        })
    })
}

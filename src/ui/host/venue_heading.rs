//! What heads each of a venue's pages: its name, the way to a quiz there, and the tabs.

use leptos::prelude::*;

use crate::views::venue::Venue;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    SetUp,
    Branding,
    People,
    League,
    Teams,
    Takings,
}

const TABS: [(Tab, &str, &str); 6] = [
    (Tab::SetUp, "", "Set-up"),
    (Tab::Branding, "/branding", "Branding"),
    (Tab::People, "/people", "People"),
    (Tab::League, "/league", "League"),
    (Tab::Teams, "/teams", "Teams"),
    (Tab::Takings, "/takings", "Takings"),
];

pub fn heading(venue: &Venue, current: Tab) -> AnyView {
    let links = TABS.map(|(tab, path, name)| {
        view! { <a href=venue.path() + path aria-current=(tab == current).then_some("page")>{name}</a> }
    });
    let (night_path, night) = match venue.running {
        Some(session) => (format!("/host/nights/{session}"), "Back to the running quiz"),
        None => (format!("/host?venue={}", venue.id), "Start a quiz here"),
    };
    let (name, cards) = (venue.details.name.clone(), format!("{}/cards", venue.path()));
    view! {
        <div class="row spread">
            <h1 class="venue-name" dir="auto">{name}</h1>
            <div class="row">
                <a class="button" href=cards>"Print table cards"</a>
                <a class="button primary" href=night_path>{night}</a>
            </div>
        </div>
        <nav class="tabs" aria-label="This venue">{links}</nav>
    }
    .into_any()
}

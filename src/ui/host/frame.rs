//! What surrounds the console's pages.

use leptos::prelude::*;

use crate::domain::error::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Home,
    Quizzes,
    Venues,
    Nights,
    Account,
}

const NAVIGATION: [(Section, &str, &str); 4] = [
    (Section::Home, "/host", "Home"),
    (Section::Quizzes, "/host/quizzes", "Quizzes"),
    (Section::Venues, "/host/venues", "Venues"),
    (Section::Nights, "/host/nights", "Past nights"),
];

/// The navigation and the page's `<main>`. `wide` lets an editor use the whole window.
#[component]
pub fn Frame(
    section: Section,
    #[prop(into)] host_name: String,
    #[prop(optional)] wide: bool,
    children: Children,
) -> impl IntoView {
    let current = move |linked| (linked == section).then_some("page");
    let links = NAVIGATION.map(|(linked, path, name)| view! { <a href=path aria-current=current(linked)>{name}</a> });
    view! {
        <a class="button primary skip-link" href="#main">"Skip to the page"</a>
        <header class="top-bar">
            <Brand />
            <nav aria-label="Console">{links}</nav>
            <form class="top-bar-account" method="post" action="/host/sign-out">
                <a href="/host/account" title="Your account" aria-current=current(Section::Account)>{host_name}</a>
                <button class="button quiet small">"Sign out"</button>
            </form>
        </header>
        <main id="main" class="page stack loose" class:wide=wide>{children()}</main>
    }
}

/// A page of one card, for someone who is not signed in.
#[component]
pub fn Doorway(#[prop(into)] title: String, children: Children) -> impl IntoView {
    view! {
        <main class="doorway stack loose">
            <Brand />
            <div class="card stack">
                <h1>{title}</h1>
                {children()}
            </div>
        </main>
    }
}

#[component]
fn Brand() -> impl IntoView {
    view! { <span class="brand display"><span class="brand-mark" aria-hidden="true">"?"</span>"Pub Trivia"</span> }
}

/// Why a form was refused, if it was.
#[component]
pub fn Refusal(error: Option<Error>) -> impl IntoView {
    error.map(|error| view! { <p class="notice error" role="alert">{error.message}</p> })
}

//! The quiz builder. What each edit does is in `domain::draft`; these files draw it and carry it to the server.

mod answer;
mod answer_rows;
mod check;
mod clip;
mod commands;
mod editor;
mod field;
mod library;
pub mod links;
#[cfg(feature = "ssr")]
pub mod list;
mod media;
mod outline;
mod preview;
mod question;
mod saving;
mod settings;
mod upload;
mod workspace;

use leptos::{prelude::*, task::spawn_local};

pub use self::media::url as media_url;
use crate::{api::quizzes::load_quiz, domain::ids::QuizId};

/// The quiz is fetched, not printed in the page, so Back never shows an old one and a large bank is sent once.
#[island]
pub fn Builder(quiz_id: QuizId) -> impl IntoView {
    let opened = RwSignal::new(None);
    let open = move || spawn_local(async move { opened.set(Some(load_quiz(quiz_id).await)) });
    Effect::new(open);
    move || match opened.get() {
        None => view! { <p class="muted" role="status">"Opening the quiz…"</p> }.into_any(),
        Some(Ok(opened)) => untrack(|| workspace::workspace(quiz_id, opened)).into_any(),
        Some(Err(error)) => view! {
            <div class="empty">
                <p role="alert">{error.message}</p>
                <button class="button" on:click=move |_| open()>"Try again"</button>
            </div>
        }
        .into_any(),
    }
}

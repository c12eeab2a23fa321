//! The page of a long deletion. News is added to it as it comes, and the style sheet shows only the latest.

use leptos::prelude::*;

use super::frame::Doorway;
use crate::domain::error::Result;

/// Stands in the page where the news goes.
pub const NEWS: &str = "<!--news-->";

#[component]
pub fn DeletingPage(name: String) -> impl IntoView {
    view! {
        <Doorway title="Deleting">
            <p><strong><bdi>{name}</bdi></strong>" is being deleted, a night at a time. You can close this page: it will still finish."</p>
            <div class="latest-only" inner_html=NEWS></div>
        </Doorway>
    }
}

pub fn bar(done: usize, nights: usize) -> impl IntoView {
    view! {
        <label class="field">
            <progress max=nights value=done></progress>
            <span>{format!("{done} of {nights} nights")}</span>
        </label>
    }
}

pub fn ending(outcome: Result<()>, next: String) -> impl IntoView {
    let (words, onward) = match outcome {
        Ok(()) => {
            let onward = view! { <meta http-equiv="refresh" content=format!("0;url={next}") /> };
            (view! { <p role="status">"Deleted."</p> }.into_any(), Some(onward))
        }
        Err(error) => (
            view! { <p class="notice error" role="alert">"The deletion did not finish. "{error.message}</p> }
                .into_any(),
            None,
        ),
    };
    view! { <div class="stack">{words} {onward} <a class="button primary" href=next>"Back to the list"</a></div> }
}

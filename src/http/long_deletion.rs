//! A deletion that may go through years of nights. Its page comes at once, and the rest of that one reply moves the
//! bar, so it needs no script and no other node has to know how far it has got.

use axum::{
    body::Body,
    response::{Html, IntoResponse, Redirect, Response},
};
use futures_util::{StreamExt, future::ready, stream};
use leptos::prelude::*;
use tokio::sync::mpsc;

use super::{
    console_page::to_the_end,
    page::{Surface, document},
};
use crate::{
    api::context::App,
    domain::{
        error::{Code, Error, Result},
        limits,
    },
    store::deletion::{Progress, Report},
    ui::host::deleting::{self, DeletingPage},
};

/// Runs `delete`, which finishes even if the browser leaves, and then goes to `next`. A short one goes straight there.
pub async fn follow<Work>(app: &App, name: &str, next: String, delete: impl FnOnce(Report) -> Work) -> Result<Response>
where
    Work: Future<Output = Result<()>> + Send + 'static,
{
    let (sender, mut steps) = mpsc::unbounded_channel();
    let deleting = delete(Box::new(move |progress: Progress| {
        let is_a_step = progress.done.is_multiple_of(progress.nights.div_ceil(limits::DELETION_STEPS));
        if progress.nights > limits::QUICK_DELETION_NIGHTS && is_a_step {
            sender.send(progress).ok();
        }
    }));
    let outcome = to_the_end(app, async move {
        // A double click or a reload finds that the first request has done it.
        deleting.await.or_else(|error| if error.code == Code::NotFound { Ok(()) } else { Err(error) })
    });
    let Some(first) = steps.recv().await else {
        return outcome.await.map(|()| Redirect::to(&next).into_response());
    };
    let view = || view! { <DeletingPage name=name.to_owned() /> };
    let (headers, page) = document("Deleting · Pub Trivia", Surface::Host, view);
    let (before, after) = page.split_once(deleting::NEWS).ok_or_else(Error::internal)?;
    let (before, after) = (before.to_owned(), after.to_owned());

    let steps = stream::once(ready(first)).chain(stream::poll_fn(move |context| steps.poll_recv(context)));
    let bars = steps.map(|Progress { done, nights }| deleting::bar(done, nights).to_html());
    let ending = stream::once(async move { deleting::ending(outcome.await, next).to_html() + &after });
    let pieces = stream::once(ready(before)).chain(bars).chain(ending);
    // Without it nginx would hold the reply back until the end.
    let unbuffered = [("x-accel-buffering", "no")];
    Ok((headers, unbuffered, Html(Body::from_stream(pieces.map(Ok::<_, !>)))).into_response())
}

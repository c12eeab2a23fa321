//! A deletion that may go through years of nights. Its page comes at once, and the rest of that one reply moves the
//! bar, so it needs no script and no other node has to know how far it has got.

use axum::{
    body::{Body, Bytes, to_bytes},
    http::HeaderValue,
    response::{IntoResponse, Redirect, Response},
};
use futures_util::{StreamExt, future::ready, stream};
use leptos::prelude::*;
use tokio::sync::mpsc;

use super::{
    console_page::to_the_end,
    page::{Surface, render},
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
    let work = app.departure.begin_work();
    let outcome = to_the_end(async move {
        let _a_stopping_node_waits = work;
        // A double click or a reload finds that the first request has done it.
        deleting.await.or_else(|error| if error.code == Code::NotFound { Ok(()) } else { Err(error) })
    });
    let Some(first) = steps.recv().await else {
        return outcome.await.map(|()| Redirect::to(&next).into_response());
    };
    let page = render("Deleting · Pub Trivia", Surface::Host, || view! { <DeletingPage name=name.to_owned() /> });
    let (mut parts, page) = page.into_parts();
    // Without it nginx would hold the reply back until the end.
    parts.headers.insert("x-accel-buffering", HeaderValue::from_static("no"));
    let page = to_bytes(page, usize::MAX).await.map_err(|_| Error::internal())?;
    let page = String::from_utf8_lossy(&page);
    let (before, after) = page.split_at(page.find(deleting::NEWS).ok_or_else(Error::internal)? + deleting::NEWS.len());
    let (before, after) = (before.to_owned(), after.to_owned());

    let steps = stream::once(ready(first)).chain(stream::poll_fn(move |context| steps.poll_recv(context)));
    let bars = steps.map(|Progress { done, nights }| deleting::bar(done, nights).to_html());
    let ending = stream::once(async move { deleting::ending(outcome.await, next).to_html() + &after });
    let pieces = stream::once(ready(before)).chain(bars).chain(ending);
    Ok(Response::from_parts(parts, Body::from_stream(pieces.map(|piece| Ok::<_, !>(Bytes::from(piece))))))
}

//! Requests that carry a file or a whole quiz, either way. A host has a few at a time, each on a thread of its own,
//! since encoding a question bank would stop everything else on one of the threads that serve the room.

use std::{future::pending, sync::Arc, time::Duration};

use axum::{
    body::{Body, Bytes, HttpBody, to_bytes},
    extract::{MatchedPath, Request},
    http::{HeaderMap, Method},
    middleware::Next,
    response::Response,
};
use axum_extra::headers::{ContentLength, HeaderMapExt};
use futures_util::{StreamExt, stream};
use tokio::{
    runtime::Handle,
    sync::Notify,
    task::spawn_blocking,
    time::{Instant, timeout_at},
};

use crate::{
    api::context::App,
    auth::authenticate,
    domain::{
        error::{Code, Error, Result},
        limits,
    },
    views::import::{ACCEPT_PATH, PREVIEW_PATH},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transfer {
    /// Its handler checks the caller before it reads the body, and has a limit of its own.
    FileIn,
    /// A call that is larger than any other may be.
    QuizIn,
    Out,
}

impl Transfer {
    pub fn of(request: &Request) -> Option<Self> {
        let is_small = request.body().size_hint().upper().is_some_and(|size| size <= limits::CALL_BODY_BYTES as u64);
        match request.extensions().get::<MatchedPath>()?.as_str() {
            "/host/media" | "/host/venues/{id}/branding" | PREVIEW_PATH | ACCEPT_PATH => {
                (request.method() == Method::POST).then_some(Self::FileIn)
            }
            "/api/host/create_quiz" | "/api/host/save_quiz" => (!is_small).then_some(Self::QuizIn),
            "/api/host/load_quiz"
            | "/host/quizzes/{id}"
            | "/host/quizzes/{id}/duplicate"
            | "/host/quizzes/{id}/export.json"
            | "/host/quizzes/{id}/export.xlsx"
            | "/host/quizzes/{id}/export.zip"
            | "/host/quizzes/{id}/print/{what}"
            | "/host/nights/{id}/results.csv"
            | "/host/nights/{id}/results.xlsx"
            | "/host/venues/{id}/cards" => is_small.then_some(Self::Out),
            _ => None,
        }
    }

    pub async fn serve(self, app: &App, request: Request, next: Next) -> Result<Response> {
        let (parts, body) = request.into_parts();
        let turns = if self == Self::Out { &app.throttle.downloads } else { &app.throttle.uploads };
        let turn = match authenticate(&app.db, &parts.headers).await {
            Ok(host) => Some(turns.take(host.id()).await),
            // The handler refuses in its own way, such as by sending the browser to sign in.
            Err(refusal) if refusal.code == Code::Unauthorized && self != Self::QuizIn => None,
            Err(error) => return Err(error),
        };
        let stalled = Arc::new(Notify::new());
        let request = Request::from_parts(parts, paced(body, app.settings.tolerance.patience, stalled.clone()));
        let handling = async move {
            tokio::select! {
                response = next.run(request) => Ok(response),
                () = stalled.notified() => Err(too_slow()),
            }
        };
        let Some(turn) = turn else { return handling.await };
        let thread = spawn_blocking(move || {
            let _held_until_done = turn;
            Handle::current().block_on(handling)
        });
        thread.await.map_err(|_| Error::internal())?
    }
}

/// Each piece of the body earns time for the next, up to `patience`, so neither a stall nor a trickle lasts.
fn paced(body: Body, patience: Duration, stalled: Arc<Notify>) -> Body {
    let start = (body.into_data_stream(), Instant::now() + patience, stalled);
    let pieces = stream::unfold(start, move |(mut pieces, deadline, stalled)| async move {
        let Ok(piece) = timeout_at(deadline, pieces.next()).await else {
            stalled.notify_one();
            return pending().await;
        };
        let piece = piece?;
        let bytes = piece.as_ref().map_or(0, |bytes| bytes.len());
        let earned = Duration::from_secs_f64(bytes as f64 / limits::UPLOAD_BYTES_PER_SECOND as f64);
        Some((piece, (pieces, (deadline + earned).min(Instant::now() + patience), stalled)))
    });
    Body::from_stream(pieces.fuse())
}

pub fn too_slow() -> Error {
    Code::Unavailable.because("That took too long to arrive. Check the connection and try again.")
}

/// A body of up to `most` bytes. One that says it is larger is refused unread.
pub async fn whole_file(headers: &HeaderMap, body: Body, most: usize, too_large: fn() -> Error) -> Result<Bytes> {
    if headers.typed_get().is_some_and(|ContentLength(length)| length > most as u64) {
        return Err(too_large());
    }
    to_bytes(body, most).await.map_err(|_| too_large())
}

//! Uploading media, and serving it to those who may see it yet.

use std::ops::{Bound, Range};

use axum::{
    Json, Router,
    body::Body,
    extract::{Path, Query, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use axum_extra::{
    TypedHeader,
    headers::{self, AcceptRanges, ContentLength, ContentRange, HeaderMapExt},
};
use futures_util::{StreamExt, stream};
use serde::Deserialize;

use super::transfers::whole_file;
use crate::{
    api::{context::App, screen_venue},
    auth,
    domain::{
        error::{Error, Result},
        ids::{MediaId, SessionId},
        limits,
        media::{Media, Size, too_large},
    },
    store::{Db, branding, media},
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/host/media", post(upload))
        .route("/host/media/{id}", get(for_owner))
        .route("/screen/{key}/media/{id}", get(for_screen))
        .route("/media/{session_id}/{id}", get(for_phone))
        .route("/venue-pictures/{id}", get(for_anyone))
}

#[derive(Deserialize)]
struct Wanted {
    #[serde(default)]
    size: Size,
}

/// The body is the file itself, so its name never reaches the server.
async fn upload(State(app): State<App>, headers: HeaderMap, body: Body) -> Result<Json<Media>> {
    let host = auth::authenticate(&app.db, &headers).await?;
    let file = whole_file(&headers, body, limits::MEDIA_BYTES, too_large).await?;
    Ok(Json(media::add(&app.db, host.id(), file.into()).await?))
}

async fn for_owner(
    State(app): State<App>,
    Path(id): Path<MediaId>,
    Query(wanted): Query<Wanted>,
    headers: HeaderMap,
) -> Result<Response> {
    let host = auth::authenticate(&app.db, &headers).await?;
    let is_owner = media::describe(&app.db, id, wanted.size).await?.host_id == host.id();
    serve(is_owner, app.db.clone(), id, wanted.size, &headers).await
}

async fn for_screen(
    State(app): State<App>,
    Path((key, id)): Path<(String, MediaId)>,
    Query(wanted): Query<Wanted>,
    headers: HeaderMap,
) -> Result<Response> {
    let session_id = screen_venue::venue(&app, &key).await?.session_id.ok_or_else(media::not_found)?;
    let is_due = app.live.read(session_id, move |night, _| night.screen_may_fetch(id)).await?;
    serve(is_due, app.db.clone(), id, wanted.size, &headers).await
}

async fn for_phone(
    State(app): State<App>,
    Path((session_id, id)): Path<(SessionId, MediaId)>,
    Query(wanted): Query<Wanted>,
    headers: HeaderMap,
) -> Result<Response> {
    let is_shown = app.live.read(session_id, move |night, _| night.has_shown(id)).await?;
    serve(is_shown, app.db.clone(), id, wanted.size, &headers).await
}

async fn for_anyone(State(app): State<App>, Path(id): Path<MediaId>, headers: HeaderMap) -> Result<Response> {
    serve(branding::shows(&app.db, id).await?, app.db.clone(), id, Size::Screen, &headers).await
}

/// Sends the file, or the one range that was asked for, a piece at a time.
/// Media that is not `allowed` gets the same reply as media that does not exist.
async fn serve(allowed: bool, db: Db, id: MediaId, size: Size, headers: &HeaderMap) -> Result<Response> {
    if !allowed {
        return Err(media::not_found());
    }
    let file = media::describe(&db, id, size).await?;
    let (status, content_range, bytes) = match headers.typed_get().and_then(|range| only_range(&range, file.length)) {
        None => (StatusCode::OK, None, 0..file.length),
        Some(bytes) if bytes.is_empty() => {
            let whole = TypedHeader(ContentRange::unsatisfied_bytes(file.length));
            return Ok((StatusCode::RANGE_NOT_SATISFIABLE, whole, ()).into_response());
        }
        Some(bytes) => {
            let part = ContentRange::bytes(bytes.clone(), file.length).map_err(|_| Error::internal())?;
            (StatusCode::PARTIAL_CONTENT, Some(TypedHeader(part)), bytes)
        }
    };
    let (length, end) = (bytes.end - bytes.start, bytes.end);
    let pieces = stream::iter(bytes.step_by(limits::MEDIA_CHUNK_BYTES)).then(move |start| {
        let db = db.clone();
        async move { media::slice(&db, id, size, start, (end - start).min(limits::MEDIA_CHUNK_BYTES as u64)).await }
    });
    // An id never comes to mean other bytes.
    let cached = (header::CACHE_CONTROL, "private, max-age=31536000, immutable");
    let described = [(header::CONTENT_TYPE, file.content_type.as_str()), cached];
    let sized = (TypedHeader(AcceptRanges::bytes()), TypedHeader(ContentLength(length)), content_range);
    Ok((status, described, sized, Body::from_stream(pieces)).into_response())
}

/// Empty if it lies outside the file. `None` unless there is just one, in which case the whole file is a right reply.
fn only_range(range: &headers::Range, length: u64) -> Option<Range<u64>> {
    match range.satisfiable_ranges(length).collect::<Vec<_>>()[..] {
        [(Bound::Included(first), Bound::Included(last))] => Some(first..last.saturating_add(1).min(length)),
        [(Bound::Included(first), Bound::Unbounded)] => Some(first..length),
        _ => None,
    }
}

//! What every request passes before its handler: the origin check, and limits on its body's size and slowness.

use std::net::SocketAddr;

use axum::{
    body::{Body, HttpBody, to_bytes},
    extract::{ConnectInfo, Request, State},
    http::header::ACCEPT,
    middleware::Next,
    response::{IntoResponse, Response},
};
use tokio::time::timeout;

use super::{
    page::ErrorPage,
    transfers::{Transfer, too_slow},
};
use crate::{
    api::{context::App, dispatch::too_large},
    auth::origin,
    domain::{error::Result, limits::CALL_BODY_BYTES},
    throttle::on_behalf_of,
};

pub async fn admit(
    State(app): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let wants_page = request.headers().get(ACCEPT).is_some_and(|kinds| kinds.as_bytes().starts_with(b"text/html"));
    match on_behalf_of(peer.ip(), pass(&app, request, next)).await {
        Ok(response) => response,
        Err(refusal) if wants_page => ErrorPage(refusal).into_response(),
        Err(refusal) => refusal.into_response(),
    }
}

async fn pass(app: &App, mut request: Request, next: Next) -> Result<Response> {
    origin::require_own(request.headers(), app.settings.public_url.as_deref())?;
    if let Some(transfer) = Transfer::of(&request) {
        // Boxed, so that a phone's request does not carry the room for it.
        return Box::pin(transfer.serve(app, request, next)).await;
    }
    if !request.body().is_end_stream() {
        let reading = to_bytes(std::mem::take(request.body_mut()), CALL_BODY_BYTES);
        let read = timeout(app.settings.tolerance.patience, reading).await.map_err(|_| too_slow())?;
        *request.body_mut() = Body::from(read.map_err(|_| too_large(CALL_BODY_BYTES))?);
    }
    Ok(next.run(request).await)
}

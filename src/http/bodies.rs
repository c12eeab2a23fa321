//! Limits on the size and slowness of a request's body.

use axum::{
    body::{Body, HttpBody, to_bytes},
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use tokio::time::timeout;

use super::{
    caller::Caller,
    transfers::{Transfer, too_slow},
};
use crate::{
    api::{context::App, dispatch::too_large},
    domain::{error::Result, limits::CALL_BODY_BYTES},
};

pub async fn limit(State(app): State<App>, mut request: Request, next: Next) -> Response {
    let caller = Caller::of(request.headers());
    if let Some(transfer) = Transfer::of(&request) {
        // Boxed, so that a phone's request does not carry the room for it.
        return Box::pin(transfer.serve(&app, request, next)).await.unwrap_or_else(|refusal| caller.refuse(refusal));
    }
    if !request.body().is_end_stream()
        && let Err(refusal) = read_whole(&app, request.body_mut()).await
    {
        return caller.refuse(refusal);
    }
    next.run(request).await
}

async fn read_whole(app: &App, body: &mut Body) -> Result<()> {
    let reading = to_bytes(std::mem::take(body), CALL_BODY_BYTES);
    let read = timeout(app.settings.tolerance.patience, reading).await.map_err(|_| too_slow())?;
    *body = Body::from(read.map_err(|_| too_large(CALL_BODY_BYTES))?);
    Ok(())
}

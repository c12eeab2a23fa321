//! What every request passes before its handler.

use axum::{
    extract::{Request, State},
    http::header::ACCEPT,
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::page::ErrorPage;
use crate::{api::context::App, auth::origin, domain::error::Result};

pub async fn admit(State(app): State<App>, request: Request, next: Next) -> Response {
    let wants_page = request.headers().get(ACCEPT).is_some_and(|kinds| kinds.as_bytes().starts_with(b"text/html"));
    match pass(&app, request, next).await {
        Ok(response) => response,
        Err(refusal) if wants_page => ErrorPage(refusal).into_response(),
        Err(refusal) => refusal.into_response(),
    }
}

async fn pass(app: &App, request: Request, next: Next) -> Result<Response> {
    origin::require_own(request.headers(), app.settings.public_url.as_deref())?;
    Ok(next.run(request).await)
}

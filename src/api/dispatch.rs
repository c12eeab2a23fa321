//! The one layer between HTTP and the server functions, which gives an error its status.

use axum::{
    Json, Router,
    body::{Body, to_bytes},
    extract::{DefaultBodyLimit, Request, State},
    http::{StatusCode, header::ACCEPT},
    response::{IntoResponse, Response},
    routing::{any, post},
};
use leptos::{
    prelude::provide_context,
    server_fn::{axum::server_fn_paths, error::FromServerFnError},
};

use super::context::App;
use crate::domain::{
    error::{Code, Error, Result},
    limits::QUIZ_BODY_BYTES,
};

/// A route for each server function.
pub fn routes() -> Router<App> {
    server_fn_paths()
        .fold(Router::new(), |router, (path, _)| router.route(path, post(call).fallback(no_such_call)))
        .route("/api/{*unknown}", any(no_such_call))
}

async fn call(State(app): State<App>, request: Request) -> Result<Response> {
    let request = for_leptos(request).await?;
    let reply = leptos_axum::handle_server_fns_with_context(move || provide_context(app.clone()), request).await;
    let reply = reply.into_response();
    if reply.status() != StatusCode::INTERNAL_SERVER_ERROR {
        return Ok(reply);
    }
    // Leptos sends every `Err` as 500.
    let (mut parts, body) = reply.into_parts();
    let body = to_bytes(body, usize::MAX).await.map_err(|_| Error::internal())?;
    parts.status = status_of(&Error::de(body.clone()));
    Ok(Response::from_parts(parts, Body::from(body)))
}

/// The head is copied, or a call that waits for its commit would keep a whole buffer of its connection's.
async fn for_leptos(request: Request) -> Result<Request> {
    let (head, body) = request.into_parts();
    // The router has already held all but a host's whole quiz to a smaller size.
    let body = to_bytes(body, QUIZ_BODY_BYTES).await.map_err(|_| too_large(QUIZ_BODY_BYTES))?;
    // Leptos answers a caller that accepts HTML with a redirect, in place of the result.
    let headers = head.headers.iter().filter(|&(name, _)| name != ACCEPT);
    let copy = headers.fold(Request::post(head.uri.path()), |copy, (name, value)| copy.header(name, value.as_bytes()));
    let mut copy = copy.body(Body::from(body)).map_err(|_| Error::internal())?;
    DefaultBodyLimit::disable().apply(&mut copy);
    Ok(copy)
}

async fn no_such_call() -> Error {
    Code::NotFound.because("There is no such call. Check the path, and send it as a POST.")
}

pub fn too_large(limit: usize) -> Error {
    Code::TooLarge.because(format!("That request is too large. The most is {} KiB.", limit / 1_024))
}

pub fn status_of(error: &Error) -> StatusCode {
    StatusCode::from_u16(error.code.http_status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        (status_of(&self), Json(self)).into_response()
    }
}

//! Every route, and the headers that all replies share.

use axum::{
    Router,
    extract::State,
    http::{
        HeaderName, HeaderValue,
        header::{CACHE_CONTROL, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS, X_FRAME_OPTIONS},
    },
    middleware::{map_request_with_state, map_response},
    response::Response,
    routing::get,
};
use tower_http::compression::CompressionLayer;

use super::{assets, feeds, font, internal, media, pages, proxy};
use crate::{
    api::{self, context::App},
    domain::error::Result,
    store,
};

/// Sent unless a handler sets its own.
const DEFAULT_HEADERS: [(HeaderName, &str); 4] = [
    (CACHE_CONTROL, "no-store"),
    // Addresses hold table codes and screen keys.
    (REFERRER_POLICY, "same-origin"),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (X_FRAME_OPTIONS, "SAMEORIGIN"),
];

pub fn router(app: App) -> Router {
    let routes = Router::new()
        .route("/healthz", get(health))
        .merge(api::dispatch::routes())
        .merge(feeds::routes())
        .merge(internal::routes(&app))
        .merge(assets::routes())
        .merge(media::routes())
        .merge(pages::routes().merge(font::routes()).layer(CompressionLayer::new()))
        .layer(map_response(add_default_headers));
    match app.settings.trusted_proxies.is_empty() {
        true => routes.with_state(app),
        false => routes.layer(map_request_with_state(app.clone(), proxy::see_through)).with_state(app),
    }
}

async fn health(State(app): State<App>) -> Result<&'static str> {
    store::ping(&app.db).await?;
    Ok("ok")
}

async fn add_default_headers(mut response: Response) -> Response {
    for (name, value) in DEFAULT_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

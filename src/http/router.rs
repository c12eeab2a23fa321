//! Every route, and the layers that they share.

use axum::{
    Router,
    extract::State,
    middleware::{from_fn_with_state, map_request_with_state, map_response_with_state},
    routing::get,
};
use tower_http::compression::CompressionLayer;

use super::{admission, assets, drain, feeds, font, headers, internal, media, pages, proxy, release};
use crate::{
    api::{self, context::App},
    domain::error::Result,
    store,
};

pub fn router(app: App) -> Router {
    let routes = Router::new()
        .route("/healthz", get(health))
        .merge(api::dispatch::routes())
        .merge(feeds::routes())
        .merge(internal::routes(&app))
        .merge(assets::routes())
        .merge(release::routes())
        .merge(media::routes())
        .merge(pages::routes().merge(font::routes()).layer(CompressionLayer::new()))
        .layer(from_fn_with_state(app.clone(), admission::admit))
        .layer(from_fn_with_state(app.departure.clone(), drain::attend))
        .layer(map_response_with_state(headers::HttpsOnly::of(&app.settings), headers::add_defaults));
    match app.settings.trusted_proxies.is_empty() {
        true => routes.with_state(app),
        false => routes.layer(map_request_with_state(app.clone(), proxy::see_through)).with_state(app),
    }
}

async fn health(State(app): State<App>) -> Result<&'static str> {
    store::ping(&app.db).await?;
    Ok("ok")
}

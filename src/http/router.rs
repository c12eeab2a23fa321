//! Every route.

use axum::{Router, extract::State, middleware::from_fn_with_state, routing::get};
use tower_http::compression::CompressionLayer;

use super::{assets, bodies, feeds, font, internal, media, pages, release};
use crate::{
    api::{self, context::App},
    domain::error::{Code, Result},
    store,
};

pub fn router(app: App) -> Router {
    Router::new()
        .route("/healthz", get(health))
        .merge(api::dispatch::routes())
        .merge(feeds::routes())
        .merge(internal::routes(&app))
        .merge(assets::routes())
        .merge(release::routes())
        .merge(media::routes())
        .merge(pages::routes().merge(font::routes()).layer(CompressionLayer::new()))
        .layer(from_fn_with_state(app.clone(), bodies::limit))
        .with_state(app)
}

async fn health(State(app): State<App>) -> Result<&'static str> {
    if app.departure.is_announced() {
        return Err(Code::Unavailable.because("This server is stopping."));
    }
    store::ping(&app.db).await?;
    Ok("ok")
}

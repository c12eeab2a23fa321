//! The display face: Inter ExtraBold, by the Inter Project Authors, under the SIL Open Font License.

use axum::{
    Router,
    http::header::{CACHE_CONTROL, CONTENT_TYPE},
    routing::get,
};

use crate::api::context::App;

pub fn routes() -> Router<App> {
    let headers = [(CONTENT_TYPE, "font/otf"), (CACHE_CONTROL, "public, max-age=31536000, immutable")];
    Router::new().route("/fonts/inter-extra-bold.otf", get((headers, ttf_inter::REGULAR)))
}

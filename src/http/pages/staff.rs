//! The tablet's page and its service worker. Neither holds anything of a venue's, so both are safe to keep offline.

use axum::{
    Router,
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};
use leptos::prelude::*;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{
    api::context::App,
    http::{
        assets::Asset,
        page::{Surface, render},
    },
    ui::staff::{StaffApp, release},
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/staff", get(page))
        .route("/staff/", get(Redirect::to("/staff")))
        .route(release::PATH, post(async || release_id()))
        .route(release::WORKER_PATH, get(worker))
}

/// Every address holds its file's version, so this changes whenever anything that a tablet runs does.
fn release_id() -> String {
    Sha256::digest(Surface::Staff.files().concat()).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

async fn page() -> Response {
    render("Pub Trivia staff", Surface::Staff, || view! { <StaffApp release=release_id() /> })
}

/// Naming the release in it is what makes a browser install it again.
async fn worker() -> Result<Response, StatusCode> {
    let script = Asset::find("staff/worker.js").and_then(|script| script.content()).ok_or(StatusCode::NOT_FOUND)?;
    let release = json!({"id": release_id(), "files": Surface::Staff.files()});
    let script = format!("self.release = {release};\n{}", String::from_utf8_lossy(&script));
    Ok(([(CONTENT_TYPE, "text/javascript")], script).into_response())
}

//! The tablet's page and its service worker. Neither holds anything of a venue's, so both are safe to keep offline.

use axum::{
    Router,
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use leptos::prelude::*;
use serde_json::json;

use crate::{
    api::context::App,
    http::{
        assets::Asset,
        page::{Surface, render},
        release,
    },
    ui::staff::{StaffApp, worker},
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/staff", get(page))
        .route("/staff/", get(Redirect::to("/staff")))
        .route(worker::PATH, get(worker_script))
}

async fn page() -> Response {
    render("Pub Trivia staff", Surface::Staff, || view! { <StaffApp /> })
}

/// Naming the release in it is what makes a browser install it again.
async fn worker_script() -> Result<Response, StatusCode> {
    let script = Asset::find("staff/worker.js").and_then(|script| script.content()).ok_or(StatusCode::NOT_FOUND)?;
    let release = json!({"id": release::id(), "files": Surface::Staff.files()});
    let script = format!("self.release = {release};\n{}", String::from_utf8_lossy(&script));
    Ok(([(CONTENT_TYPE, "text/javascript")], script).into_response())
}

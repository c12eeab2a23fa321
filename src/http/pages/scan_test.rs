//! The page that a phone opens to pass the console's scan test.

use axum::{
    Router,
    extract::{Path, State},
    routing::get,
};
use leptos::prelude::*;

use crate::{
    api::{address::phone_address, context::App},
    http::page::{Page, Surface, render},
    store::scan_tests,
    ui::host::frame::Doorway,
};

pub fn routes() -> Router<App> {
    Router::new().route("/test/{code}", get(scanned))
}

async fn scanned(State(app): State<App>, Path(code): Path<String>) -> Page {
    let address = phone_address(&app).ok().map(|address| address.0);
    let next = match scan_tests::pass(&app.db, &code, address.as_deref()).await? {
        true => "This phone can reach the quiz, so others on the same network can too. You can close this page.",
        false => "This phone can reach the quiz, but that test code is old. Scan the one that the console shows now.",
    };
    Ok(render("It works", Surface::Host, || view! { <Doorway title="✓ It works"><p>{next}</p></Doorway> }))
}

//! The import page, and the two calls that it makes. Each takes the file as its body, so nothing is kept between them.

use axum::{
    Json, Router,
    body::Body,
    extract::{Query, State},
    http::HeaderMap,
    response::Response,
    routing::{get, post},
};
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    api::context::App,
    auth,
    domain::{
        error::{Error, Result},
        ids::HostId,
        limits,
    },
    formats::{
        heavy,
        import::{self, Import},
    },
    http::{console_page::framed, signed_in::SignedIn, transfers::whole_file},
    store::transfer,
    ui::{host::frame::Section, import::Importer},
    views::import::{ACCEPT_PATH, Accepted, Choices, PREVIEW_PATH, Preview, file_too_large},
};

pub fn routes() -> Router<App> {
    Router::new().route("/host/import", get(page)).route(PREVIEW_PATH, post(preview)).route(ACCEPT_PATH, post(accept))
}

async fn page(SignedIn(host): SignedIn) -> Response {
    framed("Import a quiz", &host, Section::Quizzes, || view! { <h1>"Import a quiz"</h1> <Importer /> })
}

#[derive(Deserialize)]
struct Options {
    /// `Choices`, as JSON.
    choices: Option<String>,
}

async fn preview(
    State(app): State<App>,
    Query(options): Query<Options>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Preview>> {
    let (_, Import { quiz, skipped, notes, tables, .. }) = read(&app, options, &headers, body).await?;
    Ok(Json(Preview::new(quiz, skipped, notes, tables)))
}

async fn accept(
    State(app): State<App>,
    Query(options): Query<Options>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Accepted>> {
    let (host_id, import) = read(&app, options, &headers, body).await?;
    Ok(Json(Accepted { quiz_id: transfer::accept(&app.db, host_id, import).await? }))
}

async fn read(app: &App, options: Options, headers: &HeaderMap, body: Body) -> Result<(HostId, Import)> {
    let host_id = auth::authenticate(&app.db, headers).await?.id();
    let choices: Choices = serde_json::from_str(options.choices.as_deref().unwrap_or("{}"))
        .map_err(|cause| Error::invalid(format!("The choices are not valid: {cause}.")))?;
    let file = whole_file(headers, body, limits::IMPORT_FILE_BYTES, file_too_large).await?;
    let reading = heavy::run(move || import::read(&file, &choices));
    let mut import = reading.await.map_err(|_| Error::internal())??;
    transfer::settle_media(&app.db, host_id, &mut import).await?;
    Ok((host_id, import))
}

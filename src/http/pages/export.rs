//! A quiz as a download or on paper, and the template.

use axum::{
    Router,
    extract::{Path, State},
    routing::get,
};
use leptos::prelude::*;

use crate::{
    api::context::App,
    auth::Host,
    domain::{
        error::{Code, Result},
        ids::QuizId,
        quiz::Quiz,
    },
    formats::export,
    http::{
        download::{XLSX, download, write},
        page::{Page, Surface, render},
        signed_in::SignedIn,
    },
    store::{quizzes, transfer},
    ui::print::{PrintOut, PrintPage},
    views::import::TEMPLATE_PATH,
};

pub fn routes() -> Router<App> {
    Router::new()
        .route(TEMPLATE_PATH, get(template))
        .route("/host/quizzes/{id}/export.json", get(json))
        .route("/host/quizzes/{id}/export.xlsx", get(xlsx))
        .route("/host/quizzes/{id}/export.zip", get(archive))
        .route("/host/quizzes/{id}/print/{what}", get(print))
}

async fn template(_: SignedIn) -> Page {
    Ok(download("Quiz template", "xlsx", XLSX, write(|| Ok(export::template()?)).await?))
}

async fn json(State(app): State<App>, SignedIn(host): SignedIn, Path(id): Path<String>) -> Page {
    let (_, quiz) = load(&app, &host, &id).await?;
    Ok(download(quiz.name(), "json", "application/json", export::json(&quiz).into()))
}

async fn xlsx(State(app): State<App>, SignedIn(host): SignedIn, Path(id): Path<String>) -> Page {
    let (_, quiz) = load(&app, &host, &id).await?;
    let name = quiz.name().to_owned();
    Ok(download(&name, "xlsx", XLSX, write(move || Ok(export::xlsx(&quiz)?)).await?))
}

async fn archive(State(app): State<App>, SignedIn(host): SignedIn, Path(id): Path<String>) -> Page {
    let (_, quiz) = load(&app, &host, &id).await?;
    let (name, media) = (quiz.name().to_owned(), transfer::media_files(&app.db, host.id(), &quiz).await?);
    Ok(download(&name, "zip", "application/zip", write(move || export::archive(&quiz, media)).await?))
}

async fn print(State(app): State<App>, SignedIn(host): SignedIn, Path((id, what)): Path<(String, String)>) -> Page {
    let what = PrintOut::at(&what).ok_or_else(|| Code::NotFound.because("There is no such print-out."))?;
    let (id, quiz) = load(&app, &host, &id).await?;
    Ok(render(&format!("{} · {}", quiz.name(), what.name()), Surface::Print, || view! { <PrintPage id quiz what /> }))
}

async fn load(app: &App, host: &Host, id: &str) -> Result<(QuizId, Quiz)> {
    let id = id.parse().map_err(|_| quizzes::not_found())?;
    Ok((id, quizzes::load(&app.db, host.id(), id).await?.quiz))
}

//! Starting and discarding a rehearsal. Its console is that of any night.

use axum::{
    Form, Router,
    extract::{Path, State},
    response::{IntoResponse, Redirect},
    routing::post,
};

use super::home::to_console;
use crate::{
    api::context::App,
    domain::ids::{QuizId, SessionId},
    http::{page::Page, signed_in::SignedIn},
    store::{quizzes, rehearsals, venues},
    views::home::NightForm,
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/host/rehearsal", post(start))
        .route("/host/quizzes/{id}/rehearse", post(start_from_quiz))
        .route("/host/nights/{id}/discard", post(discard))
}

async fn start(State(app): State<App>, SignedIn(host): SignedIn, Form(form): Form<NightForm>) -> Page {
    to_console(&app, &host, form, rehearsals::start(&app.db, host.id(), form).await).await
}

/// With the usual switches, as at the venue that was used last.
async fn start_from_quiz(State(app): State<App>, SignedIn(host): SignedIn, Path(quiz): Path<QuizId>) -> Page {
    quizzes::load(&app.db, host.id(), quiz).await?;
    let Some(venue) = venues::list(&app.db, host.id()).await?.into_iter().next() else {
        // The home page asks for a venue.
        return Ok(Redirect::to("/host").into_response());
    };
    start(State(app), SignedIn(host), Form(NightForm::usual(venue.id, quiz))).await
}

async fn discard(State(app): State<App>, SignedIn(host): SignedIn, Path(id): Path<SessionId>) -> Page {
    rehearsals::discard(&app.db, host.id(), id).await?;
    Ok(Redirect::to("/host").into_response())
}

//! A host's list of quizzes, and the builder.

use axum::{
    Router,
    extract::{Path, State},
    response::{Redirect, Response},
    routing::{get, post},
};
use leptos::prelude::*;

use crate::{
    api::context::App,
    auth::Host,
    domain::{draft::Draft, ids::QuizId},
    http::{
        page::{ErrorPage, Page, Surface, render},
        signed_in::SignedIn,
    },
    store::quizzes,
    ui::{
        builder::{Builder, links, list::QuizList},
        host::frame::{Frame, Section},
        messages::{carry, phone::Phone, screen::Screen},
    },
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/host/quizzes", get(list).post(create))
        .route("/host/quizzes/{id}", get(edit))
        .route("/host/quizzes/{id}/duplicate", post(duplicate))
        .route("/host/quizzes/{id}/delete", post(delete))
}

fn page(host: &Host, wide: bool, content: impl FnOnce() -> AnyView + Send + 'static) -> Response {
    let host_name = host.name().to_owned();
    render(
        "Quizzes · Pub Trivia",
        Surface::Builder,
        || view! { <Frame section=Section::Quizzes host_name wide>{content()}</Frame> },
    )
}

async fn list(State(app): State<App>, SignedIn(host): SignedIn) -> Page {
    let quizzes = quizzes::list(&app.db, host.id()).await?;
    Ok(page(&host, false, || view! { <QuizList quizzes /> }.into_any()))
}

async fn edit(State(app): State<App>, SignedIn(host): SignedIn, Path(quiz_id): Path<QuizId>) -> Page {
    quizzes::require_own(&app.db, host.id(), quiz_id).await?;
    Ok(page(&host, true, move || view! { {carry::<Phone>()} {carry::<Screen>()} <Builder quiz_id /> }.into_any()))
}

async fn create(State(app): State<App>, SignedIn(host): SignedIn) -> Result<Redirect, ErrorPage> {
    let mut draft = Draft::default();
    draft.add_question();
    Ok(Redirect::to(&links::builder(quizzes::create(&app.db, host.id(), draft.quiz()).await?)))
}

async fn duplicate(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<QuizId>,
) -> Result<Redirect, ErrorPage> {
    let copy = quizzes::load(&app.db, host.id(), id).await?.quiz.into_copy();
    Ok(Redirect::to(&links::builder(quizzes::create(&app.db, host.id(), &copy).await?)))
}

async fn delete(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<QuizId>,
) -> Result<Redirect, ErrorPage> {
    quizzes::delete(&app.db, host.id(), id).await?;
    Ok(Redirect::to("/host/quizzes"))
}

//! The one-time link that creates the owner, with a first venue and the sample quizzes.

use axum::{
    Form, Router,
    extract::{Path, State},
    http::HeaderMap,
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use axum_extra::extract::CookieJar;
use leptos::prelude::*;
use serde::Deserialize;

use super::venues::new_venue;
use crate::{
    api::context::App,
    auth,
    domain::error::{Code, Error, Result},
    http::{
        console_page::{form_page, to_the_end},
        page::{Surface, render},
    },
    store,
    ui::host::account::{SetUp, SpentLink},
    views::venue::VenueForm,
};

pub fn routes() -> Router<App> {
    Router::new().route("/setup/{secret}", get(show_setup).post(set_up))
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct SetUpForm {
    name: String,
    password: String,
    #[serde(flatten)]
    venue: VenueForm,
}

async fn show_setup(State(app): State<App>, Path(secret): Path<String>) -> Response {
    let venue = VenueForm { venue: "My pub".into(), ..VenueForm::default() };
    setup_page(&app, String::new(), venue, auth::setup::require_unused(&app.db, &secret).await.err()).await
}

async fn set_up(
    State(app): State<App>,
    Path(secret): Path<String>,
    headers: HeaderMap,
    Form(form): Form<SetUpForm>,
) -> Response {
    match to_the_end(&app, furnished_owner(app.clone(), secret, form.clone(), headers)).await {
        Ok(cookies) => (cookies, Redirect::to("/host")).into_response(),
        Err(error) => setup_page(&app, form.name, form.venue, Some(error)).await,
    }
}

/// The venue is checked first, so that a slip in the form does not use up the link.
async fn furnished_owner(app: App, secret: String, form: SetUpForm, headers: HeaderMap) -> Result<CookieJar> {
    let venue = new_venue(&form.venue)?;
    let (owner, cookies) = auth::setup::claim(&app.db, &secret, &form.name, &form.password, &headers).await?;
    store::venues::create(&app.db, owner, venue).await?;
    store::quizzes::create_samples(&app.db, owner).await?;
    Ok(cookies)
}

async fn setup_page(app: &App, name: String, venue: VenueForm, error: Option<Error>) -> Response {
    if error.as_ref().is_some_and(|error| error.code == Code::NotFound) {
        app.throttle.guesses.settle(None).await;
    }
    form_page(error, |error| {
        render("Welcome · Pub Trivia", Surface::Host, || match error {
            Some(error) if error.code == Code::NotFound => view! { <SpentLink error /> }.into_any(),
            error => view! { <SetUp name venue error /> }.into_any(),
        })
    })
}

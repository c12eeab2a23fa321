//! Creating the owner, signing in and out, and changing a password.

use std::net::SocketAddr;

use axum::{
    Form, Router,
    extract::{ConnectInfo, Path, Query, RawQuery, State},
    http::HeaderMap,
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};
use axum_extra::extract::CookieJar;
use leptos::prelude::*;
use serde::Deserialize;

use super::venues::new_venue;
use crate::{
    api::context::App,
    auth::{self, Host},
    domain::{
        error::{Code, Error, Result},
        ids::HostId,
    },
    formats::samples,
    http::{
        console_page::{form_page, framed},
        page::{ErrorPage, Page, Surface, render},
        signed_in::{SignedIn, return_path},
    },
    store,
    ui::host::{
        account::{ChangePassword, SetUp, SignIn, SpentLink},
        frame::Section,
    },
    views::venue::VenueForm,
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/setup/{secret}", get(show_setup).post(set_up))
        .route("/host/sign-in", get(show_sign_in).post(sign_in))
        .route("/host/sign-out", post(sign_out))
        .route("/host/account", get(show_account).post(change_password))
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
    // A double click abandons the first request, which must still finish what it began.
    match tokio::spawn(furnished_owner(app.clone(), secret, form.clone(), headers))
        .await
        .unwrap_or(Err(Error::internal()))
    {
        Ok(cookies) => (cookies, Redirect::to("/host")).into_response(),
        Err(error) => setup_page(&app, form.name, form.venue, Some(error)).await,
    }
}

/// The venue is checked first, so that a slip in the form does not use up the link.
async fn furnished_owner(app: App, secret: String, form: SetUpForm, headers: HeaderMap) -> Result<CookieJar> {
    let venue = new_venue(&form.venue)?;
    let (owner, cookies) = auth::setup::claim(&app.db, &secret, &form.name, &form.password, &headers).await?;
    store::venues::create(&app.db, owner, venue).await?;
    add_samples(&app, owner).await?;
    Ok(cookies)
}

pub(super) async fn add_samples(app: &App, host: HostId) -> Result<()> {
    // The newest quiz is the one that the console offers.
    for quiz in samples::all().iter().rev() {
        store::quizzes::create(&app.db, host, quiz).await?;
    }
    Ok(())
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

#[derive(Default, Deserialize)]
#[serde(default)]
struct SignInForm {
    name: String,
    password: String,
}

async fn show_sign_in(State(app): State<App>) -> Page {
    sign_in_page(&app, String::new(), None).await
}

async fn sign_in(
    State(app): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
    Form(form): Form<SignInForm>,
) -> Page {
    match auth::sign_in::sign_in(&app.db, &form.name, &form.password, &headers, peer.ip()).await {
        Ok(cookies) => Ok((cookies, Redirect::to(return_path(query.as_deref()))).into_response()),
        Err(error) => sign_in_page(&app, form.name, Some(error)).await,
    }
}

async fn sign_in_page(app: &App, name: String, error: Option<Error>) -> Page {
    let has_owner = store::accounts::has_owner(&app.db).await?;
    Ok(form_page(error, |error| {
        render("Sign in · Pub Trivia", Surface::Host, || view! { <SignIn name has_owner error /> })
    }))
}

async fn sign_out(State(app): State<App>, headers: HeaderMap) -> Result<(CookieJar, Redirect), ErrorPage> {
    Ok((auth::sign_in::sign_out(&app.db, &headers).await?, Redirect::to("/host/sign-in")))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Changed {
    changed: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PasswordForm {
    current: String,
    password: String,
}

async fn show_account(SignedIn(host): SignedIn, Query(Changed { changed }): Query<Changed>) -> Response {
    account_page(&host, changed, None)
}

async fn change_password(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    Form(form): Form<PasswordForm>,
) -> Response {
    match auth::accounts::change_password(&app.db, &host, &form.current, &form.password, &headers, peer.ip()).await {
        Ok(cookies) => (cookies, Redirect::to("/host/account?changed=true")).into_response(),
        Err(error) => account_page(&host, false, Some(error)),
    }
}

fn account_page(host: &Host, changed: bool, error: Option<Error>) -> Response {
    form_page(error, |error| {
        framed("Your account", host, Section::Account, move || view! { <ChangePassword changed error /> })
    })
}

//! Signing in and out, and changing a password.

use std::net::SocketAddr;

use axum::{
    Form, Router,
    extract::{ConnectInfo, Query, RawQuery, State},
    http::HeaderMap,
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};
use axum_extra::extract::CookieJar;
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    api::context::App,
    auth::{self, Host},
    domain::error::{Error, Result},
    http::{
        console_page::{form_page, framed},
        page::{ErrorPage, Page, Surface, render},
        signed_in::{SignedIn, return_path},
    },
    store,
    ui::host::{
        account::{ChangePassword, SignIn},
        frame::Section,
    },
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/host/sign-in", get(show_sign_in).post(sign_in))
        .route("/host/sign-out", post(sign_out))
        .route("/host/account", get(show_account).post(change_password))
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

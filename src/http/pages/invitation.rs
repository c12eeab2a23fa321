//! The page that an invitation leads to.

use axum::{
    Form, Router,
    extract::{Path, State},
    http::HeaderMap,
    response::{IntoResponse, Redirect},
    routing::get,
};
use axum_extra::extract::CookieJar;
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    api::context::App,
    auth::{Host, authenticate, invitations},
    domain::error::{Code, Error, Result},
    http::{
        console_page::{form_page, to_the_end},
        page::{Page, Surface, render},
    },
    store::quizzes,
    ui::host::account::{Invited, SpentLink},
};

pub fn routes() -> Router<App> {
    Router::new().route("/host/invitations/{secret}", get(show_invitation).post(accept))
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Newcomer {
    name: String,
    password: String,
}

async fn show_invitation(State(app): State<App>, Path(secret): Path<String>, headers: HeaderMap) -> Page {
    invitation_page(&app, secret, &headers, String::new(), None).await
}

async fn accept(
    State(app): State<App>,
    Path(secret): Path<String>,
    headers: HeaderMap,
    Form(form): Form<Newcomer>,
) -> Page {
    match to_the_end(&app, join(app.clone(), secret.clone(), form.clone(), headers.clone())).await {
        Ok(cookies) => Ok((cookies, Redirect::to("/host/venues")).into_response()),
        Err(error) => invitation_page(&app, secret, &headers, form.name, Some(error)).await,
    }
}

async fn join(app: App, secret: String, form: Newcomer, headers: HeaderMap) -> Result<CookieJar> {
    if let Some(host) = signed_in(&app, &headers).await? {
        return invitations::accept(&app.db, &secret, &host).await.map(|()| CookieJar::new());
    }
    let (host, cookies) =
        invitations::accept_as_newcomer(&app.db, &secret, &form.name, &form.password, &headers).await?;
    quizzes::create_samples(&app.db, host).await?;
    Ok(cookies)
}

async fn signed_in(app: &App, headers: &HeaderMap) -> Result<Option<Host>> {
    match authenticate(&app.db, headers).await {
        Err(error) if error.code == Code::Unauthorized => Ok(None),
        host => host.map(Some),
    }
}

async fn invitation_page(app: &App, secret: String, headers: &HeaderMap, name: String, error: Option<Error>) -> Page {
    const TITLE: &str = "Invitation · Pub Trivia";
    let signed_in = signed_in(app, headers).await?.map(|host| host.name().to_owned());
    Ok(match invitations::offer(&app.db, &secret).await {
        Ok(offer) => form_page(error, |error| {
            render(TITLE, Surface::Host, || view! { <Invited offer secret signed_in name error /> })
        }),
        Err(fault) if fault.code.is_fault() => return Err(fault.into()),
        Err(spent) => {
            app.throttle.guesses.settle(None).await;
            form_page(Some(spent), |error| {
                render(TITLE, Surface::Host, || error.map(|error| view! { <SpentLink error /> }))
            })
        }
    })
}

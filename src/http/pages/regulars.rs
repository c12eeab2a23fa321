//! A venue's teams: finding one, merging its names and deleting its history.

use axum::{
    Form, Router,
    extract::{Path, Query, State},
    response::{IntoResponse, Redirect},
    routing::{get, post},
};
use serde::Deserialize;

use crate::{
    api::context::App,
    auth::Host,
    domain::{
        error::{Error, Result},
        ids::VenueId,
        names::Name,
    },
    http::{
        console_page::{form_page, framed},
        long_deletion,
        page::Page,
        signed_in::SignedIn,
    },
    store::{deletion, regulars, venues},
    ui::{
        host::frame::Section,
        league::regulars::{self as ui, TeamPage, team_path},
    },
    views::venue::Venue,
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/host/venues/{id}/teams", get(list))
        .route("/host/venues/{id}/team", get(show))
        .route("/host/venues/{id}/team/merge", post(merge))
        .route("/host/venues/{id}/team/undo-merge", post(undo_merge))
        .route("/host/venues/{id}/team/delete", post(delete))
}

/// Each page reads those that it needs, from its query or its form.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    search: String,
    name: String,
    into: String,
    merged: String,
}

async fn list(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    Query(Fields { search, .. }): Query<Fields>,
) -> Page {
    let venue = venues::find(&app.db, host.id(), id).await?;
    let (teams, total) = regulars::list(&app.db, &venue, &search).await?;
    Ok(framed("Teams", &host, Section::Venues, move || ui::list(&venue, search, teams, total)))
}

async fn named(app: &App, host: &Host, id: VenueId, query: Fields) -> Result<(Venue, Name)> {
    Ok((venues::find(&app.db, host.id(), id).await?, Name::parse(&query.name)?))
}

async fn team_page(app: &App, host: &Host, venue: Venue, name: &Name, into: String, error: Option<Error>) -> Page {
    let (team, others) = regulars::find(&app.db, &venue, name).await?;
    let page = TeamPage { venue, team, others, into };
    Ok(form_page(error, |error| framed(name.as_str(), host, Section::Venues, || page.view(error))))
}

fn go_to(venue: &Venue, team: &str) -> Page {
    Ok(Redirect::to(&team_path(venue, "", team)).into_response())
}

async fn show(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    Query(query): Query<Fields>,
) -> Page {
    let (venue, name) = named(&app, &host, id, query).await?;
    team_page(&app, &host, venue, &name, String::new(), None).await
}

async fn merge(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    Query(query): Query<Fields>,
    Form(Fields { into, .. }): Form<Fields>,
) -> Page {
    let (venue, name) = named(&app, &host, id, query).await?;
    match async { regulars::merge(&app.db, host.id(), id, &name, &Name::parse(&into)?).await }.await {
        Ok(()) => go_to(&venue, &into),
        Err(error) => team_page(&app, &host, venue, &name, into, Some(error)).await,
    }
}

async fn undo_merge(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    Query(query): Query<Fields>,
    Form(Fields { merged, .. }): Form<Fields>,
) -> Page {
    let (venue, name) = named(&app, &host, id, query).await?;
    regulars::undo_merge(&app.db, host.id(), id, &Name::parse(&merged)?).await?;
    go_to(&venue, name.as_str())
}

async fn delete(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    Query(query): Query<Fields>,
) -> Page {
    let (venue, name) = named(&app, &host, id, query).await?;
    let (db, host_id, team) = (app.db.clone(), host.id(), name.clone());
    let delete = async move |report| deletion::team(&db, host_id, id, &team, report).await;
    match long_deletion::follow(&app, name.as_str(), format!("{}/teams", venue.path()), delete).await {
        Ok(page) => Ok(page),
        Err(error) => team_page(&app, &host, venue, &name, String::new(), Some(error)).await,
    }
}

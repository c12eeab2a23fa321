//! A venue's league, in the console and in public, and its takings.

use axum::{
    Form, Router,
    extract::{Path, Query, State},
    response::{IntoResponse, Redirect},
    routing::{get, post},
};
use jiff::ToSpan;
use serde::Deserialize;

use crate::{
    api::{address::phone_address, context::App},
    auth::Host,
    domain::{
        error::{Code, Error, Result},
        ids::{SeasonId, VenueId},
        season::{Season, SeasonForm},
    },
    http::{
        console_page::{form_page, framed},
        page::{Page, Surface, render},
        signed_in::SignedIn,
    },
    store::{self, seasons, venues},
    ui::{
        host::frame::Section,
        league::{seasons::LeaguePage, table, takings},
    },
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/league/{id}", get(public))
        .route("/host/venues/{id}/league", get(show).post(save))
        .route("/host/venues/{id}/league/public", post(publish))
        .route("/host/venues/{id}/league/{season}/delete", post(delete))
        .route("/host/venues/{id}/takings", get(show_takings))
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Showing {
    season: Option<SeasonId>,
    new: bool,
}

fn no_league() -> Error {
    Code::NotFound.because("There is no public league at this address.")
}

async fn public(State(app): State<App>, Path(id): Path<VenueId>, Query(showing): Query<Showing>) -> Page {
    let league = seasons::league(&app.db, id, app.live.now()).await?;
    let league = league.filter(|league| league.is_public).ok_or_else(no_league)?;
    let shown = seasons::table(&app.db, &league, showing.season).await?;
    Ok(render(&format!("{} quiz league", league.venue_name), Surface::Host, || table::public_page(&league, shown)))
}

async fn load(app: &App, host: &Host, id: VenueId, showing: Showing) -> Result<LeaguePage> {
    let venue = venues::find(&app.db, host.id(), id).await?;
    let league = seasons::league(&app.db, id, app.live.now()).await?.ok_or_else(no_league)?;
    let shown = if showing.new { None } else { seasons::table(&app.db, &league, showing.season).await? };
    let three_months = || SeasonForm {
        first_day: league.today.to_string(),
        last_day: league.today.saturating_add(3.months()).to_string(),
        ..SeasonForm::default()
    };
    let form = shown.as_ref().map_or_else(three_months, |shown| shown.season.form());
    Ok(LeaguePage { venue, league, shown, form, address: phone_address(app).ok() })
}

fn league_page(host: &Host, page: LeaguePage, error: Option<Error>) -> Page {
    Ok(form_page(error, |error| framed("League", host, Section::Venues, || page.view(error))))
}

fn back_to_league(id: VenueId, query: &str) -> Page {
    Ok(Redirect::to(&format!("/host/venues/{id}/league{query}")).into_response())
}

async fn show(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    Query(showing): Query<Showing>,
) -> Page {
    league_page(&host, load(&app, &host, id, showing).await?, None)
}

async fn save(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    Query(showing): Query<Showing>,
    Form(form): Form<SeasonForm>,
) -> Page {
    match async { seasons::save(&app.db, host.id(), id, showing.season, &Season::parse(&form)?).await }.await {
        Ok(season) => back_to_league(id, &format!("?season={season}")),
        Err(error) => league_page(&host, LeaguePage { form, ..load(&app, &host, id, showing).await? }, Some(error)),
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Publishing {
    public: bool,
}

async fn publish(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    Form(Publishing { public }): Form<Publishing>,
) -> Page {
    seasons::publish(&app.db, host.id(), id, public).await?;
    back_to_league(id, "")
}

async fn delete(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path((id, season)): Path<(VenueId, SeasonId)>,
) -> Page {
    seasons::delete(&app.db, host.id(), id, season).await?;
    back_to_league(id, "")
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Period {
    year: bool,
    /// Weeks before this one.
    back: u16,
}

async fn show_takings(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    Query(Period { year, back }): Query<Period>,
) -> Page {
    let venue = venues::find(&app.db, host.id(), id).await?;
    let count = if year { takings::YEAR } else { takings::QUARTER };
    let weeks = store::takings::weeks(&app.db, &venue, app.live.now(), count, back).await?;
    Ok(framed("Takings", &host, Section::Venues, move || takings::page(&venue, &weeks, back)))
}

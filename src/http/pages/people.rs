//! A venue's people, and its unused invitations.

use axum::{
    Form, Router,
    extract::{Path, RawQuery, State},
    http::{HeaderMap, header::ORIGIN},
    response::{IntoResponse, Redirect},
    routing::{get, post},
};
use serde::Deserialize;

use crate::{
    api::{address::phone_address, context::App},
    auth::{Host, invitations},
    domain::{
        error::{Error, Result},
        ids::{HostId, InvitationId, VenueId},
    },
    http::{
        console_page::{form_page, framed},
        page::Page,
        signed_in::SignedIn,
    },
    store::{people, venues},
    ui::host::{frame::Section, people::PeoplePage},
    views::people::Role,
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/host/venues/{id}/people", get(show).post(invite))
        .route("/host/venues/{id}/people/{member}", post(set_role))
        .route("/host/venues/{id}/people/{member}/remove", post(remove))
        .route("/host/venues/{id}/invitations/{invitation}/cancel", post(cancel))
}

#[derive(Deserialize)]
struct Chosen {
    role: Role,
}

async fn load(app: &App, host: &Host, id: VenueId) -> Result<PeoplePage> {
    let own = people::membership(&app.db, host.id(), id).await?;
    let (members, invitations) = tokio::try_join!(people::members(&app.db, &own), people::invitations(&app.db, &own))?;
    let venue = if own.role == Role::Staff { None } else { Some(venues::find(&app.db, host.id(), id).await?) };
    Ok(PeoplePage { me: host.id(), own, venue, members, invitations, link: None, saved: false })
}

fn people_page(host: &Host, page: PeoplePage, error: Option<Error>) -> Page {
    Ok(form_page(error, |error| framed("People", host, Section::Venues, || page.view(error))))
}

async fn after(change: Result<()>, app: &App, host: &Host, id: VenueId) -> Page {
    match change {
        Ok(()) => Ok(Redirect::to(&format!("/host/venues/{id}/people?saved")).into_response()),
        Err(error) => people_page(host, load(app, host, id).await?, Some(error)),
    }
}

async fn show(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    RawQuery(query): RawQuery,
) -> Page {
    let saved = query.as_deref() == Some("saved");
    people_page(&host, PeoplePage { saved, ..load(&app, &host, id).await? }, None)
}

async fn invite(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    headers: HeaderMap,
    Form(Chosen { role }): Form<Chosen>,
) -> Page {
    // The owner's own address may be localhost, which is no use to anyone else.
    let own = || headers.get(ORIGIN).and_then(|origin| origin.to_str().ok()).unwrap_or_default().to_owned();
    let site = phone_address(&app).map_or_else(|_| own(), |address| address.0);
    let link =
        invitations::issue(&app.db, &host, id, role).await.map(|secret| format!("{site}/host/invitations/{secret}"));
    people_page(&host, PeoplePage { link: link.clone().ok(), ..load(&app, &host, id).await? }, link.err())
}

async fn set_role(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path((id, member)): Path<(VenueId, HostId)>,
    Form(Chosen { role }): Form<Chosen>,
) -> Page {
    after(people::set_role(&app.db, host.id(), id, member, Some(role)).await, &app, &host, id).await
}

async fn remove(State(app): State<App>, SignedIn(host): SignedIn, Path((id, member)): Path<(VenueId, HostId)>) -> Page {
    match people::set_role(&app.db, host.id(), id, member, None).await {
        Ok(()) if member == host.id() => Ok(Redirect::to("/host/venues").into_response()),
        removal => after(removal, &app, &host, id).await,
    }
}

async fn cancel(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path((id, invitation)): Path<(VenueId, InvitationId)>,
) -> Page {
    after(people::cancel_invitation(&app.db, host.id(), id, invitation).await, &app, &host, id).await
}

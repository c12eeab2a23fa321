//! The console of one night, its downloads, and the list of past nights.

use axum::{
    Router,
    extract::{Path, Query, State},
    response::{IntoResponse, Redirect},
    routing::{get, post},
};
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    api::{address::phone_address, context::App},
    auth::{Host, authority::Authority},
    domain::ids::SessionId,
    formats::results::Report,
    http::{
        console_page::framed,
        download::{XLSX, download, write},
        page::{Page, Surface, render},
        signed_in::SignedIn,
    },
    store::{branding, calendar::Calendar, deletion, past_nights, tonight},
    ui::{
        host::{
            frame::{Frame, Section},
            night::Console,
            past_nights::PastNights,
        },
        messages::speaking,
    },
    views::{
        feed::{RoomView, Versioned},
        host::{HostView, NightInfo},
    },
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/host/nights", get(list))
        .route("/host/nights/{id}", get(console))
        .route("/host/nights/{id}/delete", post(delete))
        .route("/host/nights/{id}/results.xlsx", get(xlsx))
        .route("/host/nights/{id}/results.csv", get(csv))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Showing {
    page: u32,
}

async fn list(State(app): State<App>, SignedIn(host): SignedIn, Query(Showing { page }): Query<Showing>) -> Page {
    let (nights, older) = past_nights::page(&app.db, host.id(), page).await?;
    Ok(framed("Past nights", &host, Section::Nights, move || view! { <PastNights nights page older /> }))
}

async fn console(State(app): State<App>, SignedIn(host): SignedIn, Path(id): Path<SessionId>) -> Page {
    Authority::of_host(&app.db, &host, id).await?;
    let opened =
        app.live.read(id, |night, now| (NightInfo::of(night), Versioned::new(night, HostView::of(night, now)), now));
    let (info, initial, now) = opened.await?;
    let mark = if info.rehearsal { "Rehearsal: " } else { "" };
    let (title, host_name) = (format!("{mark}{} · Pub Trivia", info.title), host.name().to_owned());
    let section = if initial.view.is_over() { Section::Nights } else { Section::Home };
    let address = phone_address(&app).ok();
    let language = branding::for_screen(&app.db, &info.screen_key).await?.look.language;
    let console = move || view! { <Frame section host_name wide=true><Console info initial now address /></Frame> };
    Ok(speaking(language, || render(&title, Surface::Console, console)))
}

async fn delete(State(app): State<App>, SignedIn(host): SignedIn, Path(id): Path<SessionId>) -> Page {
    deletion::night(&app.db, host.id(), id).await?;
    Ok(Redirect::to("/host/nights").into_response())
}

async fn xlsx(State(app): State<App>, SignedIn(host): SignedIn, Path(id): Path<SessionId>) -> Page {
    export(&app, &host, id, ("xlsx", XLSX), |report| Ok(report.xlsx()?)).await
}

async fn csv(State(app): State<App>, SignedIn(host): SignedIn, Path(id): Path<SessionId>) -> Page {
    export(&app, &host, id, ("csv", "text/csv; charset=utf-8"), |report| Ok(report.csv()?)).await
}

async fn export(
    app: &App,
    host: &Host,
    id: SessionId,
    (extension, content_type): (&str, &str),
    as_file: fn(Report) -> anyhow::Result<Vec<u8>>,
) -> Page {
    Authority::of_host(&app.db, host, id).await?;
    let (report, origin) = app.live.read(id, |night, _| (Report::of(night), night.origin.clone())).await?;
    let time_zone = tonight::at(&app.db, origin.venue_id).await?.time_zone;
    let file = write(move || as_file(report)).await?;
    let day = Calendar::of(&time_zone).on_the_wall(origin.opened_at).date();
    Ok(download(&format!("{day} {} results", origin.venue_name), extension, content_type, file))
}

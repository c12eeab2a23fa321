//! The big screen's page.

use axum::{
    Router,
    extract::{Path, State},
    routing::get,
};
use leptos::prelude::*;

use crate::{
    api::{self, context::App},
    http::page::{self, Page, Surface},
    store::{branding, codes::normalize_code},
    ui::{messages::speaking, screen::ScreenPage},
    views::{
        feed::{RoomView, Versioned},
        screen::ScreenView,
    },
};

pub fn routes() -> Router<App> {
    Router::new().route("/screen/{key}", get(screen))
}

async fn screen(State(app): State<App>, Path(key): Path<String>) -> Page {
    let venue = api::screen_venue::venue(&app, &key).await?;
    let (initial, server_now) = match venue.session_id {
        Some(id) => app.live.read(id, |night, now| (Versioned::new(night, ScreenView::of(night, now)), now)).await?,
        None => (ScreenView::idle(venue.venue_name.clone()), app.live.now()),
    };
    let invitation = initial.view.walk_in_code.clone().and_then(|code| api::screen_venue::invite(&app, code));
    let branding = branding::for_screen(&app.db, &key).await?;
    let screen_key = normalize_code(&key);
    let language = branding.look.language;
    let screen = || view! { <ScreenPage screen_key initial invitation branding server_now /> };
    Ok(speaking(language, || page::render(&venue.venue_name, Surface::Screen, screen)))
}

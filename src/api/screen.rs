//! The big screen's calls. Its key is their only authority, so none of them can move a night on.

use leptos::{prelude::*, server_fn::codec::Json};

#[cfg(feature = "ssr")]
use {
    super::{
        context::app,
        screen_venue::{invite, venue},
    },
    crate::{
        store::{branding, seasons},
        views::screen_filter::walk_in_code,
    },
};

use crate::{
    domain::error::Error,
    views::{
        branding::Branding,
        screen::{Invitation, LeagueBoard},
    },
};

/// `None` unless a new team can join, at an address that phones can reach.
#[server(prefix = "/api/screen", endpoint = "invitation", input = Json)]
pub async fn current_invitation(screen_key: String) -> Result<Option<Invitation>, Error> {
    let app = app();
    let Some(session_id) = venue(&app, &screen_key).await?.session_id else { return Ok(None) };
    let code = app.live.read(session_id, |night, _| walk_in_code(night).map(String::from)).await?;
    Ok(code.and_then(|code| invite(&app, code)))
}

#[server(prefix = "/api/screen", endpoint = "branding", input = Json)]
pub async fn current_branding(screen_key: String) -> Result<Branding, Error> {
    let app = app();
    venue(&app, &screen_key).await?;
    branding::for_screen(&app.db, &screen_key).await
}

/// `None` unless a season includes today, and one of its nights counts.
#[server(prefix = "/api/screen", endpoint = "league", input = Json)]
pub async fn current_league(screen_key: String) -> Result<Option<LeagueBoard>, Error> {
    let app = app();
    let league = seasons::league(&app.db, venue(&app, &screen_key).await?.venue_id, app.live.now()).await?;
    let Some(league) = league.filter(|league| league.season_on(league.today).is_some()) else { return Ok(None) };
    Ok(seasons::table(&app.db, &league, None).await?.filter(|table| table.nights > 0).map(LeagueBoard::from))
}

/// Tells the host that the screen's browser has refused to play sound, or now allows it.
#[server(prefix = "/api/screen", endpoint = "report_sound", input = Json)]
pub async fn report_sound(screen_key: String, blocked: bool) -> Result<(), Error> {
    let app = app();
    let session_id = venue(&app, &screen_key).await?.session_id.ok_or_else(Error::session_not_found)?;
    app.live.report_sound(session_id, blocked).await
}

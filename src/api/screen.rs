//! The big screen's calls. Its key is their only authority, so none of them can move a night on.

use leptos::{prelude::*, server_fn::codec::Json};

#[cfg(feature = "ssr")]
use super::context::{App, app};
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
    let code = app
        .live
        .read(session_id, |night, _| crate::views::screen_filter::walk_in_code(night).map(String::from))
        .await?;
    Ok(code.and_then(|code| invite(&app, code)))
}

#[server(prefix = "/api/screen", endpoint = "branding", input = Json)]
pub async fn current_branding(screen_key: String) -> Result<Branding, Error> {
    let app = app();
    venue(&app, &screen_key).await?;
    crate::store::branding::for_screen(&app.db, &screen_key).await
}

/// `None` unless a season includes today, and one of its nights counts.
#[server(prefix = "/api/screen", endpoint = "league", input = Json)]
pub async fn current_league(screen_key: String) -> Result<Option<LeagueBoard>, Error> {
    use crate::store::seasons;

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

/// The venue whose screen has this key, however it was typed.
#[cfg(feature = "ssr")]
pub async fn venue(app: &App, screen_key: &str) -> Result<crate::store::sessions::ScreenVenue, Error> {
    use crate::{domain::error::Code, store};

    let venue = store::sessions::latest_for_screen(&app.db, screen_key).await?;
    app.throttle.guesses.settle(venue.as_ref().map(|venue| venue.venue_id)).await;
    venue.ok_or_else(|| Code::NotFound.because("No screen has this address. Copy it again from the venue's page."))
}

#[cfg(feature = "ssr")]
pub fn invite(app: &App, code: String) -> Option<Invitation> {
    let address = super::address::phone_address(app).ok()?;
    let qr_svg = crate::formats::qr::svg(&address.url(&format!("/t/{code}")));
    Some(Invitation { code, qr_svg, typeable: address.typeable("/t") })
}

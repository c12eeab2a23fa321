//! What a screen's key leads to. Shared by the screen's calls, its page, its feed and its media.

use super::{address::phone_address, context::App};
use crate::{
    domain::error::{Code, Result},
    formats::qr,
    store::sessions::{self, ScreenVenue},
    views::{address::table_path, screen::Invitation},
};

/// The venue whose screen has this key, however it was typed.
pub async fn venue(app: &App, screen_key: &str) -> Result<ScreenVenue> {
    let venue = sessions::latest_for_screen(&app.db, screen_key).await?;
    app.throttle.guesses.settle(venue.as_ref().map(|venue| venue.venue_id)).await;
    venue.ok_or_else(|| Code::NotFound.because("No screen has this address. Copy it again from the venue's page."))
}

pub fn invite(app: &App, code: String) -> Option<Invitation> {
    let address = phone_address(app).ok()?;
    let qr_svg = qr::svg(&address.url(&table_path(&code)));
    Some(Invitation { code, qr_svg, typeable: address.typeable("/t") })
}

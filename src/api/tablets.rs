//! The host's calls about a venue's tablets, and the nights scheduled for them to open.

use leptos::{prelude::*, server_fn::codec::Json};

#[cfg(feature = "ssr")]
use {
    super::{address::tablet_address, caller::host, context::app},
    crate::{
        auth,
        formats::qr,
        store::{schedule, tablets},
        views::address::grouped,
    },
};

use crate::{
    domain::{
        error::Error,
        ids::{TabletId, VenueId},
    },
    views::{
        home::NightForm,
        state::Done,
        tablets::{PairedTablet, PairingCode, Schedule},
    },
};

#[server(prefix = "/api/host", endpoint = "tablets", input = Json)]
pub async fn list_tablets(venue_id: VenueId) -> Result<Vec<PairedTablet>, Error> {
    tablets::list(&app().db, host().await?.id(), venue_id).await
}

#[server(prefix = "/api/host", endpoint = "pairing_code", input = Json)]
pub async fn new_pairing_code(venue_id: VenueId) -> Result<PairingCode, Error> {
    let (app, host) = (app(), host().await?);
    let code = grouped(&auth::tablet::issue_pairing_code(&app.db, &host, venue_id).await?);
    // After the #, the code reaches no log.
    let qr = tablet_address(&app)
        .ok()
        .map(|at| at.staff)
        .map(|at| (qr::svg(&at.url(&format!("/staff#pair={code}"))), at.url("/staff")));
    Ok(PairingCode { code, qr })
}

#[server(prefix = "/api/host", endpoint = "revoke_tablet", input = Json)]
pub async fn revoke_tablet(venue_id: VenueId, tablet_id: TabletId) -> Result<Done, Error> {
    tablets::revoke(&app().db, host().await?.id(), venue_id, tablet_id).await.map(|()| Done {})
}

#[server(prefix = "/api/host", endpoint = "schedule", input = Json)]
pub async fn load_schedule(venue_id: VenueId) -> Result<Schedule, Error> {
    schedule::list(&app().db, host().await?.id(), venue_id).await
}

#[server(prefix = "/api/host", endpoint = "schedule_night", input = Json)]
pub async fn schedule_night(day: String, night: NightForm) -> Result<Done, Error> {
    schedule::add(&app().db, host().await?.id(), &day, night).await.map(|()| Done {})
}

#[server(prefix = "/api/host", endpoint = "unschedule_night", input = Json)]
pub async fn unschedule_night(venue_id: VenueId, day: String) -> Result<Done, Error> {
    schedule::remove(&app().db, host().await?.id(), venue_id, &day).await.map(|()| Done {})
}

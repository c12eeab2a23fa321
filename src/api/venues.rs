//! Calls about a host's venues, and about whether phones can reach them.

use leptos::{prelude::*, server_fn::codec::Json};

#[cfg(feature = "ssr")]
use {
    super::{address::phone_address, caller::host, context::app},
    crate::{
        formats::qr,
        store::{
            scan_tests,
            venues::{self, NewVenue},
        },
        views::address::grouped,
    },
};

use crate::{
    domain::{error::Error, ids::VenueId},
    views::{address::ScanStatus, state::CreatedVenue},
};

#[server(prefix = "/api/host", endpoint = "create_venue", input = Json)]
pub async fn create_venue(name: String, tables: usize, time_zone: Option<String>) -> Result<CreatedVenue, Error> {
    let host = host().await?;
    venues::create(&app().db, host.id(), NewVenue::new(&name, tables, time_zone.as_deref())?).await
}

/// Remembers the address on the printed cards, to warn when it changes.
#[server(prefix = "/api/host", endpoint = "cards_printed", input = Json)]
pub async fn cards_printed(venue_id: VenueId, address: String) -> Result<(), Error> {
    let host = host().await?;
    venues::record_printing(&app().db, host.id(), venue_id, &address).await
}

#[server(prefix = "/api/host", endpoint = "scan_test", input = Json)]
pub async fn scan_test(#[server(default)] restart: bool) -> Result<ScanStatus, Error> {
    let (app, host) = (app(), host().await?);
    let address = match phone_address(&app) {
        Ok(address) => address,
        Err(reason) => return Ok(ScanStatus::Unreachable { reason }),
    };
    if restart {
        scan_tests::restart(&app.db, host.id()).await?;
    }
    Ok(match scan_tests::state(&app.db, host.id(), &address.0).await? {
        (_, true) => ScanStatus::Passed { typeable: address.typeable("") },
        (code, false) => ScanStatus::Waiting {
            qr_svg: qr::svg(&address.url(&format!("/test/{code}"))),
            typeable: address.typeable(&format!("/test/{}", grouped(&code))),
        },
    })
}

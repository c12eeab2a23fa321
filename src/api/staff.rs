//! A tablet's own calls. It renames, moves, marks and steps through the host's, where the night's rules limit it.

use leptos::{prelude::*, server_fn::codec::Json};

#[cfg(feature = "ssr")]
use {
    super::{
        caller::{headers, host, staff_authority, tablet},
        context::{app, set_cookie},
        seating, staff_room,
    },
    crate::{
        auth,
        domain::night::Transition,
        store::{check_ins, schedule, tables, tablets},
    },
};

use crate::{
    domain::{
        error::Error,
        ids::{RequestId, Seat, SessionId, TableId, VenueId},
    },
    views::{
        staff::{CheckIn, Invitation, Room},
        state::{Done, Opened},
        tablets::OwnVenue,
    },
};

#[server(prefix = "/api/staff", endpoint = "pair", input = Json)]
pub async fn pair(code: String, name: String) -> Result<Done, Error> {
    let app = app();
    set_cookie(&auth::tablet::pair_by_code(&app.db, &app.throttle.guesses, &code, &name, &headers()).await?);
    Ok(Done {})
}

/// For a signed-in member, in any role.
#[server(prefix = "/api/staff", endpoint = "own_venues", input = Json)]
pub async fn own_venues() -> Result<Vec<OwnVenue>, Error> {
    tablets::venues_of(&app().db, host().await?.id()).await
}

#[server(prefix = "/api/staff", endpoint = "pair_as_member", input = Json)]
pub async fn pair_as_member(venue_id: VenueId, name: String) -> Result<Done, Error> {
    let member = host().await?;
    set_cookie(&auth::tablet::pair_by_member(&app().db, &member, venue_id, &name, &headers()).await?);
    Ok(Done {})
}

#[server(prefix = "/api/staff", endpoint = "unpair", input = Json)]
pub async fn unpair() -> Result<Done, Error> {
    set_cookie(&auth::tablet::unpair(&app().db, &headers()).await?);
    Ok(Done {})
}

/// A tablet calls this as it starts, which keeps its cookie from ever running out.
#[server(prefix = "/api/staff", endpoint = "room", input = Json)]
pub async fn load_room() -> Result<Room, Error> {
    let tablet = tablet().await?;
    auth::tablet::renewed_cookie(&headers()).iter().for_each(set_cookie);
    staff_room::room(&app(), &tablet).await
}

#[server(prefix = "/api/staff", endpoint = "open_tonight", input = Json)]
pub async fn open_tonight() -> Result<Opened, Error> {
    Ok(Opened { session_id: schedule::open_tonight(&app().db, tablet().await?.venue()).await? })
}

#[server(prefix = "/api/staff", endpoint = "check_in", input = Json)]
pub async fn record_check_in(session_id: SessionId, seat: Seat, check_in: CheckIn) -> Result<Done, Error> {
    let (app, authority) = (app(), staff_authority(session_id).await?);
    let team = staff_room::team(&app, authority, seat).await?;
    check_ins::record(&app.db, session_id, team.id, check_in.checked()?).await.map(|()| Done {})
}

/// With no table, one is made for tonight.
#[server(prefix = "/api/staff", endpoint = "seat_walk_in", input = Json)]
pub async fn seat_walk_in(
    session_id: SessionId,
    id: RequestId,
    name: String,
    table_id: Option<TableId>,
) -> Result<Invitation, Error> {
    let (app, authority) = (app(), staff_authority(session_id).await?);
    let join = seating::join_for(&app, authority, id, &name, table_id).await?;
    app.live.transition(authority, Transition::SeatWalkIn(join)).await?;
    let seat = app.live.read(session_id, move |night, _| night.roster().with_join_key(&id.to_string())).await?;
    staff_room::invite_team(&app, authority, seat.ok_or_else(Error::session_not_found)?).await
}

#[server(prefix = "/api/staff", endpoint = "invite_team", input = Json)]
pub async fn invite_team(session_id: SessionId, seat: Seat) -> Result<Invitation, Error> {
    staff_room::invite_team(&app(), staff_authority(session_id).await?, seat).await
}

#[server(prefix = "/api/staff", endpoint = "invite_table", input = Json)]
pub async fn invite_table(table_id: TableId) -> Result<Invitation, Error> {
    let (app, tablet) = (app(), tablet().await?);
    let table = tables::find(&app.db, tablet.venue(), table_id).await?;
    Ok(staff_room::invitation(&app, table.label, &table.code, None))
}

#[server(prefix = "/api/staff", endpoint = "add_table", input = Json)]
pub async fn add_table() -> Result<Invitation, Error> {
    let (app, tablet) = (app(), tablet().await?);
    let table = tables::add_one(&app.db, tablet.venue()).await?;
    Ok(staff_room::invitation(&app, table.label, &table.code, None))
}

#[server(prefix = "/api/staff", endpoint = "replace_code", input = Json)]
pub async fn replace_code(table_id: TableId, #[server(default)] sign_out: bool) -> Result<Invitation, Error> {
    staff_room::replace_code(&app(), &tablet().await?, table_id, sign_out).await
}

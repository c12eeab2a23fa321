//! Getting a phone to its seat. Shared by the player's calls and the player's pages.

use std::time::Duration;

use axum::http::HeaderMap;
use axum_extra::extract::cookie::Cookie;

use super::context::App;
use crate::{
    auth::{authority::Authority, cookie},
    domain::{
        error::{Code, Error, Result},
        ids::{Millis, ParticipantId, RequestId, TableId, VenueId},
        limits, moderation,
        names::Name,
        night::{Join, Move, Night, Reply, Seating, Table},
        text,
    },
    store::{
        check_ins, codes,
        doors::{self, Door},
        regulars,
    },
    views::player::{Claim, Joined},
};

const COOKIE: &str = "pub_trivia_player";

/// `own_table` is for a second team at a long table: it gets a table made for tonight, as a walk-in does.
pub async fn join(
    app: &App,
    code: &str,
    name: &str,
    join_key: Option<String>,
    own_table: bool,
) -> Result<(Joined, VenueId)> {
    let name = Name::parse(name)?;
    let join_key = join_key.filter(|key| !key.is_empty());
    join_key.iter().try_for_each(|key| text::storable(key, limits::JOIN_KEY_BYTES))?;
    let door = app.live.door(code).await?.ok_or_else(Error::session_not_found)?;
    let session_id = door.session.ok_or_else(Error::session_not_found)?;
    let seating = door.table.filter(|_| !own_table).map_or_else(new_table, Seating::At);
    let join = Join { id: ParticipantId::random(), seating, rude: moderation::is_rude(name.as_str()), name, join_key };
    match app.live.join(session_id, join).await? {
        Reply::Joined { id, name, table, reclaimed } => {
            let joined =
                Joined { session_id, participant_id: id, player_name: name, reclaimed, table_code: table.code };
            Ok((joined, door.venue_id))
        }
        _ => Err(Error::internal()),
    }
}

/// Whether this night is at the door's venue, and either runs or has lately finished.
pub fn is_on_show(night: &Night, now: Millis, door: &Door) -> bool {
    let progress = night.progress();
    let long_over = progress.is_over() && progress.active_at.is_none_or(|at| now - at > limits::RESULT_SHOWN_MS);
    night.origin.venue_id == door.venue_id && !long_over
}

/// A phone has loaded its page, so its team is in the room.
pub async fn note_arrival(app: &App, claim: Claim) -> Result<()> {
    app.live.note_seen(claim);
    check_ins::check_in(&app.db, claim.session_id, claim.participant_id).await
}

pub async fn move_here(app: &App, claim: Claim, code: &str) -> Result<()> {
    let door = app.live.door(code).await?.filter(|door| door.session == Some(claim.session_id));
    let table = door
        .ok_or_else(Error::session_not_found)?
        .table
        .ok_or_else(|| Error::invalid("Scan the code on the table itself."))?;
    app.live.play(claim, Move::MoveTo(table)).await.map(drop)
}

pub async fn chosen_by_host(app: &App, authority: Authority, table: Option<TableId>) -> Result<Seating> {
    let Some(id) = table else { return Ok(new_table()) };
    let table = doors::table(&app.db, authority.session(), id).await?;
    table.map(Seating::At).ok_or_else(|| Code::NotFound.because("This venue has no such table."))
}

/// The join of a team that a host or staff put in. `id` makes a repeat harmless.
pub async fn join_for(
    app: &App,
    authority: Authority,
    id: RequestId,
    name: &str,
    table: Option<TableId>,
) -> Result<Join> {
    let seating = chosen_by_host(app, authority, table).await?;
    Ok(Join {
        id: ParticipantId::random(),
        seating,
        name: Name::parse(name)?,
        rude: false,
        join_key: Some(id.to_string()),
    })
}

/// The rules give it its label.
fn new_table() -> Seating {
    Seating::New(Table { id: TableId::random(), label: String::new(), code: codes::table_code() })
}

/// The first lets a resumed page arrive already drawn, and survives blocked storage. The second outlasts the night, so
/// that the venue can offer the team's name next time.
pub fn cookies(claim: Claim, venue: VenueId, request: &HeaderMap) -> [Cookie<'static>; 2] {
    let tonight = (COOKIE.to_owned(), Duration::from_millis(limits::PLAYER_COOKIE_MS));
    let next_time = (team_cookie(venue), Duration::from_hours(24 * limits::TEAM_COOKIE_DAYS));
    [tonight, next_time].map(|(name, lifetime)| {
        cookie::new(&name, format!("{}.{}", claim.session_id, claim.participant_id), "/t", lifetime, request)
    })
}

fn team_cookie(venue: VenueId) -> String {
    format!("pub_trivia_team_{venue}")
}

pub fn claim_in(request: &HeaderMap) -> Option<Claim> {
    claim_under(COOKIE, request)
}

/// For a phone that slept while its table's code was replaced, and was not signed out.
pub async fn new_code_for(app: &App, request: &HeaderMap) -> Result<Option<String>> {
    let Some(claim) = claim_in(request) else { return Ok(None) };
    let found = app.live.read(claim.session_id, move |night, _| {
        let seat = night.roster().playing_seat_of(claim.participant_id).ok().filter(|_| !night.progress().is_over())?;
        night.progress().new_codes.get(&night.roster().all()[seat].table.id).cloned()
    });
    found.await.or_else(|error| if error.code.is_fault() { Err(error) } else { Ok(None) })
}

/// The name of the team that this phone last played for at the venue.
pub async fn returning_team(app: &App, venue: VenueId, request: &HeaderMap) -> Result<Option<String>> {
    let Some(claim) = claim_under(&team_cookie(venue), request) else { return Ok(None) };
    regulars::name_to_offer(&app.db, venue, claim).await
}

fn claim_under(name: &str, request: &HeaderMap) -> Option<Claim> {
    let held = cookie::read(name, request)?;
    let (session, participant) = held.split_once('.')?;
    Some(Claim { session_id: session.parse().ok()?, participant_id: participant.parse().ok()? })
}

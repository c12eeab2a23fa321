//! Getting a phone to its seat. Shared by the player's calls and the player's pages.

use axum::http::HeaderMap;
use axum_extra::extract::{
    CookieJar,
    cookie::{Cookie, SameSite},
};

use super::context::App;
use crate::{
    auth::{authority::Authority, origin},
    domain::{
        error::{Code, Error, Result},
        ids::{ParticipantId, TableId},
        limits, moderation,
        names::Name,
        night::{Join, Move, Reply, Seating, Table},
        text,
    },
    store::{codes, doors},
    views::player::{Claim, Joined},
};

const COOKIE: &str = "pub_trivia_player";

/// `own_table` is for a second team at a long table: it gets a table made for tonight, as a walk-in does.
pub async fn join(app: &App, code: &str, name: &str, join_key: Option<String>, own_table: bool) -> Result<Joined> {
    let name = Name::parse(name)?;
    let join_key = join_key.filter(|key| !key.is_empty());
    join_key.iter().try_for_each(|key| text::storable(key, limits::JOIN_KEY_BYTES))?;
    let door = app.live.door(code).await?.ok_or_else(Error::session_not_found)?;
    let session_id = door.session.ok_or_else(Error::session_not_found)?;
    let seating = door.table.filter(|_| !own_table).map_or_else(new_table, Seating::At);
    let join = Join { id: ParticipantId::random(), seating, rude: moderation::is_rude(name.as_str()), name, join_key };
    match app.live.join(session_id, join).await? {
        Reply::Joined { id, name, table, reclaimed } => {
            Ok(Joined { session_id, participant_id: id, player_name: name, reclaimed, table_code: table.code })
        }
        _ => Err(Error::internal()),
    }
}

/// The table with this code, if tonight's session at its venue is the one claimed.
pub async fn table_in(app: &App, claim: Claim, code: &str) -> Result<Option<Table>> {
    let door = app.live.door(code).await?.filter(|door| door.session == Some(claim.session_id));
    Ok(door.ok_or_else(Error::session_not_found)?.table)
}

pub async fn move_here(app: &App, claim: Claim, code: &str) -> Result<()> {
    let table =
        table_in(app, claim, code).await?.ok_or_else(|| Error::invalid("Scan the code on the table itself."))?;
    app.live.play(claim, Move::MoveTo(table)).await.map(drop)
}

pub async fn chosen_by_host(app: &App, authority: Authority, table: Option<TableId>) -> Result<Seating> {
    let Some(id) = table else { return Ok(new_table()) };
    let table = doors::table(&app.db, authority.session(), id).await?;
    table.map(Seating::At).ok_or_else(|| Code::NotFound.because("This venue has no such table."))
}

/// The rules give it its label.
fn new_table() -> Seating {
    Seating::New(Table { id: TableId::random(), label: String::new(), code: codes::table_code() })
}

/// Lets a resumed page arrive already drawn, and survives blocked storage.
pub fn claim_cookie(claim: Claim, request: &HeaderMap) -> Cookie<'static> {
    let lifetime = std::time::Duration::from_millis(limits::PLAYER_COOKIE_MS);
    Cookie::build((COOKIE, format!("{}.{}", claim.session_id, claim.participant_id)))
        .path("/t")
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(origin::is_https(request))
        .max_age(lifetime.try_into().unwrap_or_default())
        .build()
}

pub fn claim_in(request: &HeaderMap) -> Option<Claim> {
    let cookies = CookieJar::from_headers(request);
    let (session, participant) = cookies.get(COOKIE)?.value().split_once('.')?;
    Some(Claim { session_id: session.parse().ok()?, participant_id: participant.parse().ok()? })
}

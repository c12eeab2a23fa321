//! The player's calls. A participant id is all the proof that they need.

use leptos::{prelude::*, server_fn::codec::Json};

#[cfg(feature = "ssr")]
use {
    super::{context::app, seating},
    crate::{
        domain::{
            ids::VenueId,
            night::{Move, Submission},
        },
        store::doors::Door,
        views::player::Claim,
    },
};

use crate::{
    domain::{
        error::Error,
        ids::{Index, ParticipantId, SessionId},
        night::Attempt,
        points::Points,
    },
    views::{
        player::{Joined, PlayerView, TableState},
        state::{Answered, Done},
    },
};

#[cfg(feature = "ssr")]
fn remember(claim: Claim, venue: VenueId) {
    use axum::http::request::Parts;

    let cookies = with_context(|request: &Parts| seating::cookies(claim, venue, &request.headers));
    cookies.iter().flatten().for_each(super::context::set_cookie);
}

/// Whether a quiz is open at this table.
#[server(name = AskTable, prefix = "/api/play", endpoint = "table", input = Json)]
pub async fn table(table_code: String) -> Result<TableState, Error> {
    Ok(TableState { open: app().live.door(&table_code).await?.is_some_and(|door| door.session.is_some()) })
}

#[server(name = JoinTable, prefix = "/api/play", endpoint = "join", input = Json)]
pub async fn join(
    table_code: String,
    name: String,
    join_key: Option<String>,
    own_table: Option<bool>,
) -> Result<Joined, Error> {
    let (joined, venue) = seating::join(&app(), &table_code, &name, join_key, own_table.unwrap_or(false)).await?;
    remember(joined.claim(), venue);
    Ok(joined)
}

/// With `or_result`, a night that has lately finished gives its last view.
#[server(prefix = "/api/play", endpoint = "resume", input = Json)]
pub async fn resume(
    table_code: String,
    session_id: SessionId,
    participant_id: ParticipantId,
    or_result: Option<bool>,
) -> Result<PlayerView, Error> {
    let (app, claim) = (app(), Claim { session_id, participant_id });
    let leads_there = |door: &Door| door.session.map_or(or_result == Some(true), |open| open == session_id);
    let door = app.live.door(&table_code).await?.filter(leads_there).ok_or_else(Error::session_not_found)?;
    let (venue, running) = (door.venue_id, door.session.is_some());
    let view = app.live.read(session_id, move |night, now| {
        if !seating::is_on_show(night, now, &door) {
            return Err(Error::session_not_found());
        }
        night.roster().playing_seat_of(participant_id).map(|seat| PlayerView::of(night, seat))
    });
    let view = view.await??;
    if running {
        seating::note_arrival(&app, claim).await?;
    }
    remember(claim, venue);
    Ok(view)
}

#[server(name = SendAnswer, prefix = "/api/play", endpoint = "answer", input = Json)]
pub async fn answer(
    session_id: SessionId,
    participant_id: ParticipantId,
    index: Index,
    answer: crate::domain::answer::Answer,
    attempt: Option<Attempt>,
    revision: Option<u32>,
) -> Result<Answered, Error> {
    let submission = Submission { index, answer, attempt, revision };
    Ok((&app().live.play(Claim { session_id, participant_id }, Move::Answer(submission)).await?).into())
}

#[server(name = PlayJoker, prefix = "/api/play", endpoint = "joker", input = Json)]
pub async fn joker(session_id: SessionId, participant_id: ParticipantId, round: usize) -> Result<Done, Error> {
    app().live.play(Claim { session_id, participant_id }, Move::Joker { round }).await.map(|_| Done {})
}

#[server(name = PlaceStake, prefix = "/api/play", endpoint = "stake", input = Json)]
pub async fn stake(
    session_id: SessionId,
    participant_id: ParticipantId,
    index: Index,
    points: Points,
) -> Result<Done, Error> {
    app().live.play(Claim { session_id, participant_id }, Move::Stake { index, points }).await.map(|_| Done {})
}

#[server(prefix = "/api/play", endpoint = "move_here", input = Json)]
pub async fn move_here(
    table_code: String,
    session_id: SessionId,
    participant_id: ParticipantId,
) -> Result<Done, Error> {
    seating::move_here(&app(), Claim { session_id, participant_id }, &table_code).await.map(|()| Done {})
}

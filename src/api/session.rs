//! The host's calls about one session. A tablet shares those that the night's rules allow it.

use leptos::{prelude::*, server_fn::codec::Json};

#[cfg(feature = "ssr")]
use {
    super::{
        caller::{host, host_or_staff, read, transition},
        context::app,
        seating,
    },
    crate::{
        domain::night::{Options, Progress, Transition},
        store::sessions,
    },
};

use crate::{
    domain::{
        error::Error,
        ids::{Index, QuizId, RequestId, Seat, SessionId, TableId, VenueId},
        night::{Action, Correction, Setting, StandingsPolicy, TeamChange},
    },
    views::state::{Done, Opened, SessionState},
};

#[server(prefix = "/api/host", endpoint = "open_session", input = Json)]
pub async fn open_session(
    venue_id: VenueId,
    quiz_id: QuizId,
    team_mode: Option<bool>,
    late_join: Option<bool>,
    auto_advance: Option<bool>,
    jokers: Option<bool>,
    standings: Option<StandingsPolicy>,
) -> Result<Opened, Error> {
    let (app, host) = (app(), host().await?);
    let options = Options { team_mode: team_mode.unwrap_or(true), jokers: jokers.unwrap_or(false) };
    let progress = Progress {
        late_join: late_join.unwrap_or(true),
        auto_advance: auto_advance.unwrap_or(false),
        standings: standings.unwrap_or_default(),
        ..Progress::default()
    };
    let session_id = sessions::open(&app.db, host.id(), venue_id, quiz_id, options, progress).await?;
    // Loads the night before the room is waiting, as a console does. A failure is only the first join's delay.
    app.live.read(session_id, |_, _| ()).await.ok();
    Ok(Opened { session_id })
}

#[server(prefix = "/api/host", endpoint = "state", input = Json)]
pub async fn state(session_id: SessionId) -> Result<SessionState, Error> {
    read(session_id, |night, _| SessionState::of(night)).await
}

#[server(prefix = "/api/host", endpoint = "launch", input = Json)]
pub async fn launch(session_id: SessionId, index: Index) -> Result<Done, Error> {
    transition(session_id, Transition::Launch { index }).await
}

#[server(prefix = "/api/host", endpoint = "close", input = Json)]
pub async fn close(session_id: SessionId, expected_index: Option<Index>) -> Result<Done, Error> {
    transition(session_id, Transition::Close { expected_index }).await
}

#[server(prefix = "/api/host", endpoint = "end", input = Json)]
pub async fn end(session_id: SessionId) -> Result<Done, Error> {
    transition(session_id, Transition::End).await
}

#[server(prefix = "/api/host", endpoint = "control", input = Json)]
pub async fn control(session_id: SessionId, step: u32, action: Action) -> Result<Done, Error> {
    transition(session_id, Transition::Control { step, action }).await
}

#[server(name = SetSetting, prefix = "/api/host", endpoint = "set", input = Json)]
pub async fn set(session_id: SessionId, setting: Setting) -> Result<Done, Error> {
    transition(session_id, Transition::Set(setting)).await
}

/// `id` is the caller's own random UUID. It makes a repeat harmless, and names the correction to `undo`.
#[server(prefix = "/api/host", endpoint = "correct", input = Json)]
pub async fn correct(session_id: SessionId, id: RequestId, correction: Correction) -> Result<Done, Error> {
    transition(session_id, Transition::Correct { id, correction }).await
}

#[server(prefix = "/api/host", endpoint = "accept_suggestions", input = Json)]
pub async fn accept_suggestions(session_id: SessionId, id: RequestId) -> Result<Done, Error> {
    transition(session_id, Transition::AcceptSuggestions { id }).await
}

#[server(prefix = "/api/host", endpoint = "undo", input = Json)]
pub async fn undo(session_id: SessionId, id: RequestId) -> Result<Done, Error> {
    transition(session_id, Transition::Undo { id }).await
}

#[server(prefix = "/api/host", endpoint = "change_team", input = Json)]
pub async fn change_team(session_id: SessionId, seat: Seat, change: TeamChange) -> Result<Done, Error> {
    transition(session_id, Transition::Team { seat, change }).await
}

/// With no table, one is made for tonight.
#[server(prefix = "/api/host", endpoint = "move_team", input = Json)]
pub async fn move_team(session_id: SessionId, seat: Seat, table_id: Option<TableId>) -> Result<Done, Error> {
    let (app, authority) = (app(), host_or_staff(session_id).await?);
    let seating = seating::chosen_by_host(&app, authority, table_id).await?;
    app.live.transition(authority, Transition::MoveTeam { seat, seating }).await.map(|()| Done {})
}

#[server(prefix = "/api/host", endpoint = "add_paper_team", input = Json)]
pub async fn add_paper_team(
    session_id: SessionId,
    id: RequestId,
    name: String,
    table_id: Option<TableId>,
) -> Result<Done, Error> {
    let (app, authority) = (app(), host_or_staff(session_id).await?);
    let join = seating::join_for(&app, authority, id, &name, table_id).await?;
    app.live.transition(authority, Transition::AddPaperTeam(join)).await.map(|()| Done {})
}

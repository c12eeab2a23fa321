//! What the console fetches when it is opened. Each works during a night and after it.

use leptos::{prelude::*, server_fn::codec::Json};

#[cfg(feature = "ssr")]
use {
    super::{
        caller::{host_or_staff, read},
        context::app,
    },
    crate::store::tables,
};

use crate::{
    domain::{
        error::Error,
        ids::{Seat, SessionId},
    },
    views::{
        corrections::LogPage,
        host::QuestionRef,
        marking::Marking,
        results::Results,
        teams::{FreeTable, TeamDetail, TeamList},
    },
};

/// `held` has the tags of the questions that the console got last time.
#[server(prefix = "/api/host", endpoint = "marking", input = Json)]
pub async fn load_marking(
    session_id: SessionId,
    round: Option<usize>,
    #[server(default)] held: Vec<u64>,
) -> Result<Marking, Error> {
    let (app, staff) = (app(), host_or_staff(session_id).await?.is_staff());
    let marking = app.live.read(session_id, move |night, _| {
        if staff {
            night.require_staff_marking()?;
        }
        Ok(Marking::of(night, round).without(&held))
    });
    marking.await?
}

#[server(prefix = "/api/host", endpoint = "corrections", input = Json)]
pub async fn load_corrections(session_id: SessionId, #[server(default)] page: usize) -> Result<LogPage, Error> {
    read(session_id, move |night, _| LogPage::of(night, page)).await
}

#[server(prefix = "/api/host", endpoint = "asked_questions", input = Json)]
pub async fn load_asked_questions(session_id: SessionId) -> Result<Vec<QuestionRef>, Error> {
    read(session_id, |night, _| QuestionRef::so_far(night)).await
}

#[server(prefix = "/api/host", endpoint = "results", input = Json)]
pub async fn load_results(session_id: SessionId) -> Result<Results, Error> {
    read(session_id, |night, _| Results::of(night)).await
}

#[server(prefix = "/api/host", endpoint = "teams", input = Json)]
pub async fn load_teams(session_id: SessionId, #[server(default)] search: String) -> Result<TeamList, Error> {
    read(session_id, move |night, now| TeamList::of(night, &search, now)).await?
}

#[server(prefix = "/api/host", endpoint = "team", input = Json)]
pub async fn load_team(session_id: SessionId, seat: Seat) -> Result<TeamDetail, Error> {
    read(session_id, move |night, now| TeamDetail::of(night, seat, now)).await?
}

/// Outside team mode a table is never taken.
#[server(prefix = "/api/host", endpoint = "free_tables", input = Json)]
pub async fn load_free_tables(session_id: SessionId) -> Result<Vec<FreeTable>, Error> {
    let db = app().db.clone();
    let (venue, taken) = read(session_id, |night, _| {
        let teams = night.roster().playing().filter(|_| night.plan.options.team_mode);
        (night.origin.venue_id, teams.map(|(_, team)| team.table.id).collect::<Vec<_>>())
    })
    .await?;
    tables::other_than(&db, venue, &taken).await
}

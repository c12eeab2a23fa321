//! Who called this server function, and what that lets them do to a night.

use axum::http::{HeaderMap, request::Parts};
use leptos::prelude::expect_context;

use super::context::app;
use crate::{
    auth::{
        Host, authenticate,
        authority::Authority,
        tablet::{self, Tablet},
    },
    domain::{
        error::Result,
        ids::{Millis, SessionId},
        night::{Night, Transition},
    },
    views::state::Done,
};

pub fn headers() -> HeaderMap {
    expect_context::<Parts>().headers
}

pub async fn host() -> Result<Host> {
    authenticate(&app().db, &headers()).await
}

pub async fn tablet() -> Result<Tablet> {
    tablet::authenticate(&app().db, &headers()).await
}

async fn host_authority(session: SessionId) -> Result<Authority> {
    Authority::of_host(&app().db, &host().await?, session).await
}

pub async fn staff_authority(session: SessionId) -> Result<Authority> {
    Authority::of_tablet(&app().db, &tablet().await?, session).await
}

/// A host's authority, or else a tablet's lesser one. Use it for transitions, which check it, and never to read a secret.
pub async fn host_or_staff(session: SessionId) -> Result<Authority> {
    match host_authority(session).await {
        Err(refusal) if !refusal.code.is_fault() && tablet::has_cookie(&headers()) => staff_authority(session).await,
        outcome => outcome,
    }
}

/// Looks at a night that the caller runs.
pub async fn read<T: Send + 'static>(
    session: SessionId,
    look: impl FnOnce(&Night, Millis) -> T + Send + 'static,
) -> Result<T> {
    let app = app();
    host_authority(session).await?;
    app.live.read(session, look).await
}

pub async fn transition(session: SessionId, transition: Transition) -> Result<Done> {
    let (app, authority) = (app(), host_or_staff(session).await?);
    app.live.transition(authority, transition).await.map(|()| Done {})
}

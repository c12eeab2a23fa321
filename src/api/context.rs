//! What a server function or a page can reach.

use std::{net::SocketAddr, sync::Arc};

use axum::http::{header::SET_COOKIE, request::Parts};
use axum_extra::extract::cookie::Cookie;
use ipnet::IpNet;
use leptos::prelude::expect_context;

use super::departure::Departure;
use crate::{
    auth::{
        Host, authenticate,
        authority::Authority,
        tablet::{self, Tablet},
    },
    domain::{error::Result, ids::SessionId},
    https::Https,
    live::Live,
    store::{Db, media},
    throttle::{Throttle, Tolerance},
};

/// One node's shared state. Cheap to clone.
#[derive(Clone)]
pub struct App {
    pub db: Db,
    pub live: Live,
    pub throttle: Arc<Throttle>,
    pub departure: Departure,
    pub settings: Arc<Settings>,
}

#[derive(Clone)]
pub struct Settings {
    /// The address that is bound, so never port 0.
    pub listen: SocketAddr,
    /// Where phones reach the server, with no slash at the end, if the operator said.
    pub public_url: Option<String>,
    pub https: Option<Https>,
    /// Those whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    /// Guards the `/internal` routes, which do not exist without it.
    pub internal_secret: Option<String>,
    /// Whether other nodes may be serving from the same database.
    pub shared_database: bool,
    pub tolerance: Tolerance,
}

impl App {
    /// Starts a node. Its background work lasts as long as the runtime.
    pub async fn start(db: Db, settings: Settings) -> Result<Self> {
        tokio::spawn(media::keep_tidy(db.clone()));
        // The word list takes a moment to load, which the first join should not wait for.
        crate::domain::moderation::is_rude("warm");
        let throttle = Arc::new(Throttle::start(db.clone(), settings.shared_database, settings.tolerance));
        let live = Live::start(db.clone(), settings.shared_database, throttle.clone()).await?;
        Ok(Self { db, live, throttle, departure: Departure::default(), settings: Arc::new(settings) })
    }
}

/// The node that is running this server function.
pub fn app() -> App {
    expect_context()
}

/// The host who called this server function.
pub async fn host() -> Result<Host> {
    authenticate(&app().db, &expect_context::<Parts>().headers).await
}

/// The proof that the host who called this server function runs this session.
pub async fn authority(session: SessionId) -> Result<Authority> {
    Authority::of_host(&app().db, &host().await?, session).await
}

/// The paired tablet that called this server function.
pub async fn tablet() -> Result<Tablet> {
    tablet::authenticate(&app().db, &expect_context::<Parts>().headers).await
}

/// As `authority`, or else a tablet's lesser one. Use it for transitions, which check it, and never to read a secret.
pub async fn host_or_staff(session: SessionId) -> Result<Authority> {
    match authority(session).await {
        Err(refusal) if !refusal.code.is_fault() && tablet::has_cookie(&expect_context::<Parts>().headers) => {
            Authority::of_tablet(&app().db, &tablet().await?, session).await
        }
        outcome => outcome,
    }
}

/// Sends a cookie with this server function's reply.
pub fn set_cookie(cookie: &Cookie) {
    if let Ok(cookie) = cookie.to_string().try_into() {
        expect_context::<leptos_axum::ResponseOptions>().append_header(SET_COOKIE, cookie);
    }
}

//! What a server function or a page can reach.

use std::{net::SocketAddr, ops::Deref, sync::Arc};

use axum::http::header::SET_COOKIE;
use axum_extra::extract::cookie::Cookie;
use ipnet::IpNet;
use leptos::prelude::expect_context;

use super::departure::Departure;
use crate::{
    domain::{error::Result, moderation},
    https::Https,
    live::Live,
    store::{Db, media},
    throttle::{Throttle, Tolerance},
    views::address::PhoneAddress,
};

/// One node's shared state. Every request and socket holds it, so it is one pointer.
#[derive(Clone)]
pub struct App(Arc<Services>);

pub struct Services {
    pub db: Db,
    pub live: Live,
    pub throttle: Arc<Throttle>,
    pub departure: Departure,
    pub settings: Settings,
}

#[derive(Clone)]
pub struct Settings {
    /// The address that is bound, so never port 0.
    pub listen: SocketAddr,
    /// Where phones reach the server, if the operator said.
    pub public_url: Option<PhoneAddress>,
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
        moderation::is_rude("warm");
        let throttle = Arc::new(Throttle::start(db.clone(), settings.shared_database, settings.tolerance));
        let live = Live::start(db.clone(), settings.shared_database, throttle.clone()).await?;
        Ok(Self(Arc::new(Services { db, live, throttle, departure: Departure::default(), settings })))
    }
}

impl Deref for App {
    type Target = Services;

    fn deref(&self) -> &Services {
        &self.0
    }
}

/// The node that is running this server function.
pub fn app() -> App {
    expect_context()
}

/// Sends a cookie with this server function's reply.
pub fn set_cookie(cookie: &Cookie) {
    if let Ok(cookie) = cookie.to_string().try_into() {
        expect_context::<leptos_axum::ResponseOptions>().append_header(SET_COOKIE, cookie);
    }
}

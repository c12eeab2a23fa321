//! What a server function or a page can reach.

use std::{net::SocketAddr, sync::Arc};

use axum::http::request::Parts;
use leptos::prelude::expect_context;

use crate::{
    auth::{Host, authenticate, authority::Authority},
    domain::{error::Result, ids::SessionId},
    live::Live,
    store::{Db, media},
};

/// One node's shared state. Cheap to clone.
#[derive(Clone)]
pub struct App {
    pub db: Db,
    pub live: Live,
    pub settings: Arc<Settings>,
}

#[derive(Clone)]
pub struct Settings {
    /// The address that is bound, so never port 0.
    pub listen: SocketAddr,
    /// Where phones reach the server, with no slash at the end, if the operator said.
    pub public_url: Option<String>,
    /// Guards the `/internal` routes, which do not exist without it.
    pub internal_secret: Option<String>,
    /// Whether other nodes may be serving from the same database.
    pub shared_database: bool,
}

impl App {
    /// Starts a node. Its background work lasts as long as the runtime.
    pub async fn start(db: Db, settings: Settings) -> Result<Self> {
        tokio::spawn(media::keep_tidy(db.clone()));
        // The word list takes a moment to load, which the first join should not wait for.
        crate::domain::moderation::is_rude("warm");
        let live = Live::start(db.clone(), settings.shared_database).await?;
        Ok(Self { db, live, settings: Arc::new(settings) })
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

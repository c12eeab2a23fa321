//! The console's feed, for a host who runs the session.

use std::sync::Arc;

use axum::http::HeaderMap;
use serde::Deserialize;

use super::Feed;
use crate::{
    api::context::App,
    auth::{authenticate, authority::Authority},
    domain::{error::Result, ids::SessionId},
    live::Mailbox,
    views::host::HostView,
};

pub struct HostFeed(Arc<Mailbox>);

#[derive(Deserialize)]
pub struct Hello {
    session_id: SessionId,
}

impl Feed for HostFeed {
    type Hello = Hello;
    type Credentials = HeaderMap;

    fn credentials(headers: &HeaderMap) -> HeaderMap {
        headers.clone()
    }

    async fn open(app: &App, headers: HeaderMap, hello: Hello) -> Result<Self> {
        let host = authenticate(&app.db, &headers).await?;
        let authority = Authority::of_host(&app.db, &host, hello.session_id).await?;
        Ok(Self(app.live.watch::<HostView>(authority.session())))
    }

    fn mailbox(&self) -> &Arc<Mailbox> {
        &self.0
    }
}

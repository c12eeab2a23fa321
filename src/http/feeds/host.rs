//! The console's feed, for a host who runs the session.

use std::{sync::Arc, time::Duration};

use axum::http::HeaderMap;
use serde::Deserialize;
use tokio::time::{Instant, timeout_at};

use super::Feed;
use crate::{
    api::context::App,
    auth::{authenticate, authority::Authority},
    domain::{error::Result, ids::SessionId, limits},
    live::{Mail, Mailbox},
    views::host::HostView,
};

pub struct HostFeed {
    mailbox: Arc<Mailbox>,
    headers: HeaderMap,
    session: SessionId,
    checked_at: Instant,
}

#[derive(Deserialize)]
pub struct Hello {
    session_id: SessionId,
}

async fn authorize(app: &App, headers: &HeaderMap, session: SessionId) -> Result<Authority> {
    Authority::of_host(&app.db, &authenticate(&app.db, headers).await?, session).await
}

impl Feed for HostFeed {
    type Hello = Hello;
    type Credentials = HeaderMap;

    fn credentials(headers: &HeaderMap) -> HeaderMap {
        headers.clone()
    }

    async fn open(app: &App, headers: HeaderMap, hello: Hello) -> Result<Self> {
        let session = authorize(app, &headers, hello.session_id).await?.session();
        Ok(Self { mailbox: app.live.watch::<HostView>(session), headers, session, checked_at: Instant::now() })
    }

    fn mailbox(&self) -> &Arc<Mailbox> {
        &self.mailbox
    }

    /// The view holds the answers, so a sign-out or a password reset must end it.
    async fn collect(&mut self, app: &App) -> Mail {
        loop {
            let recheck_at = self.checked_at + Duration::from_millis(limits::HOST_RECHECK_MS);
            if let Ok(mail) = timeout_at(recheck_at, self.mailbox.collect()).await {
                return mail;
            }
            match authorize(app, &self.headers, self.session).await {
                Err(refusal) if !refusal.code.is_fault() => {
                    return Mail { closed: Some(refusal.code), ..Mail::default() };
                }
                _ => self.checked_at = Instant::now(),
            }
        }
    }
}

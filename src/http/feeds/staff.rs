//! A tablet's feed, which follows its venue from one session to the next, and ends when the tablet is revoked.

use std::{sync::Arc, time::Duration};

use axum::http::HeaderMap;
use serde::de::IgnoredAny;
use tokio::time::{Instant, sleep_until};

use super::Feed;
use crate::{
    api::{context::App, staff_room},
    auth::tablet,
    domain::{
        error::{Code, Error, Result},
        ids::SessionId,
        limits,
    },
    live::{Frame, Mail, Mailbox},
    views::staff::Floor,
};

/// The room is part night and part venue, so the session's mail only says when to draw it again.
pub struct StaffFeed {
    headers: HeaderMap,
    session: Option<SessionId>,
    mailbox: Arc<Mailbox>,
    shown: Option<u64>,
    next_look: Instant,
}

impl Feed for StaffFeed {
    type Hello = IgnoredAny;
    type Credentials = HeaderMap;

    fn credentials(headers: &HeaderMap) -> HeaderMap {
        headers.clone()
    }

    async fn open(app: &App, headers: HeaderMap, _: IgnoredAny) -> Result<Self> {
        tablet::authenticate(&app.db, &headers).await?;
        Ok(Self { headers, session: None, mailbox: Arc::default(), shown: None, next_look: Instant::now() })
    }

    fn mailbox(&self) -> &Arc<Mailbox> {
        &self.mailbox
    }

    async fn collect(&mut self, app: &App) -> Mail {
        loop {
            tokio::select! {
                () = sleep_until(self.next_look) => {}
                mail = self.mailbox.collect() => if mail.closed.is_some() {
                    self.session = None;
                    continue;
                },
            }
            // It stays due until the look is over, in case this wait is cancelled.
            self.next_look = Instant::now();
            let looked = self.look(app).await;
            self.next_look = Instant::now() + Duration::from_millis(limits::TABLET_LOOK_MS);
            match looked {
                Ok(frame) if self.shown.replace(frame.tag) == Some(frame.tag) => {}
                Ok(frame) => return Mail { view: Some(frame), ..Mail::default() },
                Err(error) if error.code == Code::Unauthorized => return closed(error.code),
                // The tablet marks its room as stale, and connects again.
                Err(_) => return closed(Code::Unavailable),
            }
        }
    }
}

fn closed(code: Code) -> Mail {
    Mail { closed: Some(code), ..Mail::default() }
}

impl StaffFeed {
    async fn look(&mut self, app: &App) -> Result<Frame> {
        let room = staff_room::room(app, &tablet::authenticate(&app.db, &self.headers).await?).await?;
        let session = room.night.as_ref().map(|night| night.id);
        if session != self.session {
            self.mailbox = session.map_or_default(|session| app.live.watch::<Floor>(session));
            self.session = session;
        }
        let text = serde_json::to_string(&room).map_err(|_| Error::internal())?;
        Ok(Frame::new(text))
    }
}

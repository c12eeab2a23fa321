//! The big screen's feed, which follows its venue from one session to the next.

use std::{sync::Arc, time::Duration};

use axum::http::HeaderMap;
use tokio::time::{Instant, sleep_until};

use super::Feed;
use crate::{
    api::{context::App, screen_venue::venue},
    domain::{
        error::{Code, Error, Result},
        ids::SessionId,
        limits,
    },
    live::{Frame, Mail, Mailbox},
    throttle::Turn,
    views::screen::{ScreenHello, ScreenView},
};

const LOOK_PERIOD: Duration = Duration::from_millis(limits::SCREEN_FOLLOW_MS);

pub struct ScreenFeed {
    key: String,
    session: Option<SessionId>,
    mailbox: Arc<Mailbox>,
    /// With no session there is no room to send a view, so this one goes first.
    idle: Option<Frame>,
    next_look: Instant,
    _turn: Turn,
}

impl Feed for ScreenFeed {
    type Hello = ScreenHello;
    type Credentials = ();

    fn credentials(_: &HeaderMap) {}

    async fn open(app: &App, (): (), ScreenHello { screen_key: key }: ScreenHello) -> Result<Self> {
        let venue = venue(app, &key).await?;
        let crowded = || Code::Unavailable.because("This venue has too many screens open. Close some.");
        let turn = app.throttle.screens.try_take(venue.venue_id).ok_or_else(crowded)?;
        let next_look = Instant::now() + LOOK_PERIOD;
        let mut feed = Self { key, session: None, mailbox: Arc::default(), idle: None, next_look, _turn: turn };
        feed.follow(app, venue.session_id);
        if feed.session.is_none() {
            let text = serde_json::to_string(&ScreenView::idle(venue.venue_name)).map_err(|_| Error::internal())?;
            feed.idle = Some(Frame { text, tag: 0 });
        }
        Ok(feed)
    }

    fn mailbox(&self) -> &Arc<Mailbox> {
        &self.mailbox
    }

    async fn collect(&mut self, app: &App) -> Mail {
        if let Some(idle) = self.idle.take() {
            return Mail { view: Some(idle), ..Mail::default() };
        }
        loop {
            let look = async {
                sleep_until(self.next_look).await;
                self.next_look = Instant::now() + LOOK_PERIOD;
                venue(app, &self.key).await
            };
            let found = tokio::select! {
                mail = self.mailbox.collect() => return match mail.closed {
                    // Its night was deleted. The screen connects again, and finds what the venue has left.
                    Some(Code::SessionNotFound) => Mail { closed: Some(Code::Unavailable), ..mail },
                    _ => mail,
                },
                found = look => found,
            };
            match found {
                Ok(venue) => self.follow(app, venue.session_id),
                Err(fault) if fault.code.is_fault() => {}
                Err(refusal) => return Mail { closed: Some(refusal.code), ..Mail::default() },
            }
        }
    }
}

impl ScreenFeed {
    fn follow(&mut self, app: &App, latest: Option<SessionId>) {
        if let Some(session) = latest.filter(|_| latest != self.session) {
            self.mailbox = app.live.watch::<ScreenView>(session);
            self.session = latest;
        }
    }
}

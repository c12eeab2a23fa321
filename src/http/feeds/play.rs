//! A phone's feed, which also carries its answers.

use std::sync::Arc;

use axum::http::HeaderMap;

use super::{Feed, parse};
use crate::{api::context::App, domain::error::Result, live::Mailbox, views::player::Claim};

pub struct PlayerFeed {
    claim: Claim,
    mailbox: Arc<Mailbox>,
}

impl Feed for PlayerFeed {
    type Hello = Claim;
    type Credentials = ();

    fn credentials(_: &HeaderMap) {}

    async fn open(app: &App, (): (), claim: Claim) -> Result<Self> {
        Ok(Self { claim, mailbox: app.live.watch_player(claim) })
    }

    fn mailbox(&self) -> &Arc<Mailbox> {
        &self.mailbox
    }

    fn receive(&self, app: &App, frame: &str) -> Result<()> {
        app.live.answer_by_feed(self.claim, parse(frame)?, self.mailbox.clone());
        Ok(())
    }
}

//! Counts each team's connected phones, on this node and on the others.

use std::{collections::HashMap, time::Duration};

use tokio::{sync::oneshot, time::sleep};

use super::{Live, locked, request::Request};
use crate::{
    domain::{
        error::{Error, Result},
        ids::SessionId,
        limits,
    },
    store::phone_counts::{self, PhoneCounts},
};

impl Live {
    pub async fn phones(&self, session: SessionId) -> Result<PhoneCounts> {
        let mut counts = self.phones_here(session).await?;
        if self.0.peers.is_some() {
            for (seat, phones) in phone_counts::elsewhere(&self.0.db, self.0.id, session).await?.into_iter().flatten() {
                *counts.entry(seat).or_default() += phones;
            }
        }
        Ok(counts)
    }

    async fn phones_here(&self, session: SessionId) -> Result<PhoneCounts> {
        let (reply, replied) = oneshot::channel();
        self.send(session, Request::CountPhones(reply));
        replied.await.map_err(|_| Error::internal())
    }

    pub(super) async fn keep_sharing_phone_counts(self) {
        loop {
            sleep(Duration::from_millis(limits::PHONE_COUNT_MS)).await;
            // The store has logged any fault, and the next turn tries again.
            self.share_phone_counts().await.ok();
        }
    }

    async fn share_phone_counts(&self) -> Result<()> {
        let served: Vec<SessionId> = locked(&self.0.rooms).keys().copied().collect();
        if served.is_empty() {
            return Ok(());
        }
        let mut counts = HashMap::new();
        for session in phone_counts::wanted(&self.0.db, &served).await? {
            counts.insert(session, self.phones_here(session).await?);
        }
        if counts.is_empty() { Ok(()) } else { phone_counts::share(&self.0.db, self.0.id, &counts).await }
    }
}

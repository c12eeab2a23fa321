//! Wakes other nodes after a commit, and is woken by them.

use std::{collections::HashMap, time::Duration};

use tokio::{
    sync::mpsc,
    time::{sleep, timeout},
};

use super::Live;
use crate::{
    domain::{ids::SessionId, limits},
    store::{Db, hints},
};

pub struct Peers(mpsc::UnboundedSender<(SessionId, i64)>);

impl Peers {
    pub fn start(db: Db) -> Self {
        let (sender, mut commits) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let mut waiting = Vec::new();
            while commits.recv_many(&mut waiting, usize::MAX).await > 0 {
                let latest: HashMap<SessionId, i64> = waiting.drain(..).collect();
                db.promptly(hints::send(&db, latest.into_iter())).await.ok();
                sleep(Duration::from_millis(limits::HINT_COALESCE_MS)).await;
            }
        });
        Self(sender)
    }

    pub fn hint(&self, session: SessionId, version: i64) {
        self.0.send((session, version)).ok();
    }
}

impl Live {
    /// Whatever is missed while it reconnects, the sweep finds.
    pub(super) async fn keep_listening(self) {
        loop {
            let renewal = self.0.db.renewal();
            hints::listen(&self.0.db, |session, version| self.refresh_unless(session, |sent| sent >= version))
                .await
                .ok();
            timeout(Duration::from_millis(limits::SWEEP_MS), renewal).await.ok();
        }
    }
}

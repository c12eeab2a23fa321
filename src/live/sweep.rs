//! Finds overdue steps and other nodes' changes in the database, so that a crash or a lost hint heals itself.

use std::time::Duration;

use tokio::time::{Instant, timeout};

use super::{
    Live, locked,
    request::{Request, Responder},
};
use crate::{
    domain::{
        error::Result,
        ids::{Millis, SessionId},
        limits,
        night::{Command, Transition},
    },
    store::sessions,
};

/// The database's clock, as of the last sweep.
pub(super) struct NodeClock {
    read: Millis,
    read_at: Instant,
    /// Since when this node has swept without a gap. Before that, it cannot say who was there.
    watching_since: Millis,
    /// Of the connections that it was read through.
    generation: u64,
}

impl Default for NodeClock {
    fn default() -> Self {
        Self { read: 0, read_at: Instant::now(), watching_since: 0, generation: 0 }
    }
}

impl Live {
    /// The database's time, near enough for a display. Rules use the time read under the lock.
    pub fn now(&self) -> Millis {
        let clock = locked(&self.0.clock);
        clock.read + clock.read_at.elapsed().as_millis() as Millis
    }

    /// As of `now`, by the database's clock. A gap that the sweep has not yet noticed is a doubt too.
    pub(super) fn watching_since(&self, now: Millis) -> Millis {
        let clock = locked(&self.0.clock);
        if now - clock.read > limits::SWEEP_MS as Millis + limits::OUTAGE_MS { now } else { clock.watching_since }
    }

    pub(super) async fn keep_sweeping(self) {
        let mut renewal = self.0.db.renewal();
        loop {
            // Another server may have another clock and other versions, so a renewal does not wait its turn.
            timeout(Duration::from_millis(limits::SWEEP_MS), renewal).await.ok();
            renewal = self.0.db.renewal();
            // The store has logged any fault, and the next sweep tries again.
            self.sweep().await.ok();
        }
    }

    pub(super) async fn sweep(&self) -> Result<()> {
        let served: Vec<SessionId> = locked(&self.0.rooms).keys().copied().collect();
        let generation = self.0.db.generation();
        let survey = self.0.db.promptly(sessions::survey(&self.0.db, &served)).await?;
        let watching_since = self.watching_since(survey.now);
        let clock = NodeClock { read: survey.now, read_at: Instant::now(), watching_since, generation };
        let same_server = std::mem::replace(&mut *locked(&self.0.clock), clock).generation == generation;
        for session in served {
            self.refresh_unless(session, |sent| same_server && survey.versions.get(&session) == Some(&sent));
        }
        // Like a timer, it is not rate limited: it must get through when a loop has spent the limit.
        for (session, step) in survey.overdue {
            let due = Command::Transition(Box::new(Transition::Due { step }));
            self.send(session, Request::command(due, Responder::Nobody));
        }
        Ok(())
    }
}

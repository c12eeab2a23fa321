//! Keeps the shared pulse, and tells each session of an outage that fell in one of its questions.

use std::time::Duration;

use futures_util::future::try_join_all;
use tokio::time::sleep;

use super::Live;
use crate::{
    domain::{
        error::Result,
        ids::Millis,
        limits,
        night::{Command, Transition},
    },
    store::pulse,
};

impl Live {
    /// Apart from the sweep, which must go on reading while writes hang.
    pub(super) async fn keep_pulse(self) {
        let mut told_up_to = 0;
        loop {
            // The store has logged any fault, and the next beat tries again.
            told_up_to = self.beat(told_up_to).await.unwrap_or(told_up_to);
            sleep(Duration::from_millis(limits::PULSE_MS.unsigned_abs())).await;
        }
    }

    /// Every node tells, since the one that found the gap may die next. A session ignores what it has heard before.
    async fn beat(&self, told_up_to: Millis) -> Result<Millis> {
        let outages = pulse::beat(&self.0.db).await?;
        let Some(latest) = outages.last().filter(|latest| latest.end != told_up_to) else { return Ok(told_up_to) };
        let news = Command::Transition(Box::new(Transition::Outages(outages.clone())));
        let sessions = pulse::interrupted_by(&self.0.db, latest).await?;
        try_join_all(sessions.into_iter().map(|session| self.ask(session, news.clone()))).await?;
        Ok(latest.end)
    }
}

//! A room's dealings with the database: committing a burst, and catching up with other nodes.

use std::{collections::VecDeque, sync::atomic::Ordering, time::Duration};

use tokio::time::Instant;

use super::{Room, next_beat, tell::News};
use crate::{
    domain::{
        error::{Code, Result},
        ids::Millis,
        night::{Command, Night, Now, Reply, Transition},
    },
    live::request::Queued,
    store::{self, Db, night::Purpose},
    telemetry,
};

impl Room {
    /// Whether the room is now up to date.
    pub(super) async fn write(&mut self, commands: Vec<Queued>) -> bool {
        let mut bursts = VecDeque::from([commands]);
        let mut current = false;
        while let Some(burst) = bursts.pop_front() {
            let mut news = News::default();
            let db = self.live.0.db.clone();
            let outcomes = db.promptly(self.transact(&burst, &mut news)).await;
            let took = burst.first().map_or(Duration::ZERO, |first| first.arrived.elapsed());
            telemetry::burst(self.id, took, burst.iter().map(|queued| &queued.command), &outcomes);
            current = outcomes.is_ok();
            self.note_if_lost();
            match outcomes {
                Ok(outcomes) => self.tell(burst, outcomes, news).await,
                // One bad request never fails its neighbours: halve the burst until it is alone.
                Err(error) if error.code == Code::Internal && burst.len() > 1 => {
                    let mut first = burst;
                    bursts.push_front(first.split_off(first.len() / 2));
                    bursts.push_front(first);
                }
                Err(error) => burst.into_iter().for_each(|queued| queued.responder.respond(Err(error.clone()))),
            }
        }
        current
    }

    async fn transact(&mut self, burst: &[Queued], news: &mut News) -> Result<Vec<Result<Reply>>> {
        let purpose = match burst {
            [only] if only.is_end() => Purpose::End,
            _ if burst.iter().any(Queued::is_join) => Purpose::Join,
            _ => Purpose::Other,
        };
        self.distrust_older_copy();
        if self.night.is_none() {
            // Outside the lock: a node that froze during so long a read would not be idle, and so would keep the lock.
            self.refresh().await?;
        }
        let mut connection = self.db().lease().await?;
        let mut session = store::night::lock(&mut connection, self.id, purpose).await?;
        let (now, locked_at) = (session.now, Instant::now());
        let mut night = session.catch_up(self.night.take()).await?;
        news.add(&night.take_changes());

        let decide = |queued: &Queued| {
            let waited = locked_at.saturating_duration_since(queued.arrived).as_millis() as Millis;
            night.apply(queued.command.clone(), Now { at: now, arrived: now - waited })
        };
        let outcomes: Vec<_> = burst.iter().map(decide).collect();
        // "Too late" must be final: an earlier try of the same answer may still be waiting on another node.
        if outcomes.iter().any(|outcome| outcome.as_ref().is_err_and(|refusal| refusal.code == Code::QuestionClosed)) {
            let due = Transition::Due { step: night.progress().step };
            night.apply(Command::Transition(Box::new(due)), Now { at: now, arrived: now }).ok();
        }
        night.close_if_all_answered(now, self.live.watching_since(now));

        let changes = night.take_changes();
        session.commit(&mut night, &changes).await?;
        connection.finish();
        news.add(&changes);
        if let Some(peers) = self.live.0.peers.as_ref().filter(|_| !changes.is_empty()) {
            peers.hint(self.id, night.version);
        }
        self.adopt(night, now, locked_at);
        Ok(outcomes)
    }

    pub(super) async fn refresh(&mut self) -> Result<()> {
        self.distrust_older_copy();
        let mut news = if self.night.is_none() { News::for_everyone() } else { News::default() };
        let db = self.db().clone();
        let read = db.promptly(store::night::read(&db, self.id, self.night.take())).await;
        let (mut night, now) = read.inspect_err(|error| {
            self.note_if_lost();
            if !error.code.is_fault() {
                self.audience.dismiss(error.code);
            }
        })?;
        news.add(&night.take_changes());
        self.adopt(night, now, Instant::now());
        self.show(&news);
        Ok(())
    }

    /// After a failover the same version may stand for other rows, if the new server had fallen behind.
    fn distrust_older_copy(&mut self) {
        let generation = self.live.0.db.generation();
        if std::mem::replace(&mut self.generation, generation) != generation {
            self.night = None;
        }
    }

    /// With no night in hand, the room matches no stored version, so the next sweep reloads it.
    fn note_if_lost(&self) {
        if self.night.is_none() {
            self.sent_version.store(0, Ordering::Relaxed);
        }
    }

    /// Takes `night` as the committed state, and arms the timer by the database's clock, which read `now` at `then`.
    fn adopt(&mut self, night: Night, now: Millis, then: Instant) {
        let (due, step) = (night.progress().due_at(), night.progress().step);
        let wait = |due: Millis| Duration::from_millis((due - now + 1).max(1).unsigned_abs());
        self.timer = due.map(|due| (then + wait(due), step));
        self.beat = self.beat.or_else(|| next_beat(&night));
        self.sent_version.store(night.version, Ordering::Relaxed);
        self.night = Some(night);
    }

    /// Anyone can name a session that does not exist, so only one that is loaded gets the rooms' own connections.
    fn db(&self) -> &Db {
        if self.night.is_some() { &self.live.0.db } else { &self.live.0.common_db }
    }
}

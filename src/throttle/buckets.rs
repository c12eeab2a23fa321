//! Leaky buckets. A node decides from memory, and trades figures with the other nodes once a second. What several
//! allowed in between is a debt, so over time a spender gets the same rate from any number of nodes.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};

use super::locked;
use crate::{
    domain::{
        error::Result,
        ids::{ParticipantId, SessionId},
        limits,
    },
    store::{Db, rates},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Spender {
    Transitions(SessionId),
    Moves(ParticipantId),
    Guesses(IpAddr),
}

impl Spender {
    /// How long one spend takes to leak out, and the highest level at which there is room for another.
    fn rate(self) -> (Duration, Duration) {
        let (burst, per_second) = match self {
            Self::Transitions(_) => (limits::TRANSITION_BURST, limits::TRANSITIONS_PER_SECOND),
            Self::Moves(_) => (limits::MOVE_BURST, limits::MOVES_PER_SECOND),
            Self::Guesses(_) => (limits::CODE_GUESS_BURST, limits::CODE_GUESSES_PER_SECOND),
        };
        let cost = Duration::from_secs(1) / per_second;
        (cost, cost * (burst - 1))
    }

    fn key(self) -> String {
        serde_json::to_string(&self).unwrap_or_default()
    }
}

pub struct Buckets {
    /// `None` when the database is this node's alone.
    shared: Option<Db>,
    levels: Mutex<HashMap<Spender, Level>>,
}

struct Level {
    empty_at: Instant,
    /// Spends since the last trade.
    recent: u32,
}

impl Level {
    fn empty(now: Instant) -> Self {
        Self { empty_at: now, recent: 0 }
    }

    fn wait(&self, spender: Spender, now: Instant) -> Duration {
        self.empty_at.saturating_duration_since(now + spender.rate().1)
    }
}

impl Buckets {
    pub(super) fn start(shared: Option<Db>) -> Arc<Self> {
        let buckets = Arc::new(Self { shared, levels: Mutex::default() });
        tokio::spawn(buckets.clone().keep_trading());
        buckets
    }

    pub fn has_room(&self, spender: Spender) -> bool {
        locked(&self.levels).get(&spender).is_none_or(|level| level.wait(spender, Instant::now()).is_zero())
    }

    /// Spends one, or says how long it is until there is room.
    pub fn spend(&self, spender: Spender) -> Result<(), Duration> {
        let (now, mut levels) = (Instant::now(), locked(&self.levels));
        let level = levels.entry(spender).or_insert(Level::empty(now));
        let wait = level.wait(spender, now);
        if !wait.is_zero() {
            return Err(wait);
        }
        *level = Level { empty_at: level.empty_at.max(now) + spender.rate().0, recent: level.recent + 1 };
        Ok(())
    }

    /// Whether there was room on all nodes together. If there are others, that takes a round trip.
    pub async fn spend_exactly(&self, spender: Spender) -> Result<bool> {
        let Some(db) = &self.shared else { return Ok(self.spend(spender).is_ok()) };
        let (cost, most) = spender.rate();
        rates::spend(db, &spender.key(), cost.as_secs_f64(), most.as_secs_f64()).await
    }

    async fn keep_trading(self: Arc<Self>) {
        loop {
            sleep(Duration::from_millis(limits::RATE_TRADE_MS)).await;
            let (spenders, costs) = self.take_recent();
            if let Some(db) = &self.shared {
                // The store has logged any fault. Meanwhile each node limits by itself.
                self.trade(db, &spenders, &costs).await.ok();
            }
        }
    }

    /// Also forgets the buckets that have emptied.
    fn take_recent(&self) -> (Vec<String>, Vec<f64>) {
        let (now, mut spent) = (Instant::now(), Vec::new());
        locked(&self.levels).retain(|&spender, level| {
            let recent = std::mem::take(&mut level.recent);
            if recent > limits::UNTRADED_SPENDS {
                spent.push((spender.key(), (spender.rate().0 * recent).as_secs_f64()));
            }
            level.empty_at > now
        });
        spent.into_iter().unzip()
    }

    async fn trade(&self, db: &Db, spenders: &[String], costs: &[f64]) -> Result<()> {
        if !spenders.is_empty() {
            rates::add(db, spenders, costs).await?;
        }
        let now = Instant::now();
        for (key, seconds) in rates::levels(db).await? {
            if let (Ok(spender), Ok(held)) = (serde_json::from_str(&key), Duration::try_from_secs_f64(seconds)) {
                let mut levels = locked(&self.levels);
                let level = levels.entry(spender).or_insert(Level::empty(now));
                level.empty_at = level.empty_at.max(now + held);
            }
        }
        Ok(())
    }
}

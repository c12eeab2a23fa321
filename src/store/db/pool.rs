//! A pool that lends out the connection that was used last.
//!
//! Left to itself the driver takes its connections in turn, and pings each before it can be had again. A burst would
//! then open new ones, and run every transaction on a PostgreSQL process that has gone cold.

use std::{
    ops::{Deref, DerefMut},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use sqlx::{Connection, PgConnection, PgPool, Postgres, SqlStr, Transaction, pool::PoolConnection};
use tokio::{
    sync::{self, OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

use super::setup::Setup;
use crate::{domain::limits, mutex::locked, telemetry::Connections};

#[derive(Clone, Debug)]
pub(super) struct Pool {
    pub all: PgPool,
    pub setup: Setup,
    warm: Arc<Mutex<Warm>>,
    /// One fewer than the connections, so that a queue forms here and not at the driver, which pings for each in it.
    turns: Arc<Semaphore>,
    /// Those waiting for a lull queue here. Among the turns, they would keep each other busy.
    watch_for_lull: Arc<sync::Mutex<()>>,
}

/// Idle connections that the driver thinks are in use, the latest last.
#[derive(Debug)]
struct Warm {
    connections: Vec<PoolConnection<Postgres>>,
    since: Instant,
}

/// A connection on loan. If it is dropped unfinished, the driver rolls it back and checks it.
pub struct Lease {
    connection: PoolConnection<Postgres>,
    pool: Pool,
    _turn: OwnedSemaphorePermit,
}

impl Pool {
    pub fn new(all: PgPool, setup: Setup) -> Self {
        let turns = Arc::new(Semaphore::new((all.options().get_max_connections() as usize - 1).max(1)));
        let warm = Arc::new(Mutex::new(Warm { connections: Vec::new(), since: Instant::now() }));
        Self { all, setup, warm, turns, watch_for_lull: Arc::default() }
    }

    pub fn is_busy(&self) -> bool {
        self.turns.available_permits() == 0
    }

    pub async fn lull(&self) {
        let _watching = self.watch_for_lull.lock().await;
        while self.is_busy() {
            drop(self.turns.acquire().await);
        }
    }

    pub async fn lease(self) -> sqlx::Result<Lease> {
        let borrow = async {
            let last = locked(&self.warm).latest();
            match last {
                Some(last) => Ok(last),
                // Boxed, so that each burst does not carry the room for connecting.
                None => Box::pin(self.all.acquire()).await,
            }
        };
        let (connection, turn) = self.in_turn(borrow).await?;
        Ok(Lease { connection, pool: self, _turn: turn })
    }

    pub async fn begin_with(self, statement: SqlStr) -> sqlx::Result<Transaction<'static, Postgres>> {
        let begin = async {
            if let Some(transaction) = self.all.try_begin_with(statement.clone()).await? {
                return Ok(transaction);
            }
            locked(&self.warm).connections.clear();
            self.all.begin_with(statement).await
        };
        Ok(self.in_turn(begin).await?.0)
    }

    /// Waits for a turn and then for `connect`, under one limit.
    async fn in_turn<T>(
        &self,
        connect: impl Future<Output = sqlx::Result<T>>,
    ) -> sqlx::Result<(T, OwnedSemaphorePermit)> {
        let both = async {
            let turn = self.turns.clone().acquire_owned().await.map_err(|_| sqlx::Error::PoolClosed)?;
            Ok((connect.await?, turn))
        };
        timeout(self.all.options().get_acquire_timeout(), both).await.map_err(|_| sqlx::Error::PoolTimedOut)?
    }

    pub fn connections(&self) -> Connections {
        let idle = (self.all.num_idle() + locked(&self.warm).connections.len()) as u32;
        Connections { idle, busy: self.all.size().saturating_sub(idle) }
    }

    pub async fn close(&self) {
        // The call marks it as closed, so that nothing more is kept warm.
        let closed = self.all.close();
        locked(&self.warm).connections.clear();
        closed.await;
    }

    /// Closes it without a word to the server or a wait for it, and gives another like it.
    pub fn replacement(&self) -> Self {
        let new = self.all.options().clone().connect_lazy_with((*self.all.connect_options()).clone());
        std::iter::from_fn(|| self.all.try_acquire()).for_each(|idle| drop(idle.detach()));
        drop(self.all.close());
        locked(&self.warm).discard();
        Self::new(new, self.setup)
    }

    /// Whether the driver can give a connection with no queueing.
    fn has_spare(&self) -> bool {
        self.all.num_idle() > 0 || self.all.size() < self.all.options().get_max_connections()
    }
}

impl Warm {
    /// Now and then they all go back to the driver, which checks them and gives the others their turn.
    fn latest(&mut self) -> Option<PoolConnection<Postgres>> {
        if self.since.elapsed() > Duration::from_millis(limits::WARM_MS) {
            self.connections.clear();
            self.since = Instant::now();
        }
        self.connections.pop()
    }

    fn discard(&mut self) {
        self.connections.drain(..).for_each(|idle| drop(idle.detach()));
    }
}

/// Handing them back would need a runtime, which may have gone.
impl Drop for Warm {
    fn drop(&mut self) {
        self.discard();
    }
}

impl Lease {
    /// Begins a transaction that will lock a session.
    pub async fn begin_briefly(&mut self) -> sqlx::Result<Transaction<'_, Postgres>> {
        self.connection.begin_with(self.pool.setup.brief_begin()).await
    }

    /// For a connection that is in no transaction and has had its last reply.
    pub fn finish(self) {
        let Self { connection, pool, _turn } = self;
        let warm = &mut locked(&pool.warm).connections;
        // Whoever is queueing for a connection comes before whoever asks next.
        if pool.has_spare() && !pool.all.is_closed() {
            warm.push(connection);
        }
    }
}

impl Deref for Lease {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.connection
    }
}

impl DerefMut for Lease {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.connection
    }
}

//! A node's connections to PostgreSQL. They can go through a pooler, and are all replaced when the server is.

mod executor;
mod pool;
mod setup;
mod watch;

use std::{
    io,
    sync::{Arc, LazyLock, OnceLock, Weak},
    time::Duration,
};

use futures_util::TryFutureExt;
use sqlx::{
    ConnectOptions, PgPool, Postgres, SqlSafeStr, Transaction,
    pool::PoolConnection,
    postgres::{PgConnectOptions, PgPoolOptions},
};
use tokio::{sync::watch::Sender, time::timeout};

pub use self::pool::Lease;
use self::{pool::Pool, setup::Setup};
use crate::{
    domain::{
        error::{Error, Result},
        limits,
    },
    telemetry::Connections,
};

static BEGIN: LazyLock<String> = LazyLock::new(|| begin_statement(limits::ABANDONED_TRANSACTION_MS));

/// The place in `Pools::all` of the pool for what needs a server connection to itself.
const SESSIONS: usize = 0;

/// Stands for the server after a silence. Whichever answers next differs from it, and that renewal ends the tries to
/// connect that are still hanging.
const NO_SERVER: &str = "";

/// Runs statements, as a pool does. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Db {
    shared: Arc<Shared>,
    /// Its place in `Pools::all`.
    pool: usize,
}

#[derive(Debug)]
struct Shared {
    pooler: Option<PgConnectOptions>,
    pools: Sender<Pools>,
}

#[derive(Debug)]
struct Pools {
    all: Vec<Pool>,
    /// Names the server that they lead to, once a connection has been made.
    server: OnceLock<String>,
    generation: u64,
}

impl Db {
    /// Connects to nothing until it is used. `pooler` is a PgBouncer in front of the same database.
    pub fn new(direct: PgConnectOptions, pooler: Option<PgConnectOptions>, connections: u32) -> Self {
        // A prepared statement would stay behind on a server connection that goes to another client.
        let pooler = pooler.map(|pooler| plain(pooler).statement_cache_capacity(0));
        let shared = Arc::new_cyclic(|shared| {
            let all = vec![new_pool(shared.clone(), plain(direct), 0, connections, Setup::Plain)];
            Shared { pooler, pools: Sender::new(Pools { all, server: OnceLock::new(), generation: 0 }) }
        });
        Self { shared, pool: SESSIONS }.beside(0, connections, Setup::Plain)
    }

    /// A pool for sessions in play, which a queue at this one does not hold up.
    pub fn for_rooms(&self) -> Self {
        // Behind a pooler, nothing stays planned and a setting would reach other clients.
        let setup = if self.has_pooler() { Setup::Plain } else { Setup::ForRooms };
        self.beside(limits::ROOM_CONNECTIONS_READY, limits::ROOM_CONNECTIONS, setup)
    }

    /// Another pool on the same database. They are renewed together.
    fn beside(&self, kept_open: u32, connections: u32, setup: Setup) -> Self {
        let route = self.shared.pooler.clone().unwrap_or_else(|| (*self.connect_options()).clone());
        let mut beside = self.clone();
        self.shared.pools.send_if_modified(|pools| {
            beside.pool = pools.all.len();
            pools.all.push(new_pool(Arc::downgrade(&self.shared), route, kept_open, connections, setup));
            false
        });
        beside
    }

    /// The same database, with statements sent through a pooler.
    pub async fn through(self, pooler: PgConnectOptions) -> sqlx::Result<Self> {
        self.close().await;
        let db = Self::new((*self.connect_options()).clone(), Some(pooler), self.max_connections());
        // A pool would retry a refused connection, and then report only that it timed out.
        db.clone().greet(None).await?;
        Ok(db)
    }

    pub async fn begin(&self) -> sqlx::Result<Transaction<'static, Postgres>> {
        self.begin_with(BEGIN.as_str()).await
    }

    pub async fn begin_with(&self, statement: impl SqlSafeStr) -> sqlx::Result<Transaction<'static, Postgres>> {
        let statement = statement.into_sql_str();
        self.unless_renewed(async { self.statements().begin_with(statement).await }).await
    }

    /// Begins a transaction that will take a lock which others wait for.
    pub(super) async fn begin_briefly(&self) -> sqlx::Result<Transaction<'static, Postgres>> {
        self.begin_with(self.statements().setup.brief_begin()).await
    }

    /// A connection for statements, or a transaction, that a room may be waiting on.
    pub async fn lease(&self) -> sqlx::Result<Lease> {
        self.statements().lease().await
    }

    /// Whether a statement would have to queue for a connection.
    pub fn is_busy(&self) -> bool {
        self.statements().is_busy()
    }

    /// Completes once it is not busy.
    pub async fn lull(&self) {
        self.statements().lull().await;
    }

    /// A server connection to itself, which never goes through the pooler.
    pub async fn acquire(&self) -> sqlx::Result<PoolConnection<Postgres>> {
        self.unless_renewed(async { self.sessions().acquire().await }).await
    }

    /// The options of a direct connection.
    pub fn connect_options(&self) -> Arc<PgConnectOptions> {
        self.sessions().connect_options()
    }

    pub fn has_pooler(&self) -> bool {
        self.shared.pooler.is_some()
    }

    pub fn max_connections(&self) -> u32 {
        self.statements().all.options().get_max_connections()
    }

    pub fn connections(&self) -> Connections {
        self.statements().connections()
    }

    pub async fn close(&self) {
        self.statements().close().await;
        self.sessions().close().await;
    }

    /// Goes up at each renewal. What was read under an earlier one may have come from another server.
    pub fn generation(&self) -> u64 {
        self.shared.pools.borrow().generation
    }

    /// Completes at the first renewal after this call.
    pub fn renewal(&self) -> impl Future<Output = ()> + use<> {
        let mut pools = self.shared.pools.subscribe();
        async move { _ = pools.changed().await }
    }

    /// Runs work that a room is waiting on. It fails, rather than hang, if its connection leads nowhere.
    pub fn promptly<T>(&self, work: impl Future<Output = Result<T>>) -> impl Future<Output = Result<T>> {
        timeout(Duration::from_millis(limits::LIVE_WORK_MS), self.unless_renewed(work)).unwrap_or_else(|_| {
            self.renew(NO_SERVER, "a statement had no reply");
            Err(Error::unavailable())
        })
    }

    pub(super) fn unless_renewed<T, E: From<sqlx::Error>>(
        &self,
        work: impl Future<Output = Result<T, E>>,
    ) -> impl Future<Output = Result<T, E>> {
        // Boxed, or each wrapping would double the size of the future, until it overflowed the stack.
        let (renewal, work) = (self.renewal(), Box::pin(work));
        async {
            tokio::select! {
                biased;
                () = renewal => Err(sqlx::Error::Io(io::Error::other("the connection was given up")).into()),
                outcome = work => outcome,
            }
        }
    }

    pub(super) fn sessions(&self) -> PgPool {
        self.shared.pools.borrow().all[SESSIONS].all.clone()
    }

    fn statements(&self) -> Pool {
        self.shared.pools.borrow().all[self.pool].clone()
    }

    /// Gives up every connection, and the work that waits on them. A hung one would hold its place for many minutes.
    fn renew(&self, server: &str, reason: &str) {
        tracing::warn!("reconnecting to the database: {reason}");
        self.shared.pools.send_modify(|pools| {
            (pools.server, pools.generation) = (server.to_owned().into(), pools.generation + 1);
            pools.all = pools.all.iter().map(Pool::replacement).collect();
        });
    }
}

fn new_pool(shared: Weak<Shared>, route: PgConnectOptions, kept_open: u32, connections: u32, setup: Setup) -> Pool {
    let options = PgPoolOptions::new()
        .min_connections(kept_open)
        .max_connections(connections)
        .acquire_timeout(Duration::from_millis(limits::DATABASE_ACQUIRE_MS))
        // A new one has to learn the tables and statements again, which a room would wait for.
        .max_lifetime(None)
        // A ping would add a round trip to every burst.
        .test_before_acquire(false)
        .after_connect(move |connection, _| {
            let db = shared.upgrade().map(|shared| Db { shared, pool: SESSIONS });
            Box::pin(async move {
                db.ok_or(sqlx::Error::PoolClosed)?.recognize(connection).await?;
                setup.apply(connection).await
            })
        });
    Pool::new(options.connect_lazy_with(route), setup)
}

/// PgBouncer refuses `extra_float_digits`, which binary values do not need.
fn plain(options: PgConnectOptions) -> PgConnectOptions {
    options.disable_statement_logging().extra_float_digits(None)
}

/// The timeout is local to the transaction, so that it holds behind a pooler.
fn begin_statement(idle_ms: u64) -> String {
    format!("BEGIN; SET LOCAL idle_in_transaction_session_timeout = {idle_ms}")
}

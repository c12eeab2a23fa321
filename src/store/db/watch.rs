//! Knows which server is answering, and notices when another takes its place or it falls silent.

use std::time::Duration;

use sqlx::{ConnectOptions, Error, Executor, PgConnection, Result, Row};
use tokio::{
    task::JoinSet,
    time::{Instant, sleep, sleep_until},
};

use super::{Db, NO_SERVER};
use crate::domain::limits::{DATABASE_SILENCE_MS, DATABASE_WATCH_MS};

const PERIOD: Duration = Duration::from_millis(DATABASE_WATCH_MS);

impl Db {
    /// A failover can leave connections open and unanswered, so that no error ever comes to end them.
    pub async fn keep_watch(self) {
        let mut held = None;
        loop {
            let next_look = Instant::now() + PERIOD;
            held = tokio::select! {
                greeted = self.unless_renewed(self.clone().greet(held)) => greeted.ok(),
                () = self.doubt() => None,
            };
            sleep_until(next_look).await;
        }
    }

    /// While the held connection is silent, asks new ones whether another server has taken over.
    /// It counts its tries rather than the time, so that a node that was itself frozen blames nobody.
    async fn doubt(&self) {
        let mut tries = JoinSet::new();
        for _ in 0..DATABASE_SILENCE_MS / DATABASE_WATCH_MS {
            sleep(PERIOD).await;
            let db = self.clone();
            tries.spawn(async move { db.greet(None).await.is_ok() });
        }
        self.renew(NO_SERVER, "it has stopped answering");
    }

    /// Outside the pool, where a busy node would keep it waiting.
    pub(super) async fn greet(self, held: Option<PgConnection>) -> Result<PgConnection> {
        let mut connection = match held {
            Some(held) => held,
            None => self.statements().all.connect_options().connect().await?,
        };
        self.recognize(&mut connection).await?;
        Ok(connection)
    }

    /// Refuses a standby, whose rows may be older than what a phone has been told.
    pub(super) async fn recognize(&self, connection: &mut PgConnection) -> Result<()> {
        let sql = "SELECT extract(epoch FROM pg_postmaster_start_time())::text WHERE NOT pg_is_in_recovery()";
        let row = connection.fetch_optional(sql).await?.ok_or_else(|| unfit("it is a standby, not the primary"))?;
        let server: String = row.try_get(0)?;
        let known = self.shared.pools.borrow().server.get_or_init(|| server.clone()) == &server;
        if !known {
            self.renew(&server, "it is back, or another server has taken over");
        }
        Ok(())
    }

    /// A pooler gives itself away by serving two connections from one process, or one from two.
    pub async fn require_direct(&self) -> Result<()> {
        let mut pair = [self.clone().greet(None).await?, self.clone().greet(None).await?];
        let mut processes: Vec<i32> = Vec::new();
        for turn in [0, 1, 0, 1] {
            processes.push(pair[turn].fetch_one("SELECT pg_backend_pid()").await?.try_get(0)?);
        }
        if processes[0] == processes[1] || processes[..2] != processes[2..] {
            return Err(unfit("this is a pooler. Give PostgreSQL's own address, and the pooler's as --pooler-url"));
        }
        Ok(())
    }
}

fn unfit(reason: &str) -> Error {
    Error::InvalidArgument(reason.into())
}

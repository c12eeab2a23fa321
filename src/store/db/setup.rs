//! The settings under which a room's statements run, and whether a connection has them from the start.

use std::sync::LazyLock;

use sqlx::{Executor, PgConnection};

use crate::domain::limits::{IDLE_TRANSACTION_MS, LOCK_TIMEOUT_MS};

/// A room's statements all look rows up by key, and planning one takes longer than running it. So each is planned once,
/// with its index even if the table is still small. A table that has none would then seem worth compiling for.
const PLAN_ONCE: &str = "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off";

static FOR_ROOMS: LazyLock<String> = LazyLock::new(|| format!("{PLAN_ONCE}; {}", short_timeouts("SESSION")));
static BEGIN_WITH_TIMEOUTS: LazyLock<String> = LazyLock::new(|| format!("BEGIN; {}", short_timeouts("LOCAL")));

#[derive(Clone, Copy, Debug)]
pub enum Setup {
    Plain,
    /// Setting the timeouts in each transaction would add an eighth to PostgreSQL's work on a lone answer.
    ForRooms,
}

impl Setup {
    pub async fn apply(self, connection: &mut PgConnection) -> sqlx::Result<()> {
        match self {
            Self::Plain => Ok(()),
            Self::ForRooms => connection.execute(FOR_ROOMS.as_str()).await.map(drop),
        }
    }

    /// What begins a transaction that neither waits long for a lock nor keeps one if its node freezes.
    pub fn brief_begin(self) -> &'static str {
        match self {
            Self::Plain => &BEGIN_WITH_TIMEOUTS,
            Self::ForRooms => "BEGIN",
        }
    }
}

fn short_timeouts(scope: &str) -> String {
    format!(
        "SET {scope} lock_timeout = {LOCK_TIMEOUT_MS}; \
         SET {scope} idle_in_transaction_session_timeout = {IDLE_TRANSACTION_MS}"
    )
}

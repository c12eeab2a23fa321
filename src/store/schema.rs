//! Which migrations a database has had, and bringing it up to this release.

use std::{collections::BTreeMap, time::Duration};

use serde::{Deserialize, Serialize};
use sqlx::{
    Connection, PgConnection,
    migrate::{Migrate, MigrateError, Migrator},
};

use crate::domain::limits::{MIGRATION_LOCK_MS, MIGRATION_RETRY_MS};

pub static MIGRATOR: Migrator = sqlx::migrate!();

pub const NOT_THIS_RELEASES: &str =
    "A newer release, or another program, has made its tables. Run that release, or restore a backup.";

/// Nodes take turns. While a migration waits for a table, as behind a backup, every other statement on that table
/// queues behind it. So it waits only briefly, and tries again.
pub(super) async fn migrate(mut db: PgConnection) -> sqlx::Result<()> {
    const LOCK_TIMED_OUT: &str = "55P03";
    db.lock().await?;
    let limit = sqlx::query("SELECT set_config('lock_timeout', $1, false)").bind(MIGRATION_LOCK_MS.to_string());
    limit.execute(&mut db).await?;
    loop {
        match MIGRATOR.run_direct(None, &mut db, false).await {
            Ok(()) => return db.close().await,
            Err(
                MigrateError::Execute(sqlx::Error::Database(error))
                | MigrateError::ExecuteMigration(sqlx::Error::Database(error), _),
            ) if error.code().as_deref() == Some(LOCK_TIMED_OUT) => {
                tracing::info!("waiting for a table that is in use, to update it for this release");
                tokio::time::sleep(Duration::from_millis(MIGRATION_RETRY_MS)).await;
            }
            Err(MigrateError::VersionMissing(_) | MigrateError::VersionMismatch(_)) => {
                return Err(sqlx::Error::InvalidArgument(NOT_THIS_RELEASES.into()));
            }
            Err(other) => return Err(other.into()),
        }
    }
}

/// The migrations that made a schema, each with its checksum.
#[derive(Default, Serialize, Deserialize)]
pub struct History(BTreeMap<i64, String>);

impl History {
    pub async fn of(db: &mut PgConnection) -> sqlx::Result<Self> {
        if !sqlx::query_scalar("SELECT to_regclass('_sqlx_migrations') IS NOT NULL").fetch_one(&mut *db).await? {
            return Ok(Self::default());
        }
        let sql = "SELECT version, encode(checksum, 'hex') FROM _sqlx_migrations";
        Ok(Self(sqlx::query_as::<_, (i64, String)>(sql).fetch_all(db).await?.into_iter().collect()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it began as Pub Trivia's, and not as that of another program which migrates in the same way.
    pub fn is_ours(&self) -> bool {
        self.0.first_key_value().is_some_and(|(&version, checksum)| is_known(version, checksum))
    }

    /// Whether it has a migration that this release lacks.
    pub fn is_newer(&self) -> bool {
        !self.0.iter().all(|(&version, checksum)| is_known(version, checksum))
    }

    /// The first migration of this release that it lacks.
    pub fn first_pending(&self) -> Option<i64> {
        MIGRATOR.iter().map(|migration| migration.version).find(|version| !self.0.contains_key(version))
    }

    /// Makes the same schema.
    pub fn migrator(&self) -> Migrator {
        let applied = MIGRATOR.iter().filter(|migration| self.0.contains_key(&migration.version));
        Migrator::with_migrations(applied.cloned().collect())
    }

    pub fn of_this_release() -> Self {
        Self(MIGRATOR.iter().map(|migration| (migration.version, hex::encode(&migration.checksum))).collect())
    }
}

fn is_known(version: i64, checksum: &str) -> bool {
    MIGRATOR.iter().any(|migration| migration.version == version && hex::encode(&migration.checksum) == checksum)
}

//! The transaction that changes a session: lock, catch up, let the rules decide, write, commit.

mod erase;
mod load;
mod save;
mod warm_up;

use sqlx::{PgConnection, PgExecutor, Postgres, Transaction};

use super::{Db, db::Lease, lock::Lock};
use crate::domain::{
    error::{Code, Error, Result},
    ids::{Millis, SessionId},
    night::{Changes, Night},
};

pub(super) use erase::erase;
pub(super) use save::save;
pub use warm_up::warm_up;

/// What a burst holds, which decides how it locks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Join,
    End,
    Other,
}

/// A session whose row this node has locked. Dropping it rolls back.
pub struct Locked<'c> {
    transaction: Transaction<'c, Postgres>,
    id: SessionId,
    /// The version that a commit stores.
    version: i64,
    /// The database's clock, once the lock was held.
    pub now: Millis,
}

pub async fn lock(connection: &mut Lease, id: SessionId, purpose: Purpose) -> Result<Locked<'_>> {
    let mut transaction = connection.begin_briefly().await?;
    match take_locks(&mut transaction, id, purpose).await? {
        Some((version, now)) => Ok(Locked { transaction, id, version, now }),
        None => {
            version_of(&mut *transaction, id).await?;
            Err(Code::InvalidTransition.because("This quiz has finished."))
        }
    }
}

/// Gives the new version and the clock, unless there was no row to lock.
async fn take_locks(transaction: &mut PgConnection, id: SessionId, purpose: Purpose) -> Result<Option<(i64, Millis)>> {
    if purpose == Purpose::Join {
        Lock::Join(id).take(transaction).await?;
    }
    // Bumping the version is what locks the row.
    let bump = match purpose {
        Purpose::End => {
            "UPDATE sessions SET version = version + 1, status = 'completed' WHERE id = $1 AND status <> 'completed'
             RETURNING version, millis(clock_timestamp())"
        }
        _ => "UPDATE sessions SET version = version + 1 WHERE id = $1 RETURNING version, millis(clock_timestamp())",
    };
    Ok(sqlx::query_as(bump).bind(id).fetch_optional(transaction).await?)
}

impl Locked<'_> {
    /// Reads whatever `known` lacks: everything if it is `None`, and nothing if no other node has written since.
    pub async fn catch_up(&mut self, known: Option<Night>) -> Result<Night> {
        load::catch_up(&mut self.transaction, self.id, known, self.version - 1).await
    }

    /// Makes `changes` durable. After an error the night is ahead of the database, and must be dropped.
    pub async fn commit(mut self, night: &mut Night, changes: &Changes) -> Result<()> {
        if changes.is_empty() {
            return Ok(self.transaction.rollback().await?);
        }
        night.version = self.version;
        save::save(&mut self.transaction, night, changes).await?;
        Ok(self.transaction.commit().await?)
    }
}

/// The latest committed state and the database's clock, without waiting for any lock.
pub async fn read(db: &Db, id: SessionId, known: Option<Night>) -> Result<(Night, Millis)> {
    let (version, now) = version_of(db, id).await?;
    let known = match known {
        Some(night) if night.version == version => return Ok((night, now)),
        stale => stale,
    };
    let mut snapshot = db.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?;
    let (version, _) = version_of(&mut *snapshot, id).await?;
    let night = load::catch_up(&mut snapshot, id, known, version).await?;
    let (_, now) = version_of(&mut *snapshot, id).await?;
    snapshot.commit().await?;
    Ok((night, now))
}

async fn version_of(db: impl PgExecutor<'_>, id: SessionId) -> Result<(i64, Millis)> {
    let read = sqlx::query_as("SELECT version, millis(clock_timestamp()) FROM sessions WHERE id = $1").bind(id);
    read.fetch_optional(db).await?.ok_or_else(Error::session_not_found)
}

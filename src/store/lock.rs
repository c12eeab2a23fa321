//! Every advisory lock. Each kind has its own prefix, so that two kinds never share a key.

use std::fmt;

use jiff::civil::Date;
use sqlx::PgConnection;

use crate::domain::{
    error::Result,
    ids::{HostId, ParticipantId, SessionId, VenueId},
};

#[derive(Clone, Copy)]
pub enum Lock {
    Join(SessionId),
    CheckIn(ParticipantId, Date),
    ScheduledNight(VenueId, Date),
    Rehearsal(HostId),
}

impl Lock {
    /// Waits for the lock, and holds it until the transaction ends.
    ///
    /// Take it before any row lock, and before the reads that it guards: a statement's snapshot
    /// predates any lock that the statement waits for.
    pub async fn take(self, transaction: &mut PgConnection) -> Result<()> {
        sqlx::query("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))")
            .bind(self.to_string())
            .execute(transaction)
            .await?;
        Ok(())
    }
}

impl fmt::Display for Lock {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Join(session) => write!(out, "join:{session}"),
            Self::ScheduledNight(venue, day) => write!(out, "scheduled-night:{venue}:{day}"),
            Self::Rehearsal(host) => write!(out, "rehearsal:{host}"),
            Self::CheckIn(participant, day) => write!(out, "check-in:{participant}:{day}"),
        }
    }
}

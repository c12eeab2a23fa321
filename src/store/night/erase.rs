//! Rewrites a finished session without some of its participants.

use std::collections::BTreeSet;

use sqlx::PgConnection;

use super::{load, save};
use crate::domain::{
    error::Result,
    ids::{ParticipantId, Seat, SessionId},
};

/// Erases those who have one of `name_keys`. They are found under the session's lock, since a host may be renaming one.
pub async fn erase(db: &mut PgConnection, id: SessionId, name_keys: &[String]) -> Result<()> {
    let sql = "UPDATE sessions SET version = version + 1, erased_version = version + 1 WHERE id = $1 RETURNING version";
    let version = sqlx::query_scalar(sql).bind(id).fetch_one(&mut *db).await?;
    let mut night = load::catch_up(db, id, None, version).await?;
    night.take_changes();
    let everyone = night.roster().all().iter().enumerate();
    let (seats, ids): (BTreeSet<Seat>, Vec<_>) = everyone
        .filter(|(_, team)| name_keys.iter().any(|key| key == team.name.key()))
        .map(|(seat, team)| (seat, team.id.0))
        .unzip();
    night.erase(&seats, ParticipantId::random);

    // Saving puts back the empty seats and what is left of the log.
    let sql = "WITH answers AS (DELETE FROM answers WHERE session_id = $1 AND seat = ANY ($2)),
                    check_ins AS (DELETE FROM check_ins WHERE participant_id = ANY ($3)),
                    log AS (DELETE FROM corrections WHERE session_id = $1)
               DELETE FROM table_participants WHERE session_id = $1 AND seat = ANY ($2)";
    let seats: Vec<i32> = seats.into_iter().map(|seat| seat as i32).collect();
    sqlx::query(sql).bind(id).bind(seats).bind(ids).execute(&mut *db).await?;
    let changes = night.take_changes();
    save(db, &night, &changes).await
}

//! How many phones each team has on each node, so that a tablet on one node can count those on the others.

use std::collections::HashMap;

use sqlx::types::Json;
use uuid::Uuid;

use super::Db;
use crate::domain::{
    error::Result,
    ids::{Seat, SessionId},
    limits,
};

pub type PhoneCounts = HashMap<Seat, usize>;

/// Those of `sessions` whose venue has a tablet.
pub async fn wanted(db: &Db, sessions: &[SessionId]) -> Result<Vec<SessionId>> {
    let sql =
        "SELECT id FROM sessions s WHERE id = ANY ($1) AND EXISTS (SELECT FROM tablets WHERE venue_id = s.venue_id)";
    let ids: Vec<Uuid> = sessions.iter().map(|session| session.0).collect();
    Ok(sqlx::query_scalar(sql).bind(ids).fetch_all(db).await?)
}

/// Also clears away what nodes that have gone left behind.
pub async fn share(db: &Db, node: Uuid, counts: &HashMap<SessionId, PhoneCounts>) -> Result<()> {
    let sql = "WITH gone AS (DELETE FROM phone_counts WHERE (session_id, node) IN (
                                 SELECT session_id, node FROM phone_counts
                                 WHERE good_until < now() AND node <> $1 FOR UPDATE SKIP LOCKED))
               INSERT INTO phone_counts (session_id, node, by_seat, good_until)
               SELECT s.id, $1, value, now() + $3 * interval '1 millisecond'
               FROM jsonb_each($2) JOIN sessions s ON s.id = key::uuid
               ON CONFLICT (session_id, node) DO UPDATE SET by_seat = excluded.by_seat, good_until = excluded.good_until";
    sqlx::query(sql).bind(node).bind(Json(counts)).bind(limits::PHONE_COUNT_LIFE_MS).execute(db).await?;
    Ok(())
}

/// A count from each of the other nodes.
pub async fn elsewhere(db: &Db, node: Uuid, session: SessionId) -> Result<Vec<PhoneCounts>> {
    let sql = "SELECT by_seat FROM phone_counts WHERE session_id = $1 AND node <> $2 AND good_until > now()";
    let counts: Vec<Json<PhoneCounts>> = sqlx::query_scalar(sql).bind(session).bind(node).fetch_all(db).await?;
    Ok(counts.into_iter().map(|Json(counts)| counts).collect())
}

//! Deleting a night, a venue, or everything that a team did at one.

use std::collections::BTreeMap;

use sqlx::PgConnection;

use super::{Db, lineups::Lineups, media, night, regulars, venues};
use crate::domain::{
    error::{Code, Error, Result},
    ids::{HostId, SessionId, VenueId},
    names::Name,
};

#[derive(Clone, Copy)]
pub struct Progress {
    pub done: usize,
    pub nights: usize,
}

/// Is told before each night, once every reason to refuse has been ruled out.
pub type Report = Box<dyn Fn(Progress) + Send>;

pub async fn night(db: &Db, host: HostId, session: SessionId) -> Result<()> {
    let mut tx = db.begin().await?;
    let venue = sqlx::query_scalar("SELECT venue_id FROM sessions WHERE id = $1").bind(session);
    let venue = venue.fetch_optional(&mut *tx).await?;
    let venue = venue.ok_or_else(|| Code::NotFound.because("There is no such night. It may have been deleted."))?;
    venues::lock(&mut tx, host, venue).await?;
    if !delete_finished(&mut tx, session).await? {
        return Err(Code::SessionAlreadyOpen.because("That night is still running. End it first."));
    }
    forget_unused_names(&mut tx, venue).await?;
    Ok(tx.commit().await?)
}

async fn delete_finished(tx: &mut PgConnection, session: SessionId) -> Result<bool> {
    let delete = sqlx::query("DELETE FROM sessions WHERE id = $1 AND status = 'completed'").bind(session);
    Ok(delete.execute(tx).await?.rows_affected() > 0)
}

/// With all its nights, or not at all.
pub async fn venue(db: &Db, host: HostId, venue: VenueId, report: Report) -> Result<()> {
    let mut tx = db.begin().await?;
    if !venues::lock(&mut tx, host, venue).await? {
        return Err(Code::Forbidden.because("Only the venue's owner can delete it."));
    }
    let sql = "SELECT id, status = 'completed' FROM sessions WHERE venue_id = $1";
    let nights: Vec<(SessionId, bool)> = sqlx::query_as(sql).bind(venue).fetch_all(&mut *tx).await?;
    if nights.iter().any(|(_, finished)| !finished) {
        return Err(Code::SessionAlreadyOpen.because("A quiz is running at this venue. End it first."));
    }
    for (done, &(session, _)) in nights.iter().enumerate() {
        report(Progress { done, nights: nights.len() });
        delete_finished(&mut tx, session).await?;
    }
    // Long overdue, so that the tidying below takes those that nothing else shows.
    let sql = "UPDATE media SET unused_since = 'epoch' WHERE id IN (
                   SELECT logo FROM venues WHERE id = $1 UNION ALL SELECT picture FROM venue_slides WHERE venue_id = $1)";
    sqlx::query(sql).bind(venue).execute(&mut *tx).await?;
    sqlx::query("DELETE FROM venues WHERE id = $1").bind(venue).execute(&mut *tx).await?;
    tx.commit().await?;
    // The venue has gone. A fault here is logged, and the next tidying takes its pictures.
    media::tidy(db).await.ok();
    Ok(())
}

/// With every name that is merged into it, and on every night or none.
pub async fn team(db: &Db, host: HostId, venue: VenueId, name: &Name, report: Report) -> Result<()> {
    let mut tx = db.begin().await?;
    venues::lock(&mut tx, host, venue).await?;
    let mut nights: BTreeMap<SessionId, Vec<String>> = BTreeMap::new();
    for (night, seat) in Lineups::of(&mut tx, venue).await?.appearances(&mut tx, &[name]).await? {
        if !night.finished {
            return Err(playing_now());
        }
        nights.entry(night.id).or_default().push(seat.name_key.to_string());
    }
    if nights.is_empty() {
        return Err(regulars::not_found(name));
    }
    for (done, (&session, name_keys)) in nights.iter().enumerate() {
        report(Progress { done, nights: nights.len() });
        night::erase(&mut tx, session, name_keys).await?;
    }
    forget_unused_names(&mut tx, venue).await?;
    Ok(tx.commit().await?)
}

fn playing_now() -> Error {
    Code::SessionAlreadyOpen.because("This team is in the quiz that is running. End the quiz first.")
}

/// A merge must not keep a name that no night has any more. A chain of merges closes over the gap, and a team
/// that has lost its own name goes on under one that was merged into it.
async fn forget_unused_names(tx: &mut PgConnection, venue: VenueId) -> Result<()> {
    let sql = "WITH names AS (SELECT name_key FROM team_merges WHERE venue_id = $1
                              UNION SELECT into_key FROM team_merges WHERE venue_id = $1)
               SELECT name_key FROM names
               EXCEPT SELECT p.name_key FROM sessions s JOIN table_participants p ON p.session_id = s.id
                      WHERE s.venue_id = $1 AND p.name_key IN (SELECT name_key FROM names)";
    let unused: Vec<String> = sqlx::query_scalar(sql).bind(venue).fetch_all(&mut *tx).await?;
    for sql in [
        "UPDATE team_merges m SET into_key = last.into_key, into_name = last.into_name FROM merged_names($1) last
         WHERE m.venue_id = $1 AND m.name_key = last.name_key AND m.into_key = ANY ($2)",
        "UPDATE team_merges m SET into_key = heir.name_key, into_name = heir.name
         FROM (SELECT DISTINCT ON (into_key) * FROM team_merges
               WHERE venue_id = $1 AND into_key = ANY ($2) AND name_key <> ALL ($2) ORDER BY into_key, name_key) heir
         WHERE m.venue_id = $1 AND m.into_key = heir.into_key AND m.name_key <> heir.name_key",
        "DELETE FROM team_merges WHERE venue_id = $1 AND (name_key = ANY ($2) OR into_key = ANY ($2))",
    ] {
        sqlx::query(sql).bind(venue).bind(&unused).execute(&mut *tx).await?;
    }
    Ok(())
}

//! The pulse that all nodes share. A gap in it is an outage; the loss of one node leaves none.

use std::ops::Range;

use super::Db;
use crate::domain::{
    error::Result,
    ids::{Millis, SessionId},
    limits,
};

/// Stamps the pulse, unless no quiz is being played or another node has just done so. Gives the recent gaps, oldest first.
pub async fn beat(db: &Db) -> Result<Vec<Range<Millis>>> {
    let sql = "WITH last AS (SELECT beat_at FROM pulse
                             WHERE abs(millis(clock_timestamp()) - millis(beat_at)) > $1
                               AND EXISTS (SELECT FROM sessions WHERE status = 'active')
                             FOR UPDATE SKIP LOCKED),
                    beat AS (UPDATE pulse SET beat_at = clock_timestamp() FROM last
                             RETURNING last.beat_at AS began, pulse.beat_at AS ended),
                    new AS (INSERT INTO pulse_gaps SELECT * FROM beat WHERE millis(ended) - millis(began) > $2 RETURNING *),
                    old AS (DELETE FROM pulse_gaps WHERE millis(ended) < (SELECT millis(ended) FROM beat) - $3)
               SELECT millis(began), millis(ended) FROM (TABLE pulse_gaps UNION ALL TABLE new) gaps ORDER BY ended";
    let beat = sqlx::query_as(sql).bind(limits::PULSE_MS / 2).bind(limits::PULSE_MS + limits::OUTAGE_MS);
    let gaps: Vec<(Millis, Millis)> = beat.bind(limits::OUTAGE_KEPT_MS).fetch_all(db).await?;
    Ok(gaps.into_iter().map(|(began, ended)| began..ended).collect())
}

/// The running sessions that had a timed question open for long enough in `outage` to have noticed it.
pub async fn interrupted_by(db: &Db, outage: &Range<Millis>) -> Result<Vec<SessionId>> {
    let sql = "SELECT id FROM sessions s WHERE status = 'active' AND EXISTS (
                   SELECT FROM askings WHERE session_id = s.id AND NOT on_sheet
                      AND least(millis(closed_at), $2) - greatest(millis(opened_at), $1) > $3)";
    Ok(sqlx::query_scalar(sql).bind(outage.start).bind(outage.end).bind(limits::OUTAGE_MS).fetch_all(db).await?)
}

//! What today is at a venue, and which session is tonight's.

use jiff::civil::Date;
use sqlx::PgExecutor;

use super::calendar::Calendar;
use crate::domain::{
    error::{Code, Result},
    ids::{Millis, SessionId, VenueId},
};

pub struct Tonight {
    pub venue_name: String,
    pub time_zone: String,
    pub day: Date,
    /// The unfinished session, or else the last one if it ended today: staff cash up after the finish.
    pub session: Option<SessionId>,
    pub running: Option<SessionId>,
}

pub async fn at(db: impl PgExecutor<'_>, venue: VenueId) -> Result<Tonight> {
    let sql = "SELECT v.name, v.time_zone, millis(clock_timestamp()), s.id, millis(s.ended_at)
               FROM venues v LEFT JOIN LATERAL (
                   SELECT id, ended_at FROM sessions WHERE venue_id = v.id
                   ORDER BY status = 'completed', created_at DESC LIMIT 1
               ) s ON true WHERE v.id = $1";
    type Row = (String, String, Millis, Option<SessionId>, Option<Millis>);
    let row: Option<Row> = sqlx::query_as(sql).bind(venue).fetch_optional(db).await?;
    let (venue_name, time_zone, now, latest, ended_at) =
        row.ok_or_else(|| Code::NotFound.because("This venue has been deleted."))?;
    let day = Calendar::of(&time_zone).day(now);
    let session = latest.filter(|_| ended_at.is_none_or(|ended_at| Calendar::of(&time_zone).day(ended_at) == day));
    Ok(Tonight { venue_name, time_zone, day, session, running: latest.filter(|_| ended_at.is_none()) })
}

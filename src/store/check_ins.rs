//! A participant's row for the day, made by their first page load.

use jiff::{SignedDuration, Timestamp, civil::Date, tz::TimeZone};

use super::{Db, lock::Lock, night};
use crate::domain::{
    error::{Error, Result},
    ids::{Millis, ParticipantId, SessionId},
    limits,
};

/// Safe to repeat, and to race.
pub async fn check_in(db: &Db, session: SessionId, participant: ParticipantId) -> Result<()> {
    let sql = "SELECT time_zone, millis(clock_timestamp()) FROM sessions s JOIN venues v ON v.id = s.venue_id WHERE s.id = $1";
    let found: Option<(String, Millis)> = sqlx::query_as(sql).bind(session).fetch_optional(db).await?;
    let (zone, now) = found.ok_or_else(Error::session_not_found)?;
    let day =
        venue_day(&TimeZone::get(&zone).unwrap_or(TimeZone::UTC), Timestamp::from_millisecond(now).unwrap_or_default());

    let mut transaction = night::begin(db).await?;
    Lock::CheckIn(participant, day).take(&mut transaction).await?;
    let sql = "INSERT INTO check_ins (session_id, participant_id, day) SELECT $1, $2, $3::date
               WHERE NOT EXISTS (SELECT FROM check_ins WHERE participant_id = $2 AND day = $3::date)";
    sqlx::query(sql).bind(session).bind(participant).bind(day.to_string()).execute(&mut *transaction).await?;
    Ok(transaction.commit().await?)
}

/// By the clock on the wall, so that the day turns at the same hour when the clocks change.
pub fn venue_day(zone: &TimeZone, at: Timestamp) -> Date {
    zone.to_datetime(at).saturating_sub(SignedDuration::from_hours(limits::DAY_TURNS_AT_HOUR.into())).date()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_day_turns_at_five_by_the_venues_clock() {
        let london = TimeZone::posix("GMT0BST,M3.5.0/1,M10.5.0").unwrap();
        let day = |at: &str| venue_day(&london, at.parse().unwrap()).to_string();
        assert_eq!(day("2027-01-08T04:59:59Z"), "2027-01-07");
        assert_eq!(day("2027-01-08T05:00:00Z"), "2027-01-08");
        // The night that the clocks go forward.
        assert_eq!(day("2027-03-28T03:59:59Z"), "2027-03-27");
        assert_eq!(day("2027-03-28T04:00:00Z"), "2027-03-28");
    }
}

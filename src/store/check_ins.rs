//! A participant's row for the day, made by their first page load.

use std::collections::HashMap;

use jiff::civil::Date;
use sqlx::{Postgres, Transaction};

use super::{Db, calendar::Calendar, lock::Lock};
use crate::{
    domain::{
        error::{Error, Result},
        ids::{Millis, ParticipantId, Seat, SessionId},
    },
    views::staff::{CheckIn, Totals},
};

/// Safe to repeat, and to race.
pub async fn check_in(db: &Db, session: SessionId, participant: ParticipantId) -> Result<()> {
    let (transaction, _) = todays_row(db, session, participant).await?;
    Ok(transaction.commit().await?)
}

/// What staff counted and took at a team's table. It replaces a record from before the day turned.
pub async fn record(db: &Db, session: SessionId, participant: ParticipantId, paid: CheckIn) -> Result<()> {
    let (mut transaction, day) = todays_row(db, session, participant).await?;
    let sql = "UPDATE check_ins SET head_count = CASE WHEN day = $2::date THEN $3 END,
                                    entry_fee_cents = CASE WHEN day = $2::date THEN $4 END
               WHERE participant_id = $1";
    let update = sqlx::query(sql).bind(participant).bind(day.to_string());
    update.bind(paid.head_count).bind(paid.entry_fee_cents).execute(&mut *transaction).await?;
    Ok(transaction.commit().await?)
}

/// For each seat that has a record.
pub async fn recorded(db: &Db, session: SessionId) -> Result<HashMap<Seat, CheckIn>> {
    let sql = "SELECT p.seat, c.head_count, c.entry_fee_cents
               FROM check_ins c JOIN table_participants p ON p.session_id = c.session_id AND p.id = c.participant_id
               WHERE c.session_id = $1 AND num_nonnulls(c.head_count, c.entry_fee_cents) > 0";
    let rows: Vec<(i32, _, _)> = sqlx::query_as(sql).bind(session).fetch_all(db).await?;
    Ok(rows
        .into_iter()
        .map(|(seat, head_count, entry_fee_cents)| (seat as Seat, CheckIn { head_count, entry_fee_cents }))
        .collect())
}

/// With any team that paid and was then removed.
pub async fn totals(db: &Db, session: SessionId) -> Result<Totals> {
    Ok(sqlx::query_as("SELECT * FROM door_totals($1)").bind(session).fetch_one(db).await?)
}

/// Gets or makes the row, and keeps it locked.
async fn todays_row(
    db: &Db,
    session: SessionId,
    participant: ParticipantId,
) -> Result<(Transaction<'static, Postgres>, Date)> {
    let sql = "SELECT time_zone, millis(clock_timestamp()) FROM sessions s JOIN venues v ON v.id = s.venue_id WHERE s.id = $1";
    let found: Option<(String, Millis)> = sqlx::query_as(sql).bind(session).fetch_optional(db).await?;
    let (zone, now) = found.ok_or_else(Error::session_not_found)?;
    let day = Calendar::of(&zone).day(now);

    let mut transaction = db.begin_briefly().await?;
    Lock::CheckIn(participant, day).take(&mut transaction).await?;
    let sql = "INSERT INTO check_ins (session_id, participant_id, day) SELECT $1, $2, $3::date
               WHERE NOT EXISTS (SELECT FROM check_ins WHERE participant_id = $2 AND day = $3::date)";
    sqlx::query(sql).bind(session).bind(participant).bind(day.to_string()).execute(&mut *transaction).await?;
    Ok((transaction, day))
}

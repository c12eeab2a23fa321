//! Quizzes that a host has scheduled for a venue's tablet to open.

use jiff::{ToSpan, civil::Date};
use sqlx::{PgExecutor, types::Json};

use super::{
    Db,
    calendar::Calendar,
    lock::Lock,
    quizzes, sessions,
    tonight::{self, Tonight},
    venues,
};
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::{HostId, Millis, SessionId, VenueId},
        limits,
    },
    views::{
        home::NightForm,
        tablets::{Schedule, ScheduledNight},
    },
};

fn read_day(typed: &str) -> Result<Date> {
    let day = typed.parse().ok().filter(|day: &Date| day.year() > 0);
    day.ok_or_else(|| Error::invalid("Give the date as year, month and day, such as 2027-01-08."))
}

/// Today's and those to come.
pub async fn list(db: &Db, host: HostId, venue: VenueId) -> Result<Schedule> {
    venues::find(db, host, venue).await?;
    let today = tonight::at(db, venue).await?.day.to_string();
    let sql = "SELECT to_char(n.day, 'YYYY-MM-DD'), to_char(n.day, 'FMDay FMDD FMMonth'), q.title
               FROM scheduled_nights n JOIN quizzes q ON q.id = n.quiz_id
               WHERE n.venue_id = $1 AND n.day >= $2::date ORDER BY n.day";
    let rows = sqlx::query_as(sql).bind(venue).bind(&today).fetch_all(db).await?;
    let nights = rows.into_iter().map(|(day, on, title)| ScheduledNight { day, on, title }).collect();
    let playable = quizzes::list(db, host).await?.into_iter().filter(|quiz| quiz.outline.is_playable());
    Ok(Schedule { today, nights, quizzes: playable.map(|quiz| (quiz.id, quiz.title)).collect() })
}

/// Takes the place of whatever was scheduled for that day.
pub async fn add(db: &Db, host: HostId, day: &str, form: NightForm) -> Result<()> {
    venues::find(db, host, form.venue_id).await?;
    let (day, today) = (read_day(day)?, tonight::at(db, form.venue_id).await?.day);
    if !(today..=today.saturating_add(limits::SCHEDULE_DAYS.days())).contains(&day) {
        return Err(Error::invalid("Choose a date from today to a year ahead."));
    }
    sessions::playable_quiz(db, host, form.quiz_id).await?;
    let sql = "INSERT INTO scheduled_nights (venue_id, day, host_id, quiz_id, form) VALUES ($1, $2::date, $3, $4, $5)
               ON CONFLICT (venue_id, day) DO UPDATE SET host_id = $3, quiz_id = $4, form = $5, scheduled_at = now()";
    let insert = sqlx::query(sql).bind(form.venue_id).bind(day.to_string()).bind(host).bind(form.quiz_id);
    insert.bind(Json(form)).execute(db).await?;
    Ok(())
}

pub async fn remove(db: &Db, host: HostId, venue: VenueId, day: &str) -> Result<()> {
    venues::find(db, host, venue).await?;
    let sql = "DELETE FROM scheduled_nights WHERE venue_id = $1 AND day = $2::date";
    sqlx::query(sql).bind(venue).bind(read_day(day)?.to_string()).execute(db).await?;
    Ok(())
}

pub struct Due {
    pub title: String,
    host: HostId,
    form: NightForm,
}

/// Today's quiz, unless a session is running or this one has been opened already, from a tablet or the console.
pub async fn due(db: impl PgExecutor<'_>, venue: VenueId, tonight: &Tonight) -> Result<Option<Due>> {
    if tonight.running.is_some() {
        return Ok(None);
    }
    let sql = "SELECT q.title, n.host_id, n.form,
                      (SELECT millis(max(created_at)) FROM sessions
                       WHERE venue_id = $1 AND quiz_id = n.quiz_id AND created_at > n.scheduled_at)
               FROM scheduled_nights n JOIN quizzes q ON q.id = n.quiz_id WHERE n.venue_id = $1 AND n.day = $2::date";
    let row: Option<(String, HostId, Json<NightForm>, Option<Millis>)> =
        sqlx::query_as(sql).bind(venue).bind(tonight.day.to_string()).fetch_optional(db).await?;
    let unopened =
        row.filter(|(.., opened)| opened.is_none_or(|at| Calendar::of(&tonight.time_zone).day(at) != tonight.day));
    Ok(unopened.map(|(title, host, Json(form), _)| Due { title, host, form }))
}

/// Gets the venue's running session, or else opens today's quiz. Safe to repeat, and to race.
pub async fn open_tonight(db: &Db, venue: VenueId) -> Result<SessionId> {
    // The quiz is read first, so that nobody waits for a second connection while holding the lock.
    let before = tonight::at(db, venue).await?;
    let ready = match due(db, venue, &before).await? {
        Some(Due { host, form, .. }) => Some((
            host,
            form,
            venues::find(db, host, venue).await?,
            sessions::playable_quiz(db, host, form.quiz_id).await?,
        )),
        None => None,
    };
    let mut transaction = db.begin_briefly().await?;
    Lock::ScheduledNight(venue, before.day).take(&mut transaction).await?;
    // A host who opens a night from the console takes only this one.
    venues::hold(&mut transaction, venue).await?;
    if let Some(session) = tonight::at(&mut *transaction, venue).await?.running {
        return Ok(session);
    }
    let (host, form, venue, quiz) =
        ready.ok_or_else(|| Code::NotFound.because("No quiz is waiting to be opened today. Ask the host."))?;
    let (options, progress) = form.switches();
    let session = sessions::insert(&mut transaction, host, venue, (form.quiz_id, quiz), options, progress).await?;
    transaction.commit().await?;
    Ok(session)
}

//! Opening a session, and finding sessions without loading them.

use rand::seq::SliceRandom;
use sqlx::{PgConnection, types::Json};

use super::{Db, codes, media, night, quizzes, venues};
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::{HostId, Millis, QuizId, SessionId, VenueId},
        limits,
        night::{Night, Options, Origin, Plan, Progress, Slot},
        quiz::{Question, Quiz},
        quiz_check,
    },
    views::venue::Venue,
};

/// `progress` holds the switches that the host can change later.
pub async fn open(
    db: &Db,
    host: HostId,
    venue_id: VenueId,
    quiz_id: QuizId,
    options: Options,
    progress: Progress,
) -> Result<SessionId> {
    let venue = venues::find(db, host, venue_id).await?;
    let quiz = playable_quiz(db, host, quiz_id).await?;
    let mut transaction = db.begin().await?;
    let id = insert(&mut transaction, host, venue, (quiz_id, quiz), options, progress).await?;
    transaction.commit().await?;
    Ok(id)
}

pub(super) async fn playable_quiz(db: &Db, host: HostId, quiz_id: QuizId) -> Result<Quiz> {
    let quiz = quizzes::load(db, host, quiz_id).await?.quiz;
    quiz_check::require_sound_without(&quiz, &media::missing(db, host, &quiz).await?)?;
    if quiz.questions().count() > limits::SESSION_QUESTIONS {
        let most = limits::SESSION_QUESTIONS;
        return Err(Error::invalid(format!(
            "A night plays up to {most} questions. Make a shorter quiz from this one."
        )));
    }
    Ok(quiz)
}

pub(super) async fn insert(
    transaction: &mut PgConnection,
    host: HostId,
    venue: Venue,
    (quiz_id, quiz): (QuizId, Quiz),
    options: Options,
    progress: Progress,
) -> Result<SessionId> {
    venues::lock(transaction, host, venue.id).await?;
    let place = Place { id: venue.id, name: venue.details.name, screen_key: venue.screen_key };
    let plan = Plan::new(&quiz, options);
    let mut night = create(transaction, host, place, (Some(quiz_id), quiz), plan, progress).await?;
    let changes = night.take_changes();
    night::save(transaction, &night, &changes).await?;
    Ok(night.id)
}

/// A venue, or a rehearsal's stand-in for one.
pub(super) struct Place {
    pub id: VenueId,
    pub name: String,
    pub screen_key: String,
}

/// Writes only the session's own row. The caller saves the night's changes.
pub(super) async fn create(
    transaction: &mut PgConnection,
    host: HostId,
    Place { id: venue_id, name: venue_name, screen_key }: Place,
    (quiz_id, quiz): (Option<QuizId>, Quiz),
    plan: Plan,
    progress: Progress,
) -> Result<Night> {
    let (id, walk_in_code) = (SessionId::random(), codes::table_code());
    let insert =
        "INSERT INTO sessions (id, venue_id, host_id, quiz_id, title, walk_in_code, plan, progress, status, version)
                  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 'setup', 1)
                  ON CONFLICT (venue_id) WHERE status <> 'completed' DO NOTHING RETURNING millis(created_at)";
    let insert = sqlx::query_scalar(insert).bind(id).bind(venue_id).bind(host).bind(quiz_id).bind(&plan.title);
    let insert = insert.bind(&walk_in_code).bind(Json(&plan)).bind(Json(&progress));
    let opened_at = insert.fetch_optional(&mut *transaction).await?.ok_or_else(|| {
        Code::SessionAlreadyOpen.because("This venue already has a quiz running. Go back to it, or end it first.")
    })?;

    let origin = Origin { venue_id, venue_name, screen_key, walk_in_code, quiz_id, opened_at };
    let mut night = Night::new(id, origin, plan, progress);
    night.version = 1;
    for (at, round) in quiz.rounds.into_iter().enumerate() {
        for question in round.questions {
            let shuffled = shuffled(&question);
            night.put_slot(Slot::new(Some(at), question, shuffled, Vec::new()));
        }
    }
    Ok(night)
}

/// Never left in the right order, unless there are so few items that this would give the answer away.
fn shuffled(question: &Question) -> Vec<String> {
    let key = question.kind.items_to_shuffle();
    let mut items = key.clone();
    items.shuffle(&mut rand::rng());
    if items == key && items.len() > 2 {
        items.rotate_left(rand::random_range(1..key.len()));
    }
    items
}

/// Whether `host` may run this session; `None` if there is no such session.
pub async fn is_run_by(db: &Db, session: SessionId, host: HostId) -> Result<Option<bool>> {
    let sql =
        "SELECT EXISTS (SELECT FROM venue_members WHERE venue_id = s.venue_id AND host_id = $2 AND role <> 'staff')
                   OR EXISTS (SELECT FROM venues WHERE id = s.venue_id AND rehearsed_by = $2)
               FROM sessions s WHERE id = $1";
    Ok(sqlx::query_scalar(sql).bind(session).bind(host).fetch_optional(db).await?)
}

#[derive(sqlx::FromRow)]
pub struct ScreenVenue {
    pub venue_id: VenueId,
    pub venue_name: String,
    /// The unfinished session, or else the last one.
    pub session_id: Option<SessionId>,
}

pub async fn latest_for_screen(db: &Db, screen_key: &str) -> Result<Option<ScreenVenue>> {
    let sql = "SELECT id AS venue_id, name AS venue_name,
                      (SELECT id FROM sessions WHERE venue_id = v.id ORDER BY created_at DESC LIMIT 1) AS session_id
               FROM venues v WHERE screen_key = $1";
    Ok(sqlx::query_as(sql).bind(codes::normalize_code(screen_key)).fetch_optional(db).await?)
}

#[derive(serde::Deserialize)]
pub struct Survey {
    pub now: Millis,
    /// The stored version of each session asked about that still exists.
    pub versions: std::collections::HashMap<SessionId, i64>,
    /// Each session whose automatic step is overdue, with the step that it is on.
    pub overdue: std::collections::HashMap<SessionId, u32>,
}

/// What the sweep needs, in one round trip.
pub async fn survey(db: &Db, sessions: &[SessionId]) -> Result<Survey> {
    let sql = "SELECT json_build_object(
                   'now', millis(clock_timestamp()),
                   'versions', (SELECT coalesce(json_object_agg(id, version), '{}') FROM sessions WHERE id = ANY ($1)),
                   'overdue', (SELECT coalesce(json_object_agg(id, progress -> 'step'), '{}') FROM sessions
                               WHERE status <> 'completed' AND due_at <= clock_timestamp()))";
    let Json(survey) = sqlx::query_scalar(sql).bind(sessions).fetch_one(db).await?;
    Ok(survey)
}

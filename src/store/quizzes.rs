//! A host's quizzes. Every statement names the host, so nobody reaches another's.

use sqlx::{PgConnection, PgExecutor, types::Json};

use super::{Db, library_index, media};
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::{HostId, MediaId, Millis, QuizId},
        quiz::{Quiz, Round},
        quiz_check, spelling,
    },
    formats::samples,
    views::quizzes::{Outline, QuizSummary, Revision, Saved, StoredQuiz},
};

pub fn not_found() -> Error {
    Code::NotFound.because("That quiz does not exist. It may have been deleted.")
}

/// Stores a quiz, finished or not, as long as it is within the size limits and has nobody else's media.
pub async fn create(db: &Db, host_id: HostId, quiz: &Quiz) -> Result<QuizId> {
    let quiz_id = QuizId::random();
    let mut transaction = db.begin().await?;
    sqlx::query(
        "INSERT INTO quizzes (id, host_id, title, document, outline, media_ids, revision)
         VALUES ($1, $2, '', '{}', '{}', '{}', 0)",
    )
    .bind(quiz_id)
    .bind(host_id)
    .execute(&mut *transaction)
    .await?;
    write(&mut transaction, host_id, quiz_id, quiz).await?;
    transaction.commit().await?;
    Ok(quiz_id)
}

/// The quizzes that a new host starts with.
pub async fn create_samples(db: &Db, host_id: HostId) -> Result<()> {
    // The newest quiz is the one that the console offers.
    for quiz in samples::all().iter().rev() {
        create(db, host_id, quiz).await?;
    }
    Ok(())
}

pub async fn load(db: impl PgExecutor<'_>, host_id: HostId, quiz_id: QuizId) -> Result<StoredQuiz> {
    let (Json(quiz), revision) =
        sqlx::query_as("SELECT document, revision FROM quizzes WHERE id = $1 AND host_id = $2")
            .bind(quiz_id)
            .bind(host_id)
            .fetch_optional(db)
            .await?
            .ok_or_else(not_found)?;
    Ok(StoredQuiz { quiz, revision })
}

pub async fn require_own(db: &Db, host_id: HostId, quiz_id: QuizId) -> Result<()> {
    lock(db, host_id, quiz_id).await.map(drop)
}

/// One round of a quiz, unless the quiz has changed since `revision`.
pub async fn round(db: &Db, host_id: HostId, quiz_id: QuizId, revision: Revision, position: i32) -> Result<Round> {
    let round: Option<Option<Json<Round>>> = sqlx::query_scalar(
        "SELECT document -> 'rounds' -> $4 FROM quizzes WHERE id = $1 AND host_id = $2 AND revision = $3",
    )
    .bind(quiz_id)
    .bind(host_id)
    .bind(revision)
    .bind(position)
    .fetch_optional(db)
    .await?;
    Ok(round.flatten().ok_or_else(|| Code::NotFound.because("That round has changed. Search for it again."))?.0)
}

/// The most recently changed first.
pub async fn list(db: &Db, host_id: HostId) -> Result<Vec<QuizSummary>> {
    let rows: Vec<(QuizId, String, Json<Outline>, Millis)> = sqlx::query_as(
        "SELECT id, title, outline, millis(updated_at) FROM quizzes WHERE host_id = $1 ORDER BY updated_at DESC",
    )
    .bind(host_id)
    .fetch_all(db)
    .await?;
    Ok(rows
        .into_iter()
        .map(|(id, title, Json(outline), updated_at)| QuizSummary { id, title, outline, updated_at })
        .collect())
}

/// Replaces revision `from`. Sending a save again, after its reply was lost, succeeds and changes nothing.
pub async fn save(db: &Db, host_id: HostId, quiz_id: QuizId, from: Revision, quiz: &Quiz) -> Result<Saved> {
    let mut transaction = db.begin().await?;
    let revision = lock(&mut *transaction, host_id, quiz_id).await?;
    let saved = if revision == from {
        write(&mut transaction, host_id, quiz_id, quiz).await?
    } else if load(&mut *transaction, host_id, quiz_id).await?.quiz == *quiz {
        Saved { revision, missing_media: media::missing(&mut *transaction, host_id, quiz).await? }
    } else {
        return Err(Code::StaleRevision.because("This quiz was changed in another tab or on another device."));
    };
    transaction.commit().await?;
    Ok(saved)
}

/// See [`spelling::accept`].
pub async fn accept_spelling(
    db: &Db,
    host_id: HostId,
    quiz_id: QuizId,
    prompt: &str,
    part: usize,
    spelling: &str,
    answer: Option<&str>,
) -> Result<()> {
    let mut transaction = db.begin().await?;
    lock(&mut *transaction, host_id, quiz_id).await?;
    let mut quiz = load(&mut *transaction, host_id, quiz_id).await?.quiz;
    if spelling::accept(&mut quiz, prompt, part, spelling, answer)? {
        write(&mut transaction, host_id, quiz_id, &quiz).await?;
    }
    Ok(transaction.commit().await?)
}

/// Nights played from the quiz keep their own copy of it, and their media.
pub async fn delete(db: &Db, host_id: HostId, quiz_id: QuizId) -> Result<()> {
    let deleted = sqlx::query("DELETE FROM quizzes WHERE id = $1 AND host_id = $2")
        .bind(quiz_id)
        .bind(host_id)
        .execute(db)
        .await?;
    if deleted.rows_affected() == 0 { Err(not_found()) } else { Ok(()) }
}

async fn lock(db: impl PgExecutor<'_>, host_id: HostId, quiz_id: QuizId) -> Result<Revision> {
    sqlx::query_scalar("SELECT revision FROM quizzes WHERE id = $1 AND host_id = $2 FOR NO KEY UPDATE")
        .bind(quiz_id)
        .bind(host_id)
        .fetch_optional(db)
        .await?
        .ok_or_else(not_found)
}

/// Writes the next revision of a row that this transaction holds.
async fn write(db: &mut PgConnection, host_id: HostId, quiz_id: QuizId, quiz: &Quiz) -> Result<Saved> {
    quiz_check::require_storable(quiz)?;
    let missing_media = media::missing(&mut *db, host_id, quiz).await?;
    media::require_nobodys(&mut *db, &missing_media).await?;
    let revision = sqlx::query_scalar(
        "UPDATE quizzes
         SET title = $2, document = $3, outline = $4, media_ids = $5, revision = revision + 1, updated_at = clock_timestamp()
         WHERE id = $1 RETURNING revision",
    )
    .bind(quiz_id)
    .bind(quiz.name())
    .bind(Json(quiz))
    .bind(Json(Outline::of(quiz, &missing_media)))
    .bind(Vec::<MediaId>::from_iter(quiz.media_ids()))
    .fetch_one(&mut *db)
    .await?;
    library_index::update(db, host_id, quiz_id, quiz).await?;
    Ok(Saved { revision, missing_media })
}

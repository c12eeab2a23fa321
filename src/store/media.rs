//! Pictures and clips. They live in the database, so that every node and every backup has them.

use std::{collections::BTreeSet, time::Duration};

use sqlx::PgExecutor;
use tokio::sync::Semaphore;

use super::Db;
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::{HostId, MediaId},
        limits,
        media::{Media, Size},
        quiz::Quiz,
    },
    formats::{
        export::MediaFile,
        media::{Prepared, prepare, prepare_picture},
    },
};

static READS: Semaphore = Semaphore::const_new(limits::MEDIA_READS_AT_ONCE);
static WRITES: Semaphore = Semaphore::const_new(limits::MEDIA_WRITES_AT_ONCE);

pub fn not_found() -> Error {
    Code::NotFound.because("That picture or clip does not exist.")
}

/// Prepares an uploaded file and stores it for a host. What [`read`] gave is stored as the very same bytes.
pub async fn add(db: &Db, host_id: HostId, upload: Vec<u8>) -> Result<Media> {
    keep(db, host_id, prepare(upload).await?).await
}

/// As [`add`], for a file that must be a picture. Its longer side is brought down to `side` pixels.
pub async fn add_picture(db: &Db, host_id: HostId, upload: Vec<u8>, side: u32) -> Result<MediaId> {
    Ok(keep(db, host_id, prepare_picture(upload, side).await?).await?.id)
}

async fn keep(db: &Db, host_id: HostId, file: Prepared) -> Result<Media> {
    let _turn = WRITES.acquire().await;
    let id = sqlx::query_scalar(
        "INSERT INTO media (id, host_id, content_type, digest, bytes, phone_bytes) VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT ON CONSTRAINT media_is_stored_once DO UPDATE SET unused_since = NULL RETURNING id",
    )
    .bind(MediaId::random())
    .bind(host_id)
    .bind(file.content_type)
    .bind(&file.digest[..])
    .bind(file.bytes)
    .bind(file.phone_bytes)
    .fetch_one(db)
    .await?;
    Ok(Media::new(id, file.kind))
}

/// A host's whole clip, or their picture at the screen's size.
pub async fn read(db: &Db, host_id: HostId, id: MediaId) -> Result<MediaFile> {
    let _turn = READS.acquire().await;
    let sql = "SELECT content_type, bytes FROM media WHERE id = $1 AND host_id = $2";
    let found = sqlx::query_as(sql).bind(id).bind(host_id).fetch_optional(db).await?;
    found.map(|(content_type, bytes)| MediaFile { id, content_type, bytes }).ok_or_else(not_found)
}

#[derive(sqlx::FromRow)]
pub struct Description {
    pub host_id: HostId,
    pub content_type: String,
    #[sqlx(try_from = "i32")]
    pub length: u64,
}

pub async fn describe(db: &Db, id: MediaId, size: Size) -> Result<Description> {
    let _turn = READS.acquire().await;
    sqlx::query_as(
        "SELECT host_id, content_type, length(coalesce(CASE WHEN $2 THEN phone_bytes END, bytes)) AS length
         FROM media WHERE id = $1",
    )
    .bind(id)
    .bind(size == Size::Phone)
    .fetch_optional(db)
    .await?
    .ok_or_else(not_found)
}

/// Reads `length` bytes from `start`, and no more of the file than that.
pub async fn slice(db: &Db, id: MediaId, size: Size, start: u64, length: u64) -> Result<Vec<u8>> {
    let _turn = READS.acquire().await;
    sqlx::query_scalar(
        "SELECT substring(coalesce(CASE WHEN $2 THEN phone_bytes END, bytes) FROM $3::integer + 1 FOR $4::integer)
         FROM media WHERE id = $1",
    )
    .bind(id)
    .bind(size == Size::Phone)
    .bind(start as i32)
    .bind(length as i32)
    .fetch_optional(db)
    .await?
    .ok_or_else(not_found)
}

/// What `quiz` refers to that the host does not have.
pub async fn missing(db: impl PgExecutor<'_>, host_id: HostId, quiz: &Quiz) -> Result<BTreeSet<MediaId>> {
    let missing =
        sqlx::query_scalar("SELECT unnest($2::uuid[]) EXCEPT SELECT id FROM media WHERE host_id = $1 AND id = ANY($2)")
            .bind(host_id)
            .bind(Vec::from_iter(quiz.media_ids()))
            .fetch_all(db)
            .await?;
    Ok(missing.into_iter().collect())
}

/// A draft may refer to media that is gone, but never to another host's: playing it would show that to a room.
pub(super) async fn require_nobodys(db: impl PgExecutor<'_>, missing: &BTreeSet<MediaId>) -> Result<()> {
    let is_anothers = sqlx::query_scalar("SELECT EXISTS (SELECT FROM media WHERE id = ANY($1))")
        .bind(Vec::from_iter(missing.iter().copied()))
        .fetch_one(db)
        .await?;
    if is_anothers {
        Err(Error::invalid("The quiz has a picture or clip that is not yours. Upload the file yourself."))
    } else {
        Ok(())
    }
}

/// Notes the media that no quiz, session or venue refers to, and deletes what has been so for `UNUSED_MEDIA_DAYS`.
pub async fn tidy(db: &Db) -> Result<()> {
    sqlx::query(
        "WITH used AS (
             SELECT unnest(media_ids) AS id FROM quizzes
             UNION
             SELECT id FROM venue_pictures
             UNION
             SELECT (jsonb_path_query(question, 'strict $.**.id', silent => true) #>> '{}')::uuid FROM session_questions
             WHERE question ?| ARRAY['media', 'option_media', 'reveal_media']
         ), back_in_use AS (
             UPDATE media SET unused_since = NULL WHERE unused_since IS NOT NULL AND id IN (SELECT id FROM used)
         ), newly_unused AS (
             UPDATE media SET unused_since = now()
             WHERE unused_since IS NULL AND NOT EXISTS (SELECT FROM used WHERE used.id = media.id)
         )
         DELETE FROM media
         WHERE unused_since < now() - make_interval(days => $1) AND NOT EXISTS (SELECT FROM used WHERE used.id = media.id)",
    )
    .bind(limits::UNUSED_MEDIA_DAYS)
    .execute(db)
    .await?;
    Ok(())
}

/// Tidies at start-up and every few hours after, for as long as it is polled.
pub async fn keep_tidy(db: Db) {
    let mut interval = tokio::time::interval(Duration::from_millis(limits::MEDIA_TIDY_MS));
    loop {
        interval.tick().await;
        if let Err(error) = tidy(&db).await {
            tracing::warn!(%error, "unused media is left until the next tidying");
        }
    }
}

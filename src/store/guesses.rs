//! Leaky buckets of password guesses. They are rows, so that every node counts the same guesses.

use super::Db;
use crate::domain::error::Result;

pub struct Bucket {
    pub key: Vec<u8>,
    pub guesses: u32,
    /// How long one guess takes to leak out.
    pub seconds: u32,
}

/// Adds a guess, unless the bucket is full.
pub async fn spend(db: &Db, bucket: &Bucket) -> Result<bool> {
    let sql = "INSERT INTO sign_in_guesses AS held VALUES ($1, now() + make_interval(secs => $2))
               ON CONFLICT (bucket) DO UPDATE SET empty_at = greatest(held.empty_at, now()) + make_interval(secs => $2)
               WHERE held.empty_at <= now() + make_interval(secs => $3)";
    let room = bucket.seconds * (bucket.guesses - 1);
    let upsert = sqlx::query(sql).bind(&bucket.key).bind(f64::from(bucket.seconds)).bind(f64::from(room));
    Ok(upsert.execute(db).await?.rows_affected() == 1)
}

/// Takes back a guess that was right.
pub async fn refund(db: &Db, bucket: &Bucket) -> Result<()> {
    let sql = "UPDATE sign_in_guesses SET empty_at = empty_at - make_interval(secs => $2) WHERE bucket = $1";
    sqlx::query(sql).bind(&bucket.key).bind(f64::from(bucket.seconds)).execute(db).await?;
    Ok(())
}

pub async fn drop_empty(db: &Db) -> Result<()> {
    let sql = "DELETE FROM sign_in_guesses WHERE bucket IN
               (SELECT bucket FROM sign_in_guesses WHERE empty_at < now() FOR UPDATE SKIP LOCKED)";
    sqlx::query(sql).execute(db).await?;
    Ok(())
}

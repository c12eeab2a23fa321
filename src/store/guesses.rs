//! Leaky buckets of guesses at passwords. They are rows, so that every node counts the same guesses.

use super::{Db, rates::spend_in};
use crate::domain::error::{Code, Result};

pub struct Bucket {
    pub key: Vec<u8>,
    pub guesses: u32,
    /// How long one guess takes to leak out.
    pub seconds: u32,
}

/// Adds a guess to each bucket in turn, and refuses at the first that is full.
pub async fn pay(db: &Db, buckets: &[Bucket]) -> Result<()> {
    for bucket in buckets {
        if !spend(db, bucket).await? {
            let wait = bucket.seconds;
            return Err(Code::RateLimited.because(format!("Too many wrong passwords. Try again in {wait} seconds.")));
        }
    }
    drop_empty(db).await
}

/// Adds a guess, unless the bucket is full.
async fn spend(db: &Db, bucket: &Bucket) -> Result<bool> {
    let sql = spend_in!("sign_in_guesses");
    let room = bucket.seconds * (bucket.guesses - 1);
    let upsert = sqlx::query(sql).bind(&bucket.key).bind(f64::from(bucket.seconds)).bind(f64::from(room));
    Ok(upsert.execute(db).await?.rows_affected() == 1)
}

/// Takes back a guess that was right.
pub async fn refund(db: &Db, buckets: &[Bucket]) -> Result<()> {
    let sql = "UPDATE sign_in_guesses SET empty_at = empty_at - make_interval(secs => $2) WHERE bucket = $1";
    for bucket in buckets {
        sqlx::query(sql).bind(&bucket.key).bind(f64::from(bucket.seconds)).execute(db).await?;
    }
    Ok(())
}

async fn drop_empty(db: &Db) -> Result<()> {
    let sql = "DELETE FROM sign_in_guesses WHERE bucket IN
               (SELECT bucket FROM sign_in_guesses WHERE empty_at < now() FOR UPDATE SKIP LOCKED)";
    sqlx::query(sql).execute(db).await?;
    Ok(())
}

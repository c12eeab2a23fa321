//! The leaky buckets that nodes share. A bucket's level is the time that it would take to empty, in seconds.

use super::Db;
use crate::domain::error::Result;

/// The statement that adds `$2` seconds to bucket `$1` of a table of buckets, unless it already holds over `$3`.
macro_rules! spend_in {
    ($table:literal) => {
        concat!(
            "INSERT INTO ",
            $table,
            " AS held VALUES ($1, now() + make_interval(secs => $2))
             ON CONFLICT ON CONSTRAINT ",
            $table,
            "_pkey
             DO UPDATE SET empty_at = greatest(held.empty_at, now()) + make_interval(secs => $2)
             WHERE held.empty_at <= now() + make_interval(secs => $3)"
        )
    };
}
pub(super) use spend_in;

/// Adds `cost`, unless the level is already over `most`.
pub async fn spend(db: &Db, spender: &str, cost: f64, most: f64) -> Result<bool> {
    let spend = sqlx::query(spend_in!("rate_buckets")).bind(spender).bind(cost).bind(most);
    Ok(spend.execute(db).await?.rows_affected() == 1)
}

/// Adds what a node has already allowed. The order keeps two nodes from deadlocking.
pub async fn add(db: &Db, spenders: &[String], costs: &[f64]) -> Result<()> {
    let sql = "INSERT INTO rate_buckets AS held
               SELECT spender, now() + make_interval(secs => cost)
               FROM unnest($1::text[], $2::float8[]) AS spent (spender, cost) ORDER BY spender
               ON CONFLICT (spender) DO UPDATE SET empty_at = greatest(held.empty_at, now()) + (excluded.empty_at - now())";
    sqlx::query(sql).bind(spenders).bind(costs).execute(db).await?;
    Ok(())
}

/// Every bucket that holds anything. The rest are dropped.
pub async fn levels(db: &Db) -> Result<Vec<(String, f64)>> {
    let sql = "WITH emptied AS (
                   DELETE FROM rate_buckets WHERE spender IN
                       (SELECT spender FROM rate_buckets WHERE empty_at < now() FOR UPDATE SKIP LOCKED)
               )
               SELECT spender, date_part('epoch', empty_at - now()) FROM rate_buckets WHERE empty_at > now()";
    Ok(sqlx::query_as(sql).fetch_all(db).await?)
}

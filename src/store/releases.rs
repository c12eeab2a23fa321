//! Which releases are serving from this database, and their files.

use super::Db;
use crate::domain::{error::Result, limits};

/// A name, the hash of the content, the content, and the content gzipped.
pub type File<'a> = (&'a str, &'a str, &'a [u8], &'a [u8]);

/// Notes that a node of this release is serving now.
pub async fn beat(db: &Db, id: &str) -> Result<()> {
    let sql = "INSERT INTO releases AS r VALUES ($1, now(), now())
               ON CONFLICT (id) DO UPDATE SET seen_at = now(), steady_since =
                   CASE WHEN r.seen_at > now() - $2 * interval '1 ms' THEN r.steady_since ELSE now() END";
    sqlx::query(sql).bind(id).bind(limits::RELEASE_LAPSE_MS).execute(db).await?;
    Ok(())
}

/// Makes a release and its files known to every node, and forgets those that are long gone.
pub async fn publish(db: &Db, id: &str, files: &[File<'_>]) -> Result<()> {
    beat(db, id).await?;
    let sql = "INSERT INTO release_files VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
    for &(name, version, plain, gzip) in files {
        sqlx::query(sql).bind(id).bind(name).bind(version).bind(plain).bind(gzip).execute(db).await?;
    }
    let sql = "DELETE FROM releases WHERE seen_at < now() - make_interval(hours => $1)";
    sqlx::query(sql).bind(limits::RELEASE_KEPT_HOURS).execute(db).await?;
    Ok(())
}

/// Whether `witness` has beaten for a whole lapse in which `id` has not. An outage silences both, so proves nothing.
pub async fn is_gone(db: &Db, id: &str, witness: &str) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT FROM releases WHERE id = $2 AND seen_at - $3 * interval '1 ms'
                                  > greatest(steady_since, (SELECT seen_at FROM releases WHERE id = $1)))";
    Ok(sqlx::query_scalar(sql).bind(id).bind(witness).bind(limits::RELEASE_LAPSE_MS).fetch_one(db).await?)
}

/// The version and content of any release's file with this name, at one of `versions`.
pub async fn file(db: &Db, name: &str, versions: &str, gzipped: bool) -> Result<Option<(String, Vec<u8>)>> {
    let sql = "SELECT version, CASE WHEN $3 THEN gzip ELSE plain END FROM release_files
               WHERE name = $1 AND strpos($2, version) > 0 LIMIT 1";
    Ok(sqlx::query_as(sql).bind(name).bind(versions).bind(gzipped).fetch_optional(db).await?)
}

//! Each host's test of whether phones can reach this server.

use super::{Db, codes};
use crate::domain::{error::Result, ids::HostId, limits};

/// The host's test code, and whether a phone opened it lately at `address`.
pub async fn state(db: &Db, host: HostId, address: &str) -> Result<(String, bool)> {
    let sql = "SELECT scan_code, (scanned_address = $2 AND scanned_at > now() - make_interval(hours => $3)) IS TRUE
               FROM hosts WHERE id = $1";
    Ok(sqlx::query_as(sql).bind(host).bind(address).bind(limits::SCAN_TEST_HOURS).fetch_one(db).await?)
}

pub async fn restart(db: &Db, host: HostId) -> Result<()> {
    let sql = "UPDATE hosts SET scan_code = $2, scanned_at = NULL WHERE id = $1";
    sqlx::query(sql).bind(host).bind(codes::table_code()).execute(db).await?;
    Ok(())
}

/// Whether `code` is anyone's.
pub async fn pass(db: &Db, code: &str, address: Option<&str>) -> Result<bool> {
    let sql = "UPDATE hosts SET scanned_at = now(), scanned_address = $2 WHERE scan_code = $1";
    Ok(sqlx::query(sql).bind(codes::normalize_code(code)).bind(address).execute(db).await?.rows_affected() == 1)
}

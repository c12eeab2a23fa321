//! Writes a backup.

use std::io::Write;

use anyhow::{Result, ensure};
use futures_util::TryStreamExt;
use sqlx::{AssertSqlSafe, Connection, PgConnection, types::Json};

use super::{
    NO_TIMEOUTS,
    file::{Draft, FORMAT, Manifest},
    progress::Progress,
};
use crate::store::{catalogue, schema::History};

/// Saves the database as it stood at one instant, holding up no reader and no writer.
pub async fn save(db: &mut PgConnection, draft: Draft) -> Result<Manifest> {
    ensure!(
        History::of(db).await?.is_ours(),
        "That database holds no Pub Trivia data, so there is nothing to back up."
    );
    let tables = catalogue::tables(db).await?.join(", ");
    let mut snapshot = db.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?;
    // Before the first query, which fixes the snapshot: a table that a migration rewrote after that would read as empty.
    let lock = format!("{NO_TIMEOUTS}; LOCK TABLE {tables} IN ACCESS SHARE MODE");
    sqlx::raw_sql(AssertSqlSafe(lock)).execute(&mut *snapshot).await?;
    let manifest = write(&mut snapshot, draft).await?;
    snapshot.commit().await?;
    Ok(manifest)
}

/// The caller's transaction keeps the tables consistent with each other.
pub(super) async fn write(transaction: &mut PgConnection, mut draft: Draft) -> Result<Manifest> {
    let (migrations, tables) = (History::of(transaction).await?, catalogue::tables(transaction).await?);
    let sql = "SELECT millis(now()), (SELECT millis(max(ended_at)) FROM sessions WHERE ended_at <= clock_timestamp()),
                      (SELECT coalesce(json_object_agg(sequencename, last_value), '{}') FROM pg_sequences
                       WHERE schemaname = current_schema() AND last_value IS NOT NULL)";
    let (made_at, last_night, Json(sequences)) = sqlx::query_as(sql).fetch_one(&mut *transaction).await?;
    let mut progress = Progress::new("saving", None);
    for table in &tables {
        let out = draft.start_table(table)?;
        let mut rows = transaction.copy_out_raw(&format!("COPY {table} TO STDOUT (FORMAT binary)")).await?;
        while let Some(row) = rows.try_next().await? {
            out.write_all(&row)?;
            progress.advance(table, row.len());
        }
    }
    let release = env!("CARGO_PKG_VERSION").into();
    let manifest = Manifest { format: FORMAT, release, made_at, last_night, migrations, tables, sequences };
    draft.finish(&manifest)?;
    Ok(manifest)
}

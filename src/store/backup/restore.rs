//! Puts a backup in place of whatever a database holds, in one transaction.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use sqlx::{AssertSqlSafe, Connection, PgConnection, types::Json};

use super::{
    NO_TIMEOUTS,
    file::{Backup, Draft},
    save,
};
use crate::{
    domain::limits::RESTORE_ALONE_MS,
    store::{
        catalogue::{self, Object},
        schema::History,
    },
};

/// A database that holds data is refused, unless `keep_old_in` names a file to save that data in first.
pub async fn restore(db: &mut PgConnection, backup: &mut Backup, keep_old_in: Option<&Path>) -> Result<()> {
    require_alone(db).await?;
    let mut transaction = db.begin().await?;
    run(&mut transaction, NO_TIMEOUTS).await?;
    let old = History::of(&mut transaction).await?;
    if lock_old_data(&mut transaction, &old).await? {
        let path = keep_old_in.context(
            "The database already holds data. To put the backup in its place, add --replace, which saves that data first.",
        )?;
        save::write(&mut transaction, Draft::new(path)?).await.context("Cannot save the present data")?;
        tracing::info!("the data that was there is saved in {}", path.display());
    }

    let old_objects = catalogue::objects(&mut transaction).await?;
    for Object { kind, name, .. } in old_objects.iter().filter(|object| object.in_our_schema) {
        run(&mut transaction, &format!("DROP {kind} IF EXISTS {name} CASCADE")).await?;
    }
    migrate(&mut transaction, &backup.manifest.migrations).await?;
    load(&mut transaction, backup).await?;
    migrate(&mut transaction, &History::of_this_release()).await?;

    let objects = catalogue::objects(&mut transaction).await?;
    let could_be_ours = |object: &Object| object.in_our_schema && old.is_newer();
    if let Some(lost) = old_objects.iter().find(|object| !objects.contains(object) && !could_be_ours(object)) {
        bail!(
            "Restoring would drop the {} {}, which is not Pub Trivia's. Use an empty database.",
            lost.kind,
            lost.name
        );
    }
    Ok(transaction.commit().await?)
}

/// A running server would go on from its memory of the old data.
async fn require_alone(db: &mut PgConnection) -> Result<()> {
    let sql = "SELECT count(*) FROM pg_stat_activity
               WHERE datname = current_database() AND usename = session_user
                 AND backend_type = 'client backend' AND pid <> pg_backend_pid()";
    let deadline = Instant::now() + Duration::from_millis(RESTORE_ALONE_MS);
    while sqlx::query_scalar::<_, i64>(sql).fetch_one(&mut *db).await? > 0 {
        ensure!(
            Instant::now() < deadline,
            "The database is in use. Stop every `pub-trivia serve` and any connection pooler, then restore."
        );
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    Ok(())
}

/// Whether there is any. Every venue and quiz has a host.
async fn lock_old_data(transaction: &mut PgConnection, history: &History) -> Result<bool> {
    let tables = catalogue::tables(transaction).await?;
    if tables.is_empty() && history.is_empty() {
        return Ok(false);
    }
    ensure!(history.is_ours(), "That database belongs to another program. Use an empty one.");
    run(transaction, &format!("LOCK TABLE _sqlx_migrations, {}", tables.join(", "))).await?;
    Ok(history.is_newer() || sqlx::query_scalar("SELECT EXISTS (SELECT FROM hosts)").fetch_one(transaction).await?)
}

async fn migrate(transaction: &mut PgConnection, to: &History) -> Result<()> {
    // A node that starts now takes the migrator's lock and then waits for this transaction, so waiting for it would deadlock.
    Ok(to.migrator().set_locking(false).run(transaction).await?)
}

/// The names in the statements come from the catalogue, never from the file.
async fn load(transaction: &mut PgConnection, backup: &mut Backup) -> Result<()> {
    let tables = catalogue::tables(transaction).await?;
    for other in backup.manifest.tables.iter().filter(|table| !tables.contains(table)) {
        tracing::warn!("the backup's table {other} is not Pub Trivia's, so it is left out");
    }
    // With foreign keys off until the end, the order of the tables does not matter.
    let sql = "SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
                      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
               FROM pg_constraint WHERE contype = 'f' AND connamespace = quote_ident(current_schema())::regnamespace
               ORDER BY oid";
    let foreign_keys: Vec<(String, String)> = sqlx::query_as(sql).fetch_all(&mut *transaction).await?;
    for (remove, _) in &foreign_keys {
        run(transaction, remove).await?;
    }
    let mut progress = backup.progress("restoring");
    for table in &tables {
        // A migration may have put rows in it, and triggers have had their effect once already.
        run(transaction, &format!("TRUNCATE {table}; ALTER TABLE {table} DISABLE TRIGGER USER")).await?;
        let mut rows = backup.rows(table)?;
        let mut copy = transaction.copy_in_raw(&format!("COPY {table} FROM STDIN (FORMAT binary)")).await?;
        while let Some(chunk) = rows.chunk()? {
            copy.send(chunk).await?;
            progress.advance(table, chunk.len());
        }
        copy.finish().await.with_context(|| format!("Cannot load the table {table}"))?;
        run(transaction, &format!("ALTER TABLE {table} ENABLE TRIGGER USER; ANALYZE {table}")).await?;
    }
    for (_, add) in &foreign_keys {
        run(transaction, add).await?;
    }
    let sql = "SELECT setval(format('%I.%I', schemaname, sequencename), ($1 ->> sequencename::text)::bigint)
               FROM pg_sequences WHERE schemaname = current_schema()";
    sqlx::query(sql).bind(Json(&backup.manifest.sequences)).execute(transaction).await?;
    Ok(())
}

async fn run(transaction: &mut PgConnection, statements: &str) -> sqlx::Result<()> {
    sqlx::raw_sql(AssertSqlSafe(statements)).execute(transaction).await.map(drop)
}

//! The backups that the managed database makes of itself.

use std::{
    fs::{self, DirBuilder, File},
    os::unix::fs::{DirBuilderExt, MetadataExt, lchown},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use nix::{sys::statvfs::statvfs, unistd::Uid};
use sqlx::{ConnectOptions, Connection, PgConnection, postgres::PgConnectOptions};
use tokio::{runtime::Handle, task::spawn_blocking, time::sleep};

use super::{
    file::{Backup, Draft, Manifest, UNFINISHED},
    save,
};
use crate::{
    domain::{
        ids::Millis,
        limits::{self, MEGABYTE},
    },
    store::{
        Db,
        cluster::{BACKUPS, Cluster},
        schema::History,
    },
    telemetry,
};

/// How a kind of backup's file names start, and how many are kept.
type Kind = (&'static str, usize);
const AFTER_NIGHT: Kind = ("after-night-", limits::NIGHT_BACKUPS);
const BEFORE_MIGRATION: Kind = ("before-migration-", limits::MIGRATION_BACKUPS);

#[derive(Clone)]
pub struct Backups {
    folder: PathBuf,
    database: PgConnectOptions,
}

impl Backups {
    pub fn of(cluster: &Cluster) -> Self {
        Self { folder: cluster.folder().join(BACKUPS), database: cluster.connect_options().disable_statement_logging() }
    }

    /// Created if need be, for the data folder's owner alone.
    pub fn folder(&self) -> Result<&Path> {
        let created = DirBuilder::new().recursive(true).mode(0o700).create(&self.folder);
        created.with_context(|| format!("Cannot create {}", self.folder.display()))?;
        // Or else one command run with sudo would lock the server out of its own backups.
        if let Some(data) = self.folder.parent().filter(|_| Uid::effective().is_root()) {
            lchown(&self.folder, Some(data.metadata()?.uid()), None)?;
        }
        Ok(&self.folder)
    }

    /// Backs up a database that is about to be migrated. Hold the lock that it gives until the migration is over.
    pub async fn before_migration(&self) -> Result<Option<File>> {
        let mut db = self.database.connect().await?;
        let mut lock = None;
        if pending_migration(&mut db).await?.is_some() {
            lock.insert(File::open(self.folder()?)?).lock()?;
            // Another process may have migrated during the wait for the lock.
            if let Some(version) = pending_migration(&mut db).await? {
                self.add(&mut db, BEFORE_MIGRATION, &format!("{version:04}")).await?;
            }
        }
        db.close().await?;
        Ok(lock)
    }

    /// Backs up after each night, for as long as it is polled. One that a stop cut short is made at the next start.
    pub async fn keep_up(self, db: Db) {
        let mut saved_until = self.newest_night().and_then(|(_, manifest)| manifest.last_night);
        loop {
            let mut pause = limits::BACKUP_LOOK_MS;
            // If the database is down, the sweep says so.
            if is_due(&db, saved_until).await.unwrap_or(false) {
                let (backups, runtime) = (self.clone(), Handle::current());
                let Ok(outcome) = spawn_blocking(move || runtime.block_on(backups.after_night())).await else { return };
                telemetry::backups(outcome.is_ok()).increment(1);
                match outcome {
                    Ok(manifest) => saved_until = manifest.last_night,
                    Err(error) => {
                        tracing::error!("the backup after the night failed, and will be tried again: {error:#}");
                        pause = limits::BACKUP_RETRY_MS;
                    }
                }
            }
            sleep(Duration::from_millis(pause)).await;
        }
    }

    /// The latest backup made after a night, if it can be read.
    pub fn newest_night(&self) -> Option<(PathBuf, Manifest)> {
        let path = self.newest_first(AFTER_NIGHT.0, ".zip").into_iter().next()?;
        Backup::open(&path).ok().map(|backup| (path, backup.manifest))
    }

    /// Whether a night has ended that no backup holds.
    pub async fn is_behind(&self, db: &mut PgConnection) -> Result<bool> {
        let saved_until = self.newest_night().and_then(|(_, manifest)| manifest.last_night);
        Ok(unsaved_for(db, saved_until).await?.is_some())
    }

    /// One file a day, so that an afternoon of practice nights cannot push out the weeks before it.
    async fn after_night(&self) -> Result<Manifest> {
        let mut db = self.database.connect().await?;
        let manifest = self.add(&mut db, AFTER_NIGHT, &jiff::ZonedDateTime::now().date().to_string()).await?;
        db.close().await?;
        Ok(manifest)
    }

    async fn add(&self, db: &mut PgConnection, (prefix, kept): Kind, label: &str) -> Result<Manifest> {
        let path = self.folder()?.join(format!("{prefix}{label}.zip"));
        self.newest_first(prefix, UNFINISHED).into_iter().try_for_each(fs::remove_file)?;
        let size: i64 = sqlx::query_scalar("SELECT pg_database_size(current_database())").fetch_one(&mut *db).await?;
        let needed = size as usize + limits::DISK_RESERVE_BYTES;
        ensure!(
            free_bytes(&self.folder)? >= needed,
            "A backup in {} needs {} MB free, so as to leave room for the database. Free some space.",
            self.folder.display(),
            needed / MEGABYTE
        );
        let manifest = save(db, Draft::create(&path, true)?).await?;
        tracing::info!("backed up to {}", path.display());
        // By name too, so that a clock which has gone back cannot make the new one look the oldest.
        let older = self.newest_first(prefix, ".zip").into_iter().filter(|other| *other != path);
        older.skip(kept - 1).try_for_each(fs::remove_file)?;
        Ok(manifest)
    }

    /// Dates and migration numbers sort as text.
    fn newest_first(&self, prefix: &str, suffix: &str) -> Vec<PathBuf> {
        let names = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let names = names.filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<_> = names.filter(|name| name.starts_with(prefix) && name.ends_with(suffix)).collect();
        names.sort();
        names.into_iter().rev().map(|name| self.folder.join(name)).collect()
    }
}

/// What an unprivileged account may still write on the disk that holds `path`.
pub fn free_bytes(path: &Path) -> Result<usize> {
    let disk = statvfs(path)?;
    Ok((disk.blocks_available() as usize).saturating_mul(disk.fragment_size() as usize))
}

/// A new database has nothing to lose.
async fn pending_migration(db: &mut PgConnection) -> Result<Option<i64>> {
    let history = History::of(db).await?;
    Ok(history.first_pending().filter(|_| history.is_ours()))
}

/// A backup leaves the disk to other nights that are open, but not for ever. A rehearsal is not a night.
async fn is_due(db: &Db, saved_until: Option<Millis>) -> Result<bool> {
    let mut db = db.acquire().await?;
    let Some(waited) = unsaved_for(&mut db, saved_until).await? else { return Ok(false) };
    let is_quiet =
        "SELECT NOT EXISTS (SELECT FROM sessions WHERE status <> 'completed' AND NOT plan ? 'simulated_teams')";
    Ok(waited >= limits::BACKUP_PATIENCE_MS || sqlx::query_scalar(is_quiet).fetch_one(&mut *db).await?)
}

/// How long ago the first night ended that came after `saved_until`. A time in the future is a wrong clock's.
async fn unsaved_for(db: &mut PgConnection, saved_until: Option<Millis>) -> sqlx::Result<Option<Millis>> {
    let sql = "SELECT millis(now()) - millis(min(ended_at)) FROM sessions
               WHERE ended_at <= now() AND NOT plan ? 'simulated_teams'
                 AND $1 NOT BETWEEN millis(ended_at) AND millis(now()) + 1";
    sqlx::query_scalar(sql).bind(saved_until.unwrap_or(0)).fetch_one(db).await
}

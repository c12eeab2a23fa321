//! The private PostgreSQL cluster that the binary runs when it is given no database URL.
//!
//! Processes that share a data folder agree through file locks, which the system releases however
//! a process dies. The first to need the cluster starts it, and the last to leave stops it.

mod account;
mod binaries;
mod postgres;

use std::{
    fs::{DirBuilder, File},
    os::unix::fs::{DirBuilderExt, symlink},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use tempfile::TempDir;

pub use self::binaries::OLDEST_MAJOR;
use self::{
    account::Account,
    postgres::{PORT, Postgres, SUPERUSER, try_lock},
};

/// The folder of automatic backups, beside the cluster's own.
pub const BACKUPS: &str = "backups";
/// Held by the one `serve`.
const SERVER_LOCK: &str = "server.lock";
/// Shared by every process that is using the cluster.
const USERS_LOCK: &str = "users.lock";
/// Held while the cluster is created, started or stopped.
const CONTROL_LOCK: &str = "control.lock";
/// The longest socket path on macOS. Linux allows four bytes more.
const SOCKET_PATH_BYTES: usize = 103;

/// A use of the cluster, which runs for at least as long as this value lives. Every method blocks.
pub struct Cluster {
    folder: PathBuf,
    postgres: Postgres,
    users: File,
    /// Holds a short link to the socket's folder, when that folder's own path is too long.
    shortcut: Option<TempDir>,
    server: Option<File>,
}

impl Cluster {
    /// Opens the cluster for a server. A data folder has only one, as a lone node listens for no others.
    pub fn open_for_server(folder: &Path) -> Result<Self> {
        let server = lock_file(folder, SERVER_LOCK)?;
        ensure!(
            try_lock(&server)?,
            "Pub Trivia is already running on {}. Stop that one first, or choose another --data-dir.",
            folder.display()
        );
        let mut cluster = Self::open(folder)?;
        cluster.server = Some(server);
        Ok(cluster)
    }

    /// As `open`, for a command to which a mistyped folder must not look like an empty database.
    pub fn open_existing(folder: &Path) -> Result<Self> {
        ensure!(Self::exists(folder), "There is no database in {}. Give its --data-dir.", folder.display());
        Self::open(folder)
    }

    /// One that this account may not look at is taken to exist, so that opening it says why.
    pub fn exists(folder: &Path) -> bool {
        Postgres::within(folder).data().try_exists().unwrap_or(true)
    }

    /// Fails as `open` would on a new folder for want of PostgreSQL.
    pub fn check_creatable(folder: &Path) -> Result<()> {
        binaries::for_new_cluster(Account::for_cluster(Postgres::within(folder).data())?).map(drop)
    }

    /// Opens the cluster, creating and starting it if need be.
    pub fn open(folder: &Path) -> Result<Self> {
        let users = lock_file(folder, USERS_LOCK)?;
        users.lock_shared()?;
        let folder = folder.canonicalize()?;
        let postgres = Postgres::within(&folder);
        let shortcut = (postgres.socket().as_os_str().len() > SOCKET_PATH_BYTES)
            .then(|| shortcut_to(postgres.data()))
            .transpose()?;
        let cluster = Self { folder, postgres, users, shortcut, server: None };
        cluster.ensure_running()?;
        Ok(cluster)
    }

    /// Returns once the cluster accepts connections, starting it if it is not running.
    fn ensure_running(&self) -> Result<()> {
        let _control = self.take_control()?;
        self.postgres.ensure_running(&self.socket_folder())
    }

    /// Starts it again if it has died. It does not connect, since PostgreSQL would start a process for every look.
    pub fn revive(&self) -> Result<()> {
        let _control = self.take_control()?;
        if self.postgres.is_stopped()? { self.postgres.ensure_running(&self.socket_folder()) } else { Ok(()) }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn connect_options(&self) -> PgConnectOptions {
        PgConnectOptions::new_without_pgpass()
            .socket(self.socket_folder())
            .port(PORT)
            .ssl_mode(PgSslMode::Disable)
            .username(SUPERUSER)
            .database("postgres")
    }

    fn socket_folder(&self) -> PathBuf {
        self.shortcut.as_ref().map_or_else(|| self.postgres.data().to_owned(), |shortcut| shortcut.path().join("db"))
    }

    fn take_control(&self) -> Result<File> {
        let control = lock_file(&self.folder, CONTROL_LOCK)?;
        control.lock()?;
        Ok(control)
    }

    fn stop_if_last(&self) -> Result<()> {
        let _control = self.take_control()?;
        self.users.unlock()?;
        if try_lock(&self.users)? { self.postgres.stop() } else { Ok(()) }
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if let Err(error) = self.stop_if_last() {
            tracing::error!("could not stop PostgreSQL: {error:#}");
        }
    }
}

fn lock_file(folder: &Path, name: &str) -> Result<File> {
    DirBuilder::new()
        .recursive(true)
        .mode(0o711)
        .create(folder)
        .and_then(|()| File::options().create(true).append(true).open(folder.join(name)))
        .with_context(|| format!("Cannot keep data in {}. Choose another --data-dir", folder.display()))
}

fn shortcut_to(folder: &Path) -> Result<TempDir> {
    // Not under TMPDIR, which can itself be too long.
    let shortcut = TempDir::with_prefix_in("pub-trivia-", "/tmp")?;
    symlink(folder, shortcut.path().join("db"))?;
    Ok(shortcut)
}

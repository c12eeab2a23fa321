//! Creates, starts and stops PostgreSQL.
//!
//! Its processes inherit a lock on the cluster's folder, so the lock is free exactly when all of
//! them are gone. A process id cannot tell that: it may be a zombie's, or reused after a power cut.

use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io,
    os::unix::{fs::DirBuilderExt, net::UnixStream},
    path::{Path, PathBuf},
    process::{Child, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};

use super::{account::Account, binaries};
use crate::domain::limits::CLUSTER_WAIT_MS;

pub const SUPERUSER: &str = "pub_trivia";
/// Only part of the socket's name: nothing listens on TCP.
pub const PORT: u16 = 5432;
const SOCKET: &str = ".s.PGSQL.5432";
/// The socket is in the cluster's own folder, which only its owner can enter.
const SOCKET_FOLDER: &str = ".";

const PID_FILE: &str = "postmaster.pid";
const PID_LINE: usize = 0;
const SOCKET_FOLDER_LINE: usize = 4;
const STATUS_LINE: usize = 7;

/// Given at each start, so that they outrank the cluster's configuration files.
const SETTINGS: [&str; 11] = [
    "listen_addresses=",
    "fsync=on",
    "synchronous_commit=on",
    "full_page_writes=on",
    "max_connections=300",
    // Every statement is short: compiling one, or starting workers for it, only delays it.
    "jit=off",
    "max_parallel_workers_per_gather=0",
    // The data is in memory or on flash, so an index is nearly always the better plan.
    "random_page_cost=1.1",
    // Each checkpoint makes the commits after it write whole pages.
    "checkpoint_timeout=15min",
    "log_checkpoints=off",
    // Keeps DETAIL, which quotes rows, out of the log.
    "log_error_verbosity=terse",
];

pub struct Postgres {
    data: PathBuf,
    log: PathBuf,
}

impl Postgres {
    pub fn within(folder: &Path) -> Self {
        Self { data: folder.join("postgres"), log: folder.join("postgres.log") }
    }

    pub fn data(&self) -> &Path {
        &self.data
    }

    pub fn socket(&self) -> PathBuf {
        self.data.join(SOCKET)
    }

    /// Adopts a PostgreSQL that is running, waits out one that is dying, and otherwise starts one.
    pub fn ensure_running(&self, socket_folder: &Path) -> Result<()> {
        if !self.data.exists() {
            self.create()?;
        }
        let mut started: Option<Child> = None;
        let outcome = self.wait_for("start", || {
            if let Some(child) = &mut started {
                ensure!(child.try_wait()?.is_none(), "PostgreSQL did not start:\n{}", fs::read_to_string(&self.log)?);
            } else if let Some(handle) = self.lock_if_stopped()? {
                started = Some(self.start(handle)?);
            }
            Ok(self.pid_file_line(STATUS_LINE).is_some_and(|status| status == "ready")
                && UnixStream::connect(socket_folder.join(SOCKET)).is_ok())
        });
        if let Some(mut child) = started {
            thread::spawn(move || child.wait());
        }
        outcome
    }

    pub fn is_stopped(&self) -> Result<bool> {
        Ok(!self.data.exists() || self.lock_if_stopped()?.is_some())
    }

    pub fn stop(&self) -> Result<()> {
        if self.is_stopped()? {
            return Ok(());
        }
        if let Some(pid) = self.pid_file_line(PID_LINE) {
            // PostgreSQL's fast shutdown: roll back, checkpoint, exit.
            kill(Pid::from_raw(pid.parse()?), Signal::SIGINT)?;
        }
        self.wait_for("stop", || self.is_stopped())
    }

    /// Builds the cluster under another name, so that an interrupted first start leaves no half of one.
    fn create(&self) -> Result<()> {
        let account = Account::for_cluster(&self.data)?;
        let bin = binaries::for_new_cluster(account)?;
        tracing::info!("creating the database in {}", self.data.display());
        let draft = self.data.with_extension("new");
        if let Ok(abandoned) = File::open(&draft) {
            abandoned.lock()?;
            fs::remove_dir_all(&draft)?;
        }
        DirBuilder::new().mode(0o700).create(&draft)?;
        account.take_ownership(&draft)?;
        let handle = File::open(&draft)?;
        handle.lock()?;
        let initdb = account
            .command_on(&bin.join("initdb"), &draft, handle)
            .args([
                "--username",
                SUPERUSER,
                "--auth-local=trust",
                "--auth-host=reject",
                "--encoding=UTF8",
                "--locale=C",
            ])
            .output()?;
        ensure!(initdb.status.success(), "Could not create the database:\n{}", String::from_utf8_lossy(&initdb.stderr));
        Ok(fs::rename(draft, &self.data)?)
    }

    fn start(&self, handle: File) -> Result<Child> {
        let account = Account::for_cluster(&self.data)?;
        let bin = binaries::for_cluster(account, &self.data)?;
        // A PostgreSQL started by hand holds no lock, so only the files of one started here are known to be stale.
        if self.pid_file_line(SOCKET_FOLDER_LINE).is_some_and(|folder| folder == SOCKET_FOLDER) {
            fs::remove_file(self.data.join(PID_FILE))?;
            fs::remove_file(self.data.join(format!("{SOCKET}.lock"))).ok();
        }
        fs::rename(&self.log, self.log.with_extension("previous.log")).ok();
        account
            .command_on(&bin.join("postgres"), &self.data, handle)
            .args(["-k", SOCKET_FOLDER, "-p", &PORT.to_string()])
            .args(SETTINGS.into_iter().flat_map(|setting| ["-c", setting]))
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(&self.log)?)
            .spawn()
            .context("Could not start PostgreSQL")
    }

    fn lock_if_stopped(&self) -> Result<Option<File>> {
        let handle = File::open(&self.data).with_context(|| format!("Cannot open {}", self.data.display()))?;
        Ok(try_lock(&handle)?.then_some(handle))
    }

    fn pid_file_line(&self, line: usize) -> Option<String> {
        Some(fs::read_to_string(self.data.join(PID_FILE)).ok()?.lines().nth(line)?.trim().to_owned())
    }

    fn wait_for(&self, action: &str, mut done: impl FnMut() -> Result<bool>) -> Result<()> {
        let deadline = Instant::now() + Duration::from_millis(CLUSTER_WAIT_MS);
        while !done()? {
            if Instant::now() > deadline {
                bail!("PostgreSQL did not {action} in time. Its log is {}.", self.log.display());
            }
            thread::sleep(Duration::from_millis(10));
        }
        Ok(())
    }
}

/// Whether the file's exclusive lock was free, and so is now held.
pub fn try_lock(file: &File) -> io::Result<bool> {
    match file.try_lock() {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

//! Whom PostgreSQL runs as. It refuses root, so root hands it to an unprivileged account.

use std::{
    fs::File,
    io,
    os::{
        fd::AsRawFd,
        unix::{
            fs::{MetadataExt, chown},
            process::CommandExt,
        },
    },
    path::Path,
    process::Command,
};

use anyhow::{Context, Result};
use nix::{
    fcntl::{FcntlArg, FdFlag, fcntl},
    unistd::{Uid, User},
};

#[derive(Clone, Copy)]
pub enum Account {
    Current,
    Unprivileged { uid: u32, gid: u32 },
}

impl Account {
    /// The account for the cluster at `data`, which need not exist yet.
    pub fn for_cluster(data: &Path) -> Result<Self> {
        if !Uid::effective().is_root() {
            return Ok(Self::Current);
        }
        if let Ok(folder) = data.metadata() {
            anyhow::ensure!(folder.uid() != 0, "PostgreSQL will not run as root. Run `chown -R nobody {data:?}`.");
            return Ok(Self::Unprivileged { uid: folder.uid(), gid: folder.gid() });
        }
        let user = ["postgres", "nobody"].into_iter().find_map(|name| User::from_name(name).ok()?);
        let user = user.context("PostgreSQL will not run as root. Create an account named postgres for it.")?;
        Ok(Self::Unprivileged { uid: user.uid.as_raw(), gid: user.gid.as_raw() })
    }

    pub fn take_ownership(self, folder: &Path) -> io::Result<()> {
        match self {
            Self::Current => Ok(()),
            Self::Unprivileged { uid, gid } => chown(folder, Some(uid), Some(gid)),
        }
    }

    pub fn command(self, program: &Path) -> Command {
        let mut command = Command::new(program);
        // In a group of its own, Ctrl-C does not reach the database before the server has stopped.
        command.current_dir("/").env("LC_ALL", "C").process_group(0);
        if let Self::Unprivileged { uid, gid } = self {
            command.uid(uid).gid(gid);
        }
        command
    }

    /// A command on the cluster at `data`. It and its children inherit `handle`, that folder opened, with its lock.
    pub fn command_on(self, program: &Path, data: &Path, handle: File) -> Command {
        let mut command = self.command(program);
        if cfg!(target_os = "linux") && matches!(self, Self::Unprivileged { .. }) {
            // Through the handle, the account needs no way through root's private folders above the cluster.
            command.arg("-D").arg(format!("/proc/self/fd/{}", handle.as_raw_fd()));
        } else {
            command.arg("-D").arg(data);
        }
        let inherit = move || Ok(fcntl(&handle, FcntlArg::F_SETFD(FdFlag::empty())).map(drop)?);
        // SAFETY: `fcntl` is async-signal-safe, and the closure allocates nothing.
        unsafe { command.pre_exec(inherit) };
        command
    }
}

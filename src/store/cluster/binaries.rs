//! Finds PostgreSQL's server programs, which most systems keep off PATH.

use std::{
    env, fs,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use nix::unistd::Uid;

use super::{BACKUPS, account::Account};

pub const OLDEST_MAJOR: u32 = 15;
/// Where `./run` installs tools, in the checkout that this was built from.
const TOOLS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.tools");
/// Folders that hold an installation for each version, and how the installations' names start.
const INSTALLATIONS: [(&str, &str); 5] = [
    ("/usr/lib/postgresql", ""),
    ("/usr", "pgsql-"),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
    ("/Applications/Postgres.app/Contents/Versions", ""),
];

pub fn for_new_cluster(account: Account) -> Result<PathBuf> {
    find(account, |major| major >= OLDEST_MAJOR).with_context(|| {
        format!(
            "PostgreSQL {OLDEST_MAJOR} or later was not found. Install it (`apt install postgresql` or \
             `brew install postgresql@17`), start with `./run`, or give a --database-url."
        )
    })
}

/// A cluster opens only with the major version that made it.
pub fn for_cluster(account: Account, data: &Path) -> Result<PathBuf> {
    let version = fs::read_to_string(data.join("PG_VERSION")).ok().and_then(|text| text.trim().parse().ok());
    let wanted: u32 = version.with_context(|| format!("{} is not a PostgreSQL cluster.", data.display()))?;
    find(account, |major| major == wanted).with_context(|| {
        let installed = for_new_cluster(account).ok().and_then(|bin| major_version(account, &bin));
        let other_way = installed.map(|major| {
            format!(
                "\nOr move to PostgreSQL {major}, which is installed: rename that folder, and run `pub-trivia restore` \
                 on your latest backup. Automatic ones are in {}. Later changes stay behind in the renamed folder.",
                data.with_file_name(BACKUPS).display()
            )
        });
        format!(
            "The data in {} needs PostgreSQL {wanted}, which was not found. Install it \
             (`apt install postgresql-{wanted}` or `brew install postgresql@{wanted}`), or put its bin folder on PATH.{}",
            data.display(),
            other_way.unwrap_or_default()
        )
    })
}

fn find(account: Account, suits: impl Fn(u32) -> bool) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .chain(own_tools(Path::new(TOOLS), Uid::effective()))
        .chain(INSTALLATIONS.into_iter().flat_map(newest_first))
        .filter_map(|bin| Some(bin.join("initdb").canonicalize().ok()?.parent()?.to_owned()))
        .find(|bin| major_version(account, bin).is_some_and(&suits))
}

/// On another computer than the builder's, anyone may have made that path, and filled it with their own programs.
fn own_tools(tools: &Path, user: Uid) -> Option<PathBuf> {
    let owner = Uid::from_raw(tools.symlink_metadata().ok()?.uid());
    (owner == user || owner.is_root()).then(|| tools.join("bin"))
}

fn newest_first((parent, prefix): (&str, &str)) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    let mut bins: Vec<_> = entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix))
        .map(|entry| entry.path().join("bin"))
        .collect();
    bins.sort();
    bins.into_iter().rev()
}

/// Asks as `account`, which also shows that the account can run these programs.
fn major_version(account: Account, bin: &Path) -> Option<u32> {
    let printed = account.command(&bin.join("postgres")).arg("--version").output().ok()?.stdout;
    String::from_utf8_lossy(&printed).split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tools_that_belong_to_someone_else_are_not_run() {
        let tools = tempfile::tempdir().unwrap();
        if Uid::effective().is_root() {
            std::os::unix::fs::chown(&tools, Some(1), None).unwrap();
        }
        let owner = tools.path().metadata().unwrap().uid();
        assert_eq!(own_tools(tools.path(), Uid::from_raw(owner)), Some(tools.path().join("bin")));
        assert_eq!(own_tools(tools.path(), Uid::from_raw(owner + 1)), None);
    }
}

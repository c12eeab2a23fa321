//! `pub-trivia backup` and `pub-trivia restore`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use jiff::{Timestamp, ZonedDateTime, tz::TimeZone};
use tokio::runtime::Runtime;

use super::database::{Database, DatabaseArgs};
use crate::store::{
    backup::{self, Backup, Backups, Draft},
    cluster::Cluster,
};

#[derive(clap::Args)]
pub struct BackupArgs {
    /// A new file, or a folder to make one in
    #[arg(default_value = ".")]
    file: PathBuf,

    #[command(flatten)]
    database: DatabaseArgs,
}

#[derive(clap::Args)]
pub struct RestoreArgs {
    /// A backup
    file: PathBuf,

    /// Restore even if the database holds data, which is saved to a file first
    #[arg(long, env = "PUB_TRIVIA_REPLACE")]
    replace: bool,

    #[command(flatten)]
    database: DatabaseArgs,
}

/// The file's path is alone on stdout, for scripts.
pub fn backup(args: BackupArgs) -> Result<()> {
    let path = if args.file.is_dir() { args.file.join(dated("pub-trivia")) } else { args.file };
    let draft = Draft::new(&path)?;
    let database = args.database.open(Cluster::open_existing)?;
    Runtime::new()?.block_on(async {
        backup::save(&mut database.connect_as_it_is().await?, draft).await.context("No backup was made")
    })?;
    println!("{}", path.display());
    Ok(())
}

pub fn restore(args: RestoreArgs) -> Result<()> {
    let mut backup = Backup::open(&args.file)?;
    backup.verify()?;
    let database = args.database.open(Cluster::open_for_server)?;
    let keep_old_in = match &database {
        Database::Managed(cluster) => Backups::of(cluster).folder()?.to_owned(),
        Database::External(_) => std::env::current_dir()?,
    };
    let keep_old_in = args.replace.then(|| keep_old_in.join(dated("before-restore")));
    Runtime::new()?.block_on(async {
        let mut db = database.connect_as_it_is().await?;
        backup::restore(&mut db, &mut backup, keep_old_in.as_deref()).await.context("Nothing was restored")
    })?;
    let made =
        Timestamp::from_millisecond(backup.manifest.made_at).unwrap_or_default().to_zoned_datetime(TimeZone::system());
    eprintln!("Restored the backup of {}. Start the server, and reload any open pages.", made.strftime("%F %R"));
    Ok(())
}

fn dated(name: &str) -> String {
    format!("{name}-{}.zip", ZonedDateTime::now().strftime("%F-%H%M%S"))
}

//! The flags that choose a database, shared by every subcommand that needs one.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use directories::ProjectDirs;
use sqlx::{ConnectOptions, PgConnection, postgres::PgConnectOptions};
use tokio::time::timeout;

use crate::{
    domain::limits::{DATABASE_CONNECT_MS, DATABASE_CONNECTIONS},
    store::{self, Db, backup::Backups, cluster::Cluster},
};

const NOT_MIGRATED: &str = "The database was not updated for this release, because it could not be backed up first";

#[derive(clap::Args)]
pub struct DatabaseArgs {
    /// Keep a private PostgreSQL database in this folder [default: the platform's data folder]
    #[arg(long, env = "PUB_TRIVIA_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,

    /// Use this PostgreSQL server instead, as in postgres://user:password@host/database
    #[arg(
        long,
        env = "PUB_TRIVIA_DATABASE_URL",
        hide_env_values = true,
        value_name = "URL",
        conflicts_with = "data_dir"
    )]
    database_url: Option<String>,
}

/// A database that is ready for connections, for as long as this value lives.
pub enum Database {
    Managed(Cluster),
    External(Box<PgConnectOptions>),
}

impl DatabaseArgs {
    pub fn open(&self, open_cluster: fn(&Path) -> Result<Cluster>) -> Result<Database> {
        if let Some(url) = &self.database_url {
            return Ok(Database::External(Box::new(parse_url(url, "database")?)));
        }
        open_cluster(&self.folder()?).map(Database::Managed)
    }

    pub fn is_managed(&self) -> bool {
        self.database_url.is_none()
    }

    pub fn folder(&self) -> Result<PathBuf> {
        let default = || Some(ProjectDirs::from("", "", "pub-trivia")?.data_local_dir().to_owned());
        self.data_dir.clone().or_else(default).context("There is no home folder. Give a --data-dir.")
    }
}

impl Database {
    /// Brings the schema up to date.
    pub async fn connect(&self) -> Result<Db> {
        let _migrating = match self {
            Self::Managed(cluster) => Backups::of(cluster).before_migration().await.context(NOT_MIGRATED)?,
            Self::External(_) => None,
        };
        store::connect(self.options(), DATABASE_CONNECTIONS).await.map_err(|error| match error {
            sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut => out_of_reach(error),
            _ => anyhow!("Cannot use the database: {error}"),
        })
    }

    /// One connection, with no migration.
    pub async fn connect_as_it_is(&self) -> Result<PgConnection> {
        let options = self.options().disable_statement_logging();
        let answered = timeout(Duration::from_millis(DATABASE_CONNECT_MS), options.connect()).await;
        answered.map_err(|_| out_of_reach("it did not answer"))?.map_err(out_of_reach)
    }

    pub fn options(&self) -> PgConnectOptions {
        match self {
            Self::Managed(cluster) => cluster.connect_options(),
            Self::External(options) => (**options).clone(),
        }
    }
}

fn out_of_reach(failure: impl Display) -> anyhow::Error {
    anyhow!("Cannot use the database: {failure}. Check the URL, and that PostgreSQL is running.")
}

/// Not left to clap, whose message would quote the password.
pub fn parse_url(url: &str, of: &str) -> Result<PgConnectOptions> {
    url.parse().map_err(|error| {
        anyhow!("The {of} URL is not valid ({error}). Give one like postgres://user:password@host/database.")
    })
}

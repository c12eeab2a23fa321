//! The flags that choose a database, shared by every subcommand that needs one.

use std::{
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
            let options = url.parse().map_err(|error| anyhow!("The database URL is not valid: {error}"))?;
            return Ok(Database::External(Box::new(options)));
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
        store::connect(self.options(), DATABASE_CONNECTIONS)
            .await
            .map_err(|error| anyhow!("Cannot use the database: {error}"))
    }

    /// One connection, with no migration.
    pub async fn connect_as_it_is(&self) -> Result<PgConnection> {
        let options = self.options().disable_statement_logging();
        let failure = match timeout(Duration::from_millis(DATABASE_CONNECT_MS), options.connect()).await {
            Ok(Ok(connection)) => return Ok(connection),
            Ok(Err(error)) => error.to_string(),
            Err(_) => "it did not answer".into(),
        };
        Err(anyhow!("Cannot use the database: {failure}. Check the URL, and that PostgreSQL is running."))
    }

    pub fn options(&self) -> PgConnectOptions {
        match self {
            Self::Managed(cluster) => cluster.connect_options(),
            Self::External(options) => (**options).clone(),
        }
    }
}

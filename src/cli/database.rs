//! The flags that choose a database, shared by every subcommand that needs one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use directories::ProjectDirs;
use sqlx::postgres::PgConnectOptions;

use crate::{
    domain::limits::DATABASE_CONNECTIONS,
    store::{self, Db, cluster::Cluster},
};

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

    pub fn folder(&self) -> Result<PathBuf> {
        let default = || Some(ProjectDirs::from("", "", "pub-trivia")?.data_local_dir().to_owned());
        self.data_dir.clone().or_else(default).context("There is no home folder. Give a --data-dir.")
    }
}

impl Database {
    pub async fn connect(&self) -> Result<Db> {
        let options = match self {
            Self::Managed(cluster) => cluster.connect_options(),
            Self::External(options) => (**options).clone(),
        };
        store::connect(options, DATABASE_CONNECTIONS).await.map_err(|error| anyhow!("Cannot use the database: {error}"))
    }
}

//! The flags for a server that is one of several.

use std::time::Duration;

use anyhow::{Result, anyhow};

use super::database::parse_url;
use crate::store::Db;

#[derive(clap::Args)]
pub struct FleetArgs {
    /// Send statements through this PgBouncer, which leads to the same database as --database-url
    #[arg(long, env = "PUB_TRIVIA_POOLER_URL", hide_env_values = true, value_name = "URL", requires = "database_url")]
    pooler_url: Option<String>,

    /// When told to stop, fail /healthz but keep serving for this long, so that a load balancer can notice
    #[arg(long, env = "PUB_TRIVIA_DRAIN_SECONDS", value_name = "SECONDS", default_value_t = 0)]
    drain_seconds: u16,
}

impl FleetArgs {
    pub async fn pooled(&self, db: Db) -> Result<Db> {
        let Some(url) = &self.pooler_url else { return Ok(db) };
        db.through(parse_url(url, "pooler")?).await.map_err(|error| anyhow!("Cannot use the pooler: {error}"))
    }

    pub fn notice(&self) -> Duration {
        Duration::from_secs(self.drain_seconds.into())
    }
}

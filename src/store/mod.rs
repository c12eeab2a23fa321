//! All SQL, a file per operation or subject, and the managed PostgreSQL cluster.

pub mod accounts;
pub mod backup;
pub mod branding;
pub mod calendar;
pub mod catalogue;
pub mod check_ins;
pub mod checkup;
pub mod cluster;
pub mod codes;
mod db;
pub mod deletion;
pub mod doors;
mod fault;
pub mod guesses;
pub mod hints;
pub mod home;
pub mod library;
mod library_index;
mod lineups;
pub mod lock;
pub mod media;
pub mod night;
pub mod past_nights;
pub mod people;
pub mod phone_counts;
pub mod pulse;
pub mod quizzes;
pub mod rates;
pub mod regulars;
pub mod rehearsals;
pub mod releases;
pub mod scan_tests;
pub mod schedule;
pub mod schema;
pub mod seasons;
pub mod sessions;
pub mod tables;
pub mod tablets;
pub mod takings;
mod team_totals;
pub mod tonight;
pub mod transfer;
pub mod venues;

use std::time::Duration;

use sqlx::postgres::PgConnectOptions;

pub use db::Db;

use crate::domain::{
    error::{Error, Result},
    limits::HEALTH_MS,
};

/// Opens a pool of at most `connections`, and brings the schema up to date.
pub async fn connect(options: PgConnectOptions, connections: u32) -> sqlx::Result<Db> {
    let db = Db::new(options, None, connections);
    db.require_direct().await?;
    schema::migrate(db.acquire().await?.detach()).await?;
    Ok(db)
}

/// Runs a statement, since a connection pooler can answer a bare ping by itself.
pub async fn ping(db: &Db) -> Result<()> {
    let answered = tokio::time::timeout(Duration::from_millis(HEALTH_MS), sqlx::query("SELECT 1").execute(db)).await;
    let answered = answered.ok().and_then(|outcome| outcome.map_err(Error::from).ok());
    answered.map(drop).ok_or_else(Error::unavailable)
}

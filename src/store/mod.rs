//! All SQL, a file per operation or subject, and the managed PostgreSQL cluster.

pub mod accounts;
pub mod backup;
pub mod branding;
pub mod calendar;
pub mod check_ins;
pub mod checkup;
pub mod cluster;
pub mod codes;
pub mod deletion;
pub mod doors;
mod fault;
pub mod guesses;
pub mod hints;
pub mod home;
pub mod library;
mod library_index;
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
pub mod releases;
pub mod scan_tests;
pub mod schedule;
pub mod schema;
pub mod seasons;
pub mod sessions;
pub mod tables;
pub mod tablets;
pub mod takings;
pub mod tonight;
pub mod transfer;
pub mod venues;

use std::time::Duration;

use sqlx::{
    ConnectOptions, Connection, PgPool,
    postgres::{PgConnectOptions, PgPoolOptions},
};

use crate::domain::{
    error::{Error, Result},
    limits::{DATABASE_ACQUIRE_MS, HEALTH_MS, ROOM_CONNECTIONS, ROOM_CONNECTIONS_READY},
};

pub type Db = PgPool;

/// Opens a pool of at most `connections`, and brings the schema up to date.
pub async fn connect(options: PgConnectOptions, connections: u32) -> sqlx::Result<Db> {
    let options = options.disable_statement_logging();
    // A pool would retry a refused connection, and then report only that it timed out.
    options.connect().await?.close().await?;
    let db = PgPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(Duration::from_millis(DATABASE_ACQUIRE_MS))
        // A ping would add a round trip to every burst.
        .test_before_acquire(false)
        .connect_lazy_with(options);
    schema::MIGRATOR.run(&db).await?;
    Ok(db)
}

/// Another pool like `db`, for sessions in play, so that they never wait for anyone else's connections.
pub fn pool_for_rooms(db: &Db) -> Db {
    let options = db.options().clone().min_connections(ROOM_CONNECTIONS_READY).max_connections(ROOM_CONNECTIONS);
    options.connect_lazy_with((*db.connect_options()).clone())
}

/// Runs a statement, since a connection pooler can answer a bare ping by itself.
pub async fn ping(db: &Db) -> Result<()> {
    let answered = tokio::time::timeout(Duration::from_millis(HEALTH_MS), sqlx::query("SELECT 1").execute(db)).await;
    let answered = answered.ok().and_then(|outcome| outcome.map_err(Error::from).ok());
    answered.map(drop).ok_or_else(Error::unavailable)
}

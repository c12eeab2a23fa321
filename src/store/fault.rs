//! Turns a database error into a fault. The cause is logged and never sent.

use std::panic::Location;

use crate::{domain::error::Error, telemetry};

/// SQLSTATE codes, or their first characters, for trouble that may pass.
const PASSING: [&str; 10] = [
    "08",    // connection lost
    "25006", // read-only, as after a failover
    "25P03", // idle in a transaction for too long
    "3D000", // no such database, as during a restore
    "40",    // deadlock or serialization failure
    "53",    // disk full, out of memory, too many connections
    "55000", // not accepting connections
    "55P03", // lock timeout
    "57",    // cancelled, shutting down or starting up
    "58",    // I/O error
];

impl From<sqlx::Error> for Error {
    #[track_caller]
    fn from(error: sqlx::Error) -> Self {
        let state = error.as_database_error().and_then(|error| error.code());
        // `Display` leaves out PostgreSQL's DETAIL, which quotes rows and so secrets. `Debug` does not.
        tracing::error!(at = %Location::caller(), sqlstate = state.as_deref(), "database: {error}");
        let may_pass = match &state {
            Some(state) => PASSING.iter().any(|passing| state.starts_with(passing)),
            None => matches!(
                error,
                sqlx::Error::Io(_)
                    | sqlx::Error::Tls(_)
                    // What a proxy with no database behind it looks like.
                    | sqlx::Error::Protocol(_)
                    | sqlx::Error::PoolTimedOut
                    | sqlx::Error::PoolClosed
            ),
        };
        let fault = if may_pass { Self::unavailable() } else { Self::internal() };
        telemetry::faults(fault.code).increment(1);
        fault
    }
}

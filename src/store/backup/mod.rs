//! Backups: a zip of every table's rows, with the list of migrations that made the tables.
//!
//! A backup holds no SQL, so restoring one runs only this release's own. It needs none of PostgreSQL's client
//! programs, and moves between its major versions. Files are read and written in place, so every function blocks.

mod automatic;
mod file;
mod progress;
mod restore;
mod save;

pub use automatic::{Backups, free_bytes};
pub use file::{Backup, Draft};
pub use restore::restore;
pub use save::save;

/// A server may limit its statements and its pauses, but copying a large table to a slow disk takes what it takes.
const NO_TIMEOUTS: &str = "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0";

//! Real server processes on a shared database: stopping them, pooling them, and losing the database under them.

mod drain;
mod failover;
mod outage;
mod pooler;

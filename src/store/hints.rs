//! Tells other nodes that a session has changed. Only a hint: the sweep finds whatever is missed.

use sqlx::postgres::PgListener;

use super::Db;
use crate::domain::{error::Result, ids::SessionId};

const CHANNEL: &str = "session_changed";

/// Sent after the commit, not inside it, where its global lock would queue every room behind one disk flush.
pub async fn send(db: &Db, versions: impl Iterator<Item = (SessionId, i64)>) -> Result<()> {
    let payloads: Vec<String> = versions.map(|(session, version)| format!("{session} {version}")).collect();
    let sql = "SELECT pg_notify($1, payload) FROM unnest($2::text[]) payload";
    sqlx::query(sql).bind(CHANNEL).bind(payloads).execute(db).await?;
    Ok(())
}

/// Calls `heard` for each hint, until the connection is lost.
pub async fn listen(db: &Db, heard: impl Fn(SessionId, i64)) -> Result<()> {
    db.unless_renewed(hear(db, heard)).await
}

async fn hear(db: &Db, heard: impl Fn(SessionId, i64)) -> Result<()> {
    let mut listener = PgListener::connect_with(&db.sessions()).await?;
    // Left to itself, it would try again without a pause for as long as the database was away.
    listener.eager_reconnect(false);
    listener.listen(CHANNEL).await?;
    while let Some(hint) = listener.try_recv().await? {
        if let Some((session, version)) = hint.payload().split_once(' ')
            && let (Ok(session), Ok(version)) = (session.parse(), version.parse())
        {
            heard(session, version);
        }
    }
    Ok(())
}

//! Hosts, their tokens and the set-up links. Secrets arrive here already hashed.

use sqlx::{PgConnection, PgExecutor};

use super::{Db, codes};
use crate::domain::{error::Result, ids::HostId, text};

#[derive(Clone, Copy, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum TokenKind {
    SignIn,
    Api,
    /// Grants nothing. It shows that a browser has signed in before.
    Device,
}

#[derive(sqlx::FromRow)]
pub struct Account {
    pub id: HostId,
    pub name: String,
    pub password_hash: Option<String>,
}

pub async fn named(db: &Db, name: &str) -> Result<Option<Account>> {
    let sql = "SELECT id, name, password_hash FROM hosts WHERE name_key = $1";
    Ok(sqlx::query_as(sql).bind(text::fold(name)).fetch_optional(db).await?)
}

pub async fn holding(db: &Db, kind: TokenKind, token_hash: &[u8]) -> Result<Option<Account>> {
    let sql = "SELECT id, name, password_hash FROM host_tokens JOIN hosts ON id = host_id
               WHERE token_hash = $1 AND kind = $2 AND expires_at > now()";
    Ok(sqlx::query_as(sql).bind(token_hash).bind(kind).fetch_optional(db).await?)
}

/// The account with this name, made without a password if there is none.
pub async fn ensure(db: impl PgExecutor<'_>, name: &str) -> Result<Account> {
    let sql = "INSERT INTO hosts (id, name, name_key, scan_code) VALUES ($1, $2, $3, $4)
               ON CONFLICT (name_key) DO UPDATE SET name = hosts.name
               RETURNING id, name, password_hash";
    let insert = sqlx::query_as(sql).bind(HostId::random()).bind(name).bind(text::fold(name));
    Ok(insert.bind(codes::table_code()).fetch_one(db).await?)
}

/// `None` if the name is taken.
pub async fn create(tx: &mut PgConnection, name: &str, password_hash: &str) -> Result<Option<Account>> {
    let sql = "INSERT INTO hosts (id, name, name_key, scan_code, password_hash) VALUES ($1, $2, $3, $4, $5)
               ON CONFLICT (name_key) DO NOTHING RETURNING id, name, password_hash";
    let insert = sqlx::query_as(sql).bind(HostId::random()).bind(name).bind(text::fold(name));
    Ok(insert.bind(codes::table_code()).bind(password_hash).fetch_optional(tx).await?)
}

/// Also revokes the host's tokens of the given kinds.
pub async fn set_password(tx: &mut PgConnection, host: HostId, hash: &str, revoked: &[TokenKind]) -> Result<()> {
    sqlx::query("UPDATE hosts SET password_hash = $2 WHERE id = $1").bind(host).bind(hash).execute(&mut *tx).await?;
    let sql = "DELETE FROM host_tokens WHERE host_id = $1 AND kind = ANY($2)";
    sqlx::query(sql).bind(host).bind(revoked).execute(tx).await?;
    Ok(())
}

/// With no `days` the token lasts until it is revoked. Nothing is added if the password has changed since `account`
/// was read, so a sign-in that races a reset does not outlive it.
pub async fn add_token(
    db: &Db,
    account: &Account,
    kind: TokenKind,
    token_hash: &[u8],
    days: Option<u16>,
) -> Result<bool> {
    let sql = "WITH expired AS (DELETE FROM host_tokens WHERE host_id = $2 AND expires_at < now())
               INSERT INTO host_tokens (token_hash, host_id, kind, expires_at)
               SELECT $1, id, $3, coalesce(now() + make_interval(days => $4), 'infinity') FROM hosts
               WHERE id = $2 AND password_hash IS NOT DISTINCT FROM $5 FOR SHARE";
    let insert = sqlx::query(sql).bind(token_hash).bind(account.id).bind(kind).bind(days.map(i32::from));
    Ok(insert.bind(&account.password_hash).execute(db).await?.rows_affected() == 1)
}

pub async fn remove_token(db: &Db, token_hash: &[u8]) -> Result<()> {
    sqlx::query("DELETE FROM host_tokens WHERE token_hash = $1").bind(token_hash).execute(db).await?;
    Ok(())
}

/// Whether anyone can sign in. Until then, set-up links work.
pub async fn has_owner(db: impl PgExecutor<'_>) -> Result<bool> {
    Ok(sqlx::query_scalar("SELECT EXISTS (SELECT FROM hosts WHERE password_hash IS NOT NULL)").fetch_one(db).await?)
}

pub async fn add_setup_link(db: &Db, token_hash: &[u8]) -> Result<()> {
    sqlx::query("INSERT INTO setup_links VALUES ($1)").bind(token_hash).execute(db).await?;
    Ok(())
}

pub async fn has_setup_link(db: &Db, token_hash: &[u8]) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT FROM setup_links WHERE token_hash = $1)";
    Ok(sqlx::query_scalar(sql).bind(token_hash).fetch_one(db).await?)
}

/// Deletes every link and says whether this was one. A racing claim waits on the rows, then finds them gone.
pub async fn take_setup_links(tx: &mut PgConnection, token_hash: &[u8]) -> Result<bool> {
    let taken: Vec<Vec<u8>> = sqlx::query_scalar("DELETE FROM setup_links RETURNING token_hash").fetch_all(tx).await?;
    Ok(taken.iter().any(|link| link == token_hash))
}

//! The one-time link that creates the owner's account.

use axum::http::HeaderMap;
use axum_extra::extract::CookieJar;

use super::{accounts::host_name, passwords, token_cookies, tokens};
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::HostId,
    },
    store::{
        Db,
        accounts::{self, Account},
    },
};

/// The secret for a new link, unless there is an owner already. Links from earlier starts stay good.
pub async fn issue_link(db: &Db) -> Result<Option<String>> {
    if accounts::has_owner(db).await? {
        return Ok(None);
    }
    let secret = tokens::random();
    accounts::add_setup_link(db, &tokens::hash(&secret)).await?;
    Ok(Some(secret))
}

pub async fn require_unused(db: &Db, secret: &str) -> Result<()> {
    let unused = accounts::has_setup_link(db, &tokens::hash(secret)).await? && !accounts::has_owner(db).await?;
    unused.ok_or_else(spent)
}

/// Creates the owner and signs them in. If `pub-trivia token` already made that name, it is the same account.
pub async fn claim(
    db: &Db,
    secret: &str,
    name: &str,
    password: &str,
    headers: &HeaderMap,
) -> Result<(HostId, CookieJar)> {
    require_unused(db, secret).await?;
    let name = host_name(name)?;
    let hash = passwords::hash_new(password).await?;
    let mut tx = db.begin().await?;
    if !accounts::take_setup_links(&mut tx, &tokens::hash(secret)).await? || accounts::has_owner(&mut *tx).await? {
        return Err(spent());
    }
    let account = accounts::ensure(&mut *tx, &name).await?;
    accounts::set_password(&mut tx, account.id, &hash, &[]).await?;
    tx.commit().await?;
    let account = Account { password_hash: Some(hash), ..account };
    Ok((account.id, token_cookies::issue(db, &account, headers).await?))
}

fn spent() -> Error {
    Code::NotFound.because("This set-up link has been used, or is not complete.")
}

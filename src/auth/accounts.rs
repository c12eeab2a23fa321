//! Changing and resetting passwords.

use std::net::IpAddr;

use axum::http::HeaderMap;
use axum_extra::extract::CookieJar;

use super::{Host, passwords, sign_in, token_cookies};
use crate::{
    domain::{
        error::{Code, Result},
        limits, text,
    },
    store::{
        Db,
        accounts::{self, Account, TokenKind},
        codes,
    },
    views::address::grouped,
};

pub(super) fn host_name(typed: &str) -> Result<String> {
    text::line("The name", typed, limits::NAME_CHARS)
}

/// Signs out the host's other browsers. API tokens keep working.
pub async fn change_password(
    db: &Db,
    host: &Host,
    current: &str,
    new: &str,
    headers: &HeaderMap,
    peer: IpAddr,
) -> Result<CookieJar> {
    let account = sign_in::check_password(db, host.name(), current, headers, peer).await?;
    let account = replace_password(db, account, new, &[TokenKind::SignIn, TokenKind::Device]).await?;
    token_cookies::issue(db, &account, headers).await
}

/// Gives the host a random password, and revokes every sign-in and API token that they had.
pub async fn reset_password(db: &Db, name: &str) -> Result<String> {
    let name = host_name(name)?;
    let unknown = || Code::NotFound.because(format!("There is no host named “{name}”. `pub-trivia token` makes one."));
    let account = accounts::named(db, &name).await?.ok_or_else(unknown)?;
    let password = grouped(&codes::random_code(limits::RESET_PASSWORD_CHARS)).to_ascii_lowercase();
    replace_password(db, account, &password, &[TokenKind::SignIn, TokenKind::Device, TokenKind::Api]).await?;
    Ok(password)
}

async fn replace_password(db: &Db, account: Account, password: &str, revoked: &[TokenKind]) -> Result<Account> {
    let hash = passwords::hash_new(password).await?;
    let mut tx = db.begin().await?;
    accounts::set_password(&mut tx, account.id, &hash, revoked).await?;
    tx.commit().await?;
    Ok(Account { password_hash: Some(hash), ..account })
}

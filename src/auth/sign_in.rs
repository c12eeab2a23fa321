//! Signing in and out, with a throttle that slows a guesser and not the host.

use std::{net::IpAddr, sync::LazyLock};

use axum::http::HeaderMap;
use axum_extra::extract::CookieJar;

use super::{accounts::host_name, cookie, passwords, token_cookies, tokens};
use crate::{
    domain::{
        error::{Code, Result},
        limits, text,
    },
    store::{
        Db,
        accounts::{self, Account, TokenKind},
        guesses::{self, Bucket},
    },
    throttle::{Turns, network},
};

/// A guesser who tries many names fills no bucket, but has only one place at a time in the queue for the hasher.
static HASHING: LazyLock<Turns<Option<IpAddr>>> = LazyLock::new(|| Turns::new(1));

pub async fn sign_in(db: &Db, name: &str, password: &str, headers: &HeaderMap, peer: IpAddr) -> Result<CookieJar> {
    let account = check_password(db, &host_name(name)?, password, headers, peer).await?;
    token_cookies::issue(db, &account, headers).await
}

pub async fn sign_out(db: &Db, headers: &HeaderMap) -> Result<CookieJar> {
    for token in cookie::values(token_cookies::SIGN_IN.name, headers) {
        accounts::remove_token(db, &tokens::hash(&token)).await?;
    }
    Ok(CookieJar::new().add(token_cookies::SIGN_IN.removal(headers)))
}

/// A guess is paid for before it is checked, so that many at once cannot slip past the limit.
pub(super) async fn check_password(
    db: &Db,
    name: &str,
    password: &str,
    headers: &HeaderMap,
    peer: IpAddr,
) -> Result<Account> {
    let device = known_device(db, name, headers).await?;
    let buckets = buckets(name, device.as_deref(), peer);
    guesses::pay(db, &buckets).await?;
    let account = accounts::named(db, name).await?;
    let stored = account.as_ref().and_then(|account| account.password_hash.as_deref());
    let turn = HASHING.take(device.is_none().then(|| network(peer))).await;
    let right = passwords::verify(password, stored).await?;
    drop(turn);
    let account = account.filter(|_| right).ok_or_else(|| Code::Unauthorized.because("Wrong name or password."))?;
    guesses::refund(db, &buckets).await?;
    Ok(account)
}

/// The token of a browser that has signed in as this host before.
async fn known_device(db: &Db, name: &str, headers: &HeaderMap) -> Result<Option<String>> {
    let Some(device) = token_cookies::DEVICE.read(headers) else { return Ok(None) };
    let account = accounts::holding(db, TokenKind::Device, &tokens::hash(&device)).await?;
    Ok(account.is_some_and(|account| text::fold(&account.name) == text::fold(name)).then_some(device))
}

/// A known device has a bucket to itself. Any other pays from its address's bucket and then from the name's, which one
/// address is too slow to fill.
fn buckets(name: &str, device: Option<&str>, peer: IpAddr) -> Vec<Bucket> {
    let name = text::fold(name);
    let bucket = |key: String, guesses, seconds| Bucket { key: tokens::hash(&key), guesses, seconds };
    let source = |key| bucket(key, limits::SOURCE_GUESSES, limits::SOURCE_GUESS_SECONDS);
    match device {
        Some(device) => vec![source(format!("device:{device}"))],
        None => vec![
            source(format!("address:{} {name}", network(peer))),
            bucket(format!("name:{name}"), limits::NAME_GUESSES, limits::NAME_GUESS_SECONDS),
        ],
    }
}

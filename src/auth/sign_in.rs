//! Signing in and out, with a throttle that slows a guesser and not the host.

use std::net::{IpAddr, Ipv6Addr};

use axum::http::HeaderMap;
use axum_extra::extract::CookieJar;

use super::{accounts::host_name, cookie, cookies, passwords, tokens};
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
};

pub async fn sign_in(db: &Db, name: &str, password: &str, headers: &HeaderMap, peer: IpAddr) -> Result<CookieJar> {
    let account = check_password(db, &host_name(name)?, password, headers, peer).await?;
    cookies::issue(db, &account, headers).await
}

pub async fn sign_out(db: &Db, headers: &HeaderMap) -> Result<CookieJar> {
    for token in cookie::values(cookies::SIGN_IN.name, headers) {
        accounts::remove_token(db, &tokens::hash(&token)).await?;
    }
    Ok(CookieJar::new().add(cookies::SIGN_IN.removal(headers)))
}

/// A guess is paid for before it is checked, so that many at once cannot slip past the limit.
pub(super) async fn check_password(
    db: &Db,
    name: &str,
    password: &str,
    headers: &HeaderMap,
    peer: IpAddr,
) -> Result<Account> {
    let buckets = buckets(db, name, headers, peer).await?;
    guesses::pay(db, &buckets, "passwords").await?;
    let account = accounts::named(db, name).await?;
    let stored = account.as_ref().and_then(|account| account.password_hash.as_deref());
    let right = passwords::verify(password, stored).await?;
    let account = account.filter(|_| right).ok_or_else(|| Code::Unauthorized.because("Wrong name or password."))?;
    guesses::refund(db, &buckets).await?;
    Ok(account)
}

/// A browser that has signed in as this host before has a bucket to itself. Any other pays from its address's bucket
/// and then from the name's, which one address is too slow to fill.
async fn buckets(db: &Db, name: &str, headers: &HeaderMap, peer: IpAddr) -> Result<Vec<Bucket>> {
    let name = text::fold(name);
    let bucket = |key: String, guesses, seconds| Bucket { key: tokens::hash(&key), guesses, seconds };
    let source = |key| bucket(key, limits::SOURCE_GUESSES, limits::SOURCE_GUESS_SECONDS);
    if let Some(device) = cookies::DEVICE.read(headers)
        && let Some(account) = accounts::holding(db, TokenKind::Device, &tokens::hash(&device)).await?
        && text::fold(&account.name) == name
    {
        return Ok(vec![source(format!("device:{device}"))]);
    }
    Ok(vec![
        source(format!("address:{} {name}", network(peer))),
        bucket(format!("name:{name}"), limits::NAME_GUESSES, limits::NAME_GUESS_SECONDS),
    ])
}

/// One IPv6 client commands a whole /64.
pub(super) fn network(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

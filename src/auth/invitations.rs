//! The links that bring someone into a venue. Each works once.

use axum::http::HeaderMap;
use axum_extra::extract::CookieJar;

use super::{Host, accounts::host_name, passwords, token_cookies, tokens};
use crate::{
    domain::{
        error::{Code, Result},
        ids::{HostId, VenueId},
    },
    store::{Db, accounts, people},
    views::people::{Membership, Role},
};

/// The secret of a new link.
pub async fn issue(db: &Db, owner: &Host, venue: VenueId, role: Role) -> Result<String> {
    let secret = tokens::random();
    people::invite(db, owner.id(), venue, role, &tokens::hash(&secret)).await?;
    Ok(secret)
}

pub async fn offer(db: &Db, secret: &str) -> Result<Membership> {
    people::offer(db, &tokens::hash(secret)).await
}

pub async fn accept(db: &Db, secret: &str, host: &Host) -> Result<()> {
    let mut tx = db.begin().await?;
    people::admit(&mut tx, &tokens::hash(secret), host.id()).await?;
    Ok(tx.commit().await?)
}

/// Creates an account and signs it in. Nothing is created unless the link is used, nor the other way round.
pub async fn accept_as_newcomer(
    db: &Db,
    secret: &str,
    name: &str,
    password: &str,
    headers: &HeaderMap,
) -> Result<(HostId, CookieJar)> {
    offer(db, secret).await?;
    let name = host_name(name)?;
    let hash = passwords::hash_new(password).await?;
    let mut tx = db.begin().await?;
    let taken = || Code::NameTaken.because("Someone has that name already. If it is you, sign in. If not, add to it.");
    let account = accounts::create(&mut tx, &name, &hash).await?.ok_or_else(taken)?;
    people::admit(&mut tx, &tokens::hash(secret), account.id).await?;
    tx.commit().await?;
    Ok((account.id, token_cookies::issue(db, &account, headers).await?))
}

//! Pairing a staff tablet, and the proof that a request comes from one.

use axum::http::HeaderMap;
use axum_extra::extract::cookie::Cookie;

use super::{Host, token_cookies::TABLET, tokens};
use crate::{
    domain::{
        error::{Code, Result},
        ids::VenueId,
        limits, text,
    },
    store::{
        Db, codes,
        tablets::{self, NewTablet},
    },
    throttle::Guesses,
};

#[derive(Clone, Copy, Debug)]
pub struct Tablet(VenueId);

impl Tablet {
    pub fn venue(&self) -> VenueId {
        self.0
    }
}

pub fn has_cookie(headers: &HeaderMap) -> bool {
    TABLET.read(headers).is_some()
}

pub async fn authenticate(db: &Db, headers: &HeaderMap) -> Result<Tablet> {
    let unpaired = || Code::Unauthorized.because("This device is not paired with a venue.");
    let token = TABLET.read(headers).ok_or_else(unpaired)?;
    tablets::venue_of(db, &tokens::hash(&token)).await?.map(Tablet).ok_or_else(unpaired)
}

/// The cookie that the request came with, with its whole life ahead of it again.
pub fn renewed_cookie(headers: &HeaderMap) -> Option<Cookie<'static>> {
    Some(TABLET.holding(TABLET.read(headers)?, headers))
}

pub async fn issue_pairing_code(db: &Db, host: &Host, venue: VenueId) -> Result<String> {
    let code = codes::random_code(limits::PAIRING_CODE_CHARS);
    tablets::set_pairing_code(db, host.id(), venue, &tokens::hash(&code)).await?;
    Ok(code)
}

pub async fn pair_by_code(
    db: &Db,
    guesses: &Guesses,
    code: &str,
    name: &str,
    headers: &HeaderMap,
) -> Result<Cookie<'static>> {
    let (tablet, cookie) = new_tablet(name, headers)?;
    let code_hash = tokens::hash(&codes::normalize_code(code));
    // Before the code is used up, since a tablet may tire of waiting.
    guesses.settle(tablets::venue_to_pair(db, &code_hash).await?).await;
    tablets::pair_by_code(db, &code_hash, tablet).await?;
    Ok(cookie)
}

pub async fn pair_by_member(
    db: &Db,
    member: &Host,
    venue: VenueId,
    name: &str,
    headers: &HeaderMap,
) -> Result<Cookie<'static>> {
    let (tablet, cookie) = new_tablet(name, headers)?;
    tablets::pair_by_member(db, member.id(), venue, tablet).await?;
    Ok(cookie)
}

fn new_tablet(name: &str, headers: &HeaderMap) -> Result<(NewTablet, Cookie<'static>)> {
    let (name, token) = (text::line("The tablet's name", name, limits::TITLE_CHARS)?, tokens::random());
    Ok((NewTablet { name, token_hash: tokens::hash(&token) }, TABLET.holding(token, headers)))
}

/// Gives the cookie that removes the tablet's.
pub async fn unpair(db: &Db, headers: &HeaderMap) -> Result<Cookie<'static>> {
    authenticate(db, headers).await?;
    tablets::unpair(db, &tokens::hash(&TABLET.read(headers).unwrap_or_default())).await?;
    Ok(TABLET.removal(headers))
}

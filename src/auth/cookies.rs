//! The two cookies that a host's browser holds.

use axum::http::HeaderMap;
use axum_extra::extract::{
    CookieJar,
    cookie::{Cookie, SameSite},
};

use super::{origin, tokens};
use crate::{
    domain::{error::Result, limits},
    store::{
        Db,
        accounts::{Account, TokenKind},
    },
};

pub(super) struct HostCookie {
    name: &'static str,
    kind: TokenKind,
    days: u16,
}

pub(super) const SIGN_IN: HostCookie =
    HostCookie { name: "pub_trivia_host", kind: TokenKind::SignIn, days: limits::SIGN_IN_DAYS };
/// Outlives a sign-out, so that a stranger's wrong guesses never hold up this browser.
pub(super) const DEVICE: HostCookie =
    HostCookie { name: "pub_trivia_device", kind: TokenKind::Device, days: limits::KNOWN_DEVICE_DAYS };

impl HostCookie {
    pub fn read(&self, headers: &HeaderMap) -> Option<String> {
        CookieJar::from_headers(headers).get(self.name).map(|cookie| cookie.value().to_owned())
    }

    pub fn removal(&self, headers: &HeaderMap) -> Cookie<'static> {
        let mut cookie = self.holding(String::new(), headers);
        cookie.make_removal();
        cookie
    }

    fn holding(&self, token: String, headers: &HeaderMap) -> Cookie<'static> {
        let lifetime = std::time::Duration::from_hours(24 * u64::from(self.days));
        Cookie::build((self.name, token))
            .path("/")
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(origin::is_https(headers))
            .max_age(lifetime.try_into().unwrap_or_default())
            .build()
    }
}

/// The cookies that sign in the browser that sent `headers`.
pub(super) async fn issue(db: &Db, account: &Account, headers: &HeaderMap) -> Result<CookieJar> {
    let mut jar = CookieJar::new();
    for cookie in [SIGN_IN, DEVICE] {
        jar = jar.add(cookie.holding(tokens::issue(db, account, cookie.kind, Some(cookie.days)).await?, headers));
    }
    Ok(jar)
}

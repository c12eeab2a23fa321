//! The two cookies that a host's browser holds, and a tablet's one.

use axum::http::HeaderMap;
use axum_extra::extract::{CookieJar, cookie::Cookie};

use super::{cookie, tokens};
use crate::{
    domain::{error::Result, limits},
    store::{
        Db,
        accounts::{Account, TokenKind},
    },
};

pub(super) struct TokenCookie {
    pub name: &'static str,
    days: u16,
}

pub(super) const SIGN_IN: TokenCookie = TokenCookie { name: "pub_trivia_host", days: limits::SIGN_IN_DAYS };
/// Outlives a sign-out, so that a stranger's wrong guesses never hold up this browser.
pub(super) const DEVICE: TokenCookie = TokenCookie { name: "pub_trivia_device", days: limits::KNOWN_DEVICE_DAYS };
pub(super) const TABLET: TokenCookie = TokenCookie { name: "pub_trivia_tablet", days: limits::TABLET_COOKIE_DAYS };

impl TokenCookie {
    pub fn read(&self, headers: &HeaderMap) -> Option<String> {
        cookie::read(self.name, headers)
    }

    pub fn removal(&self, headers: &HeaderMap) -> Cookie<'static> {
        let mut cookie = self.holding(String::new(), headers);
        cookie.make_removal();
        cookie
    }

    pub fn holding(&self, token: String, headers: &HeaderMap) -> Cookie<'static> {
        let lifetime = std::time::Duration::from_hours(24 * u64::from(self.days));
        cookie::new(self.name, token, "/", lifetime, headers)
    }
}

/// The cookies that sign in the browser that sent `headers`.
pub(super) async fn issue(db: &Db, account: &Account, headers: &HeaderMap) -> Result<CookieJar> {
    let mut jar = CookieJar::new();
    for (cookie, kind) in [(SIGN_IN, TokenKind::SignIn), (DEVICE, TokenKind::Device)] {
        jar = jar.add(cookie.holding(tokens::issue(db, account, kind, Some(cookie.days)).await?, headers));
    }
    Ok(jar)
}

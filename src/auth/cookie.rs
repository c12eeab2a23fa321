//! What every cookie of ours has in common.
//!
//! One server can be on HTTP and HTTPS at once, and a browser lets plain HTTP neither read nor replace a `Secure`
//! cookie. So that one has a name of its own.

use axum::http::HeaderMap;
use axum_extra::extract::{
    CookieJar,
    cookie::{Cookie, SameSite},
};

use super::origin;

const SECURE_PREFIX: &str = "__Secure-";

/// A cookie for the browser that sent `request`, hidden from its scripts.
pub fn new(
    name: &str,
    value: String,
    path: &'static str,
    lifetime: std::time::Duration,
    request: &HeaderMap,
) -> Cookie<'static> {
    let secure = origin::is_https(request);
    Cookie::build((format!("{}{name}", if secure { SECURE_PREFIX } else { "" }), value))
        .path(path)
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(secure)
        .max_age(lifetime.try_into().unwrap_or_default())
        .build()
}

/// What the browser holds under `name`: what it was given over HTTPS first, then over HTTP.
pub fn values(name: &str, request: &HeaderMap) -> impl Iterator<Item = String> + use<> {
    let jar = CookieJar::from_headers(request);
    [SECURE_PREFIX, ""]
        .map(|prefix| Some(jar.get(&format!("{prefix}{name}"))?.value().to_owned()))
        .into_iter()
        .flatten()
}

pub fn read(name: &str, request: &HeaderMap) -> Option<String> {
    values(name, request).next()
}

//! The headers that tell a browser what it may do with a reply.

use axum::http::{
    HeaderMap, HeaderName, HeaderValue,
    header::{
        CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY, STRICT_TRANSPORT_SECURITY, X_CONTENT_TYPE_OPTIONS,
        X_FRAME_OPTIONS,
    },
};

use crate::{api::context::Settings, views::address::PhoneAddress};

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'";
/// A year.
const HTTPS_ONLY: HeaderValue = HeaderValue::from_static("max-age=31536000");

/// Sent unless a handler sets its own.
const DEFAULTS: [(HeaderName, HeaderValue); 6] = [
    (CACHE_CONTROL, HeaderValue::from_static("no-store")),
    (CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY)),
    (HeaderName::from_static("cross-origin-resource-policy"), HeaderValue::from_static("same-origin")),
    // Addresses hold table codes and screen keys.
    (REFERRER_POLICY, HeaderValue::from_static("same-origin")),
    (X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
    (X_FRAME_OPTIONS, HeaderValue::from_static("SAMEORIGIN")),
];

pub fn add_defaults(headers: &mut HeaderMap, settings: &Settings) {
    // A pub's laptop serves plain HTTP too, so it must not tell browsers never to use that.
    let https_only = settings.public_url.as_ref().is_some_and(PhoneAddress::is_https);
    headers.reserve(DEFAULTS.len() + 1);
    for (name, value) in DEFAULTS.into_iter().chain(https_only.then_some((STRICT_TRANSPORT_SECURITY, HTTPS_ONLY))) {
        headers.entry(name).or_insert(value);
    }
}

pub type ForPage = [(HeaderName, String); 2];

/// For a page whose own inline script and style sheet carry `nonce`. Style attributes stay open, since they carry a
/// venue's colours and the screen's layout; they can load nothing from another site.
pub fn for_page(nonce: &str) -> ForPage {
    let policy = format!(
        "{POLICY}; object-src 'none'; script-src 'self' 'nonce-{nonce}' 'wasm-unsafe-eval'; \
         style-src 'self' 'nonce-{nonce}'; style-src-attr 'unsafe-inline'"
    );
    let unused = "camera=(), geolocation=(), microphone=()";
    [(CONTENT_SECURITY_POLICY, policy), (HeaderName::from_static("permissions-policy"), unused.into())]
}

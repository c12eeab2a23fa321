//! The headers that tell a browser what it may do with a reply.

use axum::{
    extract::State,
    http::{
        HeaderName, HeaderValue,
        header::{
            CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY, STRICT_TRANSPORT_SECURITY, X_CONTENT_TYPE_OPTIONS,
            X_FRAME_OPTIONS,
        },
    },
    response::Response,
};

use crate::api::context::Settings;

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

/// Whether browsers are told never to use plain HTTP here. A pub's laptop serves both, so it must not say that.
#[derive(Clone, Copy)]
pub struct HttpsOnly(bool);

impl HttpsOnly {
    pub fn of(settings: &Settings) -> Self {
        Self(settings.public_url.as_ref().is_some_and(|url| url.starts_with("https:")))
    }
}

pub async fn add_defaults(State(HttpsOnly(https_only)): State<HttpsOnly>, mut response: Response) -> Response {
    for (name, value) in DEFAULTS.into_iter().chain(https_only.then_some((STRICT_TRANSPORT_SECURITY, HTTPS_ONLY))) {
        response.headers_mut().entry(name).or_insert(value);
    }
    response
}

/// For a page whose own inline script and style sheet carry `nonce`. Style attributes stay open, since they carry a
/// venue's colours and the screen's layout; they can load nothing from another site.
pub fn for_page(nonce: &str) -> [(HeaderName, String); 2] {
    let policy = format!(
        "{POLICY}; object-src 'none'; script-src 'self' 'nonce-{nonce}' 'wasm-unsafe-eval'; \
         style-src 'self' 'nonce-{nonce}'; style-src-attr 'unsafe-inline'"
    );
    let unused = "camera=(), geolocation=(), microphone=()";
    [(CONTENT_SECURITY_POLICY, policy), (HeaderName::from_static("permissions-policy"), unused.into())]
}

//! Telling our own pages' requests from another site's.

use axum::http::{HeaderMap, header};

use crate::{
    domain::error::{Code, Result},
    views::address::PhoneAddress,
};

/// Refuses a request that another site made a browser send. Browsers name the origin of every POST and socket
/// upgrade, also on plain HTTP. A request with none is a link that was followed, or is not from a browser.
pub fn require_own(headers: &HeaderMap, public_url: Option<&PhoneAddress>) -> Result<()> {
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    let authority = origin.to_str().ok().and_then(|origin| Some(origin.split_once("://")?.1));
    let is = |name, wanted: &str| {
        headers.get(name).is_some_and(|sent| sent.as_bytes().eq_ignore_ascii_case(wanted.as_bytes()))
    };
    // A proxy may rewrite Host. Another site's page can set neither of the other two headers.
    let own = authority.is_some_and(|authority| is("host", authority) || is("x-forwarded-host", authority))
        || is("sec-fetch-site", "same-origin")
        || public_url.is_some_and(|url| is("origin", &url.0));
    own.ok_or_else(|| Code::Forbidden.because("That request came from another site, so it was refused."))
}

/// Whether the browser sent this from an HTTPS page, even if a proxy took the encryption off.
pub fn is_https(headers: &HeaderMap) -> bool {
    headers.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https://"))
}

//! The proof that a request comes from a host.

use axum::http::HeaderMap;
use axum_extra::headers::{Authorization, HeaderMapExt, authorization::Bearer};

use super::{token_cookies, tokens};
use crate::{
    domain::{
        error::{Code, Result},
        ids::HostId,
    },
    store::{
        Db,
        accounts::{self, TokenKind},
    },
};

#[derive(Clone, Debug)]
pub struct Host {
    id: HostId,
    name: String,
}

impl Host {
    pub fn id(&self) -> HostId {
        self.id
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

/// The host behind a bearer token or the sign-in cookie, in one query. A browser attaches the cookie by itself, but
/// the router has already refused whatever another site made it send.
pub async fn authenticate(db: &Db, headers: &HeaderMap) -> Result<Host> {
    let account = if let Some(Authorization(bearer)) = headers.typed_get::<Authorization<Bearer>>() {
        accounts::holding(db, TokenKind::Api, &tokens::hash(bearer.token())).await?
    } else if let Some(token) = token_cookies::SIGN_IN.read(headers) {
        accounts::holding(db, TokenKind::SignIn, &tokens::hash(&token)).await?
    } else {
        None
    };
    let account = account.ok_or_else(|| Code::Unauthorized.because("You are not signed in. Sign in and try again."))?;
    Ok(Host { id: account.id, name: account.name })
}

//! Random secrets, which are shown once and stored only as hashes.

use sha2::{Digest, Sha256};

use super::accounts::host_name;
use crate::{
    domain::{
        error::{Code, Result},
        limits,
    },
    store::{
        Db,
        accounts::{self, Account, TokenKind},
        codes,
    },
};

pub(super) fn random() -> String {
    codes::random_code(limits::TOKEN_CHARS).to_ascii_lowercase()
}

pub(super) fn hash(token: &str) -> Vec<u8> {
    Sha256::digest(token).to_vec()
}

pub(super) async fn issue(db: &Db, account: &Account, kind: TokenKind, days: Option<u16>) -> Result<String> {
    let token = random();
    let added = accounts::add_token(db, account, kind, &hash(&token), days).await?;
    added.then_some(token).ok_or_else(|| Code::Unauthorized.because("The password has just changed. Try again."))
}

/// A new bearer token for the host with this name, whose account is created if need be.
pub async fn issue_api_token(db: &Db, name: &str) -> Result<String> {
    let account = accounts::ensure(db, &host_name(name)?).await?;
    issue(db, &account, TokenKind::Api, None).await
}

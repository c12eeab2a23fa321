//! Argon2, kept off the threads that serve the room.

use argon2::{Argon2, PasswordHasher, PasswordVerifier, password_hash::phc::PasswordHash};
use icu_normalizer::ComposingNormalizer;
use tokio::sync::Semaphore;

use crate::domain::{
    error::{Error, Result},
    limits::{CONCURRENT_PASSWORD_HASHES, MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS},
};

pub(super) async fn hash_new(password: &str) -> Result<String> {
    if !(MIN_PASSWORD_CHARS..=MAX_PASSWORD_CHARS).contains(&password.chars().count()) {
        return Err(Error::invalid(format!(
            "Choose a password of {MIN_PASSWORD_CHARS} to {MAX_PASSWORD_CHARS} characters."
        )));
    }
    with_hasher(password, |password| Argon2::default().hash_password(password).map(|hash| hash.to_string()))
        .await?
        .map_err(fault)
}

/// With no `stored` hash it does the same work and fails, so that timing does not tell which names exist.
pub(super) async fn verify(password: &str, stored: Option<&str>) -> Result<bool> {
    if password.chars().count() > MAX_PASSWORD_CHARS {
        return Ok(false);
    }
    let stored = stored.map(PasswordHash::new).transpose().map_err(fault)?;
    with_hasher(password, move |password| match stored {
        Some(stored) => Argon2::default().verify_password(password, &stored).is_ok(),
        None => {
            let _ = std::hint::black_box(Argon2::default().hash_password(password));
            false
        }
    })
    .await
}

async fn with_hasher<T: Send + 'static>(password: &str, work: impl FnOnce(&[u8]) -> T + Send + 'static) -> Result<T> {
    static HASHERS: Semaphore = Semaphore::const_new(CONCURRENT_PASSWORD_HASHES);
    // Keyboards differ in how they send an accent.
    let password = ComposingNormalizer::new_nfc().normalize(password).into_owned();
    let permit = HASHERS.acquire().await.map_err(fault)?;
    let hashing = tokio::task::spawn_blocking(move || {
        let _held = permit;
        work(password.as_bytes())
    });
    hashing.await.map_err(fault)
}

fn fault(cause: impl std::fmt::Display) -> Error {
    tracing::error!(%cause, "password hashing failed");
    Error::internal()
}

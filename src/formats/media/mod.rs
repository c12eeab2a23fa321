//! Turns an uploaded file into what is stored and served: the picture or the sound, and nothing that names it.
//!
//! A file's kind is read from its bytes. Preparing a prepared file changes nothing, so media survives any number of
//! exports and imports.

mod audio;
mod mp4;
mod picture;

use sha2::{Digest, Sha256};

use super::heavy;
use crate::domain::{
    error::{Error, Result},
    limits,
    media::{self, MediaKind},
};

pub struct Prepared {
    pub kind: MediaKind,
    pub content_type: &'static str,
    /// A clip, or a picture at the screen's size.
    pub bytes: Vec<u8>,
    pub digest: [u8; 32],
    pub phone_bytes: Option<Vec<u8>>,
}

impl Prepared {
    fn new(kind: MediaKind, content_type: &'static str, bytes: Vec<u8>) -> Self {
        Self { kind, content_type, digest: Sha256::digest(&bytes).into(), bytes, phone_bytes: None }
    }
}

pub async fn prepare(upload: Vec<u8>) -> Result<Prepared> {
    prepare_within(upload, limits::SCREEN_PICTURE_PIXELS).await
}

/// Refuses anything but a picture.
pub async fn prepare_picture(upload: Vec<u8>, side: u32) -> Result<Prepared> {
    image::guess_format(&upload).map_err(|_| Error::invalid("Choose a picture: a PNG, JPEG, WebP or GIF file."))?;
    prepare_within(upload, side).await
}

/// `side` limits a picture, in pixels.
async fn prepare_within(upload: Vec<u8>, side: u32) -> Result<Prepared> {
    if upload.len() > limits::MEDIA_BYTES {
        return Err(media::too_large());
    }
    let work = heavy::run(move || match image::guess_format(&upload) {
        Ok(format) => picture::prepare(upload, format, side),
        Err(_) if mp4::is_mp4(&upload) => mp4::prepare(upload),
        Err(_) => audio::prepare(upload),
    });
    // A decoder that panics has met a damaged file.
    work.await.unwrap_or_else(|_| Err(unusable()))
}

fn unusable() -> Error {
    Error::invalid(format!("That file is damaged, or of a kind that cannot be played. {}", media::WHAT_WORKS))
}

//! A reply that the browser saves as a file.

use axum::{
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::{
    domain::{
        error::{Error, Result},
        limits, text,
    },
    formats::heavy,
};

pub const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/// `name` may be anything that a user typed.
pub fn download(name: &str, extension: &str, content_type: &str, bytes: Vec<u8>) -> Response {
    let name: String = text::tidy(&name.replace(['/', '\\'], " ")).chars().take(limits::DOWNLOAD_NAME_CHARS).collect();
    let plain = name.replace(|letter: char| !letter.is_ascii_alphanumeric() && !" -".contains(letter), "_");
    let exact = utf8_percent_encode(&name, NON_ALPHANUMERIC);
    let disposition = format!("attachment; filename=\"{plain}.{extension}\"; filename*=UTF-8''{exact}.{extension}");
    ([(CONTENT_TYPE, content_type), (CONTENT_DISPOSITION, &disposition)], bytes).into_response()
}

/// A large file takes long enough to hold up a night in play.
pub async fn write(file: impl FnOnce() -> anyhow::Result<Vec<u8>> + Send + 'static) -> Result<Vec<u8>> {
    heavy::run(file).await.map_err(Into::into).flatten().map_err(|error| {
        tracing::error!("writing a download: {error:#}");
        Error::internal()
    })
}

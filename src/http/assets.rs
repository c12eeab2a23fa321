//! Style sheets, public files and the WASM bundles: embedded in a release build, read from disk in a debug one.

use std::{
    borrow::Cow,
    fs,
    path::{Component, PathBuf},
    time::UNIX_EPOCH,
};

use axum::{
    Router,
    extract::Path,
    http::{
        HeaderMap, StatusCode,
        header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY},
    },
    response::{IntoResponse, Response},
    routing::get,
};

use crate::api::context::App;

/// A name, the hash of the content, the content, and the content gzipped.
type Embedded = (&'static str, &'static str, &'static [u8], &'static [u8]);

// Defines `EMBEDDED` and `FOLDERS`, one of which is empty.
include!(concat!(env!("OUT_DIR"), "/assets.rs"));

pub struct Asset {
    name: String,
    /// Changes whenever the content does.
    version: Cow<'static, str>,
    source: Source,
}

enum Source {
    Embedded { plain: &'static [u8], gzip: &'static [u8] },
    Disk(PathBuf),
}

impl Asset {
    /// `name` is a path within style/ or public/, or a bundle's file.
    pub fn find(name: &str) -> Option<Self> {
        if let Some(&(_, version, plain, gzip)) = EMBEDDED.iter().find(|(known, ..)| *known == name) {
            return Some(Self { name: name.into(), version: version.into(), source: Source::Embedded { plain, gzip } });
        }
        if !std::path::Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return None;
        }
        let path = FOLDERS.iter().map(|folder| PathBuf::from(folder).join(name)).find(|path| path.is_file())?;
        let modified = path.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
        Some(Self {
            name: name.into(),
            version: format!("{:x}", modified.as_nanos()).into(),
            source: Source::Disk(path),
        })
    }

    /// An address that browsers may keep for good.
    pub fn url(&self) -> String {
        format!("{}/{}", root_url(&[self]), self.name)
    }

    pub fn content(&self) -> Option<Cow<'static, [u8]>> {
        match &self.source {
            Source::Embedded { plain, .. } => Some(Cow::Borrowed(plain)),
            Source::Disk(path) => fs::read(path).ok().map(Cow::Owned),
        }
    }
}

/// The address under which all of `assets` may be kept for good.
pub fn root_url(assets: &[&Asset]) -> String {
    format!("/assets/{}", assets.iter().map(|asset| &*asset.version).collect::<String>())
}

pub fn routes() -> Router<App> {
    Router::new().route("/assets/{versions}/{*name}", get(send))
}

async fn send(Path((versions, name)): Path<(String, String)>, request: HeaderMap) -> Result<Response, StatusCode> {
    let asset = Asset::find(&name).ok_or(StatusCode::NOT_FOUND)?;
    let mentions = |header, text: &str| {
        request.get(header).and_then(|value| value.to_str().ok()).is_some_and(|value| value.contains(text))
    };
    // Another version is a sheet's relative link, or a page from before an upgrade.
    let caching = if versions.contains(&*asset.version) { "public, max-age=31536000, immutable" } else { "no-cache" };
    let tag = format!("W/\"{}\"", asset.version);
    let kind = mime_guess::from_path(&name).first_or_octet_stream();
    let headers = [(CACHE_CONTROL, caching), (ETAG, &tag), (VARY, "accept-encoding"), (CONTENT_TYPE, kind.as_ref())];
    Ok(match asset.source {
        _ if mentions(IF_NONE_MATCH, &tag) => (StatusCode::NOT_MODIFIED, headers).into_response(),
        Source::Embedded { gzip, .. } if mentions(ACCEPT_ENCODING, "gzip") => {
            (headers, [(CONTENT_ENCODING, "gzip")], gzip).into_response()
        }
        _ => (headers, asset.content().ok_or(StatusCode::NOT_FOUND)?).into_response(),
    })
}

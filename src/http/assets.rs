//! Style sheets, public files and the WASM bundles: embedded in a release build, read from disk in a debug one.
//! Those of another release come from the database, where its nodes put them.

use std::{
    borrow::Cow,
    fs,
    path::{Component, PathBuf},
    time::UNIX_EPOCH,
};

use axum::{
    Router,
    extract::{Path, State},
    http::{
        HeaderMap, StatusCode,
        header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY},
    },
    response::{IntoResponse, Response},
    routing::get,
};

use crate::{api::context::App, domain::error::Result, store::releases};

/// The folder of the WASM bundles.
pub const PKG_DIR: &str = env!("SITE_PKG_DIR");

type Embedded = releases::File<'static>;

// Defines `EMBEDDED` and `FOLDERS`, one of which is empty.
include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// Nothing in a debug build.
pub fn embedded() -> &'static [Embedded] {
    EMBEDDED
}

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

async fn send(
    State(app): State<App>,
    Path((versions, name)): Path<(String, String)>,
    request: HeaderMap,
) -> Result<Response> {
    let mentions = |header, text: &str| {
        request.get(header).and_then(|value| value.to_str().ok()).is_some_and(|value| value.contains(text))
    };
    let takes_gzip = mentions(ACCEPT_ENCODING, "gzip");
    let reply = |version: &str, gzipped: bool, content: Cow<'static, [u8]>| {
        let caching = if versions.contains(version) { "public, max-age=31536000, immutable" } else { "no-cache" };
        let tag = format!("W/\"{version}\"");
        let kind = mime_guess::from_path(&name).first_or_octet_stream();
        let headers =
            [(CACHE_CONTROL, caching), (ETAG, &tag), (VARY, "accept-encoding"), (CONTENT_TYPE, kind.as_ref())];
        match mentions(IF_NONE_MATCH, &tag) {
            true => (StatusCode::NOT_MODIFIED, headers).into_response(),
            false => (headers, gzipped.then_some([(CONTENT_ENCODING, "gzip")]), content).into_response(),
        }
    };
    let own = Asset::find(&name);
    let is_own_version = own.as_ref().is_some_and(|own| versions.contains(&*own.version));
    let could_be_published = versions.chars().all(|letter| letter.is_ascii_hexdigit()) && !name.contains('\0');
    if !is_own_version
        && could_be_published
        && app.settings.shared_database
        && let Some((version, content)) = releases::file(&app.db, &name, &versions, takes_gzip).await?
    {
        return Ok(reply(&version, takes_gzip, content.into()));
    }
    // A sheet's relative link, or a page from before an upgrade, can do with any version. A bundle fits only its own page.
    let sent = own.filter(|_| is_own_version || !name.starts_with(PKG_DIR)).and_then(|own| match own.source {
        Source::Embedded { gzip, .. } if takes_gzip => Some(reply(&own.version, true, gzip.into())),
        _ => Some(reply(&own.version, false, own.content()?)),
    });
    Ok(sent.unwrap_or_else(|| StatusCode::NOT_FOUND.into_response()))
}

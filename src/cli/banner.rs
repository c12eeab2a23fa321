//! What `serve` tells the person who started it.

use std::io::{Write, stdout};

use crate::{
    api::{address::phone_address, context::App},
    auth,
    domain::error::Result,
    http::page::missing_bundles,
};

pub async fn print(app: &App) -> Result<()> {
    let listen = app.settings.listen;
    let console = match &app.settings.public_url {
        Some(url) if url.is_https() => url.0.clone(),
        _ if listen.ip().is_unspecified() => format!("http://localhost:{}", listen.port()),
        _ => format!("http://{listen}"),
    };
    let phones = match phone_address(app) {
        Ok(address) => format!("Phones:   {}", address.url("/t")),
        Err(reason) => reason.to_string(),
    };
    let mut banner = format!("\nPub Trivia is running.\n\n  Console:  {console}/host\n  {phones}\n\n");
    if let Some(secret) = auth::setup::issue_link(&app.db).await? {
        banner += "To begin, create your account. This link works once, so keep it to yourself:\n\n";
        banner += &format!("  {console}/setup/{secret}\n\n");
    }
    if let Some(warning) = incomplete_build() {
        banner += &format!("WARNING: {warning}\n\n");
    }
    // A closed pipe is no reason to stop serving.
    stdout().write_all(banner.as_bytes()).ok();
    Ok(())
}

/// Such a build still serves, since the Rust tests and the edit loop need no more.
pub fn incomplete_build() -> Option<String> {
    let missing = missing_bundles().join(" and the ");
    (!missing.is_empty()).then(|| {
        format!(
            "This debug build has no browser code for the {missing}, so it cannot run a quiz.\n\
             Use `./run`, `./run dev`, `cargo build --release`, or `cargo install` without --debug."
        )
    })
}
